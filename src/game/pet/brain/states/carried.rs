//! Dangles in the player's hands or sits on their palm, watching them. `holding` moves the body.

use crate::{
    base::step::GameRng,
    game::{
        events::Agent,
        pet::{
            brain::{
                requests::{PalmRequest, Requests},
                senses::{Senses, Whereabouts},
                state::{Answer, Mood, Outcome, Priority, State, Status},
            },
            identity::Hold,
            intent::Expression,
        },
    },
    world::playground::Playground,
};

#[derive(Debug)]
pub struct Carried {
    /// The agenda's revision when the dragon was lifted. Only a later change tempts it off a palm.
    old_revision: u32,
}

impl State for Carried {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        let carried = Self::new(senses);
        Some((carried.priority(senses)?, carried))
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (senses.pet.hold.is_some() || senses.body.is_held()).then_some(Priority::Held)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        _: &mut GameRng,
    ) -> Option<Outcome> {
        requests.face_player(senses.player);
        let on_palm = matches!(senses.pet.hold, Some(Hold::Palm(_)));
        requests.intent.expression = match (on_palm, senses.pet.touch.stroke) {
            (true, Some(_)) => Expression::Blissful,
            (true, None) => Expression::Sitting,
            (false, _) => Expression::Dangling,
        };
        // Nothing keeps the dragon on a palm when there is something new to play with.
        let is_tempted = senses.agenda.revision() != self.old_revision
            && senses.errand().is_some_and(|item| item.whereabouts != Whereabouts::InMouth);
        requests.palm = (on_palm && is_tempted).then_some(PalmRequest::HopOff);
        None
    }

    fn exit(&self) -> Mood {
        Mood::Dropped
    }

    fn adapt(&mut self, _: &Playground) {}

    fn status(&self) -> Status {
        Status {
            activity: "being_carried",
            item: None,
            company: Some(Agent::Player),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: true,
            is_hoping: false,
            answers_palm: Answer::Last,
        }
    }
}

impl Carried {
    pub fn new(senses: &Senses) -> Self {
        Self { old_revision: senses.agenda.revision() }
    }
}
