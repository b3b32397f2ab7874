//! Takes the rope to a friend, and the two have a tug of war.

use std::f32::consts::TAU;

use super::{Pastime, liking::if_at_ease, romping};
use crate::game::pet::body::TUMBLE_S;
use crate::{
    base::{
        geometry::Disc,
        step::{GameRng, STEP},
    },
    game::pet::{
        brain::{
            activity::{Activity, Commitment, Next},
            peer::Peer,
            requests::Requests,
            senses::Senses,
            tactics::{Collecting, toy_on_the_floor},
        },
        intent::{Expression, Go, Romp, Shown},
    },
    world::playground::Playground,
};

/// How long they haul.
const HAULING_S: f32 = 6.0;

/// They give up after this long.
const LONGEST_S: f32 = 20.0;
/// How fast they go to and fro, and how often a second.
const SWAYING: (f32, f32) = (0.14, 0.4);
/// From each dragon's feet to its end of the rope.
const MOUTH_M: f32 = 0.2;
/// How much longer than the rope the gap between their mouths may be.
const SLACK_M: f32 = 0.08;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| romping::WEIGHT * if_at_ease(senses, 0.7),
    again_after_s: 90.0,
    begin: |senses, _| {
        romping::free_friend(senses)?;
        let collecting =
            Collecting::new(toy_on_the_floor(senses, |spec| spec.tug_length().is_some())?);
        Some(Next::begin(Tugging {
            collecting: Some(collecting),
            friend: None,
            seconds: 0.0,
            hauled_for: 0.0,
        }))
    },
};

#[derive(Debug)]
struct Tugging {
    /// Only the one who asks has this.
    collecting: Option<Collecting>,
    friend: Option<usize>,
    /// Since it asked, or was asked.
    seconds: f32,
    hauled_for: f32,
}

pub fn accept(friend: usize) -> Next {
    Next::begin(Tugging { collecting: None, friend: Some(friend), seconds: 0.0, hauled_for: 0.0 })
}

impl Activity for Tugging {
    fn name(&self) -> &'static str {
        "tugging_with_a_friend"
    }

    fn commitment(&self) -> Commitment {
        Commitment::Absorbed
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        if let Some(collecting) = &mut self.collecting {
            let Some(has_rope) = collecting.act(senses, requests) else {
                return Some(Next::DONE);
            };
            has_rope.then_some(())?;
            self.friend = self.friend.or_else(|| romping::free_friend(senses));
        }
        let (body, intent, is_host) =
            (senses.body, &mut requests.intent, self.collecting.is_some());
        self.seconds += STEP;
        if self.hauled_for > HAULING_S {
            self.hauled_for += STEP;
            (intent.expression, intent.back_up) =
                if is_host { (Expression::Tumbling, true) } else { (Expression::Laughing, false) };
            return (self.hauled_for > HAULING_S + TUMBLE_S).then_some(Next::DONE);
        }
        let is_mutual = |peer: &&Peer| {
            self.seconds < romping::ASKING_S
                || peer.playmate == Some((senses.pet.index, Romp::Tug))
                || self.hauled_for > HAULING_S - romping::ASKING_S
        };
        let friend = self.friend.and_then(|friend| senses.peer(friend)).filter(is_mutual);
        let rope =
            senses.items.iter().find_map(|item| Some((item.id, item.id.kind.spec().tug_length()?)));
        let Some((friend, (rope, length))) = friend.zip(rope).filter(|_| self.seconds < LONGEST_S)
        else {
            return Some(Next::DONE);
        };
        (intent.playmate, intent.face, intent.look_at) =
            (Some((friend.index, Romp::Tug)), Some(friend.body.xz()), Some(friend.face()));
        intent.invites = is_host && self.seconds < romping::ASKING_S;
        let apart = length + 2.0 * senses.beside(friend).scaled(MOUTH_M);
        let slack = body.position().distance(friend.body.position()) - apart;
        if self.hauled_for > 0.0
            || (slack < SLACK_M
                && body.is_facing(friend.body.xz())
                && friend.body.is_facing(body.xz()))
        {
            self.hauled_for += STEP;
            let sway = SWAYING.0
                * (self.hauled_for * SWAYING.1 * TAU).sin()
                * if is_host { 1.0 } else { -1.0 };
            (intent.expression, intent.drift) =
                (Expression::Tugging, Some(body.forward() * (sway + 3.0 * slack)));
            intent.prop = (!is_host).then_some(Shown::RopeEnd(rope));
        } else if slack >= SLACK_M {
            intent.go = Some(Go {
                stop_at: Some(Disc { centre: friend.body.xz(), radius: apart }),
                ..Go::towards(friend.body.middle(), senses.tuning.movement.walk_m_s)
            });
        }
        None
    }

    fn adapt(&mut self, playground: &Playground) {
        self.collecting.iter_mut().for_each(|collecting| collecting.adapt(playground));
    }
}
