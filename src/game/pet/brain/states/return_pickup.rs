//! Carries a toy to wherever the player is now, and sets it down in their view or lays it in a palm
//! that they hold out.

use crate::{
    game::pet::brain::{
        prelude::*,
        tactics::{ByPalm, stance::PICKUP_DISTANCE_M},
    },
    input::Offer,
};

/// How long the dragon shows the player the toy before setting it down.
const SHOW_S: f32 = 0.3;
/// The height of the toy's underside above the ground when the dragon lets go.
const SET_DOWN_M: f32 = 0.015;
/// After this long without progress, the dragon delivers from where it is, if that is near enough.
const MAKE_DO_S: f32 = 1.0;

pub const BID: Bid = Bid {
    state: PetState::ReturnPickup,
    priority: Priority::Fetch,
    begin: |senses, _| Some(Box::new(ReturnPickup::new(toy_in_mouth(senses)?))),
};

#[derive(Debug, Clone)]
pub struct ReturnPickup {
    item: ItemId,
    approach: Approach,
    by_palm: ByPalm,
    presented_for: f32,
    stall: StallTimer,
}

impl Activity for ReturnPickup {
    fn name(&self) -> &'static str {
        "bringing"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (toy_in_mouth(senses) == Some(self.item)).then_some(Priority::Fetch)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        intent.look.gaze = Some(senses.player.head.translation);
        intent.look.expression = Expression::Eager;
        let stalled_for = self.stall.tick(senses);
        let by_palm = senses
            .call
            .palm
            .filter(|offer| offer.is_level)
            .and_then(|offer| Some((offer, self.by_palm.go(senses, offer, intent)?)));
        let delivery = match by_palm {
            Some((offer, in_place)) => self
                .hand_over(senses, offer, in_place, intent)
                .then_some(ItemAction::Give(offer.side)),
            None => self.set_down(senses, stalled_for, intent).then_some(ItemAction::Drop),
        };
        if let Some(action) = delivery {
            requests.item(self.item, action);
            errand::succeed(self.item, PetEvent::Delivered(self.item), requests);
            return Some(Next::Finished(Mood::Hopeful(self.item)));
        }
        (stalled_for > senses.tuning.fetch.stalled_s)
            .then(|| errand::give_up(self.item, senses, requests))
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self::new(self.item);
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.item);
        status.camera_priority = CameraPriority::Focus;
    }
}

impl ReturnPickup {
    pub fn new(item: ItemId) -> Self {
        Self { item, approach: default(), by_palm: default(), presented_for: 0.0, stall: default() }
    }

    /// Returns whether the toy is on the ground.
    fn set_down(&mut self, senses: &Senses, stalled_for: f32, intent: &mut Intent) -> bool {
        let (body, feet, tuning) = (senses.body, senses.player.feet(), &senses.tuning.fetch);
        let go = self.approach.go(senses, tuning.return_to_m);
        intent.movement.go = Some(go);
        intent.movement.face = Some(feet);
        let close_enough = body.mouth().xz().distance(feet) < tuning.deliver_within_m - 0.05
            && senses.is_with_player();
        let in_place =
            (senses.navigator.has_arrived(go) && body.is_facing(feet)) || stalled_for > MAKE_DO_S;
        if !close_enough || !in_place {
            self.presented_for = 0.0;
        } else if !senses.pet.touch.is_approached() {
            self.presented_for += STEP;
        }
        if self.presented_for > SHOW_S {
            let height = self.item.kind.radius() + SET_DOWN_M;
            intent.movement.mouth_to = Some(
                body.position()
                    + body.forward() * body.scaled(PICKUP_DISTANCE_M)
                    + Vec3::Y * height,
            );
        }
        self.presented_for > SHOW_S + STOOP_S
    }

    /// Returns whether the toy is in the palm.
    fn hand_over(
        &mut self,
        senses: &Senses,
        offer: Offer,
        in_place: bool,
        intent: &mut Intent,
    ) -> bool {
        self.presented_for = if in_place { self.presented_for + STEP } else { 0.0 };
        let seat = offer.hollow + Vec3::Y * self.item.kind.radius();
        intent.movement.mouth_to = in_place.then_some(seat);
        self.presented_for > STOOP_S && senses.body.mouth().distance(seat) < 0.03
    }
}

fn toy_in_mouth(senses: &Senses) -> Option<ItemId> {
    let toy = senses.errand().filter(|item| item.edible.is_none())?;
    (toy.whereabouts == Whereabouts::InMouth).then_some(toy.id)
}
