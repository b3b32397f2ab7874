//! The dragon stands still and leans into a stroking hand, keeping whatever is in its mouth.

use crate::{
    base::step::GameRng,
    game::{
        events::Agent,
        pet::{
            brain::{
                requests::Requests,
                senses::Senses,
                state::{Answer, Mood, Outcome, Priority, State, Status},
            },
            intent::Expression,
        },
    },
    world::playground::Playground,
};

#[derive(Debug)]
pub struct OnPatting;

impl State for OnPatting {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        Some((Self.priority(senses)?, Self))
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        senses.pet.touch.stroke.map(|_| Priority::Stroked)
    }

    fn enter(&mut self, _: Mood, _: &Senses, _: &mut Requests) {}

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        _: &mut GameRng,
    ) -> Option<Outcome> {
        let intent = &mut requests.intent;
        (intent.expression, intent.look_at) =
            (Expression::Blissful, Some(senses.player.head.translation));
        None
    }

    fn exit(&self) -> Mood {
        Mood::Pleased
    }

    fn adapt(&mut self, _: &Playground) {}

    fn status(&self) -> Status {
        Status {
            activity: "being_petted",
            item: None,
            company: Some(Agent::Player),
            is_approachable: false,
            can_be_lifted: true,
            is_worth_watching: true,
            answers_palm: Answer::IfLookedAt,
        }
    }
}
