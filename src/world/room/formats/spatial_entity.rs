//! The entities that IWER captures and MRUK scenes share, under two spellings of their keys.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::{math::Affine3A, prelude::*};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::numbers::Number;
use crate::{
    base::files::Warnings,
    world::room::{Label, Pieces, Volume, limits::PieceCounts},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityScene {
    pub spatial_entities: Vec<SpatialEntity>,
}

#[derive(Deserialize)]
pub struct SpatialEntity {
    #[serde(default)]
    pub uuid: String,
    #[serde(rename = "semanticLabelMETA", alias = "semanticLabel_META")]
    label: Option<String>,
    #[serde(rename = "locatableMETA", alias = "locatable_META")]
    pose: Option<EntityPose>,
    #[serde(rename = "bounded2DMETA", alias = "bounded2D_META")]
    plane: Option<EntityBounds>,
    #[serde(rename = "boundary2DMETA")]
    pub boundary: Option<Boundary>,
    #[serde(rename = "bounded3DMETA", alias = "bounded3D_META")]
    volume: Option<EntityBounds>,
    #[serde(rename = "triangleMeshMETA", alias = "triangleMesh_META")]
    mesh: Option<TriangleMesh>,
    #[serde(rename = "roomMeshMETA")]
    pub room_mesh: Option<RoomMesh>,
    #[serde(rename = "spaceContainerMETA")]
    pub container: Option<Container>,
}

impl SpatialEntity {
    pub fn label(&self) -> Label {
        Label::parse(self.label.as_deref().unwrap_or_default())
    }

    pub fn count(&self) -> PieceCounts {
        let faces = self.room_mesh.iter().flat_map(|mesh| &mesh.faces);
        PieceCounts {
            anchors: 1 + faces.clone().count(),
            triangles: self.mesh.as_ref().map_or(0, |mesh| mesh.indices.len() / 3),
            corners: self.boundary.as_ref().map_or(0, |boundary| boundary.vertices.len() / 2)
                + faces.map(|face| face.indices.len() / 3).sum::<usize>(),
        }
    }

    /// The entity's pose. An entity without one cannot be placed, and is skipped.
    pub fn locate(&self, warnings: &mut Warnings) -> Option<Affine3A> {
        let Some(EntityPose { position, orientation: Orientation { x, y, z, w } }) = self.pose
        else {
            warnings.push(format!("dropped the entity `{}`, which has no pose", self.uuid));
            return None;
        };
        let rotation = Quat::from_xyzw(x.0, y.0, z.0, w.0).normalize();
        Some(Affine3A::from_rotation_translation(rotation, position.into()))
    }

    pub fn rectangle(&self) -> Option<Rect> {
        let (corner, opposite) = self.plane?.corners();
        Some(Rect::from_corners(corner.xy(), opposite.xy()))
    }

    /// Adds its UUID, its volume and its mesh, whose axes are the same in both formats.
    pub fn add_solids(&self, to_world: Affine3A, pieces: &mut Pieces, warnings: &mut Warnings) {
        if self.volume.is_none() {
            pieces.anchors.insert(self.uuid.clone(), to_world.translation.into());
        }
        if let Some((corner, opposite)) = self.volume.map(EntityBounds::corners) {
            pieces.volumes.push(Volume::from_anchor(self.label(), to_world, corner, opposite));
        }
        if let Some(mesh) = &self.mesh {
            let vertices = mesh.vertices.points();
            pieces.scan.extend(super::triangles(to_world, &vertices, &mesh.indices, warnings));
        }
    }
}

#[derive(Deserialize, Clone, Copy)]
struct EntityPose {
    position: Point,
    orientation: Orientation,
}

#[derive(Deserialize, Clone, Copy)]
struct Point {
    x: Number,
    y: Number,
    #[serde(default)]
    z: Number,
}

impl From<Point> for Vec3 {
    fn from(Point { x, y, z }: Point) -> Self {
        vec3(x.0, y.0, z.0)
    }
}

#[derive(Deserialize, Clone, Copy)]
struct Orientation {
    x: Number,
    y: Number,
    z: Number,
    w: Number,
}

#[derive(Deserialize, Clone, Copy)]
struct EntityBounds {
    offset: Point,
    extent: Extent,
}

impl EntityBounds {
    fn corners(self) -> (Vec3, Vec3) {
        let (corner, Extent { width, height, depth }) = (Vec3::from(self.offset), self.extent);
        (corner, corner + vec3(width.0, height.0, depth.0))
    }
}

#[derive(Deserialize, Clone, Copy)]
struct Extent {
    width: Number,
    height: Number,
    #[serde(default)]
    depth: Number,
}

#[derive(Deserialize)]
pub struct Boundary {
    pub vertices: Base64Words,
}

#[derive(Deserialize)]
struct TriangleMesh {
    vertices: Base64Words,
    indices: Base64Words,
}

#[derive(Deserialize)]
pub struct RoomMesh {
    pub vertices: Base64Words,
    pub faces: Vec<RoomMeshFace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomMeshFace {
    #[serde(default)]
    pub uuid: Value,
    #[serde(default)]
    pub semantic_label: String,
    pub indices: Base64Words,
}

#[derive(Deserialize)]
pub struct Container {
    #[serde(default)]
    pub uuids: Vec<String>,
}

/// Little-endian 32-bit numbers, saved as base64.
#[derive(Deref)]
pub struct Base64Words(Vec<u32>);

impl Base64Words {
    pub fn points<const N: usize, Point: From<[f32; N]>>(&self) -> Vec<Point> {
        self.0.as_chunks::<N>().0.iter().map(|words| words.map(f32::from_bits).into()).collect()
    }
}

impl<'de> Deserialize<'de> for Base64Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = STANDARD
            .decode(String::deserialize(deserializer)?)
            .map_err(|error| D::Error::custom(format!("not valid base64: {error}")))?;
        match bytes.as_chunks() {
            (words, []) => Ok(Self(words.iter().copied().map(u32::from_le_bytes).collect())),
            _ => Err(D::Error::custom("the data ends in the middle of a number")),
        }
    }
}
