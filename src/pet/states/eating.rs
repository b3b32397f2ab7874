//! Takes the food to where the player can see its face, and eats it bite by bite. Nothing
//! interrupts it.

use bevy::prelude::*;

use super::{Outcome, stance};
use crate::{
    game::STEP,
    items::ItemRequest,
    pet::{Expression, Intent, Support, intent::Go, mind::Mind},
    playground::Station,
};

const BITES: u8 = 5;
/// The height of its face, and how far that is ahead of its feet.
const FACE_M: Vec2 = vec2(0.25, 0.15);
/// It carries the food at most this far, and for at most this long.
const FARTHEST_M: f32 = 2.0;
const LONGEST_CARRY_S: f32 = 4.0;
/// Any nearer, and the player would see only the top of its head.
const NEAREST_M: f32 = 0.45;

#[derive(Debug, Clone, Default)]
pub struct Eating {
    /// Where it is taking the food.
    table: Option<Station>,
    carried_for: f32,
    chewed_for: f32,
    bites: u8,
}

impl Eating {
    pub fn forget_the_room(&mut self) {
        self.carried_for = 0.0;
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.look_at) =
            (Some(mind.player.feet()), Some(mind.player.head.translation));
        intent.stand_fast = true;
        if self.carried_for == 0.0 {
            self.table = find_table(mind);
        }
        self.carried_for += STEP;
        let go = self.table.map(|table| Go::to(table, mind.tuning.movement.run_m_s / 2.0));
        let in_time = self.carried_for < LONGEST_CARRY_S;
        intent.go = go.filter(|&go| in_time && !mind.navigator.has_arrived(go));
        self.table = self.table.filter(|_| intent.go.is_some());
        if self.table.is_some() {
            return None;
        }

        intent.expression = Expression::Chewing;
        self.chewed_for += STEP;
        if self.chewed_for < mind.tuning.eating.meal_s / f32::from(BITES) {
            return None;
        }
        (self.chewed_for, self.bites) = (0.0, self.bites + 1);
        mind.request(ItemRequest::Bite(1.0 / f32::from(BITES)));
        (self.bites == BITES).then_some(Outcome::Ate)
    }
}

/// The nearest spot from which its face would show, unless it already does.
fn find_table(mind: &Mind) -> Option<Station> {
    let (here, head) = (mind.body.xz(), mind.player.head.translation);
    let shows_face = |feet: Vec3| {
        let face =
            feet + Vec3::Y * FACE_M.x + (head - feet).with_y(0.0).normalize_or_zero() * FACE_M.y;
        feet.xz().distance(head.xz()) > NEAREST_M
            && [face, feet + Vec3::Y * FACE_M.x / 2.0]
                .iter()
                .all(|&point| mind.playground.solid.is_clear(head, point))
    };
    if mind.body.support != Support::Air && shows_face(mind.body.position()) {
        return None;
    }
    let near = mind
        .playground
        .spots
        .floor
        .iter()
        .filter(|spot| spot.point.xz().distance(here) < FARTHEST_M);
    let mut spots: Vec<_> = near.filter(|spot| shows_face(spot.point)).collect();
    spots.sort_by_key(|spot| (spot.point.xz().distance(here) * 1000.0) as u32);
    stance::first_in_range(mind, spots.into_iter().map(|spot| Station::Floor(spot.place)))
}
