//! The stages of a meeting, as the dragon who begins it goes through them.

use bevy::prelude::*;
use rand::RngExt;

use super::{
    MeetingStatus, Stage, TALK_M, TALKING_RANGE_M, expression, rendezvous, take_place, trot,
};
use crate::{
    base::{
        geometry::{Disc, heading},
        step::STEP,
    },
    game::{
        events::{Agent, EventName, GameEvent, Opening},
        pet::{
            Intent, STOOP_S, Support, Thought,
            intent::Go,
            mind::Mind,
            states::{approach::Approach, progress::Progress},
        },
    },
    world::playground::Station,
};

/// Of the acquaintances who face away, this share are hailed instead of tapped.
const CALL_ODDS: f64 = 0.6;
/// From this bond on, the player is an acquaintance.
const KNOWN_BOND: f32 = 0.005;
/// It taps from this far off, and at this height.
const TAP_M: Vec2 = vec2(0.4, 0.18);
const TAP_S: f32 = STOOP_S + 0.25;
const HAIL_S: f32 = 1.0;
const WAIT_S: f32 = 3.0;
const PARTING_S: f32 = 1.6;
/// It gives up a spot that it has got no nearer to for the first time, and a stage after the second.
const BLOCKED_S: f32 = 1.2;
const LONGEST_STAGE_S: f32 = 20.0;
/// A player who goes this far off has ended the talk.
const WALKED_OFF_M: f32 = 1.5;

#[derive(Debug, Clone)]
pub struct Host {
    pub with: Agent,
    opening: Opening,
    stage: Stage,
    /// Since the stage began.
    seconds: f32,
    /// Where each is to stand, the host first. Without them, it goes all the way.
    spots: Option<[Station; 2]>,
    approach: Approach,
    progress: Progress,
}

/// The dragon or the player that it is meeting.
struct Other {
    feet: Vec3,
    face: Vec3,
    faces_host: bool,
    /// At rest, and turned to the host. The player is not waited for.
    is_settled: bool,
    is_moving: bool,
    is_known: bool,
}

impl Other {
    fn see(with: Agent, mind: &Mind) -> Option<Self> {
        let here = mind.body.xz();
        Some(match with {
            Agent::Player => {
                let face = mind.player.head.translation;
                let faces_host = heading(mind.player.yaw()).dot(here - face.xz()) > 0.0;
                Self {
                    feet: face.with_y(mind.body.base().y),
                    face,
                    faces_host,
                    is_settled: true,
                    is_moving: false,
                    is_known: mind.dragon.bond > KNOWN_BOND,
                }
            }
            Agent::Pet(index) => {
                let (peer, body) = mind.peer(index).map(|peer| (peer, &peer.body))?;
                let is_moving = body.speed != 0.0 || body.is_airborne();
                Self {
                    feet: body.position(),
                    face: peer.face(),
                    faces_host: body.forward().xz().dot(here - body.xz()) > 0.0,
                    is_settled: !is_moving && body.is_squarely_facing(here),
                    is_moving,
                    is_known: mind.dragon.acquaintances.contains(&peer.id),
                }
            }
        })
    }
}

impl Host {
    pub fn begin(with: Agent, mind: &mut Mind) -> Self {
        let opening = match Other::see(with, mind) {
            Some(other) if other.faces_host => Opening::Greet,
            Some(other) if other.is_known && mind.rng.random_bool(CALL_ODDS) => Opening::Call,
            _ => Opening::Tap,
        };
        let mut host = Self {
            with,
            opening,
            stage: Stage::Coming,
            seconds: 0.0,
            spots: None,
            approach: default(),
            progress: default(),
        };
        if opening != Opening::Tap {
            host.enter(Stage::Hailing, mind);
        }
        host
    }

    pub fn meeting_status(&self) -> Option<MeetingStatus> {
        let meeting_status = MeetingStatus {
            stage: self.stage,
            seconds: self.seconds,
            guests_spot: self.spots.map(|[_, guest]| guest),
        };
        (!matches!(self.stage, Stage::Coming | Stage::Tapping)).then_some(meeting_status)
    }

    /// Returns nothing once the meeting is over.
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<()> {
        self.seconds += STEP;
        let other = Other::see(self.with, mind).filter(|_| self.is_mutual(mind))?;
        (intent.face, intent.look_at, intent.expression) =
            (Some(other.feet.xz()), Some(other.face), expression(self.stage, self.seconds));
        let distance = mind.body.xz().distance(other.feet.xz());
        let next = match self.stage {
            Stage::Coming => self.come_up(mind, &other, intent),
            Stage::Tapping => {
                intent.mouth_to = Some(
                    other.feet + Vec3::Y * mind.body.scaled(TAP_M.y) - mind.body.forward() * 0.1,
                );
                (self.seconds > TAP_S).then_some(Stage::Hailing)
            }
            Stage::Hailing => (self.seconds > HAIL_S).then_some(Stage::Closing),
            Stage::Closing => self.close_in(mind, &other, intent),
            Stage::Waiting => {
                (self.seconds > WAIT_S || distance < TALKING_RANGE_M.end).then_some(Stage::Closing)
            }
            Stage::Talking(seconds) => {
                (self.seconds >= seconds || distance > WALKED_OFF_M).then_some(Stage::Parting)
            }
            Stage::Parting if self.seconds > PARTING_S => return None,
            Stage::Parting => None,
        };
        if matches!(self.stage, Stage::Coming | Stage::Hailing) {
            intent.thought = Some(if self.with == Agent::Player && other.is_known {
                Thought::Love
            } else {
                Thought::Company
            });
        }
        if let Some(next) = next {
            self.enter(next, mind);
        }
        (self.seconds < LONGEST_STAGE_S || matches!(self.stage, Stage::Talking(_))).then_some(())
    }

