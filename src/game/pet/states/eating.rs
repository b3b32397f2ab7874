//! Eats bite by bite: from a palm, or with the food in its mouth where the player can see its face.
//! Nothing lures it away.

use bevy::prelude::*;

use super::{Outcome, by_palm::ByPalm, stance};
use crate::{
    base::step::STEP,
    game::{
        items::{ItemKind, ItemRequest},
        pet::{Expression, Intent, Support, intent::Go, mind::Mind},
    },
    world::playground::Station,
};

/// As a share of the food.
const BITE: f32 = 0.2;
/// The height of its face, and how far that is ahead of its feet.
const FACE_M: Vec2 = vec2(0.25, 0.15);
/// It carries the food at most this far, and for at most this long.
const FARTHEST_M: f32 = 2.0;
const LONGEST_CARRY_S: f32 = 4.0;
/// Any nearer, and the player would see only the top of its head.
const NEAREST_M: f32 = 0.45;

#[derive(Debug, Clone, Default)]
pub struct Eating {
    /// Present while it eats from the hand.
    by_palm: Option<ByPalm>,
    /// Where it is taking the food.
    table: Option<Station>,
    carried_for: f32,
    chewed_for: f32,
}

impl Eating {
    pub fn from_hand() -> Self {
        Self { by_palm: Some(default()), ..default() }
    }

    pub fn forget_the_room(&mut self) {
        (self.carried_for, self.by_palm) = (0.0, self.by_palm.as_ref().map(|_| default()));
    }

    /// Only taking the hand away ends a meal early.
    pub fn goes_on(&self, mind: &Mind) -> bool {
        self.by_palm.is_none() || mind.food_offer.is_some()
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.look_at) =
            (Some(mind.player.feet()), Some(mind.player.head.translation));
        intent.stand_fast = true;
        let food = mind.item(ItemKind::Food);
        let is_at_food = match self.by_palm.as_mut().zip(mind.food_offer) {
            Some((by_palm, offer)) => {
                intent.mouth_to =
                    (by_palm.go(mind, offer, intent) == Some(true)).then_some(food.position);
                mind.body.mouth().distance(food.position) < food.kind.radius()
            }
            None => self.carry_to_table(mind, intent),
        };
        if !is_at_food {
            return None;
        }
        intent.expression = Expression::Chewing;
        self.chewed_for += STEP;
        if self.chewed_for < mind.tuning.eating.meal_s * BITE {
            return None;
        }
        self.chewed_for = 0.0;
        mind.request(ItemRequest::Bite(BITE));
        (food.eaten > 1.0 - 1.5 * BITE).then_some(Outcome::Ate)
    }

    /// Returns whether it is there.
    fn carry_to_table(&mut self, mind: &Mind, intent: &mut Intent) -> bool {
        if self.carried_for == 0.0 {
            self.table = find_table(mind);
        }
        self.carried_for += STEP;
        let go = self.table.map(|table| Go::to(table, mind.tuning.movement.run_m_s / 2.0));
        let in_time = self.carried_for < LONGEST_CARRY_S;
        intent.go = go.filter(|&go| in_time && !mind.navigator.has_arrived(go));
        self.table = self.table.filter(|_| intent.go.is_some());
        self.table.is_none()
    }
}

/// The nearest spot from which its face would show, unless it already does.
fn find_table(mind: &Mind) -> Option<Station> {
    let (here, head) = (mind.body.xz(), mind.player.head.translation);
    let offset = mind.body.scaled(FACE_M);
    let shows_face = |feet: Vec3| {
        let face =
            feet + Vec3::Y * offset.x + (head - feet).with_y(0.0).normalize_or_zero() * offset.y;
        feet.xz().distance(head.xz()) > NEAREST_M
            && [face, feet + Vec3::Y * offset.x / 2.0]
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
    stance::nearest_floor(mind, near.filter(|spot| shows_face(spot.point)), here)
}
