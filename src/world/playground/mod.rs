//! A room made ready for play: its collider, its navmesh, its air and its good spots, baked off
//! the main thread.

mod spots;
mod station;

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_rapier3d::prelude::*;
pub use spots::{FloorSpot, Spots};
pub use station::Station;

use crate::{
    base::{files::FileError, step::GameSystems},
    world::{
        nav::{Airspace, NavMesh, Place, Region},
        physique::Physique,
        room::{CurrentRoom, Room, Solid},
    },
};

/// A plausible scan's walkable floor reaches one of these: (square metres, share of the floor).
const BELIEVABLE: (f32, f32) = (0.5, 0.05);
/// A perch that a new scan has up to this much higher or lower is the same perch.
const PERCH_DRIFT_M: f32 = 0.1;
/// The collision group of the room's collider.
pub const ROOM_GROUP: Group = Group::GROUP_1;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<BakeFailed>()
        .add_systems(
            FixedUpdate,
            free_retired.run_if(resource_exists::<Retired>).in_set(GameSystems::Settle),
        )
        .add_systems(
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

/// A room with all that is worked out from it: what is solid, and where a dragon can go.
#[derive(Resource)]
pub struct Playground {
    pub room: Arc<Room>,
    /// Of the largest dragon that its navmesh and its air have room for.
    pub physique: Physique,
    pub solid: Solid,
    pub nav: NavMesh,
    pub air: Airspace,
    pub spots: Spots,
}

impl Playground {
    /// Where a scan's boxes and mesh leave nowhere to stand, one of them is wrong and is left out.
    pub fn bake(room: Arc<Room>, physique: Physique) -> Result<Self, FileError> {
        let least = BELIEVABLE.0.min(BELIEVABLE.1 * room.floor.area());
        let doubts = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let mut versions = doubts.map(|(boxes, mesh)| {
            let mut room = Arc::clone(&room);
            if boxes {
                Arc::make_mut(&mut room).volumes.clear();
            }
            if mesh {
                let room = Arc::make_mut(&mut room);
                (room.scan, room.scan_floor_offset) = (Vec::new(), None);
            }
            room
        });
        let playable = versions.find_map(|room| {
            let nav = NavMesh::bake(&room, physique).filter(|nav| nav.area() >= least)?;
            Some((Solid::new(&room)?, nav, room))
        });
        let (solid, nav, room) = playable.ok_or_else(|| {
            FileError::new(&room.source, "the room has no free floor for the dragon to stand on")
        })?;
        let (air, spots) =
            (Airspace::bake(&room, &solid, physique), Spots::find(&room, &solid, &nav, physique));
        Ok(Self { room, physique, solid, nav, air, spots })
    }

    /// The air that joins the floor nearest to a player who stands at `feet`.
    pub fn air_near(&self, feet: Vec2) -> Option<Region> {
        self.air.region_at(&self.solid, self.spots.nearest(feet).point + self.physique.middle())
    }

    /// A station from an earlier bake, as it is in this one.
    pub fn find_again(&self, station: Station) -> Option<Station> {
        let (solid, physique) = (&self.solid, self.physique);
        match station {
            Station::Floor(place) => Some(Station::Floor(self.nav.nearest(place.xz()))),
            Station::Perch(feet) => Station::perch_below(
                solid,
                physique,
                feet + Vec3::Y * PERCH_DRIFT_M,
                2.0 * PERCH_DRIFT_M,
            ),
            Station::Hover(feet) => Station::hover_at(solid, physique, feet),
        }
    }

    /// The point of the real surface at a place on the navmesh.
    pub fn footing(&self, place: Place) -> Vec3 {
        spots::footing(&self.solid, place)
    }
}

/// The current room cannot be played in.
#[derive(Message)]
pub struct BakeFailed(pub FileError);

/// Inserting this resource bakes a room, which then replaces the [`Playground`].
#[derive(Resource)]
pub struct Bake(Task<Result<Playground, FileError>>);

impl Bake {
    pub fn start(room: Arc<Room>, physique: Physique) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(async move { Playground::bake(room, physique) }))
    }
}

pub fn is_baking(world: &World) -> bool {
    world.contains_resource::<Bake>()
}

#[derive(Component)]
struct RoomCollider;

/// The playground before this one. Freeing it takes milliseconds, so that is done on another
/// thread, once Rapier has let go of its collider.
#[derive(Resource)]
struct Retired(#[expect(dead_code, reason = "it is only dropped")] Playground);

fn free_retired(world: &mut World) {
    let retired = world.remove_resource::<Retired>();
    AsyncComputeTaskPool::get().spawn(async { drop(retired) }).detach();
}

fn start_bake(mut commands: Commands, room: Res<CurrentRoom>, physique: Res<Physique>) {
    commands.insert_resource(Bake::start(Arc::clone(&room.0), *physique));
}

fn finish_bake(
    mut commands: Commands,
    mut bake: ResMut<Bake>,
    mut failures: MessageWriter<BakeFailed>,
    old_colliders: Query<Entity, With<RoomCollider>>,
    current: Option<ResMut<Playground>>,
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
            match current {
                Some(mut current) => {
                    commands.insert_resource(Retired(std::mem::replace(&mut current, playground)))
                }
                None => commands.insert_resource(playground),
            }
        }
        Err(error) => {
            failures.write(BakeFailed(error));
        }
    }
}
