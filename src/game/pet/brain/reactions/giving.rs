//! Digs up the next gift, and brings it to the player.

use crate::game::{
    household::{Gift, GiftKind, OWN_DRAGON},
    pet::brain::{prelude::*, tactics::staging},
};

/// How long it digs.
const DIGGING_S: f32 = 2.4;
/// How near to the player it brings the gift.
const UP_TO_M: f32 = 0.65;
/// It shows the gift from where it is after this long without progress.
const BLOCKED_S: f32 = 1.5;
/// A treasure or a hat is small, so the dragon flies up to hold it this near the player's face.
const CLOSE_UP_M: f32 = 0.42;
/// Its feet are this far behind its mouth.
const BEHIND_MOUTH_M: f32 = 0.16;
/// From its arrival, when it hands the gift over.
const HANDING_OVER_S: f32 = 0.7;
/// When it has finished being proud.
const PROUD_S: f32 = 7.1;
/// When it puts on its first hat.
const TRYING_ON_S: f32 = 3.0;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        if senses.pet.id != OWN_DRAGON || senses.life.gifts_due == 0 || !senses.is_settled_in {
            return None;
        }
        let place = stance::in_view(senses).filter(|place| !matches!(place, Destination::Hover(_)));
        Some(Box::new(Giving {
            gift: senses.life.next_gift(),
            walk: place.map(Walk::run_to),
            dug_for: 0.0,
            approach: default(),
            staging: default(),
            close_up: None,
            stall: default(),
            shown_for: 0.0,
        }))
    },
};

#[derive(Debug)]
struct Giving {
    gift: Gift,
    walk: Option<Walk>,
    dug_for: f32,
    approach: Approach,
    staging: Staging,
    /// Where it hovers with a small gift. The outer `None` means not searched yet.
    close_up: Option<Option<Destination>>,
    stall: StallTimer,
    shown_for: f32,
}

impl Giving {
    fn is_small(&self) -> bool {
        matches!(self.gift.kind(), GiftKind::Hat | GiftKind::Keepsake)
    }

    fn way_to_show(&mut self, senses: &Senses) -> Option<Go> {
        // The player may have looked elsewhere since the place was picked.
        self.close_up
            .take_if(|place| place.is_some_and(|at| !senses.is_in_field_of_view(at.point())));
        if self.is_small() && self.close_up.is_none() && senses.try_claim_search() {
            let level = senses.player.head.forward().xz().length();
            let distance = CLOSE_UP_M * level + senses.body.stretch(BEHIND_MOUTH_M);
            self.close_up = Some(staging::in_the_air(senses, distance));
        }
        match self.close_up.flatten() {
            Some(place) => Some(Go::to(place, senses.tuning.movement.run_m_s)),
            None if self.shown_for == 0.0 => Some(self.approach.go(senses, UP_TO_M)),
            None => self.staging.go(senses, UP_TO_M),
        }
    }

    /// A new toy or food is in the chest a step after it is given, and is then laid at its feet.
    fn unpack(&self, senses: &Senses, requests: &mut Requests) {
        let body = senses.body;
        if let Some(item) =
            senses.find_item(|item| GiftKind::Item(item.id.kind) == self.gift.kind())
        {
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

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        Walk::keep_going(&mut self.walk, senses, intent);
        if self.dug_for < DIGGING_S {
            intent.movement.face = Some(senses.player.feet());
            intent.look.thought = Some(Thought::Gift);
            if self.walk.is_some() {
                return None;
            }
            intent.look.expression = Expression::Digging;
            self.dug_for += STEP;
            return None;
        }
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.look.expression = Expression::Sitting;
        intent.look.prop = Some(ShownProp::Gift(self.gift));
        intent.movement.go = self.way_to_show(senses);
        if self.shown_for == 0.0 {
            let has_arrived = intent.movement.go.is_some_and(|go| senses.navigator.has_arrived(go));
            if !has_arrived && self.stall.tick(senses) <= BLOCKED_S {
                return None;
            }
        }
        self.shown_for += STEP;
        let steps_since = (self.shown_for - HANDING_OVER_S) / STEP;
        if senses.dragon.hat == Some(self.gift) {
            let is_trying_on = self.shown_for < HANDING_OVER_S + TRYING_ON_S;
            intent.look.expression =
                if is_trying_on { Expression::Preening } else { Expression::Eager };
            intent.look.prop = None;
        } else if steps_since >= 1.0 && !self.is_small() {
            intent.look.expression = Expression::Eager;
            intent.look.prop = None;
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
        }
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
        (self.approach, self.staging, self.close_up) = default();
    }
}
