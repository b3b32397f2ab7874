//! Takes the food to where the player can see its face, and eats it bite by bite. Nothing
//! interrupts it.

use bevy::prelude::*;

use super::Outcome;
use crate::{
    game::STEP,
    geometry::least_by,
    items::ItemRequest,
    pet::{Expression, Intent, intent::Go, mind::Mind},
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
    table: Option<Vec2>,
    carried_for: f32,
    chewed_for: f32,
    bites: u8,
}

impl Eating {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.look_at) =
            (Some(mind.player.feet()), Some(mind.player.head.translation));
        intent.stand_fast = true;
        if self.carried_for == 0.0 {
            self.table = find_table(mind);
        }
        self.carried_for += STEP;
        self.table.take_if(|table| {
            mind.navigator.has_arrived(*table) || self.carried_for > LONGEST_CARRY_S
        });
        if let Some(to) = self.table {
            intent.go = Some(Go { to, stop_at: None, speed: mind.tuning.movement.run_m_s / 2.0 });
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
fn find_table(mind: &Mind) -> Option<Vec2> {
    let (here, head) = (mind.body.place, mind.player.head.translation);
    let shows_face = |feet: Vec3| {
        let face =
            feet + Vec3::Y * FACE_M.x + (head - feet).with_y(0.0).normalize_or_zero() * FACE_M.y;
        feet.xz().distance(head.xz()) > NEAREST_M
            && [face, feet + Vec3::Y * FACE_M.x / 2.0]
                .iter()
                .all(|&point| mind.playground.solid.is_clear(head, point))
    };
    if shows_face(mind.body.position()) {
        return None;
    }
    let spots = mind.playground.spots.floor.iter().filter(|spot| {
        spot.place.island == here.island
            && spot.point.xz().distance(here.xz()) < FARTHEST_M
            && shows_face(spot.point)
    });
    least_by(spots.map(|spot| spot.place.xz()), |point| point.distance(here.xz()))
}
