//! What much of gameplay needs from Bevy and from the layers below.

pub use bevy::prelude::*;

pub use crate::{
    base::{
        geometry::{at_height, heading, least_by, yaw_of},
        step::{GameSystems, STEP},
        tuning::{MovementTuning, Tuning},
    },
    input::{Hands, Side, Tracking},
    world::baked_home::{BakedHome, Destination},
};
