//! The scripted player picks the dragon up, and sets it down.

use super::{
    prelude::*,
    puppet::{CLASP_M, Puppet},
};
use crate::game::pet::{Body, Hold};

/// The player waits for the dragon to come out from under anything lower than this.
const HEADROOM_M: f32 = 0.9;
/// How fast open hands rise to scoop the dragon up.
const LIFT_M_S: f32 = 0.4;
/// How far above its goal a carried dragon, or a reaching hand, stays until over that goal.
const CLEARANCE_M: f32 = 0.15;

impl StepContext<'_, '_, '_> {
    pub(super) fn lift(&mut self, hold: Hold) -> StepResult {
        let sides = || Side::BOTH.into_iter().filter(move |&side| hold.uses(side));
        let lead = sides().next_back().unwrap_or_default();
        // A seated player who calls it may have it land on their palm first.
        let carried = self.sight.carried_in(lead);
        if carried.is_some_and(|(_, held, _)| held == hold || self.puppet.seated) {
            self.goals.face = Some(self.puppet.beside(lead, Vec3::NEG_Z).xz());
            return if self.is_withdrawing() {
                Ok(self.settled)
            } else {
                self.enter(StepPhase::Withdraw)
            };
        }
        sides().try_for_each(|side| self.require_empty(side, "grab"))?;
        if self.action.tries == GRAB_TRIES || self.seconds() > CHASE_S {
            return Err("grab: the game did not give the player the dragon".into());
        }
        let Some((body, status)) = self.sight.first_pet() else {
            return Ok(false);
        };
        let is_covered =
            self.sight.baked_home.solid.headroom(body.chest(), HEADROOM_M) < HEADROOM_M;
        let is_acting = self.is_acting();
        // It would lay its toy in the palm that calls it.
        let is_fetching = status.state.is_fetching()
            || (matches!(status.state, PetState::Playing(_))
                && status.item.is_some_and(|toy| toy.kind.spec().fetchable.is_some()));
        if !is_acting
            && (is_covered
                || status.state == PetState::Eating
                || (self.puppet.seated && is_fetching)
                || self.calls_into_reach(lead, body.chest()))
        {
            return Ok(false);
        }
        let grips = matches!(hold, Hold::Grip(_));
        let mut is_in_place = grips || self.puppet.has_been_still();
        for side in sides() {
            let place = place_for(hold, side, body, self.puppet);
            let above = match (grips, is_acting) {
                (false, true) => LIFT_M_S * self.seconds(),
                // A hand lowered in mid-stride would slide along the dragon, which is a stroke.
                (true, false) if self.puppet.is_striding() => CLEARANCE_M,
                _ => 0.0,
            };
            self.go_and_reach(side, place + Vec3::Y * above, is_acting && grips);
            self.goals.palm_up[side] = matches!(hold, Hold::Palm(_));
            is_in_place &=
                self.hand_is_at(side, place, 0.02) && self.puppet.hands[side].closure == 0.0;
        }
        (self.goals.clasp, self.goals.look_at) = (hold == Hold::Clasp, Some(body.chest()));
        if is_acting && self.seconds() > 2.0 * SQUEEZE_S {
            self.action.tries += 1;
            self.enter(StepPhase::Approach)
        } else if !is_acting && is_in_place {
            self.enter(StepPhase::Act)
        } else {
            Ok(false)
        }
    }

    /// `at` is where the dragon's feet go.
    pub(super) fn set_down(&mut self, at: Vec3, side: Side) -> StepResult {
        let Some((_, hold, body)) = self.sight.carried_in(side) else {
            return Ok(true);
        };
        let side = if hold == Hold::Clasp { Side::Right } else { side };
        let grasp = self.puppet.hands[side].fingertips - body.position();
        if self.action.phase == StepPhase::Begin {
            (self.action.anchor, self.action.grasp, self.action.phase) =
                (self.viewpoint_for(at).with_y(body.position().y), grasp, StepPhase::Approach);
            return Ok(false);
        }
        // Standing still, the player re-estimates how the dragon hangs from the hand: once over the
        // place, and once on it.
        self.action.tries = if self.settled { self.action.tries + 1 } else { 0 };
        if self.action.tries > STEADY_FRAMES {
            (self.action.tries, self.action.corrections) =
                (0, self.action.corrections.saturating_add(1));
            self.action.grasp = self.action.grasp.move_towards(grasp, 0.1);
        }
        let is_over = self.action.corrections > 0;
        let feet =
            if is_over { at } else { at.with_y(self.action.anchor.y.max(at.y + CLEARANCE_M)) };
        (self.goals.walk_to, self.goals.look_at) =
            (Some(self.action.anchor.xz()).filter(|_| !self.puppet.seated), Some(at));
        self.goals.reach_height = is_over.then_some(at.y);
        let is_there =
            self.puppet.seated || self.puppet.feet.distance(self.action.anchor.xz()) < 0.1;
        if is_there {
            self.reach(side, feet + self.action.grasp, self.action.corrections < 3);
        }
        Ok(false)
    }
}

/// Where the fingertips go, to take the dragon with this hold.
fn place_for(hold: Hold, side: Side, body: &Body, puppet: &Puppet) -> Vec3 {
    let (hand, back) = (puppet.hands[side], body.touch_shape().back);
    let trunk = back.start.midpoint(back.end);
    match hold {
        Hold::Grip(_) => trunk + Vec3::Y * back.radius,
        Hold::Palm(_) => hand.fingertips_for_palm_on(body.position() + Vec3::Y * 0.01),
        Hold::Clasp => hand.fingertips_for_palm_on(trunk + puppet.outwards(side) * CLASP_M / 2.0),
    }
}
