//! Tries the trick that the player has signalled. The less skilled the dragon is, the more it fumbles.

use crate::game::{
    pet::{
        brain::{
            prelude::*,
            tricks::{self, Attempt},
        },
        look::FUMBLING_SKILL,
    },
    tricks::Trick,
};

/// The wait before a trick, once the dragon is in place and facing the player.
const ATTENDING_S: f32 = 0.5;
/// Friends begin this long after one another, or they would move like puppets on one string.
const IN_TURN_S: f32 = 0.55;
/// After this long on its way, the dragon performs wherever it is.
const LONGEST_WAY_S: f32 = 4.0;
/// How long the clumsiest dragon takes to get over a trick.
const REELING_S: f32 = 1.8;
/// How long the dragon looks puzzled by the sign for a trick that it has not found.
const PUZZLED_S: f32 = 1.8;

pub const BID: Bid = Bid {
    state: PetState::Performing,
    priority: Priority::Trick,
    begin: |senses, _| {
        let trick = senses.call.trick?;
        let clumsiness = (1.0 - senses.tuning.tricks.first_try_percent / 100.0)
            * (1.0 - senses.dragon.skill(trick));
        let attempt = Attempt { clumsiness, ..Attempt::default() };
        Some(Box::new(Performing { trick, phase: TrickPhase::Attending, place: None, attempt }))
    },
};

#[derive(Debug, Clone)]
struct Performing {
    trick: Trick,
    phase: TrickPhase,
    /// Where the dragon goes first. The outer `None` means not searched yet.
    place: Option<Option<Destination>>,
    /// Its clock starts again with each phase.
    attempt: Attempt,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum TrickPhase {
    Attending,
    Trying,
    Reeling,
    Puzzled,
}

impl Activity for Performing {
    fn name(&self) -> &'static str {
        "doing_a_trick"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Trick)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        self.attempt.seconds += STEP;
        let (routine, Attempt { seconds, clumsiness, .. }) =
            (tricks::routine(self.trick), self.attempt);
        requests.intent.look.clumsiness = clumsiness;
        let is_over = match self.phase {
            TrickPhase::Attending => {
                self.get_ready(senses, requests);
                false
            }
            TrickPhase::Trying => {
                requests.intent.look.caption =
                    Some(routine.captions[usize::from(1.0 - clumsiness >= FUMBLING_SKILL)]);
                self.attempt.turned_rad += senses.body.turn_rate * STEP;
                let is_done = (routine.act)(&self.attempt, senses, &mut requests.intent);
                if is_done && clumsiness > 0.0 {
                    self.begin(TrickPhase::Reeling);
                }
                is_done && !(clumsiness > 0.0 && routine.aftermath.is_some())
            }
            TrickPhase::Reeling => {
                if let Some((expression, caption)) = routine.aftermath {
                    (requests.intent.look.expression, requests.intent.look.caption) =
                        (expression, Some(caption));
                }
                seconds > REELING_S * clumsiness
            }
            TrickPhase::Puzzled => {
                requests.intent.look.expression = Expression::Puzzled;
                requests.intent.look.thought = Some(Thought::Question);
                requests.intent.look.caption = Some("has yet to dig that trick up");
                seconds > PUZZLED_S
            }
        };
        let mood = if self.phase == TrickPhase::Reeling { Mood::Deserving } else { Mood::Calm };
        is_over.then(|| Next::after_showing(senses, Next::Finished(mood)))
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.place = None;
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = true;
        if self.attempt.clumsiness > 0.0 {
            status.camera_priority = CameraPriority::Focus;
        }
        status.is_reeling = self.phase == TrickPhase::Reeling;
        status.awaits_hand = self.trick.spec().needs_hand && self.phase != TrickPhase::Reeling;
    }
}

impl Performing {
    fn begin(&mut self, phase: TrickPhase) {
        (self.phase, self.attempt.seconds) = (phase, 0.0);
    }

    fn get_ready(&mut self, senses: &Senses, requests: &mut Requests) {
        let (body, intent, find_place) =
            (senses.body, &mut requests.intent, tricks::routine(self.trick).place);
        intent.look.expression = Expression::Attentive;
        intent.look.thought = Some(Thought::Idea);
        let place = *self.place.get_or_insert_with(|| find_place(senses, self.attempt.clumsiness));
        intent.movement.go = place.map(|place| Go::to(place, senses.tuning.movement.run_m_s));
        let is_there = intent.movement.go.is_none_or(|go| senses.navigator.has_arrived(go))
            && (self.trick.spec().needs_hand || !body.is_airborne());
        let is_ready = is_there && body.speed == 0.0 && body.is_facing(senses.player.feet());
        let ahead = senses
            .peers()
            .filter(|peer| peer.id < senses.pet.id && peer.status.state == PetState::Performing);
        let turn = ATTENDING_S + IN_TURN_S * ahead.count() as f32;
        if self.attempt.seconds < if is_ready { turn } else { LONGEST_WAY_S } {
            return;
        }
        let (phase, event) = match senses.life.has_trick(self.trick) {
            true => (TrickPhase::Trying, PetEvent::Performed(self.trick)),
            false => (TrickPhase::Puzzled, PetEvent::Puzzled(self.trick)),
        };
        requests.events.push(event);
        self.begin(phase);
    }
}
