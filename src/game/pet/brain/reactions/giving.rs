//! Digs up the next gift, and brings it to the player.

use super::treasuring::Treasuring;
use crate::game::{
    household::{Gift, GiftKind, OWN_DRAGON, Treasure},
    pet::brain::{prelude::*, senses::SeenItem, tactics::CloseUp},
};

/// How long it digs.
const DIGGING_S: f32 = 2.4;
/// How near to the player it brings the gift.
const UP_TO_M: f32 = 0.65;
/// From its arrival, when it hands the gift over.
const HANDING_OVER_S: f32 = 0.7;
/// A sign waits until this long after that, while the player reads what it is.
const READING_S: f32 = 1.5;
/// When it has finished being proud.
const PROUD_S: f32 = 7.1;
/// When it puts on its first hat.
const TRYING_ON_S: f32 = 3.0;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        if senses.pet.id != OWN_DRAGON
            || senses.life.gifts_due == 0
            || !senses.is_settled_in
            || senses.is_a_friends_turn()
        {
            return None;
        }
        let gift = senses.life.next_gift()?;
        let place = stance::in_view(senses).filter(|place| !matches!(place, Destination::Hover(_)));
        Some(Box::new(Giving {
            gift,
            walk: place.map(Walk::run_to),
            dug_for: 0.0,
            presenting: default(),
            close_up: default(),
            shown_for: 0.0,
        }))
    },
};

#[derive(Debug)]
struct Giving {
    gift: Gift,
    walk: Option<Walk>,
    dug_for: f32,
    presenting: Presenting,
    /// For a hat, which is small.
    close_up: CloseUp,
    shown_for: f32,
}

impl Giving {
    fn is_hat(&self) -> bool {
        self.gift.kind() == GiftKind::Hat
    }

    fn item(&self, senses: &Senses) -> Option<SeenItem> {
        senses.find_item(|item| GiftKind::Item(item.id.kind) == self.gift.kind())
    }

    /// A new toy or food is in the chest a step after it is given, and is then laid at its feet.
    fn unpack(&self, senses: &Senses, requests: &mut Requests) {
        let body = senses.body;
        if let Some(item) = self.item(senses) {
            let at = senses.baked_home.solid.free_position(
                body.chest(),
                body.mouth(),
                item.id.kind.radius(),
            );
            requests.item(item.id, ItemAction::Unpack(at));
        }
    }
}

impl Activity for Giving {
    fn name(&self) -> &'static str {
        if self.dug_for < DIGGING_S { "digging" } else { "bringing_a_gift" }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        // Once the gift is given, it would only hide a friend's entrance.
        let has_guest = senses.peers().any(|peer| peer.social.is_arriving);
        (!has_guest || self.shown_for < HANDING_OVER_S + 2.0 * STEP).then_some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        Walk::keep_going(&mut self.walk, senses, intent);
        if self.dug_for < DIGGING_S {
            intent.movement.face = Some(senses.player.feet());
            intent.look.thought = Some(Thought::Gift);
            if self.walk.is_some() {
                intent.look.caption = Some("is off to dig something up");
                return None;
            }
            intent.look.expression = Expression::Digging;
            self.dug_for += STEP;
            let is_treasure = self.dug_for >= DIGGING_S && self.gift.kind() == GiftKind::Keepsake;
            return is_treasure
                .then(|| Next::begin(Treasuring::new(Treasure::Keepsake(self.gift))));
        }
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.look.expression = Expression::Sitting;
        intent.look.prop = Some(ShownProp::Gift(self.gift));
        intent.movement.go = if self.is_hat() {
            self.close_up.go(senses)
        } else {
            self.presenting.go(senses, UP_TO_M)
        };
        if self.shown_for == 0.0 && !self.close_up.has_come() && !self.presenting.has_come() {
            return None;
        }
        self.shown_for += STEP;
        let steps_since = (self.shown_for - HANDING_OVER_S) / STEP;
        if senses.dragon.hat == Some(self.gift) {
            let is_trying_on = self.shown_for < HANDING_OVER_S + TRYING_ON_S;
            intent.look.expression =
                if is_trying_on { Expression::Preening } else { Expression::Eager };
            intent.look.prop = None;
        } else if steps_since >= 1.0 && !self.is_hat() {
            intent.look.expression = Expression::Eager;
            intent.look.prop = None;
            let laid = self.item(senses).filter(|item| item.whereabouts == Whereabouts::Loose);
            intent.look.spectacle = laid.map(|item| item.position);
        }
        match steps_since {
            0.0..1.0 => requests.events.push(PetEvent::Gift(self.gift)),
            1.0..2.0 if !senses.life.is_unlocked => self.unpack(senses, requests),
            _ => {}
        }
        (self.shown_for > PROUD_S).then(|| Next::after_showing(senses, Next::DONE))
    }

    fn report(&self, status: &mut PetStatus) {
        if self.dug_for >= DIGGING_S {
            status.camera_priority = CameraPriority::AwaitingPlayer;
            status.is_bringing_a_gift = self.shown_for < HANDING_OVER_S + READING_S;
        }
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
        self.close_up.adapt();
        self.presenting =
            if self.presenting.has_come() { Presenting::on_the_spot() } else { default() };
    }
}
