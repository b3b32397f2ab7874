//! The bare engine: Bevy, Rapier and the room's collider, with no game.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;

use crate::{
    base::step::{STEP, STEPS_PER_SECOND},
    world::solid::Solid,
};

pub struct BareEngine {
    app: App,
    room: Option<Entity>,
}

impl BareEngine {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin))
            .insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
            .insert_resource(TimestepMode::Fixed { dt: STEP, substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
        app.finish();
        app.cleanup();
        // The first updates set the schedules up.
        (0..3).for_each(|_| _ = timed_frame(&mut app));
        Self { app, room: None }
    }

    pub fn change_room(&mut self, solid: &Solid) {
        let world = self.app.world_mut();
        let new = world.spawn((Transform::IDENTITY, solid.collider())).id();
        if let Some(old) = self.room.replace(new) {
            world.despawn(old);
        }
    }

    pub fn frame(&mut self) -> Duration {
        timed_frame(&mut self.app)
    }
}

/// One update, with one step in it, by the wall clock.
pub fn timed_frame(app: &mut App) -> Duration {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let begun = Instant::now();
    app.update();
    begun.elapsed()
}

/// Sleeps for the rest of the frame.
pub fn paced(used: Duration) -> Duration {
    std::thread::sleep(Duration::from_secs_f32(STEP).saturating_sub(used));
    used
}
