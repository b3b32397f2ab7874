//! Invisible shapes where real things are, so that they hide the dragon behind them.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    camera::visibility::RenderLayers,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    OCCLUDER_LAYER,
    render::{Material, Shading},
    simplify::IndexedMesh,
};
use crate::{
    input::Tracking,
    world::{
        baked_home::BakedHome,
        room::{Label, Room, Volume},
    },
};

/// The most triangles in the room's occluder: what an eye's budget of 100,000 leaves beside four
/// dragons, the hands and the boards.
const MOST_TRIANGLES: usize = 24_000;

pub fn plugin(app: &mut App) {
    let shape_room = (
        start_building.run_if(resource_exists::<BakedHome>),
        finish_building.run_if(resource_exists::<OccluderTask>),
    );
    app.add_systems(Update, shape_room.chain());
}

#[derive(Component)]
struct RoomOccluder;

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
    old: Query<Entity, With<RoomOccluder>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let Some(mesh) = check_ready(&mut shaping.0) else {
        return;
    };
    commands.remove_resource::<OccluderTask>();
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.spawn((
        Name::new("Room occluder"),
        RoomOccluder,
        Mesh3d(meshes.add(mesh)),
        Material::new(Shading::Occluder),
        RenderLayers::layer(OCCLUDER_LAYER),
    ));
}

fn mesh(surface: IndexedMesh) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, default())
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
