//! The stages of a meeting, as the dragon who begins it goes through them.

use super::{TALK_M, TALKING_RANGE_M, expression, rendezvous, take_place, trot};
use crate::game::{
    events::{Meeting, Opening},
    pet::brain::{
        prelude::*,
        social::{MeetingStage, MeetingStatus},
    },
};

/// The probability that an acquaintance who faces away is hailed instead of tapped.
const CALL_ODDS: f64 = 0.6;
/// Above this bond, the player counts as an acquaintance.
const KNOWN_BOND: f32 = 0.005;
/// A tap: x is how far off the host stands, and y is the height of its mouth.
const TAP_M: Vec2 = vec2(0.4, 0.18);
/// How long a tap lasts, including the stoop.
const TAP_S: f32 = STOOP_S + 0.25;
/// How long the host hails before it closes in.
const HAIL_S: f32 = 1.0;
/// How long the host waits part of the way for the player to come, before it goes the rest.
const WAIT_S: f32 = 3.0;
/// How long the goodbye wave lasts.
const PARTING_S: f32 = 1.6;
/// The host gives up on a spot after this long without progress.
const BLOCKED_S: f32 = 1.2;
/// The meeting is abandoned if any stage but the talk lasts this long.
const LONGEST_STAGE_S: f32 = 20.0;
/// The talk ends when the two are this far apart, as when the player walks off.
const WALKED_OFF_M: f32 = 1.5;

#[derive(Debug, Clone)]
pub struct Host {
    pub with: Agent,
    opening: Opening,
    stage: MeetingStage,
    /// Since the stage began.
    seconds: f32,
    /// Where each is to stand, the host first. Without them, the host goes all the way.
    spots: Option<[Destination; 2]>,
    approach: Approach,
    stall: StallTimer,
}

/// The dragon or the player that the host is meeting.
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
    fn see(with: Agent, senses: &Senses) -> Option<Self> {
        let here = senses.body.xz();
        Some(match with {
            Agent::Player => {
                let face = senses.player.head.translation;
                let faces_host = heading(senses.player.yaw()).dot(here - face.xz()) > 0.0;
                Self {
                    feet: face.with_y(senses.body.base().y),
                    face,
                    faces_host,
                    is_settled: true,
                    is_moving: false,
                    is_known: senses.dragon.bond > KNOWN_BOND,
                }
            }
            Agent::Pet(id) => {
                let (peer, body) = senses.peer(id).map(|peer| (peer, &peer.body))?;
                let is_moving = body.speed != 0.0 || body.is_airborne();
                Self {
                    feet: body.position(),
                    face: peer.face(),
                    faces_host: body.forward().xz().dot(here - body.xz()) > 0.0,
                    is_settled: !is_moving && body.is_squarely_facing(here),
                    is_moving,
                    is_known: senses.dragon.acquaintances.contains(&peer.id),
                }
            }
        })
    }
}

