//! The scripted player takes a toy, and plays its game: tug of war, bubbles, or hide and seek.

use super::{prelude::*, step::Pull};
use crate::{
    base::geometry::least_by,
    game::item_kinds::{Game, ItemKind},
};

/// The player gives up after waiting this long for a dragon to bite the rope.
const BITING_S: f32 = 15.0;
/// Where a right hand holds the rope low, from the player's feet, with -Z ahead.
const ROPE_LOW: Vec3 = vec3(0.1, 0.3, -0.5);
/// How far the hand hauls on the rope.
const HAULING_M: f32 = 0.12;
/// How far the hand lifts the rope, in the second half of the game.
const LIFT_M: f32 = 0.75;
/// Where a right hand waves the wand, from the head.
const WAND: Vec3 = vec3(0.1, -0.4, -0.42);
/// How far the hand waves the wand to each side.
const WAVING_M: f32 = 0.2;
/// How many times a second the wand is waved.
const WAVING_HZ: f32 = 0.6;
/// How long the player counts, with their eyes on the floor, before they seek.
const COUNTING_S: f32 = 7.0;
/// A seeking player walks up to this near.
const SEEKING_M: f32 = 0.6;

impl StepContext<'_, '_, '_> {
    /// Returns whether the player has had the toy in hand.
    fn take_toy(&mut self, kind: ItemKind, side: Side) -> StepResult {
        if !self.action.has_toy && self.grab(self.find_item(kind, 0)?, side)? {
            self.action.has_toy = true;
            return self.enter(StepPhase::Approach);
        }
        Ok(self.action.has_toy)
    }

    /// Holds the rope low until a dragon bites. Then hauls, lifts, and lets go.
    pub(super) fn tug(&mut self, seconds: f64, pull: Pull, side: Side) -> StepResult {
        if !self.take_toy(ItemKind::Rope, side)? {
            return Ok(false);
        }
        let is_bitten = self.sight.pets().any(|(.., status)| status.is_pulling);
        if self.action.phase == StepPhase::Approach && is_bitten {
            self.enter(StepPhase::Act)?;
        } else if self.action.phase == StepPhase::Approach && self.seconds() > BITING_S {
            return Err("tug: no dragon took the rope".into());
        }
        let played = if self.is_acting() { self.seconds().min(seconds as f32) } else { 0.0 };
        let lift = EaseFunction::SmoothStep
            .sample_clamped(4.0 * played / (seconds as f32).max(STEP) - 2.0);
        let hauling = |per_s: f32| Vec3::Z * HAULING_M * (played * per_s * TAU).sin();
        let pull = match pull {
            Pull::Limp => Vec3::ZERO,
            Pull::Gentle => hauling(0.45) + Vec3::Y * LIFT_M * lift,
            Pull::Hard => hauling(1.2),
        };
        let head = self.puppet.head();
        let floor = self.sight.baked_home.home.ground_height(head);
        let to = self.puppet.beside(side, ROPE_LOW + pull) + Vec3::Y * (floor - head.y);
        let to = self.sight.baked_home.solid.free_position(head, to, 0.1);
        // The player lets go while the dragon is pulling, unless it has lost the rope for good.
        let closed = !self.is_acting()
            || !self.has_lasted(seconds + if is_bitten { 0.0 } else { BITING_S.into() });
        (self.goals.look_at, self.goals.reach_height) =
            (Some(self.puppet.beside(side, Vec3::NEG_Z * 0.8).with_y(to.y - 0.1)), Some(to.y));
        self.reach(side, to, closed);
        Ok(!self.is_full(side))
    }

    /// Waves the wand from side to side, and lets it go.
    pub(super) fn blow_bubbles(&mut self, seconds: f64, side: Side) -> StepResult {
        if !self.take_toy(ItemKind::Wand, side)? {
            return Ok(false);
        }
        let sway = WAVING_M * (self.seconds().min(seconds as f32) * WAVING_HZ * TAU).sin();
        let to = self.puppet.beside(side, WAND + Vec3::X * sway);
        self.goals.look_at = Some(self.puppet.beside(side, vec3(0.0, -0.5, -1.0)));
        self.reach(side, to, !self.has_lasted(seconds));
        Ok(!self.is_full(side))
    }

    /// Counts, and then goes to each dragon in turn. A seated player can only watch for a peek.
    pub(super) fn hide_and_seek(&mut self, side: Side) -> StepResult {
        if !self.take_toy(ItemKind::Blindfold, side)? {
            return Ok(false);
        }
        if self.seconds() < COUNTING_S {
            self.goals.look_at = Some(self.puppet.head() - Vec3::Y);
            return Ok(false);
        }
        if self.is_full(side) {
            self.reach(side, self.puppet.hands[side].fingertips, false);
        }
        let hiding = PetState::Playing(Game::Hiding);
        let hiders = self.sight.pets().filter(|(.., status)| status.state == hiding);
        let Some((_, body, _)) = hiders.min_by_key(|(pet, ..)| pet.id) else {
            return Ok(!self.is_full(side));
        };
        let (head, hider, baked_home) = (self.puppet.head(), body.middle(), &self.sight.baked_home);
        self.goals.look_at = Some(hider);
        if !self.puppet.seated && !baked_home.solid.is_clear(head, hider) {
            let floor = baked_home.spots_near(hider).floor.iter().filter(|spot| !spot.covered);
            let seeing = floor
                .filter(|spot| spot.point.xz().distance(hider.xz()) > SEEKING_M)
                .filter(|spot| baked_home.solid.is_clear(spot.point.with_y(head.y), hider));
            if !self.is_acting() || self.settled {
                self.action.anchor = least_by(seeing, |spot| spot.point.distance(head))
                    .map_or(head, |spot| spot.point);
                self.action.phase = StepPhase::Act;
            }
            self.goals.walk_to = Some(self.action.anchor.xz());
        }
        Ok(false)
    }
}
