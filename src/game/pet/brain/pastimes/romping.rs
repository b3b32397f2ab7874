//! Two friends chase each other, or nuzzle.

use super::{Pastime, liking::if_at_ease, zooming};
use crate::game::pet::brain::{prelude::*, tactics::pairing};

/// High, as a friend is seldom free.
pub const WEIGHT: f64 = 12.0;
/// A friend who has not joined in within this time is not going to.
pub const ASKING_S: f32 = 0.1;
/// The one who asked runs away for this long, and is then the chaser for as long.
const TURN_S: f32 = 5.0;
/// How long they nuzzle.
const NUZZLE_S: f32 = 4.8;
/// They give up on a nuzzle after this long.
const LONGEST_S: f32 = 15.0;
/// What a dragon adds to the least gap when it comes up to its friend.
const BERTH_M: f32 = 0.05;
/// A chase keeps to the floor round a point this far in front of the player.
const CHASE_AHEAD_M: f32 = 1.1;
/// How many places are drawn for each dash. More keep the chase nearer to that point.
const CHASE_PICKS: u8 = 8;

pub const PASTIME: Pastime = Pastime {
    name: "romping",
    weight: |senses| WEIGHT * if_at_ease(senses, 0.4 + 0.6 * senses.dragon.personality.sociable),
    again_after_s: 50.0,
    begin: |senses, rng| {
        let friend = free_friend(senses)?;
        let romp = if rng.random_bool(f64::from(0.4 + senses.dragon.personality.lively / 4.0)) {
            Romp::Chase
        } else {
            Romp::Nuzzle
        };
        let walk = (romp == Romp::Nuzzle).then(|| walk_to_the_side_of(friend, senses)).flatten();
        Some(Next::begin(Romping { is_host: true, walk, ..Romping::new(friend, romp) }))
    },
};

#[derive(Debug)]
struct Romping {
    friend: DragonId,
    romp: Romp,
    is_host: bool,
    walk: Option<Walk>,
    seconds: f32,
    nuzzled_for: f32,
}

/// The nearest that it has met, that is free and that it can walk to.
pub fn free_friend(senses: &Senses) -> Option<DragonId> {
    let is_sought = |index| senses.peers().any(|peer| peer.meets() == Some(Agent::Pet(index)));
    let friends = senses.peers().filter(|peer| {
        peer.is_approachable()
            && peer.body.floor_island() == senses.body.floor_island()
            && senses.dragon.acquaintances.contains(&peer.id)
            && !is_sought(peer.id)
    });
    least_by(friends, |peer| peer.body.xz().distance(senses.body.xz()))
        .map(|peer| peer.id)
        .filter(|_| !is_sought(senses.pet.id))
}

fn walk_to_the_side_of(friend: DragonId, senses: &Senses) -> Option<Walk> {
    let friend = senses.peer(friend)?;
    let gap = senses.mean_physique_with(friend).least_gap() + BERTH_M;
    let place = pairing::either_side(senses, friend.body.position(), gap).next()?;
    Some(Walk::run_to(Destination::Ground(place)))
}

/// The nearest to the player of a few places to run to, so that the chase goes on at their feet.
fn somewhere_near(senses: &Senses, rng: &mut GameRng) -> Option<Destination> {
    let ahead = senses.player.feet() + heading(senses.player.yaw()) * CHASE_AHEAD_M;
    let places = (0..CHASE_PICKS).filter_map(|_| zooming::somewhere_open(senses, rng));
    least_by(places, |place| place.xz().distance(ahead))
}

/// A newcomer ends its first talk by starting a chase.
pub fn welcome_chase(friend: DragonId, senses: &Senses, requests: &mut Requests) -> Option<Next> {
    (senses.urges.is_invited && senses.urges.since_chosen(PASTIME.name).is_none()).then_some(())?;
    requests.restarts_cooldown = Some(PASTIME.name);
    Some(Next::begin(Romping { is_host: true, ..Romping::new(friend, Romp::Chase) }))
}

pub fn accept(friend: DragonId, romp: Romp) -> Box<dyn Activity> {
    Box::new(Romping::new(friend, romp))
}

impl Romping {
    fn new(friend: DragonId, romp: Romp) -> Self {
        Self { friend, romp, is_host: false, walk: None, seconds: 0.0, nuzzled_for: 0.0 }
    }
}

impl Activity for Romping {
    fn name(&self) -> &'static str {
        if self.romp == Romp::Chase { "playing_chase" } else { "nuzzling" }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        self.seconds += STEP;
        let is_mutual = |peer: &&Peer| {
            self.seconds < ASKING_S || peer.social.playmate == Some((senses.pet.id, self.romp))
        };
        let Some(friend) = senses.peer(self.friend).filter(is_mutual) else {
            return Some(Next::DONE);
        };
        let (body, movement, intent) = (senses.body, &senses.tuning.movement, &mut requests.intent);
        intent.social.playmate = Some((self.friend, self.romp));
        intent.look.expression = Expression::Eager;
        intent.social.invites = self.is_host && self.seconds < ASKING_S;
        let gap = senses.mean_physique_with(friend).least_gap() + BERTH_M;
        let up_to = |radius, speed| {
            Some(Go {
                stop_at: Some(Disc { centre: friend.body.xz(), radius }),
                ..Go::towards(friend.body.middle(), speed)
            })
        };
        let is_over = if self.romp == Romp::Nuzzle {
            intent.movement.face = Some(friend.body.xz());
            intent.look.gaze = Some(friend.face());
            Walk::keep_going(&mut self.walk, senses, intent);
            // The one who asked comes round to the other's side.
            let may_move = self.walk.is_none() && (self.is_host || friend.goal.is_none());
            if may_move
                && body.position().distance(friend.body.position()) < gap + BERTH_M
                && body.is_facing(friend.body.xz())
            {
                intent.look.expression = Expression::Nuzzling;
                self.nuzzled_for += STEP;
            } else if may_move {
                intent.movement.go =
                    up_to(gap, movement.walk_m_s).filter(|_| self.nuzzled_for == 0.0);
            }
            self.nuzzled_for > NUZZLE_S || self.seconds > LONGEST_S
        } else {
            let is_chased = self.is_host == (self.seconds < TURN_S);
            intent.look.caption =
                Some(if is_chased { "runs away, giggling" } else { "gives chase" });
            if is_chased {
                Walk::keep_going(&mut self.walk, senses, intent);
                self.walk =
                    self.walk.take().or_else(|| somewhere_near(senses, rng).map(Walk::run_to));
            } else {
                intent.movement.go = up_to(gap + 2.0 * BERTH_M, 0.8 * movement.run_m_s);
                intent.movement.face = Some(friend.body.xz());
                intent.look.gaze = Some(friend.face());
                intent.look.expression = Expression::Bowing;
            }
            self.seconds > 2.0 * TURN_S
        };
        is_over.then_some(Next::DONE)
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
