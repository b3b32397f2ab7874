//! Comes to a palm that is held out, and lands on it if it stays flat and still.

use bevy::prelude::*;

use crate::{
    base::step::STEP,
    game::pet::{
        Expression, Hold, Intent, Thought,
        intent::Go,
        mind::Mind,
        states::{Outcome, approach::at_hand, stance},
    },
    input::Offer,
    world::playground::Station,
};

/// It stays by the player for this long after they lower their palm, or until they are this far off.
const VISIT_S: f32 = 4.0;
const LEFT_BEHIND_M: f32 = 1.0;
/// It waits by a flat palm for this long, and then comes down on it from this high.
const TRUSTING_S: f32 = 1.0;
const ABOVE_PALM_M: f32 = 0.1;
/// A palm within this of where it was has not moved.
const STILL_M: f32 = 0.06;

#[derive(Debug, Clone)]
pub struct Visiting {
    at: Station,
    seconds_left: f32,
    has_come: bool,
    flat_for: f32,
    /// Where its feet will be on the palm, and whether it is over that yet.
    landing: Option<(Vec3, bool)>,
}

impl Visiting {
    pub fn begin(mind: &Mind) -> Option<Self> {
        Some(Self {
            at: at_hand(mind)?,
            seconds_left: VISIT_S,
            has_come: false,
            flat_for: 0.0,
            landing: None,
        })
    }

    pub fn act(&mut self, mind: &Mind, intent: &mut Intent) -> Option<Outcome> {
        let head = mind.player.head.translation;
        let go = Go::to(self.at, mind.tuning.movement.run_m_s);
        (intent.go, intent.expression, intent.face, intent.look_at) =
            (Some(go), Expression::Eager, Some(head.xz()), Some(head));
        self.has_come |= mind.navigator.has_arrived(go);
        intent.thought = (!self.has_come).then_some(Thought::Idea);
        let flat = mind.offer.filter(|offer| offer.is_flat && self.has_come);
        self.flat_for = flat.map_or(0.0, |_| self.flat_for + STEP);
        if let Some(offer) = flat.filter(|_| self.flat_for > TRUSTING_S) {
            return self.land(mind, offer, intent);
        }
        self.landing = None;
        let wanted = mind.offer.is_some() || mind.touch.is_approached();
        self.seconds_left = if wanted { VISIT_S } else { self.seconds_left - STEP };
        (self.seconds_left <= 0.0 || self.at.xz().distance(head.xz()) > LEFT_BEHIND_M)
            .then_some(Outcome::Finished)
    }

    fn land(&mut self, mind: &Mind, offer: Offer, intent: &mut Intent) -> Option<Outcome> {
        let on_palm = Hold::on_palm(offer.hollow);
        self.landing.take_if(|(feet, _)| feet.distance(on_palm) > STILL_M);
        let (feet, is_over) = self.landing.get_or_insert((on_palm, false));
        let target = *feet + Vec3::Y * if *is_over { 0.0 } else { ABOVE_PALM_M };
        let station = Station::hover_at(&mind.playground.solid, mind.body.physique, target)
            .filter(|&station| {
                stance::is_clear_of_player(mind, station.xz()) && stance::is_vacant(mind, station)
            })?;
        (intent.go, intent.flutter) = (Some(Go::to(station, 0.0)), true);
        let is_there = mind.body.position().distance(target) < 0.025;
        let was_over = std::mem::replace(is_over, *is_over || is_there);
        (was_over && is_there).then_some(Outcome::Alighted(offer.side))
    }
}
