//! Minds someone who walks by. It steps out of their way, and then a shy dragon hides under the
//! furniture or by the player, and a curious one flies up to say hello.

use crate::{
    base::geometry::closest_on_segment,
    game::{household::OWN_DRAGON, passer_by::Walker, pet::brain::prelude::*},
};

/// It notices someone within this distance.
const NOTICED_M: f32 = 3.0;
/// It keeps this far from where they will walk in this time.
const BERTH_M: f32 = 0.75;
const AHEAD_S: f32 = 3.0;
/// The farthest that it goes for that.
const FARTHEST_M: f32 = 2.0;
/// A shy dragon makes for a place this far ahead of the player.
const BY_PLAYER_M: f32 = 0.6;
/// A curious one hovers this high.
const HOVERING_M: f32 = 0.85;
/// A dragon that is less sociable than this is shy.
const SHY: f32 = 0.5;
/// A place that is higher than this above their feet is out of their way.
const ABOVE_M: f32 = 1.5;
/// They may only be out of depth's sight, so it waits this long to be sure that they have gone.
const WARY_S: f32 = 1.5;
/// How long it goes on after that.
const LINGERING_S: f32 = 2.5;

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
            Box::new(Noticing {
                walker,
                walk: None,
                coming_out: default(),
                has_begun: false,
                gone_for: 0.0,
            }) as _
        })
    },
};

/// Not even a greeting or a gift keeps it under someone's feet.
pub const DODGING: Bid = Bid {
    priority: Priority::Called,
    begin: |senses, rng| {
        (is_underfoot(senses) && !senses.body.is_airborne())
            .then(|| (BID.begin)(senses, rng))
            .flatten()
    },
    ..BID
};

fn is_underfoot(senses: &Senses) -> bool {
    senses.passer_by.is_some_and(|walker| is_in_the_way(walker, senses.body.position()))
}

#[derive(Debug)]
struct Noticing {
    walker: Walker,
    walk: Option<Walk>,
    coming_out: Presenting,
    has_begun: bool,
    gone_for: f32,
}

fn is_in_the_way(Walker { feet, velocity, .. }: Walker, place: Vec3) -> bool {
    let nearest = closest_on_segment(feet.xz(), feet.xz() + velocity * AHEAD_S, place.xz());
    nearest.distance(place.xz()) < BERTH_M && (place.y - feet.y).abs() < ABOVE_M
}

fn is_shy(senses: &Senses) -> bool {
    senses.dragon.personality.sociable < SHY
}

/// Which side of their path a point is on, and how far off it.
fn aside(walker: Walker, point: Vec3) -> f32 {
    walker.velocity.normalize_or_zero().perp_dot((point - walker.feet).xz())
}

/// It does not cross their path to get there, unless it is on that already.
fn is_safe(walker: Walker, senses: &Senses, spot: &FloorSpot) -> bool {
    let here = aside(walker, senses.body.middle());
    !is_in_the_way(walker, spot.point)
        && (here.abs() < BERTH_M / 2.0 || aside(walker, spot.point) * here > 0.0)
        && stance::is_unclaimed(senses, spot.point.xz())
}

fn refuge(walker: Walker, senses: &Senses) -> Option<Destination> {
    let (here, player) = (senses.body.middle(), senses.player);
    let by_player = at_height(player.feet() + heading(player.yaw()) * BY_PLAYER_M, here.y);
    let near = if is_shy(senses) { by_player } else { here };
    stance::nearest_floor(senses, near, FARTHEST_M, |spot| {
        !spot.covered && is_safe(walker, senses, spot)
    })
}

/// Under the furniture and away from them, where the player can still see it.
fn hideout(walker: Walker, senses: &Senses) -> Option<Destination> {
    stance::nearest_floor(senses, senses.body.middle(), FARTHEST_M, |spot| {
        spot.covered
            && is_safe(walker, senses, spot)
            && spot.point.distance(walker.feet) >= senses.body.base().distance(walker.feet)
            && senses.has_line_of_sight(spot.point)
    })
}

