//! Invisible shapes where real things are, so that they hide the dragon behind them.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::{NoFrustumCulling, RenderLayers},
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    OCCLUDER_LAYER, add_shader,
    real_room::{InRoom, ShownDepth, in_room},
    shown_if,
    simplify::IndexedMesh,
    warm_up::PipelineWarmUp,
};
use crate::{
    input::Tracking,
    world::{
        baked_home::BakedHome,
        room::{Label, Room, Volume},
    },
};

const SHADER: Handle<Shader> = uuid_handle!("6f1d2c0e-52b7-4c43-9a0b-7d3e8f41a5c9");
/// The most triangles in the room's occluder: what an eye's budget of 100,000 leaves beside four
/// dragons, the hands and the boards.
const MOST_TRIANGLES: usize = 24_000;

pub fn plugin(app: &mut App) {
    add_shader(app, &SHADER, include_str!("../../assets/occluder.wgsl"), "occluder.wgsl");
    let shape_room = (
        start_building.run_if(resource_exists::<BakedHome>),
        finish_building.run_if(resource_exists::<OccluderTask>),
        yield_to_depth,
    );
    app.add_plugins((
        MaterialPlugin::<Occluder>::default(),
        MaterialPlugin::<InRoom<Occluder>>::default(),
    ))
    .add_systems(Update, shape_room.chain());

    let world = app.world_mut();
    let plain = MeshMaterial3d(world.add_asset(Occluder {}));
    let sample = Mesh3d(world.add_asset(mesh(IndexedMesh::welded([Triangle3d::default()]))));
    let yielding = MeshMaterial3d(world.add_asset(in_room(Occluder {})));
    world.spawn((PipelineWarmUp, sample.clone(), plain.clone()));
    world.spawn((PipelineWarmUp, sample, yielding.clone()));
    world.insert_resource(OccluderMaterials { plain, yielding });
}

/// Writes depth and a clear pixel.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Occluder {}

impl Material for Occluder {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

#[derive(Resource)]
pub struct OccluderMaterials {
    pub plain: MeshMaterial3d<Occluder>,
    /// Discards parts of the scan that live depth shows to be gone. A shader that can discard is
    /// slower, so this one is used only while there is depth.
    yielding: MeshMaterial3d<InRoom<Occluder>>,
}

/// The scan is spawned once with each material, and one of the two is shown.
#[derive(Component)]
struct RoomOccluder {
    yields: bool,
}

#[derive(Resource)]
struct OccluderTask(Task<Mesh>);

/// Whether a new room's occluder is still being made.
pub fn is_building_occluder(world: &World) -> bool {
    world.contains_resource::<OccluderTask>()
}

/// Only the player's room and those that open off it are shaped, as their walls hide the rest.
fn start_building(
    mut commands: Commands,
    baked_home: Res<BakedHome>,
    player: Res<Tracking>,
    mut shaped: Local<usize>,
) {
    let home = &baked_home.home;
    let own = home.room_index(player.head.translation);
    if std::mem::replace(&mut *shaped, own) == own && !baked_home.is_changed() {
        return;
    }
    let near: BTreeSet<usize> = home.neighbours(own).chain([own]).collect();
    let rooms: Vec<Arc<Room>> =
        near.into_iter().map(|room| Arc::clone(&home.rooms[room])).collect();
    commands.insert_resource(OccluderTask(AsyncComputeTaskPool::get().spawn(async move {
        let surfaces = rooms.iter().flat_map(|room| visible_surfaces(room));
        mesh(IndexedMesh::welded(surfaces).simplified(MOST_TRIANGLES))
    })));
}

fn finish_building(
    mut commands: Commands,
    mut shaping: ResMut<OccluderTask>,
    materials: Res<OccluderMaterials>,
    old: Query<Entity, With<RoomOccluder>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let Some(mesh) = check_ready(&mut shaping.0) else {
        return;
    };
    commands.remove_resource::<OccluderTask>();
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    // The player is inside the mesh, so its bounds are not worth computing.
    let shape = (
        Name::new("Room occluder"),
        Mesh3d(meshes.add(mesh)),
        NoFrustumCulling,
        RenderLayers::layer(OCCLUDER_LAYER),
    );
    commands.spawn((shape.clone(), RoomOccluder { yields: false }, materials.plain.clone()));
    commands.spawn((shape, RoomOccluder { yields: true }, materials.yielding.clone()));
}

fn yield_to_depth(depth: Res<ShownDepth>, mut occluders: Query<(&RoomOccluder, &mut Visibility)>) {
    for (occluder, mut visibility) in &mut occluders {
        visibility.set_if_neq(shown_if(occluder.yields == depth.0.is_some()));
    }
}

fn mesh(surface: IndexedMesh) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_indices(Indices::U32(surface.indices))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, surface.positions)
}

/// The scan if there is one. Otherwise the floor, the boxes, and the walls that are really there.
fn visible_surfaces(room: &Room) -> impl Iterator<Item = Triangle3d> {
    let unscanned = room.scan_floor_offset.is_none();
    let walls =
        room.walls.iter().filter(move |wall| unscanned && wall.label != Label::InvisibleWallFace);
    let listed =
        room.scan.iter().chain(&room.thresholds).chain(walls.flat_map(|wall| &wall.triangles));
    listed
        .copied()
        .chain(room.underlay())
        .chain(room.unscanned_volumes().iter().flat_map(Volume::triangles))
}
