//! Goes to its hoard, and builds the furnishing that a complete set has earned.

use crate::game::{
    household::{OWN_DRAGON, SetTheme},
    pet::brain::{
        pastimes::{
            enjoying_its_den::{EnjoyingItsDen, show_furnishing},
            tending::go_to_the_nest,
        },
        prelude::*,
    },
};

/// It digs until this time, and cheers until this one.
const DIGGING_S: f32 = 2.4;
const CHEERING_S: f32 = 6.0;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| Some(Box::new(Building::if_due(senses)?)),
};

#[derive(Debug)]
pub struct Building {
    theme: SetTheme,
    walk: Option<Walk>,
    /// Since it arrived.
    seconds: f32,
}

impl Building {
    pub fn if_due(senses: &Senses) -> Option<Self> {
        let theme =
            senses.den.next().filter(|_| senses.pet.id == OWN_DRAGON && senses.nest().is_some())?;
        Some(Self { theme, walk: None, seconds: 0.0 })
    }
}

impl Activity for Building {
    fn name(&self) -> &'static str {
        "building_its_den"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.social.has_the_stage = true;
        intent.look.expression = Expression::Eager;
        intent.look.card = Some(GameCard::saying("That has given me an idea.\nStand back!"));
        if self.seconds == 0.0 {
            go_to_the_nest(&mut self.walk, senses, intent)?;
        }
        self.seconds += STEP;
        let site = show_furnishing(self.theme, senses, intent);
        if self.seconds < DIGGING_S {
            intent.movement.face = Some(stance::half_turn_to(senses, site.xz()));
            intent.look.expression = Expression::Digging;
            return None;
        }
        let is_unveiled = senses.den.next() == Some(self.theme);
        requests.events.extend(is_unveiled.then_some(PetEvent::Built(self.theme)));
        intent.look.card = Some(GameCard::saying(self.theme.spec().unveiling));
        intent.look.expression = Expression::Triumphant;
        (self.seconds > CHEERING_S).then(|| Next::begin(EnjoyingItsDen::for_player(self.theme)))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
