//! The scripted player puts a hat on the first dragon, or takes its hat off.

use super::prelude::*;
use crate::game::{household::Gift, trinkets::TrinketPlace};

/// The fingertips close, or open, within this distance of a hat's place.
const AT_HAT_M: f32 = 0.02;
/// Where a right hand shows the dragon a hat, or drops one, from the head with -Z ahead.
const ASIDE: Vec3 = vec3(0.35, -0.3, -0.25);
/// The player reaches for a dragon that has come this near.
const AT_HAND_M: f32 = 0.75;

impl StepContext<'_, '_, '_> {
    pub(super) fn change_hat(&mut self, hat: Option<Gift>, side: Side) -> StepResult {
        if self.seconds() > CHASE_S {
            return Err("hat: the player cannot reach it, or the dragon".into());
        }
        match (self.action.has_toy, self.sight.held_trinkets[side].is_some()) {
            (false, false) => self.take_hat(hat, side),
            (false, true) => {
                self.action.has_toy = true;
                self.enter(StepPhase::Approach)?;
                self.put_hat(hat.is_some(), side)
            }
            (true, true) => self.put_hat(hat.is_some(), side),
            (true, false) => Ok(true),
        }
    }

    fn take_hat(&mut self, hat: Option<Gift>, side: Side) -> StepResult {
        self.require_empty(side, "hat")?;
        let place = hat.map_or(TrinketPlace::Head(0), TrinketPlace::Lid);
        let middle = self.sight.trinket_at(place).ok_or(match hat {
            Some(_) => "hat: that one is not on the chest",
            None => "hat: the dragon wears none",
        })?;
        self.pinch(middle, side)
    }

    /// Goes to a trinket, or points at it, and closes on it.
    pub(super) fn pinch(&mut self, middle: Vec3, side: Side) -> StepResult {
        let (points, hand) = (self.puppet.cannot_reach(side, middle), self.puppet.hands[side]);
        let to = if points { self.puppet.pointing_at(side, middle) } else { middle };
        let closed = self.is_acting();
        self.go_and_reach(side, to, closed);
        self.goals.look_at = Some(middle);
        let is_lined_up = self.hand_is_at(side, to, AT_HAT_M) && (self.settled || !points);
        if closed && self.seconds() > SQUEEZE_S {
            self.action.phase = StepPhase::Approach;
        } else if !closed && is_lined_up && hand.closure == 0.0 {
            self.enter(StepPhase::Act)?;
        }
        Ok(false)
    }

    fn put_hat(&mut self, on_dragon: bool, side: Side) -> StepResult {
        let (body, _) = self.sight.first_pet().ok_or("hat: there is no dragon")?;
        let is_at_hand = on_dragon && body.xz().distance(self.puppet.feet) < AT_HAND_M;
        let to = if is_at_hand { body.hat() } else { self.puppet.beside(side, ASIDE) };
        if is_at_hand == on_dragon && self.hand_is_at(side, to, 3.0 * AT_HAT_M) {
            self.action.phase = StepPhase::Act;
        }
        let closed = !self.is_acting();
        if is_at_hand {
            self.go_and_reach(side, to, closed);
        } else {
            self.reach(side, to, closed);
        }
        Ok(false)
    }
}