impl Host {
    pub fn begin(with: Agent, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Self {
        let opening = match Other::see(with, senses) {
            Some(other) if other.faces_host => Opening::Greet,
            Some(other) if other.is_known && rng.random_bool(CALL_ODDS) => Opening::Call,
            _ => Opening::Tap,
        };
        let mut host = Self {
            with,
            opening,
            stage: MeetingStage::Coming,
            seconds: 0.0,
            spots: None,
            approach: default(),
            stall: default(),
        };
        if opening != Opening::Tap {
            host.enter(MeetingStage::Hailing, senses, requests, rng);
        }
        requests.intent.social.meeting = host.meeting_status();
        host
    }

    fn meeting_status(&self) -> Option<MeetingStatus> {
        let meeting_status = MeetingStatus {
            stage: self.stage,
            seconds: self.seconds,
            guests_spot: self.spots.map(|[_, guest]| guest),
        };
        (!matches!(self.stage, MeetingStage::Coming | MeetingStage::Tapping))
            .then_some(meeting_status)
    }

    pub fn forget_places(&mut self) {
        (self.spots, self.approach, self.stall) = default();
    }

    /// Returns nothing once the meeting is over.
    pub fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<()> {
        let intent = &mut requests.intent;

        self.seconds += STEP;
        let other = Other::see(self.with, senses).filter(|_| self.is_mutual(senses))?;
        intent.movement.face = Some(other.feet.xz());
        intent.look.gaze = Some(other.face);
        intent.look.expression = expression(self.stage, self.seconds);
        let distance = senses.body.xz().distance(other.feet.xz());
        let next = match self.stage {
            MeetingStage::Coming => self.come_up(senses, &other, intent),
            MeetingStage::Tapping => {
                intent.movement.mouth_to = Some(
                    other.feet + Vec3::Y * senses.body.scaled(TAP_M.y)
                        - senses.body.forward() * 0.1,
                );
                (self.seconds > TAP_S).then_some(MeetingStage::Hailing)
            }
            MeetingStage::Hailing => (self.seconds > HAIL_S).then_some(MeetingStage::Closing),
            MeetingStage::Closing => self.close_in(senses, &other, intent, rng),
            MeetingStage::Waiting => (self.seconds > WAIT_S || distance < TALKING_RANGE_M.end)
                .then_some(MeetingStage::Closing),
            MeetingStage::Talking(seconds) => (self.seconds >= seconds || distance > WALKED_OFF_M)
                .then_some(MeetingStage::Parting),
            MeetingStage::Parting if self.seconds > PARTING_S => return None,
            MeetingStage::Parting => None,
        };
        if matches!(self.stage, MeetingStage::Coming | MeetingStage::Hailing) {
            intent.look.thought = Some(if self.with == Agent::Player && other.is_known {
                Thought::Love
            } else {
                Thought::Company
            });
        }
        if let Some(next) = next {
            self.enter(next, senses, requests, rng);
        }
        requests.intent.social.meeting = self.meeting_status();
        (self.seconds < LONGEST_STAGE_S || matches!(self.stage, MeetingStage::Talking(_)))
            .then_some(())
    }

    /// The other dragon, once the two have said goodbye.
    pub fn has_talked_with(&self) -> Option<DragonId> {
        match self.with {
            Agent::Pet(id) if self.stage == MeetingStage::Parting => Some(id),
            _ => None,
        }
    }

    /// Whether the other dragon has not been called away.
    fn is_mutual(&self, senses: &Senses) -> bool {
        let Agent::Pet(id) = self.with else {
            return true;
        };
        let may_not_know = self.meeting_status().is_none()
            || (self.stage == MeetingStage::Hailing && self.seconds < 2.5 * STEP);
        senses.peer(id).is_some_and(|peer| {
            peer.meets() == Some(Agent::Pet(senses.pet.id))
                || (may_not_know && peer.is_approachable())
        })
    }

    fn enter(
        &mut self,
        stage: MeetingStage,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) {
        let meeting = Meeting { with: self.with, opening: self.opening };
        self.spots = None;
        match (self.stage, stage, self.with) {
            (_, MeetingStage::Hailing, _) => requests.events.push(PetEvent::Attention(meeting)),
            (MeetingStage::Hailing, _, Agent::Pet(guest)) if self.opening == Opening::Tap => {
                self.spots = rendezvous::on_the_spot(senses, guest)
            }
            (MeetingStage::Hailing, _, Agent::Pet(guest)) => {
                self.spots = rendezvous::between(senses, guest, rng)
            }
            (MeetingStage::Hailing, _, Agent::Player) if self.opening == Opening::Greet => {
                self.spots = rendezvous::towards_player(senses, rng).map(|spot| [spot; 2])
            }
            (_, MeetingStage::Talking(_), with) => {
                requests.events.push(PetEvent::Talk(meeting));
                if let Agent::Pet(guest) = with {
                    requests.met = Some(guest);
                }
            }
            (_, MeetingStage::Parting, _) => requests.events.push(PetEvent::Goodbye(meeting)),
            _ => {}
        }
        (self.stage, self.seconds, self.approach, self.stall) = (stage, 0.0, default(), default());
    }

    fn come_up(
        &mut self,
        senses: &Senses,
        other: &Other,
        intent: &mut Intent,
    ) -> Option<MeetingStage> {
        let (go, distance) = (
            self.right_up_to(senses, other, senses.body.scaled(TAP_M.x)),
            senses.body.xz().distance(other.feet.xz()),
        );
        if self.with != Agent::Player && other.faces_host {
            // The guest has turned round, so a tap is no longer needed.
            self.opening = Opening::Greet;
            return Some(MeetingStage::Hailing);
        }
        intent.movement.go = Some(go);
        let is_there = senses.navigator.has_arrived(go) || self.stall.tick(senses) > BLOCKED_S;
        (is_there
            && distance < TALKING_RANGE_M.end
            && !other.is_moving
            && senses.body.is_facing(other.feet.xz()))
        .then_some(MeetingStage::Tapping)
    }

    fn close_in(
        &mut self,
        senses: &Senses,
        other: &Other,
        intent: &mut Intent,
        rng: &mut GameRng,
    ) -> Option<MeetingStage> {
        let (body, there) = (senses.body, other.feet.xz());
        let (distance, in_sight) = (
            body.xz().distance(there),
            senses.baked_home.solid.is_clear(body.middle(), other.face),
        );
        if other.is_moving {
            self.stall = default();
        }
        let is_stalled = self.stall.tick(senses) > BLOCKED_S;
        let is_near = distance < TALKING_RANGE_M.end && in_sight;
        let go = match self.spots {
            Some([own, _]) => Some(Go::to(own, trot(senses))),
            // The host comes round into the player's view.
            None if self.with == Agent::Player && self.opening != Opening::Tap => {
                Some(self.right_up_to(senses, other, TALK_M))
            }
            None => (!is_near).then(|| {
                self.right_up_to(
                    senses,
                    other,
                    if in_sight { TALK_M } else { senses.body.scaled(TAP_M.x) },
                )
            }),
        };
        let has_arrived = take_place(senses, go, there, intent) || is_stalled;
        if self.spots.is_some() && self.with == Agent::Player {
            return (has_arrived || is_near).then_some(MeetingStage::Waiting);
        }
        // With no room to back off, a little too near will do.
        let is_apart = distance > TALKING_RANGE_M.start
            || (is_stalled && distance > senses.body.scaled(TAP_M.x));
        let is_ready = has_arrived
            && is_near
            && is_apart
            && other.is_settled
            && body.speed == 0.0
            && body.is_squarely_facing(there)
            && (body.support != Support::Air || self.with == Agent::Player);
        self.spots.take_if(|_| is_stalled);
        let tuning = &senses.tuning.meeting;
        is_ready.then(|| {
            // A newcomer is eager to play.
            let longest_s = if senses.urges.is_invited && !other.is_known {
                tuning.shortest_talk_s
            } else {
                tuning.longest_talk_s
            };
            MeetingStage::Talking(rng.random_range(tuning.shortest_talk_s..=longest_s))
        })
    }

    fn right_up_to(&mut self, senses: &Senses, other: &Other, distance: f32) -> Go {
        let go = match self.with {
            Agent::Player => self.approach.go(senses, distance + 0.04),
            Agent::Pet(_) => Go {
                stop_at: Some(Disc { centre: other.feet.xz(), radius: distance }),
                ..Go::towards(other.feet, 0.0)
            },
        };
        Go { walking_speed: trot(senses), ..go }
    }
}
