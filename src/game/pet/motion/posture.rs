//! Everything but walking and flying: the dragon's height, its jumps and its neck.

use bevy::prelude::*;

use super::{crowd::Crowd, navigation::Navigator};
use crate::{
    base::tuning::Tuning,
    game::{
        items::Mouth,
        pet::{body::Body, identity::Pet, movement::Movement},
    },
    world::baked_home::BakedHome,
};

/// A drift that is faster upwards than this takes the dragon off the ground.
const LIFT_OFF_M_S: f32 = 0.3;

pub fn pose(
    baked_home: Res<BakedHome>,
    tuning: Res<Tuning>,
    crowd: Res<Crowd>,
    mut pets: Query<(&Pet, &mut Body, &Movement, &Navigator, &mut Mouth)>,
) {
    for (pet, mut body, movement, navigator, mut mouth) in &mut pets {
        body.follow_ground(&baked_home);
        let is_lifted = movement.drift.is_some_and(|drift| drift.y > LIFT_OFF_M_S);
        let flying = is_lifted
            || (navigator.flight.is_some() && (movement.hurry || !pet.touch.holds_it_still()));
        let may_leap = navigator.flight.as_ref().is_none_or(|flight| flight.begins_with_a_climb);
        body.spring(&baked_home, tuning.play.jump_m, movement.jump, flying, may_leap);
        body.fall(&baked_home, |from, to| crowd.around(pet).allow(from, to));
        body.move_mouth(movement.mouth_to);
        *mouth = Mouth {
            dragon: pet.id,
            point: body.mouth(),
            chest: body.chest(),
            is_on_floor: body.is_on_floor(),
        };
    }
}
