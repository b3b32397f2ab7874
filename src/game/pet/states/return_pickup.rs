//! Carries the ball to wherever the player is now. It sets it down where they can see it, or lays
//! it in a palm that they hold out.

use bevy::prelude::*;

use super::{Outcome, approach::Approach, by_palm::ByPalm, progress::Progress};
use crate::{
    base::step::STEP,
    game::{
        items::ItemKind,
        pet::{Expression, Intent, STOOP_S, mind::Mind},
    },
    input::Offer,
};

/// It shows the player the ball, and then lowers it to this height.
const SHOW_S: f32 = 0.3;
const SET_DOWN_M: f32 = 0.055;
/// After this long without progress, wherever it stands will do.
const MAKE_DO_S: f32 = 1.0;

#[derive(Debug, Clone, Default)]
pub struct ReturnPickup {
    approach: Approach,
    by_palm: ByPalm,
    presented_for: f32,
    progress: Progress,
}

impl ReturnPickup {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.look_at, intent.expression) =
            (Some(mind.player.head.translation), Expression::Eager);
        let stalled_for = self.progress.stalled_for(mind);
        let outcome =
            match mind.offer.and_then(|offer| Some((offer, self.by_palm.go(mind, offer, intent)?)))
            {
                Some((offer, in_place)) => self.hand_over(mind, offer, in_place, intent),
                None => self.set_down(mind, stalled_for, intent),
            };
        outcome
            .or((stalled_for > mind.tuning.fetch.stalled_s)
                .then_some(Outcome::GaveUp(ItemKind::Ball)))
    }

    fn set_down(&mut self, mind: &Mind, stalled_for: f32, intent: &mut Intent) -> Option<Outcome> {
        let (body, feet, tuning) = (mind.body, mind.player.feet(), &mind.tuning.fetch);
        let go = self.approach.go(mind, tuning.return_to_m);
        (intent.go, intent.face) = (Some(go), Some(feet));
        let close_enough = body.mouth().xz().distance(feet) < tuning.deliver_within_m - 0.05;
        let in_place =
            (mind.navigator.has_arrived(go) && body.is_facing(feet)) || stalled_for > MAKE_DO_S;
        if !close_enough || !in_place {
            self.presented_for = 0.0;
        } else if !mind.touch.is_approached() {
            self.presented_for += STEP;
        }
        if self.presented_for > SHOW_S {
            intent.mouth_to =
                Some(body.position() + body.forward() * body.scaled(0.2) + Vec3::Y * SET_DOWN_M);
        }
        (self.presented_for > SHOW_S + STOOP_S).then_some(Outcome::Delivered(None))
    }

    fn hand_over(
        &mut self,
        mind: &Mind,
        offer: Offer,
        in_place: bool,
        intent: &mut Intent,
    ) -> Option<Outcome> {
        self.presented_for = if in_place { self.presented_for + STEP } else { 0.0 };
        let seat = offer.hollow + Vec3::Y * ItemKind::Ball.radius();
        intent.mouth_to = in_place.then_some(seat);
        (self.presented_for > STOOP_S && mind.body.mouth().distance(seat) < 0.03)
            .then_some(Outcome::Delivered(Some(offer.side)))
    }
}
