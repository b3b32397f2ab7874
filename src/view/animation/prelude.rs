//! What nearly every layer of the animation needs.

pub use std::ops::Range;

pub use bevy::prelude::*;
pub use rand::{RngExt, rngs::ChaCha8Rng};

pub(super) use super::{AnimationInput, ease, ease_over, spring::Spring};
pub use crate::{
    base::{
        geometry::{approach, blend, yaw_of},
        step::STEP,
    },
    game::pet::{Expression, ShownProp, Support},
    input::Side,
    view::{
        cue::{Cue, CueKind},
        model::{Clip, JointIndex, Pose, Rig},
    },
};