    /// Whether the other dragon has not been called away.
    fn is_mutual(&self, mind: &Mind) -> bool {
        let Agent::Pet(index) = self.with else {
            return true;
        };
        let may_not_know = self.meeting_status().is_none()
            || (self.stage == Stage::Hailing && self.seconds < 2.5 * STEP);
        mind.peer(index).is_some_and(|peer| {
            peer.meeting == Some(Agent::Pet(mind.index)) || (may_not_know && peer.is_approachable)
        })
    }

    fn enter(&mut self, stage: Stage, mind: &mut Mind) {
        let event = |name| GameEvent {
            with: Some(self.with),
            opening: Some(self.opening),
            ..GameEvent::new(name)
        };
        self.spots = None;
        match (self.stage, stage, self.with) {
            (_, Stage::Hailing, _) => mind.emit(event(EventName::Attention)),
            (Stage::Hailing, _, Agent::Pet(guest)) if self.opening != Opening::Tap => {
                self.spots = rendezvous::between(mind, guest)
            }
            (Stage::Hailing, _, Agent::Player) if self.opening == Opening::Greet => {
                self.spots = rendezvous::towards_player(mind).map(|spot| [spot; 2])
            }
            (_, Stage::Talking(_), with) => {
                mind.emit(event(EventName::Talk));
                if let Agent::Pet(guest) = with {
                    let id = mind.peer(guest).map(|guest| guest.id);
                    mind.dragon.acquaintances.extend(id);
                }
            }
            (_, Stage::Parting, _) => mind.emit(event(EventName::Goodbye)),
            _ => {}
        }
        (self.stage, self.seconds, self.approach, self.progress) =
            (stage, 0.0, default(), default());
    }

    fn come_up(&mut self, mind: &Mind, other: &Other, intent: &mut Intent) -> Option<Stage> {
        let (go, distance) = (
            self.right_up_to(mind, other, mind.body.scaled(TAP_M.x)),
            mind.body.xz().distance(other.feet.xz()),
        );
        if self.with != Agent::Player && other.faces_host {
            // It has turned round, so there is no creeping up on it.
            self.opening = Opening::Greet;
            return Some(Stage::Hailing);
        }
        intent.go = Some(go);
        let is_there =
            mind.navigator.has_arrived(go) || self.progress.stalled_for(mind) > BLOCKED_S;
        (is_there
            && distance < TALKING_RANGE_M.end
            && !other.is_moving
            && mind.body.is_facing(other.feet.xz()))
        .then_some(Stage::Tapping)
    }

    fn close_in(&mut self, mind: &mut Mind, other: &Other, intent: &mut Intent) -> Option<Stage> {
        let (body, there) = (mind.body, other.feet.xz());
        let (distance, in_sight) =
            (body.xz().distance(there), mind.playground.solid.is_clear(body.middle(), other.face));
        if other.is_moving {
            self.progress = default();
        }
        let is_stalled = self.progress.stalled_for(mind) > BLOCKED_S;
        let is_near = distance < TALKING_RANGE_M.end && in_sight;
        let go = match self.spots {
            Some([own, _]) => Some(Go::to(own, trot(mind))),
            // It comes round to where the player can see it.
            None if self.with == Agent::Player && self.opening != Opening::Tap => {
                Some(self.right_up_to(mind, other, TALK_M))
            }
            None => (!is_near).then(|| {
                self.right_up_to(
                    mind,
                    other,
                    if in_sight { TALK_M } else { mind.body.scaled(TAP_M.x) },
                )
            }),
        };
        let has_arrived = take_place(mind, go, there, intent) || is_stalled;
        if self.spots.is_some() && self.with == Agent::Player {
            return (has_arrived || is_near).then_some(Stage::Waiting);
        }
        // With no room to back off, a little too near will do.
        let is_apart = distance > TALKING_RANGE_M.start
            || (is_stalled && distance > mind.body.scaled(TAP_M.x));
        let is_ready = has_arrived
            && is_near
            && is_apart
            && other.is_settled
            && body.speed == 0.0
            && body.is_squarely_facing(there)
            && (body.support != Support::Air || self.with == Agent::Player);
        self.spots.take_if(|_| is_stalled);
        let tuning = &mind.tuning.meeting;
        is_ready.then(|| {
            Stage::Talking(mind.rng.random_range(tuning.shortest_talk_s..=tuning.longest_talk_s))
        })
    }

    fn right_up_to(&mut self, mind: &Mind, other: &Other, distance: f32) -> Go {
        let go = match self.with {
            Agent::Player => self.approach.go(mind, distance + 0.04),
            Agent::Pet(_) => Go {
                stop_at: Some(Disc { centre: other.feet.xz(), radius: distance }),
                ..Go::towards(other.feet.xz(), 0.0)
            },
        };
        Go { speed: trot(mind), ..go }
    }
}
