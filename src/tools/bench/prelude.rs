//! What most parts of the benchmark need.

pub use std::sync::Arc;

pub use bevy::prelude::*;

pub(super) use super::{
    baseline::{BareEngine, paced, timed_frame},
    report::{print, row},
    scenario::{self, Scenario},
};
pub(super) use crate::{
    game::GamePlugin,
    platform::{Failure, frame_times::Spread, quest_hands::HandQuality},
    tools::{offscreen, replay::Replay},
    world::home::Home,
};
