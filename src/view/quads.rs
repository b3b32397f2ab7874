//! Many small translucent patches in one mesh, which is refilled each frame and drawn once.

use bevy::{camera::visibility::NoFrustumCulling, mesh::PrimitiveTopology, prelude::*};

/// A quad's two triangles.
const TRIANGLE_CORNERS: [usize; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: Vec3,
    pub uv: Vec2,
    pub colour: LinearRgba,
}

/// Each quad's corners go anticlockwise, seen from the front.
#[derive(Deref, DerefMut)]
pub struct Quads(Vec<[Corner; 4]>);

impl Default for Quads {
    /// An invisible quad keeps the mesh valid and its pipeline compiled.
    fn default() -> Self {
        Self(vec![default()])
    }
}

impl Quads {
    /// An entity that draws quads.
    pub fn canvas<M: Material>(assets: &AssetServer, material: M) -> impl Bundle + use<M> {
        (
            Mesh3d(assets.add(Self::default().into_mesh())),
            MeshMaterial3d(assets.add(material)),
            NoFrustumCulling,
        )
    }

    pub fn show_on(self, canvas: &Mesh3d, meshes: &mut Assets<Mesh>) {
        // A mesh that is touched is uploaded again, so one that stays blank is left alone.
        let is_blank = |mesh: &Mesh| mesh.count_vertices() == TRIANGLE_CORNERS.len();
        if !(self.len() == 1 && meshes.get(canvas).is_some_and(is_blank))
            && let Some(mut mesh) = meshes.get_mut(canvas)
        {
            *mesh = self.into_mesh();
        }
    }

    /// Indices would be a second upload each frame, which costs more than the repeated corners.
    fn into_mesh(self) -> Mesh {
        let triangles = self.iter().map(|quad| TRIANGLE_CORNERS.map(|corner| quad[corner]));
        let triangles: Vec<[Corner; 6]> = triangles.collect();
        let corners = || triangles.as_flattened().iter();
        let positions: Vec<Vec3> = corners().map(|corner| corner.position).collect();
        let uvs: Vec<Vec2> = corners().map(|corner| corner.uv).collect();
        let colours: Vec<Vec4> = corners().map(|corner| corner.colour.to_vec4()).collect();
        Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    }
}
