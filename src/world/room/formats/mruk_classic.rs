//! Rooms from the Mixed Reality Utility Kit's `SaveSceneToJsonString`, in Unity's or Unreal's axes.

use bevy::{math::Affine3A, prelude::*};
use serde::Deserialize;
use serde_json::Value;

use super::numbers::{Number, Pair, Triple};
use crate::{
    base::files::{Warnings, in_any_case},
    world::room::{
        Label, Pieces, RoomSurface, Volume,
        limits::{PieceCounts, check_counts},
    },
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct ClassicScene {
    #[serde(default, deserialize_with = "in_any_case")]
    coordinate_system: CoordinateSystem,
    rooms: Vec<SavedRoom>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct SavedRoom {
    anchors: Vec<ClassicAnchor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ClassicAnchor {
    #[serde(default, rename = "UUID")]
    uuid: Value,
    #[serde(default)]
    semantic_classifications: Vec<String>,
    transform: ClassicPose,
    plane_bounds: Option<MinMax<Pair>>,
    #[serde(rename = "PlaneBoundary2D")]
    boundary: Option<Vec<Pair>>,
    volume_bounds: Option<MinMax<Triple>>,
    global_mesh: Option<GlobalMesh>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ClassicPose {
    translation: Triple,
    /// Euler angles, in degrees.
    rotation: Triple,
    scale: Option<Triple>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct MinMax<Point> {
    min: Point,
    max: Point,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GlobalMesh {
    positions: Vec<Triple>,
    indices: Vec<Number>,
}

/// Both systems are left-handed. Unreal's values are converted to Unity's, and those to the game's.
#[derive(Deserialize, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum CoordinateSystem {
    #[default]
    Unity,
    Unreal,
}

impl CoordinateSystem {
    fn to_world(self, pose: &ClassicPose) -> Affine3A {
        let (translation, degrees) = (Vec3::from(pose.translation), Vec3::from(pose.rotation));
        let scale = pose.scale.map_or(Vec3::ONE, Vec3::from);
        let (translation, degrees, scale) = match self {
            Self::Unity => (translation, degrees, scale),
            Self::Unreal => (translation.yzx() / 100.0, degrees - Vec3::Y * 180.0, scale.yzx()),
        };
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        Affine3A::from_scale(vec3(1.0, 1.0, -1.0))
            * Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    }

    fn plane_point(self, point: Pair) -> Vec2 {
        let point = Vec2::from(point);
        match self {
            Self::Unity => point,
            Self::Unreal => vec2(-point.x, point.y) / 100.0,
        }
    }

    fn volume_corner(self, point: Triple) -> Vec3 {
        match self {
            Self::Unity => self.mesh_vertex(point),
            Self::Unreal => self.mesh_vertex(point) / 100.0,
        }
    }

    /// Unreal's meshes are in metres, although all its other lengths are in centimetres.
    fn mesh_vertex(self, point: Triple) -> Vec3 {
        let point = Vec3::from(point);
        match self {
            Self::Unity => point,
            Self::Unreal => vec3(-point.y, point.z, -point.x),
        }
    }
}

pub fn read(scene: ClassicScene, warnings: &mut Warnings) -> Result<Vec<Pieces>, String> {
    check_counts(scene.rooms.iter().flat_map(|room| &room.anchors).map(|anchor| PieceCounts {
        anchors: 1,
        triangles: anchor.global_mesh.as_ref().map_or(0, |mesh| mesh.indices.len() / 3),
        corners: anchor.boundary.as_ref().map_or(0, Vec::len),
    }))?;
    let read_room = |room: &SavedRoom| {
        let mut pieces = Pieces::default();
        for anchor in &room.anchors {
            add_anchor(anchor, scene.coordinate_system, &mut pieces, warnings);
        }
        pieces
    };
    Ok(scene.rooms.iter().map(read_room).collect())
}

fn add_anchor(
    anchor: &ClassicAnchor,
    axes: CoordinateSystem,
    pieces: &mut Pieces,
    warnings: &mut Warnings,
) {
    let label = Label::parse(&anchor.semantic_classifications.join(","));
    let to_world = axes.to_world(&anchor.transform);
    if let Some(uuid) = anchor.uuid.as_str().filter(|_| anchor.volume_bounds.is_none()) {
        pieces.anchors.insert(uuid.into(), to_world.translation.into());
    }
    if let Some(boundary) = anchor.boundary.as_ref().filter(|boundary| boundary.len() >= 3) {
        let ring = boundary.iter().map(|&point| axes.plane_point(point)).collect();
        pieces.surfaces.push(RoomSurface::polygon(label, to_world, &[ring]));
    } else if let Some(MinMax { min, max }) = anchor.plane_bounds {
        let area = Rect::from_corners(axes.plane_point(min), axes.plane_point(max));
        pieces.surfaces.push(RoomSurface::rectangle(label, to_world, area));
    }
    if let Some(MinMax { min, max }) = anchor.volume_bounds {
        let [min, max] = [min, max].map(|corner| axes.volume_corner(corner));
        pieces.volumes.push(Volume::from_anchor(label, to_world, min, max));
    }
    if let Some(mesh) = &anchor.global_mesh {
        let vertices: Vec<Vec3> =
            mesh.positions.iter().map(|&point| axes.mesh_vertex(point)).collect();
        let indices: Vec<u32> = mesh.indices.iter().copied().map(Number::index).collect();
        let mirrored = super::triangles(to_world, &vertices, &indices, warnings);
        pieces.scan.extend(mirrored.into_iter().map(Triangle3d::reversed));
    }
}
