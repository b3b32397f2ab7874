//! Comes into view, and grows into its next stage of life as the player watches.

use crate::game::{household::Stage, pet::brain::prelude::*};

/// It grows wherever it is after this long on its way.
const COMING_S: f32 = 5.0;
/// How long it warns the player first.
const TINGLING_S: f32 = 2.0;
/// When the dragon bursts into its new shape.
const BURSTING_S: f32 = 1.2;
/// When it has finished admiring that.
const ADMIRING_S: f32 = 3.4;
/// An interruption puts it off for up to this long, until the player has left it alone for this long.
const PUT_OFF_S: f32 = 120.0;
const LULL_S: f32 = 6.0;
const NAME: &str = "growing_up";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Showing,
    begin: |senses, _| {
        // Once it has been interrupted, it waits for the player to finish.
        let is_welcome = !senses.urges.has_chosen_within(NAME, PUT_OFF_S)
            || senses.urges.without_player > LULL_S;
        let stage = senses.dragon.stage_due().filter(|_| is_welcome)?;
        Some(Box::new(GrowingUp {
            stage,
            walk: None,
            coming_for: 0.0,
            tingled_for: 0.0,
            growing_for: 0.0,
        }))
    },
};

#[derive(Debug)]
struct GrowingUp {
    stage: Stage,
    walk: Option<Walk>,
    coming_for: f32,
    tingled_for: f32,
    growing_for: f32,
}

impl Activity for GrowingUp {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(if self.growing_for > 0.0 { Priority::Transforming } else { Priority::Showing })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = (self.tingled_for > 0.0).then_some(NAME);
        let (feet, intent) = (senses.body.position(), &mut requests.intent);
        if self.coming_for == 0.0
            && (senses.body.is_airborne()
                || !senses.is_in_field_of_view(feet)
                || !senses.has_line_of_sight(feet))
        {
            if !senses.try_claim_search() {
                return None;
            }
            self.walk = stance::in_view(senses).map(Walk::run_to);
        }
        self.coming_for += STEP;
        self.walk.take_if(|walk| walk.go(senses, intent).is_some() || self.coming_for > COMING_S);
        if self.walk.is_some() {
            return None;
        }
        intent.social.has_the_stage = true;
        self.tingled_for += STEP;
        if self.tingled_for < TINGLING_S {
            intent.look.expression = Expression::Shaking;
            intent.look.card = Some(GameCard::saying("Ooh, I feel all tingly.\nWatch me!"));
            return None;
        }
        intent.look.expression = Expression::Growing;
        self.growing_for += STEP;
        if self.growing_for > BURSTING_S && senses.dragon.stage < self.stage {
            requests.events.push(PetEvent::Grew(self.stage));
        }
        (self.growing_for > ADMIRING_S).then_some(Next::Finished(Mood::Pleased))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
