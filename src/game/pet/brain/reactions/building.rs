//! Goes to its hoard, and builds the furnishing that a complete set has earned, or shows the player one
//! that they have touched.

use crate::game::{
    household::{OWN_DRAGON, SetTheme},
    pet::brain::{
        pastimes::{enjoying_its_den::way_to_enjoy, tending::go_to_the_nest},
        prelude::*,
    },
};

/// It digs until this time, cheers until this one, and tries the thing out until this one.
const DIGGING_S: f32 = 2.4;
const CHEERING_S: f32 = 4.4;
const TRYING_S: f32 = 9.5;
/// The top of most furnishings, above its feet.
const TOP_M: f32 = 0.6;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| Some(Box::new(Building::if_due(senses)?)),
};

pub const ASKED: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| {
        let theme = senses.call.furnishing.filter(|_| senses.pet.id == OWN_DRAGON)?;
        Some(Box::new(Building { theme, is_new: false, walk: None, seconds: None }))
    },
};

#[derive(Debug)]
pub struct Building {
    theme: SetTheme,
    is_new: bool,
    walk: Option<Walk>,
    /// Since it arrived. For an old furnishing they count from the end of the cheering.
    seconds: Option<f32>,
}

impl Building {
    pub fn if_due(senses: &Senses) -> Option<Self> {
        let theme =
            senses.den.next().filter(|_| senses.pet.id == OWN_DRAGON && senses.nest().is_some())?;
        Some(Self { theme, is_new: true, walk: None, seconds: None })
    }
}

impl Activity for Building {
    fn name(&self) -> &'static str {
        if self.is_new { "building_its_den" } else { way_to_enjoy(self.theme).activity }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(if senses.call.furnishing == Some(self.theme) {
            Priority::Told
        } else {
            Priority::Showing
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, body) = (&mut requests.intent, senses.body);
        intent.social.has_the_stage = true;
        intent.look.expression = Expression::Eager;
        intent.look.card =
            self.is_new.then_some(GameCard::saying("That has given me an idea.\nStand back!"));
        if self.seconds.is_none() {
            go_to_the_nest(&mut self.walk, senses, intent)?;
        }
        intent.look.furnishing = Some(self.theme);
        let seconds = *self
            .seconds
            .insert(self.seconds.unwrap_or(if self.is_new { 0.0 } else { CHEERING_S }) + STEP);
        intent.look.spectacle = Some(body.base() + Vec3::Y * body.scaled(TOP_M));
        if seconds < DIGGING_S {
            intent.look.expression = Expression::Digging;
            return None;
        }
        requests
            .events
            .extend((senses.den.next() == Some(self.theme)).then_some(PetEvent::Built(self.theme)));
        let way = way_to_enjoy(self.theme);
        intent.look.card = Some(GameCard::saying(if self.is_new {
            self.theme.spec().unveiling
        } else {
            way.when_asked
        }));
        intent.look.expression =
            if seconds < CHEERING_S { Expression::Triumphant } else { way.expression };
        (seconds > TRYING_S).then(|| Next::after_showing(senses, Next::DONE))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
