//! Brings its head to a player who holds a hat, and shows off one that has been put on.

use crate::game::{
    household::Gift,
    pet::brain::{prelude::*, tactics::retry_within_reach},
};

/// How near to the player the dragon comes on foot.
const UP_TO_M: f32 = 0.62;
/// A player whose eyes are higher than this above the floor would have to bend, so it flies up.
const STOOPING_M: f32 = 1.08;
/// It comes within this distance to show off a new hat, if that takes no longer than this.
const SHOWN_FROM_M: f32 = 0.9;
const COMING_S: f32 = 3.0;
/// How long it shows off a new hat.
const PREENING_S: f32 = 3.2;
/// How long it wonders where its hat has gone.
const WONDERING_S: f32 = 1.4;

pub const PREENING: &str = "showing_off_its_hat";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| {
        if senses.call.hat.is_none() && senses.call.dressed != Some(senses.pet.id) {
            return None;
        }
        Some(Box::new(DressingUp::default()))
    },
};

#[derive(Debug, Default)]
struct DressingUp {
    approach: Approach,
    staging: Staging,
    at_hand: Option<(Destination, SearchInputs)>,
    /// Where everyone was when a search for a place in the player's reach last failed.
    no_room: SearchInputs,
    /// How it takes the last change to its own head, and for how many seconds more.
    reaction: Option<(HatReaction, f32)>,
    coming_for: f32,
}

#[derive(Debug, Clone, Copy)]
enum HatReaction {
    Preening,
    Wondering,
}

impl DressingUp {
    fn come(&mut self, senses: &Senses) -> Go {
        let head = senses.player.head.translation;
        let now = SearchInputs::of([head]);
        self.at_hand.take_if(|(_, then)| now.differ_from(then));
        let is_tall = head.y - senses.baked_home.home.ground_height(head) > STOOPING_M;
        if is_tall && self.at_hand.is_none() && !senses.pet.touch.holds_it_still() {
            self.at_hand = retry_within_reach(senses, &mut self.no_room).map(|place| (place, now));
        }
        match &self.at_hand {
            Some((place, _)) => Go::to(*place, senses.tuning.movement.run_m_s),
            None => {
                let go = self.approach.go(senses, UP_TO_M);
                let is_near = senses.body.xz().distance(head.xz()) < 2.0 * UP_TO_M;
                is_near.then(|| self.staging.go(senses, UP_TO_M)).flatten().unwrap_or(go)
            }
        }
    }
}

/// With what it says.
fn way_to_wear(hat: Gift) -> (Expression, &'static str) {
    match hat {
        Gift::Flower => (Expression::Sneezing, "It smells love... ah... ah... CHOO!"),
        Gift::PartyHat => (Expression::Dancing, "Is it my birthday? It is now!"),
        Gift::Beanie => (Expression::Purring, "Ooh, toasty thoughts"),
        Gift::AcornCap => (Expression::Digging, "I'm a squirrel. Where are my nuts?"),
        Gift::TopHat => (Expression::Bowing, "How do you do, my dear fellow?"),
        Gift::WizardHat => (Expression::Triumphant, "Abraca... ta-da!"),
        Gift::Crown => (Expression::Waving, "Bring the royal snacks"),
        _ => (Expression::Preening, "Am I a present? I'm a present!"),
    }
}

impl Activity for DressingUp {
    fn name(&self) -> &'static str {
        match self.reaction {
            Some((HatReaction::Preening, _)) => PREENING,
            _ => "waiting_for_a_hat",
        }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Called)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if senses.call.dressed == Some(senses.pet.id) {
            self.reaction = Some(match (senses.dragon.hat, senses.dragon.wears_treasure) {
                (None, None) => (HatReaction::Wondering, WONDERING_S),
                _ => (HatReaction::Preening, PREENING_S),
            });
        }
        self.reaction.take_if(|(_, seconds_left)| *seconds_left <= 0.0);
        let is_far = senses.body.xz().distance(senses.player.feet()) > SHOWN_FROM_M;
        match (&mut self.reaction, senses.call.hat) {
            (Some((HatReaction::Preening, _)), _) if is_far && self.coming_for < COMING_S => {
                intent.look.expression = Expression::Eager;
                intent.movement.go = Some(self.approach.go(senses, UP_TO_M));
                self.coming_for += STEP;
            }
            (Some((HatReaction::Preening, seconds_left)), _) => {
                let (expression, words) = senses.dragon.hat.map(way_to_wear).unzip();
                intent.look.expression = expression
                    .filter(|_| !senses.body.is_airborne())
                    .unwrap_or(Expression::Preening);
                intent.look.card = words.map(GameCard::saying);
                intent.look.thought = Some(Thought::Love);
                intent.social.has_the_stage = true;
                requests.restarts_cooldown = Some(PREENING);
                intent.movement.go = self.staging.go(senses, UP_TO_M);
                *seconds_left -= STEP;
            }
            (Some((HatReaction::Wondering, seconds_left)), _) => {
                intent.look.expression = Expression::Puzzled;
                intent.look.thought = Some(Thought::Question);
                *seconds_left -= STEP;
            }
            (None, Some(hat)) => {
                intent.look.expression = Expression::Inviting;
                intent.look.gaze = Some(hat);
                intent.movement.go = Some(self.come(senses));
            }
            (None, None) => {
                return Some(Next::after_showing(senses, Next::Pause { still_for: 0.0 }));
            }
        }
        None
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = self.reaction.is_some();
        if self.reaction.is_some() {
            status.camera_priority = CameraPriority::Focus;
        }
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self { reaction: self.reaction, ..default() };
    }
}
