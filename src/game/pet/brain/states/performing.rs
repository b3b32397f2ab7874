//! Tries the trick that the player has signalled. The less skilled the dragon is, the more it fumbles.

use std::{
    f32::consts::{PI, TAU},
    ops::Range,
};

use bevy::prelude::*;

use crate::{
    base::{
        geometry::{at_height, heading, least_by, yaw_of},
        step::{GameRng, STEP},
    },
    game::{
        events::{Agent, PetEvent},
        pet::{
            body::Support,
            brain::{
                requests::Requests,
                senses::Senses,
                state::{Answer, Mood, Outcome, Priority, State, Status},
                tactics::{staging, stance},
            },
            intent::{Expression, FUMBLING_SKILL, Go, Intent, Thought},
        },
    },
    input::{Side, Trick},
    world::baked_home::{BakedHome, Destination},
};

/// The wait before a trick, once the dragon is in place and facing the player.
const ATTENDING_S: f32 = 0.5;
/// After this long on its way, the dragon performs wherever it is.
const LONGEST_WAY_S: f32 = 4.0;
/// A dragon that the player cannot see comes this near to them for its trick.
const STAGE_M: f32 = 0.9;
/// How long the dragon holds a sit.
const SIT_S: f32 = 3.0;
/// When a clumsy sit begins to topple, and when it is upright again.
const TOPPLING_S: Range<f32> = 1.1..2.9;
/// How long the dragon breathes fire.
const FIRE_S: f32 = 2.8;
/// How long a clean roll takes.
const ROLL_S: f32 = 1.3;
/// How long the clumsiest dragon is stuck on its back.
const STUCK_S: f32 = 2.4;
/// How far ahead of its nose a deft dragon turns, which sets its speed.
const DEFT_LEAD_RAD: f32 = 1.5;
/// The same for the clumsiest dragon.
const CLUMSY_LEAD_RAD: f32 = 0.2;
/// An unfinished spin ends after this long, as a hand in the way can stop the dragon turning.
const LONGEST_SPIN_S: f32 = 4.0;
/// How long a high five takes.
const SLAP_S: f32 = 1.4;
/// How long one takes that meets only air.
const MISSED_SLAP_S: f32 = 2.0;
/// Where the dragon's feet hover for one: x is the distance out from the palm, and y is down.
/// Any nearer, and its muzzle would get there before its paw.
const BY_PALM_M: Vec2 = vec2(0.32, 0.17);
/// How far to the side of the palm the clumsiest hit is.
const GRAZING_M: f32 = 0.06;
/// The same for the clumsiest miss.
const MISSING_M: f32 = 0.27;
/// How long the clumsiest dragon reels after any trick but a sit.
const DIZZY_S: f32 = 1.8;
/// How long the dragon looks puzzled by the sign for a trick that it has not found.
const PUZZLED_S: f32 = 1.8;

#[derive(Debug, Clone)]
pub struct Performing {
    trick: Trick,
    phase: TrickPhase,
    /// Where it goes first. The outer `None` means not searched yet.
    stage: Option<Option<Destination>>,
    /// Since the phase began.
    seconds: f32,
    spun: f32,
    clumsiness: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum TrickPhase {
    Attending,
    Trying,
    Reeling,
    Puzzled,
}

impl State for Performing {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        let trick = senses.call.trick?;
        let clumsiness = (1.0 - senses.tuning.tricks.first_try_percent / 100.0)
            * (1.0 - senses.dragon.skill(trick));
        Some((
            Priority::Trick,
            Self {
                trick,
                phase: TrickPhase::Attending,
                stage: None,
                seconds: 0.0,
                spun: 0.0,
                clumsiness,
            },
        ))
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Trick)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        _: &mut GameRng,
    ) -> Option<Outcome> {
        requests.face_player(senses.player);
        self.seconds += STEP;
        let (expression, lasts) = match self.phase {
            TrickPhase::Attending => {
                self.get_ready(senses, requests);
                (Expression::Attentive, f32::MAX)
            }
            TrickPhase::Trying => self.attempt(senses, &mut requests.intent),
            TrickPhase::Reeling if self.trick == Trick::Sit => (Expression::Sitting, 0.0),
            TrickPhase::Reeling => (Expression::Dizzy, DIZZY_S * self.clumsiness),
            TrickPhase::Puzzled => {
                requests.intent.thought = Some(Thought::Question);
                (Expression::Puzzled, PUZZLED_S)
            }
        };
        (requests.intent.expression, requests.intent.clumsiness) = (expression, self.clumsiness);
        if self.seconds > lasts && self.phase == TrickPhase::Trying && self.clumsiness > 0.0 {
            (self.phase, self.seconds) = (TrickPhase::Reeling, 0.0);
        }
        // It comes down where the player can reward it.
        let mood = match self.phase {
            _ if senses.body.support == Support::Air => Mood::Dropped,
            TrickPhase::Reeling => Mood::Deserving,
            _ => Mood::Calm,
        };
        (self.seconds > lasts).then_some(Outcome::Finished(mood))
    }

    fn exit(&self) -> Mood {
        Mood::Calm
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.stage = None;
    }

    fn status(&self) -> Status {
        Status {
            activity: "doing_a_trick",
            item: None,
            company: Some(Agent::Player),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: true,
            is_hoping: false,
            answers_palm: Answer::IfLookedAt,
        }
    }
}

