//! The hand goes to an item, a hat or the dragon, and closes on it. It also takes a hat to a head.

use bevy::prelude::*;

use super::{MouseHand, orders::HandTask, resting::RESTING};
use crate::{
    base::step::STEP,
    game::{household::DragonId, trinkets::HAT_M},
    input::hand_model::GripStyle,
    platform::sight::{Sight, Target},
};

/// With an item this near its back, the dragon is taken by its head.
const CROWDED_M: f32 = 0.2;
/// How fast a hat is brought.
const DRESSING_M_S: f32 = 5.0;
/// The hand gives up on grabbing an item or the dragon after this long.
const TAKING_S: f32 = 1.5;

impl MouseHand {
    pub(super) fn take(&mut self, target: Target, sight: &Sight) {
        self.pose.style = GripStyle::Pinch;
        match grasp_point(target, sight).filter(|_| !self.holding && self.task_seconds < TAKING_S) {
            Some(target) => {
                // A fixed speed, unlike easing, catches up with a flying ball.
                let arrived = self.pose.fingertips.distance(target) < 0.3;
                self.pose.fingertips = self.pose.fingertips.move_towards(target, 15.0 * STEP);
                self.close(arrived);
            }
            None => {
                self.other = None;
                self.begin(HandTask::Follow);
            }
        }
    }

    pub(super) fn dress(&mut self, dragon: Option<DragonId>, head: Transform, sight: &Sight) {
        let crown =
            dragon.and_then(|id| sight.pet(id)).map(|(body, _)| body.hat() + Vec3::Y * HAT_M);
        let place = crown.unwrap_or(head * (self.side().mirror(RESTING) * self.reach));
        self.pose.fingertips = self.pose.fingertips.move_towards(place, DRESSING_M_S * STEP);
        self.close(self.pose.fingertips != place && self.task_seconds < TAKING_S);
        if !self.holding {
            self.begin(HandTask::Follow);
        }
    }
}

pub fn grasp_point(target: Target, sight: &Sight) -> Option<Vec3> {
    match target {
        Target::Item(item) => sight
            .item(item)
            .filter(|(item, _)| item.can_be_grabbed())
            .map(|(_, centre)| centre + Vec3::Y * item.kind.radius()),
        Target::Trinket(place) => sight.trinket_at(place),
        Target::Pet(index) => {
            let (body, _) = sight.pet(index)?;
            let shape = body.touch_shape();
            let [back, head] =
                [shape.back, shape.head].map(|part| part.end + Vec3::Y * part.radius);
            // A hand that is near an item, such as the nest, would not lift the dragon.
            let is_crowded = sight.items().any(|(_, at)| at.distance(back) < CROWDED_M);
            Some(if is_crowded { head } else { back })
        }
    }
}
