//! Bakes each new home off the main thread, and swaps it in when it is ready.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_rapier3d::prelude::*;

use super::BakedHome;
use crate::{
    base::{files::FileError, step::GameSystems},
    world::{
        home::{CurrentChanges, CurrentHome, Home},
        physique::Physique,
    },
};

/// The collision group of the home's collider.
const ROOM_GROUP: Group = Group::GROUP_1;

pub fn plugin(app: &mut App) {
    app.add_message::<BakeFailed>()
        .init_resource::<CurrentChanges>()
        .add_systems(
            FixedUpdate,
            free_retired.run_if(resource_exists::<Retired>).in_set(GameSystems::Settle),
        )
        .add_systems(
            PreUpdate,
            (
                start_bake.run_if(resource_exists_and_changed::<CurrentHome>),
                finish_bake.run_if(resource_exists::<Bake>),
            )
                .chain()
                .in_set(BakeSystems),
        );
}

/// Where a new [`BakedHome`] appears, in `PreUpdate`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BakeSystems;

/// The current home cannot be played in.
#[derive(Message)]
pub struct BakeFailed(pub FileError);

/// Inserting this resource bakes a home, which then replaces the [`BakedHome`].
#[derive(Resource)]
pub struct Bake {
    task: Task<Result<BakedHome, FileError>>,
    /// The whole home, while only its first room is being baked.
    whole: Option<Arc<Home>>,
}

impl Bake {
    /// The `home` closure also runs off the main thread.
    pub fn start(home: impl FnOnce() -> Arc<Home> + Send + 'static, physique: Physique) -> Self {
        let task =
            AsyncComputeTaskPool::get().spawn(async move { BakedHome::bake(home(), physique) });
        Self { task, whole: None }
    }
}

impl BakedHome {
    /// The part of a home to bake first, so that play need not wait for rooms that are out of sight.
    pub fn first_part(home: &Home) -> Option<Arc<Home>> {
        let is_worth_it = home.rooms.len() > 1 && !super::fallbacks::may_be_full(home.first());
        is_worth_it.then(|| Arc::new(Home::of_one(&home.source, Arc::clone(&home.rooms[0]))))
    }
}

pub fn is_baking(world: &World) -> bool {
    world.contains_resource::<Bake>()
}

#[derive(Component)]
struct RoomCollider;

/// The baked home before this one. Freeing it takes milliseconds, so that is done on another
/// thread, once Rapier has let go of its collider.
#[derive(Resource)]
struct Retired(#[expect(dead_code, reason = "it is only dropped")] BakedHome);

fn free_retired(world: &mut World) {
    let retired = world.remove_resource::<Retired>();
    AsyncComputeTaskPool::get().spawn(async { drop(retired) }).detach();
}

fn start_bake(
    mut commands: Commands,
    home: Res<CurrentHome>,
    physique: Res<Physique>,
    current: Option<Res<BakedHome>>,
) {
    // An earlier scan serves until the whole of the new one is ready.
    let is_awaited = current.is_none_or(|current| current.home.plain().is_some());
    let (first, whole) = match BakedHome::first_part(&home).filter(|_| is_awaited) {
        Some(part) => (part, Some(Arc::clone(&home))),
        None => (Arc::clone(&home), None),
    };
    commands.insert_resource(Bake { whole, ..Bake::start(|| first, *physique) });
}

fn finish_bake(
    mut commands: Commands,
    (mut bake, physique): (ResMut<Bake>, Res<Physique>),
    mut failures: MessageWriter<BakeFailed>,
    old_colliders: Query<Entity, With<RoomCollider>>,
    current: Option<ResMut<BakedHome>>,
) {
    let Some(outcome) = check_ready(&mut bake.task) else {
        return;
    };
    let is_last = bake.whole.is_none();
    match bake.whole.take() {
        Some(whole) => *bake = Bake::start(|| whole, *physique),
        None => commands.remove_resource::<Bake>(),
    }
    match outcome {
        Ok(baked_home) => {
            old_colliders.iter().for_each(|old| commands.entity(old).despawn());
            commands.spawn((
                Name::new("Room collider"),
                RoomCollider,
                Transform::IDENTITY,
                baked_home.solid.collider(),
                CollisionGroups::new(ROOM_GROUP, Group::ALL),
            ));
            match current {
                Some(mut current) => {
                    commands.insert_resource(Retired(std::mem::replace(&mut current, baked_home)))
                }
                None => commands.insert_resource(baked_home),
            }
        }
        Err(error) if is_last => _ = failures.write(BakeFailed(error)),
        // Another room may have floor to stand on.
        Err(_) => {}
    }
}
