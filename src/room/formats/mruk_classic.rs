//! Rooms from the Mixed Reality Utility Kit's `SaveSceneToJsonString`, in Unity's or Unreal's axes.

use bevy::{math::Affine3A, prelude::*};
use serde::Deserialize;

use crate::{
    files::Warnings,
    room::{Label, Pieces, Surface, Volume},
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Scene {
    #[serde(default)]
    coordinate_system: Engine,
    rooms: Vec<SavedRoom>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct SavedRoom {
    anchors: Vec<Anchor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Anchor {
    #[serde(default)]
    semantic_classifications: Vec<String>,
    transform: Pose,
    plane_bounds: Option<Bounds<Vec2>>,
    #[serde(rename = "PlaneBoundary2D")]
    boundary: Option<Vec<Vec2>>,
    volume_bounds: Option<Bounds<Vec3>>,
    global_mesh: Option<GlobalMesh>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Pose {
    translation: Vec3,
    /// Euler angles, in degrees.
    rotation: Vec3,
    scale: Option<Vec3>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Bounds<Point> {
    min: Point,
    max: Point,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GlobalMesh {
    positions: Vec<Vec3>,
    indices: Vec<u32>,
}

/// Unreal's values are first made Unity's. Both are left-handed.
#[derive(Deserialize, Default, Clone, Copy)]
enum Engine {
    #[default]
    Unity,
    Unreal,
}

impl Engine {
    fn to_world(self, pose: &Pose) -> Affine3A {
        let scale = pose.scale.unwrap_or(Vec3::ONE);
        let (translation, degrees, scale) = match self {
            Self::Unity => (pose.translation, pose.rotation, scale),
            Self::Unreal => {
                (pose.translation.yzx() / 100.0, pose.rotation - Vec3::Y * 180.0, scale.yzx())
            }
        };
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        Affine3A::from_scale(vec3(1.0, 1.0, -1.0))
            * Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    }

    fn plane_point(self, point: Vec2) -> Vec2 {
        match self {
            Self::Unity => point,
            Self::Unreal => vec2(-point.x, point.y) / 100.0,
        }
    }

    fn local_point(self, point: Vec3) -> Vec3 {
        match self {
            Self::Unity => point,
            Self::Unreal => vec3(-point.y, point.z, -point.x) / 100.0,
        }
    }
}

pub fn read(scene: Scene, warnings: &mut Warnings) -> Vec<Pieces> {
    let read_room = |room: &SavedRoom| {
        let mut pieces = Pieces::default();
        for anchor in &room.anchors {
            add_anchor(anchor, scene.coordinate_system, &mut pieces, warnings);
        }
        pieces
    };
    scene.rooms.iter().map(read_room).collect()
}

fn add_anchor(anchor: &Anchor, engine: Engine, pieces: &mut Pieces, warnings: &mut Warnings) {
    let label = Label::parse(&anchor.semantic_classifications.join(","));
    let to_world = engine.to_world(&anchor.transform);
    if let Some(boundary) = anchor.boundary.as_ref().filter(|boundary| boundary.len() >= 3) {
        let ring = boundary.iter().map(|&point| engine.plane_point(point)).collect();
        pieces.surfaces.push(Surface::polygon(label, to_world, &[ring]));
    } else if let Some(Bounds { min, max }) = anchor.plane_bounds {
        let area = Rect::from_corners(engine.plane_point(min), engine.plane_point(max));
        pieces.surfaces.push(Surface::rectangle(label, to_world, area));
    }
    if let Some(Bounds { min, max }) = anchor.volume_bounds {
        pieces.volumes.push(Volume::from_anchor(
            label,
            to_world,
            engine.local_point(min),
            engine.local_point(max),
        ));
    }
    if let Some(mesh) = &anchor.global_mesh {
        let vertices: Vec<Vec3> =
            mesh.positions.iter().map(|&point| engine.local_point(point)).collect();
        let mirrored = super::triangles(to_world, &vertices, &mesh.indices, warnings);
        pieces.scan.extend(mirrored.into_iter().map(Triangle3d::reversed));
    }
}