/// In the air beside the way ahead of them, where it can look them in the face.
fn vantage(walker: Walker, senses: &Senses) -> Option<Destination> {
    let way = walker.velocity.normalize_or_zero();
    let side = aside(walker, senses.body.middle()).signum() * (BERTH_M + 0.05);
    let hovers = [1.4, 1.0, 1.9].into_iter().filter_map(|ahead| {
        let feet = walker.feet + at_height(way * ahead + way.perp() * side, HOVERING_M);
        (feet.xz().distance(senses.player.feet()) > BERTH_M).then_some(())?;
        Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
    });
    stance::first_reachable(senses, hovers.filter(|place| stance::is_unclaimed(senses, place.xz())))
}

impl Activity for Noticing {
    fn name(&self) -> &'static str {
        "watching_a_passer_by"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(match self.gone_for {
            _ if is_underfoot(senses) => Priority::Called,
            ..WARY_S => Priority::Showing,
            _ => Priority::Absorbed,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        // Someone who is out of depth's sight has most likely walked on.
        let feet = self.walker.feet + at_height(self.walker.velocity * STEP, 0.0);
        self.walker = senses.passer_by.unwrap_or(Walker { feet, ..self.walker });
        self.gone_for = senses.passer_by.map_or(self.gone_for + STEP, |_| 0.0);
        if (is_underfoot(senses) || !self.has_begun)
            && self.walk.is_none()
            && senses.try_claim_search()
        {
            let place = if is_shy(senses) {
                hideout(self.walker, senses)
            } else {
                vantage(self.walker, senses)
            };
            self.walk = place.or_else(|| refuge(self.walker, senses)).map(Walk::run_to);
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            requests.events.extend(is_first.then_some(PetEvent::NoticedSomeone));
        }
        requests.face_player(senses.player);
        let (intent, body) = (&mut requests.intent, senses.body);
        let (walker, is_gone) = (self.walker, self.gone_for > WARY_S);
        if !is_gone {
            // It turns only half way to them, so that the player still sees its face.
            let [to_player, to_walker] = [senses.player.feet(), walker.feet.xz()]
                .map(|at| (at - body.xz()).normalize_or_zero());
            intent.movement.face = Some(body.xz() + 1.6 * to_player + to_walker);
            intent.look.spectacle = Some(walker.face());
        }
        let is_moving = Walk::keep_going(&mut self.walk, senses, intent);
        if is_gone && is_shy(senses) && !is_moving {
            intent.movement.go = self.coming_out.go(senses, BY_PLAYER_M);
        }
        let (expression, caption, words) = match (is_shy(senses), is_gone) {
            (true, false) => {
                (Expression::Cowering, "is shy of strangers", "Eep! Tell them I'm not here")
            }
            (true, true) => (
                Expression::Inviting,
                "would like a cuddle",
                "Have they gone?\nA cuddle would help",
            ),
            (false, false) if body.is_airborne() => {
                (Expression::Dancing, "says hello", "Hello, tall person!")
            }
            (false, false) => (Expression::Waving, "waves to a passer-by", "Hello, tall person!"),
            (false, true) => (Expression::Eager, "is curious", "Who was that? I liked them"),
        };
        let is_own = senses.pet.id == OWN_DRAGON;
        intent.look.expression = if is_moving { Expression::Attentive } else { expression };
        (intent.look.caption, intent.look.card) =
            (Some(caption), is_own.then_some(GameCard::saying(words)));
        let lingers_s = if is_shy(senses) { 2.0 * LINGERING_S } else { LINGERING_S };
        (self.gone_for > WARY_S + lingers_s)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: lingers_s }))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.is_worth_watching = true;
    }

    fn adapt(&mut self, _: &BakedHome) {
        (self.walk, self.coming_out) = default();
    }
}
