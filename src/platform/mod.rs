//! Sources of the head, the hands and the room. Each builds an app around the same game, which
//! cannot tell them apart.

#[cfg(target_os = "android")]
pub mod android;
pub mod clock;
pub mod depth_copy;
pub mod frame_times;
pub mod live_room;
pub mod placeholder;
#[cfg(not(target_os = "android"))]
pub mod quest_hands;
pub mod renderer;
pub mod sight;
#[cfg(not(target_os = "android"))]
pub mod simulated_depth;
#[cfg(not(target_os = "android"))]
pub mod simulator;
#[cfg(not(target_os = "android"))]
pub mod speakers;
#[cfg(any(not(windows), feature = "windows-xr"))]
pub mod xr;

use std::any::type_name_of_val;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    transform::systems::{mark_dirty_trees, propagate_parent_transforms, propagate_transforms_for},
};

use crate::{
    base::{files::FileError, schedules::replace_systems},
    storage::{recording::Recorder, save::Saver, trace::Trace},
};

/// The files that a run writes as it goes.
#[derive(Default)]
pub struct Records {
    pub trace: Option<Trace>,
    pub recorder: Option<Recorder>,
    pub saver: Option<Saver>,
}

impl Records {
    /// Call after the game has been added.
    pub fn add_to(self, app: &mut App) {
        self.trace.into_iter().for_each(|trace| trace.add_to(app));
        self.recorder.into_iter().for_each(|recorder| recorder.add_to(app));
        self.saver.into_iter().for_each(|saver| saver.add_to(app));
    }
}

/// Call after every system has been added. With so few entities, handing a system to another thread
/// takes longer than running the system.
pub fn run_on_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            propagate_on_this_thread(schedule);
            // A new executor forgets that the renderer applies the commands of extraction itself.
            let is_extraction = schedule.label() == ExtractSchedule.intern();
            schedule
                .set_executor(SingleThreadedExecutor::new())
                .set_apply_final_deferred(!is_extraction);
        }
    }
}

/// Bevy's own propagation of transforms wakes the task pool twice a frame, and Rapier's once more.
fn propagate_on_this_thread(schedule: &mut Schedule) {
    type InHierarchy = Or<(With<ChildOf>, With<Children>)>;
    replace_systems(schedule, |name| name == type_name_of_val(&mark_dirty_trees), || {});
    replace_systems(
        schedule,
        |name| name == type_name_of_val(&propagate_parent_transforms),
        propagate_transforms_for::<InHierarchy>,
    );
}

/// Whether an app has ended on a fault. A signal asks for an ordinary end.
pub fn is_fault(exit: &AppExit) -> bool {
    // What Bevy's handler of signals exits with.
    exit.is_error() && *exit != AppExit::from_code(130)
}

/// Why a run did not succeed.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Run(String),
}