impl Performing {
    pub fn needs_palm(&self) -> bool {
        self.trick == Trick::HighFive && self.phase != TrickPhase::Reeling
    }

    fn get_ready(&mut self, senses: &Senses, requests: &mut Requests) {
        let (body, intent) = (senses.body, &mut requests.intent);
        intent.thought = Some(Thought::Idea);
        let is_high_five = self.trick == Trick::HighFive;
        let stage = *self.stage.get_or_insert_with(|| match body.support {
            _ if is_high_five => by_raised_palm(senses, self.clumsiness),
            Support::Air => staging::on_floor(senses, STAGE_M).or_else(|| stance::landing(senses)),
            _ if staging::shows_face(senses, body.base()) => None,
            _ => staging::on_floor(senses, STAGE_M),
        });
        intent.go = stage.map(|stage| Go::to(stage, senses.tuning.movement.run_m_s));
        let is_there = intent.go.is_none_or(|go| senses.navigator.has_arrived(go))
            && (is_high_five || !body.is_airborne());
        let is_ready = is_there && body.speed == 0.0 && body.is_facing(senses.player.feet());
        if self.seconds < if is_ready { ATTENDING_S } else { LONGEST_WAY_S } {
            return;
        }
        let (phase, event) = match senses.life.has_trick(self.trick) {
            true => (TrickPhase::Trying, PetEvent::Performed(self.trick)),
            false => (TrickPhase::Puzzled, PetEvent::Puzzled(self.trick)),
        };
        requests.events.push(event);
        (self.phase, self.seconds) = (phase, 0.0);
    }

    /// Returns how the dragon looks, and how long the try lasts.
    fn attempt(&mut self, senses: &Senses, intent: &mut Intent) -> (Expression, f32) {
        let (body, seconds, clumsiness) = (senses.body, self.seconds, self.clumsiness);
        match self.trick {
            Trick::Sit if clumsiness > 0.0 && TOPPLING_S.contains(&seconds) => {
                let share = f32::inverse_lerp(TOPPLING_S.start, TOPPLING_S.end, seconds);
                intent.progress = Some(clumsiness * (1.3 * (PI * share).sin().powi(2)).min(1.0));
                (Expression::Toppling, SIT_S)
            }
            Trick::Sit => (Expression::Sitting, SIT_S),
            Trick::Fire => (Expression::BreathingFire, FIRE_S),
            Trick::HighFive if body.support != Support::Air => (Expression::Waving, SLAP_S),
            Trick::HighFive if misses(clumsiness) => (Expression::Missing, MISSED_SLAP_S),
            Trick::HighFive => (Expression::Slapping, SLAP_S),
            Trick::Spin => {
                self.spun += body.turn_rate * STEP;
                let lead = DEFT_LEAD_RAD * (CLUMSY_LEAD_RAD / DEFT_LEAD_RAD).powf(clumsiness);
                (intent.face, intent.look_at) =
                    (Some(body.xz() + heading(body.yaw + (TAU - self.spun).min(lead))), None);
                (Expression::Eager, if self.spun > TAU - 0.1 { 0.0 } else { LONGEST_SPIN_S })
            }
            Trick::RollOver => {
                let stuck_s = STUCK_S * clumsiness;
                let stuck_for = (seconds - ROLL_S / 2.0).clamp(0.0, stuck_s);
                // It rocks to and fro on its back.
                let rocking = 0.07
                    * clumsiness
                    * (TAU * (2.0 * stuck_s).round() * stuck_for / stuck_s.max(STEP)).sin();
                intent.progress = Some((seconds - stuck_for) / ROLL_S + rocking);
                (Expression::Rolling, ROLL_S + stuck_s)
            }
        }
    }
}

fn misses(clumsiness: f32) -> bool {
    1.0 - clumsiness < FUMBLING_SKILL
}

fn by_raised_palm(senses: &Senses, clumsiness: f32) -> Option<Destination> {
    let palms = Side::BOTH
        .into_iter()
        .filter_map(|side| Some(senses.player.hands[side]?.palm().translation));
    let palm = least_by(palms, |palm| -palm.y)?;
    let (away, offset) = (yaw_of(palm.xz() - senses.player.feet()), senses.body.scaled(BY_PALM_M));
    let aside = clumsiness * if misses(clumsiness) { MISSING_M } else { GRAZING_M };
    // It errs towards where the player is looking.
    let aside = aside.copysign(heading(away).perp_dot(heading(senses.player.yaw())));
    let places = [0.0, 0.4, -0.4, 0.8, -0.8].map(|turn| {
        let out = heading(away + turn);
        at_height(palm.xz() + out * offset.x + out.perp() * aside, palm.y - offset.y)
    });
    stance::first_in_range(
        senses,
        places.into_iter().filter_map(|feet| {
            Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
        }),
    )
}
