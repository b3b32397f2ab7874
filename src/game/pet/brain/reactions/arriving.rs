//! A friend's entrance. It flutters down in view, waves to the player, and goes to greet whoever is
//! free. The others stop to watch.

use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{
        prelude::*,
        tactics::{Onlooker, onlooker::hides},
        urges::Entrance,
    },
};

/// How long the friend hovers where it has appeared, while the smoke clears.
const HOVERING_S: f32 = 0.8;
/// How long the friend waves once it has landed.
const WAVING_S: f32 = 1.6;
/// It waves for up to this long while the others come down from the air or the furniture.
const AWAITING_S: f32 = 5.0;
/// They land this far from it, at the most.
const BESIDE_M: f32 = 1.5;
/// One that has been watching within this time is watching still.
const AGAIN_AFTER_S: f32 = 0.1;
const WATCHING_NAME: &str = "watching_a_friend";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Absorbed,
    begin: |senses, _| {
        (senses.urges.entrance == Entrance::Invited).then(|| Box::new(Arriving::default()) as _)
    },
};

#[derive(Debug, Default)]
struct Arriving {
    seconds: f32,
    /// The walk is `None` until a place to land has been looked for.
    walk: Option<Walk>,
    waved_for: f32,
}

impl Activity for Arriving {
    fn name(&self) -> &'static str {
        "arriving"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.look.expression = Expression::Eager;
        intent.movement.flutter = true;
        intent.social.is_arriving = true;
        self.seconds += STEP;
        if self.seconds < HOVERING_S {
            return None;
        }
        if self.waved_for == 0.0 {
            if self.walk.is_none() {
                if !senses.try_claim_search() {
                    return None;
                }
                self.walk =
                    stance::in_view(senses).or_else(|| stance::landing(senses)).map(Walk::to);
            }
            self.walk.as_mut().map_or(Some(0.0), |walk| walk.go(senses, intent))?;
        }
        intent.look.expression = Expression::Waving;
        self.waved_for += STEP;
        let free = senses.peers().filter(|peer| {
            peer.is_approachable() && peer.body.floor_island() == senses.body.floor_island()
        });
        // It is the guest of the player's own dragon.
        let first = free.min_by_key(|peer| peer.id);
        let host = first.map_or(Agent::Player, |peer| Agent::Pet(peer.id));
        let is_awaiting = first.is_none()
            && senses.peers().any(|peer| peer.body.floor_island() != senses.body.floor_island());
        (self.waved_for > if is_awaiting { AWAITING_S } else { WAVING_S })
            .then_some(Next::Visits(host))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}

/// Any pastime gives way, or the guest would have nobody to greet.
pub const WATCHING: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Busy,
    begin: |senses, _| {
        // It watches at leisure, so as to be greeted, and this bid must not begin that afresh.
        let is_due = !senses.body.is_airborne()
            && !senses.urges.has_chosen_within(WATCHING_NAME, AGAIN_AFTER_S);
        newcomer(senses).filter(|_| is_due)?;
        Some(Box::new(Watching::default()))
    },
};

#[derive(Debug, Default)]
struct Watching {
    /// Down to the newcomer's floor.
    walk: Option<Walk>,
    onlooker: Onlooker,
    /// It has been between the player and the newcomer.
    makes_way: bool,
}

fn newcomer<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    senses.peers().find(|peer| peer.social.is_arriving)
}

impl Activity for Watching {
    fn name(&self) -> &'static str {
        WATCHING_NAME
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Leisure)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let Some(friend) = newcomer(senses) else {
            return Some(Next::Pause { still_for: 0.0 });
        };
        requests.restarts_cooldown = Some(WATCHING_NAME);
        // The other friends leave the front to those two.
        self.makes_way |= senses.body.is_on_floor() && hides(senses, friend);
        if senses.pet.id != OWN_DRAGON || self.makes_way {
            self.onlooker.watch(friend, senses, &mut requests.intent);
            return None;
        }
        let is_apart =
            friend.body.floor_island().is_some_and(|own| Some(own) != senses.body.floor_island());
        if is_apart && self.walk.is_none() && senses.try_claim_search() {
            let is_free = |spot: &FloorSpot| stance::is_unclaimed(senses, spot.place.xz());
            let place = stance::nearest_floor(senses, friend.body.middle(), BESIDE_M, is_free);
            self.walk = place.map(Walk::run_to);
        }
        let intent = &mut requests.intent;
        Walk::keep_going(&mut self.walk, senses, intent);
        intent.movement.face = Some(friend.body.xz());
        intent.look.gaze = Some(friend.face());
        intent.look.expression = Expression::Eager;
        intent.look.thought = Some(Thought::Idea);
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = default();
    }
}
