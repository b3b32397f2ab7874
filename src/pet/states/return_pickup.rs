//! Carries the ball to wherever the player is now. It sets it down where they can see it, or lays
//! it in a palm that they hold out.

use bevy::prelude::*;

use super::{Outcome, approach::Approach, progress::Progress, stance};
use crate::{
    game::STEP,
    geometry::{at_height, heading, yaw_of},
    items::ItemKind,
    pet::{Expression, Intent, STOOP_S, intent::Go, mind::Mind},
    player::Offer,
    playground::Station,
};

/// It shows the player the ball, and then lowers it to this height.
const SHOW_S: f32 = 0.3;
const SET_DOWN_M: f32 = 0.055;
/// After this long without progress, wherever it stands will do.
const MAKE_DO_S: f32 = 1.0;
/// It hovers this far beyond a palm, with its feet this far below it.
const BY_PALM_M: Vec2 = vec2(0.22, 0.1);

#[derive(Debug, Clone, Default)]
pub struct ReturnPickup {
    approach: Approach,
    /// Where it hovers for a palm, and where that was.
    by_palm: Option<(Option<Station>, Vec3)>,
    presented_for: f32,
    progress: Progress,
}

impl ReturnPickup {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.look_at, intent.expression) =
            (Some(mind.player.head.translation), Expression::Eager);
        let stalled_for = self.progress.stalled_for(mind);
        let outcome =
            match mind.offer.and_then(|offer| Some((offer, self.station_by(mind, offer)?))) {
                Some((offer, station)) => self.hand_over(mind, offer, station, intent),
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
            intent.mouth_to = Some(body.position() + body.forward() * 0.2 + Vec3::Y * SET_DOWN_M);
        }
        (self.presented_for > SHOW_S + STOOP_S).then_some(Outcome::Delivered(None))
    }

    fn hand_over(
        &mut self,
        mind: &Mind,
        offer: Offer,
        station: Station,
        intent: &mut Intent,
    ) -> Option<Outcome> {
        let go = Go::to(station, mind.tuning.movement.run_m_s);
        (intent.go, intent.face) = (Some(go), Some(offer.hollow.xz()));
        let in_place = mind.navigator.has_arrived(go) && mind.body.is_facing(offer.hollow.xz());
        self.presented_for = if in_place { self.presented_for + STEP } else { 0.0 };
        let seat = offer.hollow + Vec3::Y * ItemKind::Ball.radius();
        intent.mouth_to = in_place.then_some(seat);
        (self.presented_for > STOOP_S && mind.body.mouth().distance(seat) < 0.03)
            .then_some(Outcome::Delivered(Some(offer.side)))
    }

    /// On the far side of the palm if there is room, so that it faces the player.
    fn station_by(&mut self, mind: &Mind, offer: Offer) -> Option<Station> {
        self.by_palm.take_if(|(_, palm)| palm.distance(offer.hollow) > 0.05);
        let find = || {
            let away = yaw_of(offer.hollow.xz() - mind.player.feet());
            let places = [BY_PALM_M.y, 0.0].into_iter().flat_map(|below| {
                [0.0, 0.6, -0.6, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0].map(|turn| {
                    at_height(
                        offer.hollow.xz() + heading(away + turn) * BY_PALM_M.x,
                        offer.hollow.y - below,
                    )
                })
            });
            let hovers = places.filter_map(|feet| Station::hover_at(&mind.playground.solid, feet));
            (stance::first_in_range(mind, hovers), offer.hollow)
        };
        self.by_palm.get_or_insert_with(find).0
    }
}
