//! Minds someone who walks by. It steps out of their way, and then a shy dragon watches from beside
//! the player, and a curious one waves.

use crate::{
    base::geometry::closest_on_segment,
    game::{passer_by::Walker, pet::brain::prelude::*},
};

/// It notices someone within this distance.
const NOTICED_M: f32 = 3.0;
/// It keeps this far from where they will walk in this time.
const BERTH_M: f32 = 0.6;
const AHEAD_S: f32 = 3.0;
/// The farthest that it goes for that.
const FARTHEST_M: f32 = 2.0;
/// A shy dragon makes for a place this far ahead of the player.
const BY_PLAYER_M: f32 = 0.6;
/// A dragon that is less sociable than this is shy.
const SHY: f32 = 0.5;
/// A place that is higher than this above their feet is out of their way.
const ABOVE_M: f32 = 1.5;
/// How long it goes on once they have gone.
const LINGERING_S: f32 = 2.0;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Showing,
    begin: |senses, _| {
        let walker = senses.passer_by?;
        let is_near = walker.feet.distance(senses.body.position()) < NOTICED_M;
        // A sleeper is left in peace, unless it would be trodden on.
        let is_asleep =
            senses.all_peers.iter().any(|it| it.id == senses.pet.id && it.status.is_asleep);
        (is_near && (!is_asleep || is_in_the_way(walker, senses.body.position()))).then(|| {
            Box::new(Noticing { walker, walk: None, has_begun: false, gone_for: 0.0 }) as _
        })
    },
};

#[derive(Debug)]
struct Noticing {
    walker: Walker,
    walk: Option<Walk>,
    has_begun: bool,
    gone_for: f32,
}

fn is_in_the_way(Walker { feet, velocity }: Walker, place: Vec3) -> bool {
    let nearest = closest_on_segment(feet.xz(), feet.xz() + velocity * AHEAD_S, place.xz());
    nearest.distance(place.xz()) < BERTH_M && (place.y - feet.y).abs() < ABOVE_M
}

fn is_shy(senses: &Senses) -> bool {
    senses.dragon.personality.sociable < SHY
}

/// It does not cross their path to get there, unless it is on that already.
fn refuge(walker: Walker, senses: &Senses) -> Option<Destination> {
    let (here, player) = (senses.body.middle(), senses.player);
    let by_player = at_height(player.feet() + heading(player.yaw()) * BY_PLAYER_M, here.y);
    let aside =
        |point: Vec3| walker.velocity.normalize_or_zero().perp_dot((point - walker.feet).xz());
    stance::nearest_floor(
        senses,
        if is_shy(senses) { by_player } else { here },
        FARTHEST_M,
        |spot| {
            !spot.covered
                && !is_in_the_way(walker, spot.point)
                && (aside(spot.point) * aside(here) > 0.0 || aside(here).abs() < BERTH_M / 2.0)
                && stance::is_unclaimed(senses, spot.point.xz())
        },
    )
}

impl Activity for Noticing {
    fn name(&self) -> &'static str {
        "watching_a_passer_by"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        self.walker = senses.passer_by.unwrap_or(self.walker);
        self.gone_for = senses.passer_by.map_or(self.gone_for + STEP, |_| 0.0);
        let must_move = senses.passer_by.is_some()
            && (is_in_the_way(self.walker, senses.body.position())
                || (is_shy(senses) && !self.has_begun));
        if must_move && self.walk.is_none() && senses.try_claim_search() {
            self.walk = refuge(self.walker, senses).map(Walk::run_to);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            requests.events.push(PetEvent::NoticedSomeone);
        }
        let (intent, face) = (&mut requests.intent, self.walker.face());
        (intent.movement.face, intent.look.gaze) = (Some(face.xz()), Some(face));
        let is_moving = Walk::keep_going(&mut self.walk, senses, intent);
        let (expression, caption, words) = match (is_shy(senses), self.gone_for > 0.0) {
            (true, false) => (Expression::Hiding, "is shy of strangers", "Eep! Who's that?"),
            (true, true) => (Expression::Puzzled, "peeks out", "Have they gone?"),
            (false, false) => (Expression::Waving, "waves to a passer-by", "Hello, tall person!"),
            (false, true) => (Expression::Eager, "is curious", "Who was that? I liked them"),
        };
        intent.look.spectacle = senses.passer_by.map(|walker| walker.feet.midpoint(walker.face()));
        intent.look.expression = if is_moving { Expression::Attentive } else { expression };
        (intent.look.caption, intent.look.card) = (Some(caption), Some(GameCard::saying(words)));
        if self.gone_for > 0.0 {
            requests.face_player(senses.player);
        }
        (self.gone_for > LINGERING_S).then_some(Next::Pause { still_for: LINGERING_S })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
