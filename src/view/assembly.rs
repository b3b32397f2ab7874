//! Many small things as one skinned mesh with a joint for each, so that they take one draw.

use bevy::{ecs::query::QueryData, mesh::VertexAttributeValues, prelude::*};

use super::{render::Skin, shown_if};

/// The things that the mesh was last made of. It is made again when they change.
#[derive(Component)]
pub struct Assembly<T: Send + Sync + 'static>(Vec<T>);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Assembled<T: Send + Sync + 'static> {
    assembly: &'static mut Assembly<T>,
    mesh: &'static Mesh3d,
    skin: &'static mut Skin,
    visibility: &'static mut Visibility,
}

impl<T: Send + Sync> Assembly<T> {
    /// `sample` is any of its shapes.
    pub fn bundle(sample: &Mesh, meshes: &mut Assets<Mesh>) -> impl Bundle + use<T> {
        let mesh = Mesh3d(meshes.add(bound_to(0, sample.clone())));
        (Self(Vec::new()), mesh, Skin::default(), Visibility::Hidden)
    }
}

impl<T: Copy + PartialEq + Send + Sync> AssembledItem<'_, '_, T> {
    pub fn show(
        &mut self,
        things: &[(T, Transform)],
        shape_of: impl Fn(T) -> Mesh,
        meshes: &mut Assets<Mesh>,
    ) -> Result {
        self.skin.0 = things.iter().map(|(_, pose)| pose.to_matrix()).collect();
        self.visibility.set_if_neq(shown_if(!things.is_empty()));
        if things.is_empty() || things.iter().map(|(thing, _)| thing).eq(&self.assembly.0) {
            return Ok(());
        }
        self.assembly.0 = things.iter().map(|&(thing, _)| thing).collect();
        let mut parts =
            (0..).zip(things).map(|(joint, &(thing, _))| bound_to(joint, shape_of(thing)));
        let mut whole = parts.next().ok_or("there is something to show")?;
        parts.try_for_each(|part| whole.merge(&part))?;
        Ok(meshes.insert(self.mesh, whole)?)
    }
}

fn bound_to(joint: u16, shape: Mesh) -> Mesh {
    let count = shape.count_vertices();
    let joints = VertexAttributeValues::Uint16x4(vec![[joint, 0, 0, 0]; count]);
    shape
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; count])
}
