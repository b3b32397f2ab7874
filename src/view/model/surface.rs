//! Meshes, and their materials and textures.

use std::iter::repeat;

use bevy::{
    mesh::{Indices, PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};
use gltf::{Material, Primitive, image::Source, texture::Info};

use super::{Glb, Skeleton};

pub struct Surface {
    /// The name of its mesh in the file.
    pub name: String,
    pub mesh: Mesh,
    /// One for each colour variant, and at least one.
    pub materials: Vec<MaterialData>,
}

/// A material. Its textures are PNG files, decoded only if the material is used.
pub struct MaterialData {
    pub tint: LinearRgba,
    pub roughness: f32,
    pub colour_map: Option<Vec<u8>>,
    pub roughness_map: Option<Vec<u8>>,
}

impl Surface {
    pub fn triangles(&self) -> usize {
        self.mesh.indices().map_or(0, Indices::len) / 3
    }

    pub(super) fn fits(&self, skeleton: &Skeleton) -> bool {
        let joints = self.mesh.attribute(Mesh::ATTRIBUTE_JOINT_INDEX);
        matches!(joints, Some(VertexAttributeValues::Uint16x4(joints))
            if joints.iter().flatten().all(|&joint| usize::from(joint) < skeleton.skinned.len()))
    }
}

pub(super) fn read_all(file: &Glb) -> Result<Vec<Surface>, String> {
    let coats = file.variants().map_or(0, |variants| variants.len()).max(1) as u32;
    let primitives = file.meshes().flat_map(|mesh| mesh.primitives().zip(repeat(mesh.name())));
    let surfaces = primitives.map(|(primitive, name)| {
        let materials = (0..coats).map(|coat| {
            let mapping = primitive.mappings().find(|mapping| mapping.variants().contains(&coat));
            read_material(file, &mapping.map_or(primitive.material(), |mapping| mapping.material()))
        });
        Ok(Surface {
            name: name.unwrap_or_default().into(),
            mesh: read_mesh(file, &primitive)
                .ok_or("a mesh needs indexed triangles, with normals and texture coordinates")?,
            materials: materials.collect::<Result<_, String>>()?,
        })
    });
    surfaces.collect()
}

fn read_mesh(file: &Glb, primitive: &Primitive) -> Option<Mesh> {
    let reader = primitive.reader(file.data());
    let positions: Vec<[f32; 3]> = reader.read_positions()?.collect();
    let normals: Vec<[f32; 3]> = reader.read_normals()?.collect();
    let uvs: Vec<[f32; 2]> = reader.read_tex_coords(0)?.into_f32().collect();
    let indices: Vec<u32> = reader.read_indices()?.into_u32().collect();
    let is_whole = primitive.mode() == gltf::mesh::Mode::Triangles
        && indices.iter().all(|&index| (index as usize) < positions.len());
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_indices(Indices::U32(indices));
    if let (Some(joints), Some(weights)) = (reader.read_joints(0), reader.read_weights(0)) {
        let joints = VertexAttributeValues::Uint16x4(joints.into_u16().collect());
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints);
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights.into_f32().collect::<Vec<_>>());
    }
    is_whole.then_some(mesh)
}

fn read_material(file: &Glb, material: &Material) -> Result<MaterialData, String> {
    let png = |texture: Info| match texture.texture().source().source() {
        Source::View { view, mime_type: "image/png" } => {
            Ok(file.blob.as_deref().unwrap_or_default()[view.offset()..][..view.length()].to_vec())
        }
        _ => Err("its textures must be PNG files inside the .glb"),
    };
    let surface = material.pbr_metallic_roughness();
    Ok(MaterialData {
        tint: LinearRgba::from_f32_array(surface.base_color_factor()),
        roughness: surface.roughness_factor(),
        colour_map: surface.base_color_texture().map(png).transpose()?,
        roughness_map: surface.metallic_roughness_texture().map(png).transpose()?,
    })
}
