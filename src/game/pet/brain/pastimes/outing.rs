//! The shape of many pastimes: go somewhere, turn to something, and do one thing for a while.

use std::ops::Range;

use super::wandering;
use crate::{game::pet::brain::prelude::*, world::room::Room};

/// The longest that the dragon takes to turn before it begins.
const TURNING_S: f32 = 1.2;
/// A place is at least this far from where the dragon was.
pub const A_WAY_OFF_M: f32 = 0.5;
/// And this far from the player.
const FROM_PLAYER_M: f32 = 0.5;

#[derive(Debug)]
pub struct Outing {
    name: &'static str,
    expression: Expression,
    seconds_left: f32,
    walk: Option<Walk>,
    /// What it turns to. Without this it turns to the player, who wants to see its face.
    subject: Option<Vec3>,
    turned_for: f32,
}

impl Outing {
    pub fn to(
        name: &'static str,
        expression: Expression,
        seconds: f32,
        place: Destination,
        subject: Option<Vec3>,
    ) -> Self {
        Self {
            name,
            expression,
            seconds_left: seconds,
            walk: Some(Walk::to(place)),
            subject,
            turned_for: 0.0,
        }
    }
}

/// Begins one at the end of a short wander, in the player's sight.
pub fn anywhere(
    name: &'static str,
    expression: Expression,
    lasts_s: Range<f32>,
    senses: &Senses,
    rng: &mut GameRng,
) -> Option<Next> {
    let seconds = rng.random_range(lasts_s);
    let wander = wandering::choose_destination(senses, rng)
        .filter(|place| senses.has_line_of_sight(place.point()));
    let is_a_way_off = |place: &Destination| {
        !matches!(place, Destination::Hover(_))
            && place.xz().distance(senses.body.xz()) > A_WAY_OFF_M
    };
    let place = wander.or_else(|| stance::in_view(senses)).filter(is_a_way_off)?;
    Some(Next::begin(Outing::to(name, expression, seconds, place, None)))
}

/// The nearest open floor to a thing in the player's room, up to this far from it.
pub fn floor_by(senses: &Senses, thing: Vec3, within: f32) -> Option<Destination> {
    let level =
        thing.with_y(senses.baked_home.home.ground_height(senses.player.head.translation) + 0.5);
    let inside = senses.spots_by_player().nearest(level).point + senses.body.physique.middle();
    let is_free = |spot: &FloorSpot| {
        !spot.covered
            && spot.point.xz().distance(senses.body.xz()) > A_WAY_OFF_M
            && spot.point.xz().distance(senses.player.feet()) > FROM_PLAYER_M
            && stance::is_unclaimed(senses, spot.point.xz())
    };
    stance::nearest_floor(senses, inside, within, is_free)
        .filter(|place| place.xz().distance(thing.xz()) < within)
}

pub fn players_room<'a>(senses: &'a Senses) -> &'a Room {
    &senses.baked_home.home.rooms[senses.spots_by_player().room]
}

impl Activity for Outing {
    fn name(&self) -> &'static str {
        self.name
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        } else if senses.body.support == Support::Air {
            return Some(Next::DONE);
        }
        let subject = self.subject.unwrap_or(senses.player.head.translation);
        intent.look.gaze = Some(subject);
        if self.turned_for < TURNING_S && !senses.body.is_squarely_facing(subject.xz()) {
            intent.movement.face = Some(subject.xz());
            self.turned_for += STEP;
            return None;
        }
        intent.look.expression = self.expression;
        self.turned_for = TURNING_S;
        self.seconds_left -= STEP;
        (self.seconds_left <= 0.0).then_some(Next::Pause { still_for: 1.0 })
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
