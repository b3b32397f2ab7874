//! The player as gameplay sees them: a head and hand joints in; gestures and commands out.

pub mod acting;
mod commands;
mod contact;
mod field_of_view;
mod fingers;
mod gestures;
mod grip;
pub mod hand_model;
mod handedness;
mod hands;
mod heard;
mod joints;
mod keyboard;
mod motion;
mod open_hand;
mod poke;
mod posture;
mod raised_palm;
#[cfg(test)]
mod real_hands_test;
mod shape;
mod side;
mod signs;
mod stillness;
mod swings;
mod throwing;
mod touch;
mod tracking;

use bevy::prelude::*;
pub use commands::{BACKSPACE, ENTER, ESCAPE, PlayerCommand, SourceCommands};
pub use contact::{BodyPart, TouchShape};
pub use field_of_view::{FieldOfView, Zoom};
pub use gestures::{Gesture, GestureDetectors};
pub use grip::Graspable;
pub use hands::{Hands, OFFER_UPTURN, Offer};
pub use heard::{EarState, Heard, TAKES, Take};
pub use joints::{Finger, HandJoints, JOINT_COUNT, Joint};
pub use keyboard::HasKeyboard;
pub use motion::is_jump;
pub use poke::Poke;
pub use posture::{Posture, SHOULDER};
pub use raised_palm::RaisedPalmDetector;
pub use shape::HandShape;
pub use side::{PerHand, Side};
pub use signs::{Sign, SignDetector};
pub use throwing::{LATEST_RELEASE_S, Release};
pub use touch::{FreeHand, Touch};
pub use tracking::Tracking;

use crate::base::step::GameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tracking>()
        .init_resource::<Posture>()
        .init_resource::<Hands>()
        .init_resource::<FieldOfView>()
        .init_resource::<HasKeyboard>()
        .init_resource::<SourceCommands>()
        .add_message::<PlayerCommand>()
        .add_systems(
            FixedUpdate,
            (
                posture::estimate,
                hands::read,
                commands::issue,
                field_of_view::follow_display,
                keyboard::notice,
            )
                .chain()
                .in_set(GameSystems::ReadHands),
        );
}
