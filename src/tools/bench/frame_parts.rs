//! Looks inside a frame: where its time goes, and how many systems run.

use std::time::{Duration, Instant};

use super::prelude::*;
use crate::view::render::RenderSystems;

pub fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::*;

    let mark = |edge: usize| move |mut parts: ResMut<FrameParts>| parts.0[edge] = Instant::now();
    app.insert_resource(FrameParts([Instant::now(); 4]))
        .add_systems(RunFixedMainLoop, mark(0).in_set(BeforeFixedMainLoop))
        .add_systems(RunFixedMainLoop, mark(1).in_set(AfterFixedMainLoop))
        .add_systems(PostUpdate, mark(2).in_set(RenderSystems::Acquire))
        .add_systems(PostUpdate, mark(3).in_set(RenderSystems::Present));
}

/// When the last frame's step began and ended, and when its drawing did.
#[derive(Resource)]
pub struct FrameParts([Instant; 4]);

impl FrameParts {
    /// Into the step, the view with all else, and drawing.
    pub fn split(&self, whole: Duration) -> [Duration; 3] {
        let (step, drawing) = (self.0[1] - self.0[0], self.0[3] - self.0[2]);
        [step, whole - step - drawing, drawing]
    }
}

/// Plays one frame. A system that its run condition skips is not counted.
pub fn count_systems(app: &mut App) -> u32 {
    let before = app.world_mut().increment_change_tick();
    timed_frame(app);
    let now = app.world_mut().change_tick();
    let schedules = app.world().resource::<Schedules>().iter();
    let systems = schedules.filter_map(|(_, schedule)| schedule.systems().ok()).flatten();
    systems.filter(|(_, system)| system.get_last_run().is_newer_than(before, now)).count() as u32
}
