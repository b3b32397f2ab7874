//! The player as gameplay sees them: a head and hand joints in; gestures and commands out.

mod commands;
mod grip;
mod hands;
mod joints;
mod motion;
mod poke;
#[cfg(test)]
mod real_hands_test;
mod side;
mod signs;
mod stroke;
mod tracking;

use bevy::prelude::*;
pub use commands::{PlayerCommand, SourceCommands};
pub use hands::{Hands, OFFER_UPTURN, Offer};
pub use joints::{Finger, HandJoints, JOINT_COUNT, Joint};
pub use poke::Poke;
pub use side::{PerHand, Side};
pub use signs::{SignDetector, Trick};
pub use stroke::{BodyPart, Touch, TouchShape};
pub use tracking::{SHOULDER, Tracking};

use crate::base::step::GameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tracking>()
        .init_resource::<Hands>()
        .init_resource::<SourceCommands>()
        .add_message::<PlayerCommand>()
        .add_systems(FixedUpdate, (hands::read, commands::issue).in_set(GameSystems::ReadHands));
}
