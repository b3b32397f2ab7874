//! A room made ready for play: its collider, its navmesh and its good spots, baked off the main
//! thread.

mod spots;

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_rapier3d::prelude::*;

pub use spots::{FloorSpot, Spots};

use crate::{
    files::FileError,
    nav::{NavMesh, Place},
    room::{CurrentRoom, Room, Solid},
};

pub const ROOM_GROUP: Group = Group::GROUP_1;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<BakeFailed>().add_systems(
        PreUpdate,
        (
            start_bake.run_if(resource_exists_and_changed::<CurrentRoom>),
            finish_bake.run_if(resource_exists::<Bake>),
        )
            .chain()
            .in_set(BakeSystems),
    );
}

/// Where a new [`Playground`] appears, in `PreUpdate`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BakeSystems;

#[derive(Resource)]
pub struct Playground {
    pub room: Arc<Room>,
    pub solid: Solid,
    pub nav: NavMesh,
    pub spots: Spots,
}

impl Playground {
    pub fn bake(room: Arc<Room>) -> Result<Self, FileError> {
        let unplayable = || {
            FileError::new(&room.source, "the room has no free floor for the dragon to stand on")
        };
        let solid = Solid::new(&room).ok_or_else(unplayable)?;
        let nav = NavMesh::bake(&room).ok_or_else(unplayable)?;
        let spots = Spots::find(&room, &solid, &nav);
        Ok(Self { room, solid, nav, spots })
    }

    /// The point of the real surface at a place on the navmesh.
    pub fn footing(&self, place: Place) -> Vec3 {
        spots::footing(&self.solid, place)
    }
}

/// The current room cannot be played in.
#[derive(Message)]
pub struct BakeFailed(pub FileError);

#[derive(Resource)]
struct Bake(Task<Result<Playground, FileError>>);

#[derive(Component)]
struct RoomCollider;

fn start_bake(mut commands: Commands, room: Res<CurrentRoom>) {
    let room = Arc::clone(&room.0);
    commands
        .insert_resource(Bake(AsyncComputeTaskPool::get().spawn(async { Playground::bake(room) })));
}

fn finish_bake(
    mut commands: Commands,
    mut bake: ResMut<Bake>,
    mut failures: MessageWriter<BakeFailed>,
    old_colliders: Query<Entity, With<RoomCollider>>,
) {
    let Some(outcome) = check_ready(&mut bake.0) else {
        return;
    };
    commands.remove_resource::<Bake>();
    match outcome {
        Ok(playground) => {
            old_colliders.iter().for_each(|old| commands.entity(old).despawn());
            commands.spawn((
                Name::new("Room collider"),
                RoomCollider,
                Transform::IDENTITY,
                playground.solid.collider(),
                CollisionGroups::new(ROOM_GROUP, Group::ALL),
            ));
            commands.insert_resource(playground);
        }
        Err(error) => {
            failures.write(BakeFailed(error));
        }
    }
}
