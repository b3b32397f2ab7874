//! Clear shapes where real things are, so that they hide the dragon behind them.

use bevy::{
    asset::uuid_handle, camera::visibility::RenderLayers, mesh::PrimitiveTopology, prelude::*,
    render::render_resource::AsBindGroup, shader::ShaderRef,
};

use super::OCCLUDER_LAYER;
use crate::{
    playground::Playground,
    room::{Label, Room, Volume},
};

const SHADER: Handle<Shader> = uuid_handle!("6f1d2c0e-52b7-4c43-9a0b-7d3e8f41a5c9");

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../assets/occluder.wgsl"), "occluder.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a UUID is always a valid id");
    app.add_plugins(MaterialPlugin::<Occluder>::default())
        .add_systems(Update, shape_room.run_if(resource_exists_and_changed::<Playground>));
    let material = app.world_mut().add_asset(Occluder {});
    app.insert_resource(OccluderPaint(material));
}

/// An opaque `StandardMaterial` would force alpha to 1, and show black over passthrough.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Occluder {}

impl Material for Occluder {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

#[derive(Resource)]
pub struct OccluderPaint(Handle<Occluder>);

impl OccluderPaint {
    /// Makes a mesh an occluder.
    pub fn bundle(&self) -> impl Bundle + use<> {
        (MeshMaterial3d(self.0.clone()), RenderLayers::layer(OCCLUDER_LAYER))
    }
}

#[derive(Component)]
struct RoomOccluder;

fn shape_room(
    mut commands: Commands,
    playground: Res<Playground>,
    paint: Res<OccluderPaint>,
    old: Query<Entity, With<RoomOccluder>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let positions: Vec<Vec3> =
        visible_surfaces(&playground.room).flat_map(|triangle| triangle.vertices).collect();
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions);
    commands.spawn((
        Name::new("Room occluder"),
        RoomOccluder,
        Mesh3d(meshes.add(mesh)),
        paint.bundle(),
    ));
}

/// The scan if there is one. Otherwise the floor, the boxes, and the walls that are really there.
fn visible_surfaces(room: &Room) -> impl Iterator<Item = Triangle3d> {
    let unscanned = room.scan_floor_offset.is_none();
    let walls =
        room.walls.iter().filter(move |wall| unscanned && wall.label != Label::InvisibleWallFace);
    (room.scan.iter().chain(walls.flat_map(|wall| &wall.triangles)).copied())
        .chain(room.underlay())
        .chain(room.unscanned_volumes().iter().flat_map(Volume::triangles))
}
