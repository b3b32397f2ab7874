//! Blinking, breathing, and keeping the jaws round what the dragon carries.

use std::f32::consts::TAU;

use super::{eyelids, prelude::*};
use crate::game::{household::GiftKind, item_kinds::ItemKind, pet::Thought};

/// How long the eyelids take to close in a blink.
const CLOSING_S: f32 = 0.08;
/// How long the eyelids take to open after a blink.
const OPENING_S: f32 = 0.15;
/// The range of the random wait between blinks.
const BETWEEN_BLINKS_S: Range<f32> = 1.6..4.5;
/// The probability that a blink is followed at once by another.
const DOUBLE_BLINK_ODDS: f64 = 0.15;
/// How far the eyes are shut in one that has been lifted in its sleep.
const DROWSY: f32 = 0.62;
/// The dragon's breaths a second, from rest to just after a run.
const BREATHS: Range<f32> = 0.45..1.8;
/// The radius of a gift or a rope, between the jaws.
const THIN_M: f32 = 0.028;
/// How much a breath swells the belly, as a share of its size.
const BREATH_SWELL: f32 = 0.04;
/// How far a breath pitches the chest up.
const BREATH_LIFT_RAD: f32 = 0.014;

#[derive(Default)]
pub struct FacialMotion {
    /// Seconds until the eyes are next shut; negative while they open again.
    blink_in: f32,
    /// The pose with the eyes and the jaws shut, which is needed in every step.
    closed: Option<Pose>,
    breath: f32,
    winded: Spring<f32>,
    holding: Spring<f32>,
    gape: f32,
    lowered: Spring<f32>,
    nibbling: Spring<f32>,
    nibbles: f32,
}

impl FacialMotion {
    pub fn new() -> Self {
        Self { blink_in: BETWEEN_BLINKS_S.start, gape: 1.0, ..default() }
    }

    pub fn apply(
        &mut self,
        now: &AnimationInput,
        clip: Clip,
        pose: &mut Pose,
        rng: &mut ChaCha8Rng,
    ) {
        let (rig, clips) = (&now.model.rig, &now.model.clips);
        // In the air there is no clip for the first strokes.
        let blissful = clip == Clip::Fly && now.status.look.expression == Expression::Blissful;
        let is_drowsy = now.body.is_held() && now.status.look.thought == Some(Thought::Sleep);
        let lowered = if is_drowsy { DROWSY } else { f32::from(blissful) };
        let shut = self.blink(clip, rng).max(self.lowered.settle(lowered, 14.0));
        let closed = self.closed.get_or_insert_with(|| clips.sample(Clip::Blink, 0.0));
        eyelids::close(rig, pose, closed, shut);
        let chewing = now.in_mouth.is_some_and(|kind| kind.spec().edible.is_some())
            && matches!(clip, Clip::Eat | Clip::Gnaw | Clip::Gulp);
        let has_prop = matches!(
            now.status.look.prop,
            Some(ShownProp::Gift(_) | ShownProp::Treasure(_) | ShownProp::RopeEnd(_))
        ) && clip != Clip::OfferAloft;
        let holds = (now.in_mouth.is_some() || has_prop) && !chewing;
        let holding = self.holding.settle(f32::from(holds), if chewing { 8.0 } else { 24.0 });
        if holding > 1e-3 {
            // The clip that is playing may have them wider.
            pose.blend_joints(closed, holding * f32::from(has_prop), [rig.jaw]);
            // The clip has the jaws round the ball.
            let girth =
                now.in_mouth.map(ItemKind::radius).or(now.status.look.prop.map(
                    |prop| match prop {
                        ShownProp::Treasure(_) => THIN_M / 2.0,
                        ShownProp::Gift(gift) if gift.kind() == GiftKind::Hat => THIN_M / 2.0,
                        _ => THIN_M,
                    },
                ));
            self.gape =
                girth.map_or(self.gape, |girth| (girth / ItemKind::Ball.radius()).min(1.0).powi(2));
            pose.blend_joints(&clips.sample(Clip::Hold, 0.0), holding * self.gape, [rig.jaw]);
        }

        // Nor is there one for chewing in the air, and a model may lack the one for nibbling there.
        let nibbling = self.nibbling.settle(f32::from(now.chews_in_flight(clip)), 14.0);
        if nibbling > 1e-3 {
            self.nibbles += STEP / clips.seconds(Clip::Eat);
            pose.blend_joints(&clips.sample(Clip::Eat, self.nibbles), nibbling, [rig.jaw]);
        }
        let winded = self.winded.settle(now.body.speed.abs().min(1.0), 1.0);
        self.breath = (self.breath + BREATHS.start.lerp(BREATHS.end, winded) * STEP).fract();
        let lungs = (self.breath * TAU).sin();
        pose.local[rig.belly].scale *= 1.0 + BREATH_SWELL * lungs;
        pose.turn(rig.chest, Quat::from_axis_angle(*pose.body.right(), BREATH_LIFT_RAD * lungs));
    }

    fn blink(&mut self, clip: Clip, rng: &mut ChaCha8Rng) -> f32 {
        if clip.spec().blinks || self.blink_in < CLOSING_S {
            self.blink_in -= STEP;
        }
        if self.blink_in < -OPENING_S {
            let again = rng.random_bool(DOUBLE_BLINK_ODDS);
            self.blink_in =
                if again { 1.5 * CLOSING_S } else { rng.random_range(BETWEEN_BLINKS_S) };
        }
        ease(1.0 - (self.blink_in / CLOSING_S).max(-self.blink_in / OPENING_S))
    }
}
