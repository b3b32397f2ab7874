//! A drawn hand fades to its outline where it would hide a dragon.

use bevy::prelude::*;

use super::HandRole;
use crate::{
    base::geometry::{Ball, approach},
    game::pet::{Body, Hold, Pet, PetStatus},
    input::{HandJoints, Tracking},
    view::render::Material,
};

/// The opacity of a hand that is in front of a face.
const OVER_FACE: f32 = 0.18;
/// The opacity of a hand that is petting a face.
const PETTING_FACE: f32 = 0.6;
/// The opacity of a hand that is in front of a body.
const OVER_BODY: f32 = 0.4;
/// The radius of a sphere that holds a body.
const BODY_M: f32 = 0.1;
/// A hand this near the chest is petting or carrying the dragon, and should be seen doing so.
const TOUCHING_M: f32 = 0.25;
/// How long a whole fade takes.
const FADING_S: f32 = 0.15;

pub fn fade(
    (player, time, bodies): (Res<Tracking>, Res<Time>, Query<(&Pet, &Body, &PetStatus)>),
    mut hands: Query<(&HandRole, &mut Material)>,
) {
    for (role, mut glove) in &mut hands {
        let HandRole::Drawn(side) = role else {
            continue;
        };
        let wanted = player.hands[*side].map_or(1.0, |hand| {
            let eyes = player.head.translation;
            // Such a hand is drawn on the dragon's flank, wherever it is.
            let is_gripping = bodies.iter().any(|(pet, ..)| pet.hold == Some(Hold::Grip(*side)));
            bodies
                .iter()
                .filter(|_| !is_gripping)
                .map(|(_, body, status)| opacity(&hand, body, status, eyes))
                .fold(1.0, f32::min)
        });
        glove.tint.alpha = approach(glove.tint.alpha, wanted, time.delta_secs() / FADING_S);
    }
}

fn opacity(hand: &HandJoints, body: &Body, status: &PetStatus, eyes: Vec3) -> f32 {
    let covers = |part: Ball| {
        let mut joints =
            hand.0.iter().map(|joint| Ball { centre: joint.position, radius: joint.radius });
        joints.any(|joint| joint.covers(part, eyes))
    };
    let is_touching = status.awaits_hand
        || hand.palm().translation.distance(body.chest()) < body.stretch(TOUCHING_M);
    if covers(body.face()) {
        if is_touching { PETTING_FACE } else { OVER_FACE }
    } else if !is_touching && covers(Ball { centre: body.chest(), radius: body.scaled(BODY_M) }) {
        OVER_BODY
    } else {
        1.0
    }
}
