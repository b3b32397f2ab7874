//! Takes the rope to a friend and asks until the friend is free. The two then have a tug of war.

use std::f32::consts::TAU;

use super::{Pastime, liking::if_at_ease, romping};
use crate::game::pet::{
    body::TUMBLE_S,
    brain::{
        prelude::*,
        tactics::{Collecting, toy_left_for},
    },
};

/// The rope is left alone until the player has not played for this long.
const LEFT_S: f32 = 45.0;
/// How long a dragon shows the rope before its friend can answer.
const SHOWING_S: f32 = 2.5;
/// The longest that a dragon with the rope waits for its friend, which outlasts most pastimes.
const ASKING_S: f32 = 25.0;
/// How far it keeps from a friend who is still busy.
const WAITING_M: f32 = 0.9;
/// The longest that they take to face each other at the rope's length.
const SQUARING_UP_S: f32 = 12.0;
/// How long they haul.
const HAULING_S: f32 = 6.0;
/// How fast they go to and fro.
const SWAY_M_S: f32 = 0.14;
/// How often they do.
const SWAYS_PER_S: f32 = 0.4;
/// From each dragon's feet to its end of the rope.
const MOUTH_M: f32 = 0.2;
/// How much the gap between their mouths may differ from the rope's length.
const SLACK_M: f32 = 0.08;
/// How fast a dragon takes up slack, for each metre of it.
const TAUTENING_PER_S: f32 = 3.0;
/// Two that are too close pick the rope up anyway after this long, as a wall may be behind each.
const BACKING_S: f32 = 1.5;

pub const PASTIME: Pastime = Pastime {
    name: "friendly_tug",
    weight: |senses| romping::WEIGHT * if_at_ease(senses, 0.7),
    again_after_s: 120.0,
    begin: |senses, _| {
        playfellow(senses)?;
        let rope = toy_left_for(LEFT_S, senses, |spec| spec.tug_length().is_some())?;
        let collecting = Some(Collecting::new(rope));
        Some(Next::begin(FriendlyTug {
            collecting,
            friend: None,
            phase: FriendlyTugPhase::Asking,
            seconds: 0.0,
        }))
    },
};

#[derive(Debug)]
struct FriendlyTug {
    /// Only the one who asks has this.
    collecting: Option<Collecting>,
    friend: Option<DragonId>,
    phase: FriendlyTugPhase,
    /// Since the phase began.
    seconds: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum FriendlyTugPhase {
    Asking,
    SquaringUp,
    Hauling,
    LettingGo,
}

pub fn accept(friend: DragonId) -> Box<dyn Activity> {
    let (friend, phase) = (Some(friend), FriendlyTugPhase::SquaringUp);
    Box::new(FriendlyTug { collecting: None, friend, phase, seconds: 0.0 })
}

/// A friend who is free, or else the nearest who soon will be.
fn playfellow<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    let friends = senses.peers().filter(|peer| {
        senses.dragon.acquaintances.contains(&peer.id)
            && (peer.status.state == PetState::Idle || peer.meets().is_some())
            && !peer.status.is_asleep
            && peer.social.playmate.is_none_or(|(mate, _)| mate == senses.pet.id)
    });
    let free = romping::free_friend(senses).and_then(|friend| senses.peer(friend));
    free.or_else(|| least_by(friends, |peer| peer.body.xz().distance(senses.body.xz())))
}

fn is_game(peer: &Peer, senses: &Senses) -> bool {
    peer.social.playmate == Some((senses.pet.id, Romp::Tug))
}

fn walk_up(to: &Peer, radius: f32, senses: &Senses) -> Option<Go> {
    Some(Go {
        stop_at: Some(Disc { centre: to.body.xz(), radius }),
        ..Go::towards(to.body.middle(), senses.tuning.movement.walk_m_s)
    })
}

impl Activity for FriendlyTug {
    fn name(&self) -> &'static str {
        "tugging_with_a_friend"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        if let Some(collecting) = &mut self.collecting {
            let Some(has_rope) = collecting.act(senses, requests) else {
                return Some(Next::DONE);
            };
            if !has_rope {
                return None;
            }
        }
        self.seconds += STEP;
        let Some(phase) = self.play(senses, &mut requests.intent) else {
            return Some(Next::DONE);
        };
        if phase != self.phase {
            (self.phase, self.seconds) = (phase, 0.0);
        }
        None
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.collecting.iter_mut().for_each(|collecting| collecting.adapt(baked_home));
    }
}

impl FriendlyTug {
    /// Returns the next step's phase, or `None` once the game is over.
    fn play(&mut self, senses: &Senses, intent: &mut Intent) -> Option<FriendlyTugPhase> {
        let (body, is_host) = (senses.body, self.collecting.is_some());
        let (rope, length) = senses
            .items
            .iter()
            .find_map(|item| Some((item.id, item.id.kind.spec().tug_length()?)))?;
        if self.phase == FriendlyTugPhase::Asking {
            let willing = senses.peers().find(|peer| is_game(peer, senses));
            self.friend = willing.or_else(|| playfellow(senses)).map(|peer| peer.id);
        }
        let friend = senses.peer(self.friend?)?;
        intent.social.playmate = Some((friend.id, Romp::Tug));
        intent.movement.face = Some(friend.body.xz());
        intent.look.gaze = Some(friend.face());
        let apart = length + 2.0 * senses.mean_physique_with(friend).scaled(MOUTH_M);
        let slack = body.position().distance(friend.body.position()) - apart;
        let (next, is_due) = match self.phase {
            FriendlyTugPhase::Asking => {
                intent.social.invites = self.seconds > SHOWING_S;
                intent.look.thought = Some(Thought::Company);
                intent.look.expression = Expression::Bowing;
                intent.movement.go = walk_up(friend, WAITING_M, senses);
                (self.seconds < ASKING_S)
                    .then_some((FriendlyTugPhase::SquaringUp, is_game(friend, senses)))?
            }
            FriendlyTugPhase::LettingGo => {
                intent.look.expression =
                    if is_host { Expression::Tumbling } else { Expression::Laughing };
                intent.movement.back_up = is_host;
                return (self.seconds < TUMBLE_S).then_some(self.phase);
            }
            _ if !is_game(friend, senses) => return None,
            FriendlyTugPhase::SquaringUp => {
                intent.look.expression = Expression::Eager;
                intent.movement.go = walk_up(friend, apart, senses).filter(|_| slack >= SLACK_M);
                intent.movement.back_up = slack < -SLACK_M && self.seconds < BACKING_S;
                let is_ready = slack < SLACK_M
                    && !intent.movement.back_up
                    && body.is_facing(friend.body.xz())
                    && friend.body.is_facing(body.xz());
                let is_due = is_ready || friend.social.is_hauling;
                (self.seconds < SQUARING_UP_S).then_some((FriendlyTugPhase::Hauling, is_due))?
            }
            FriendlyTugPhase::Hauling => {
                intent.social.is_hauling = true;
                let sway = SWAY_M_S * (self.seconds * SWAYS_PER_S * TAU).sin();
                let speed = if is_host { sway } else { -sway } + TAUTENING_PER_S * slack;
                intent.look.expression = Expression::Tugging;
                intent.movement.drift = Some(body.forward() * speed);
                intent.look.prop = (!is_host).then_some(ShownProp::RopeEnd(rope));
                (FriendlyTugPhase::LettingGo, self.seconds > HAULING_S)
            }
        };
        Some(if is_due { next } else { self.phase })
    }
}
