//! Eats bite by bite: from a palm, or with the food in its mouth where the player can see its face.
//! Nothing lures the dragon away.

use crate::game::pet::brain::{prelude::*, tactics::ByPalm};

/// The share of the food that one bite takes.
const BITE: f32 = 0.2;
/// Where the dragon's face is: x is its height, and y is how far it is ahead of the feet.
const FACE_M: Vec2 = vec2(0.25, 0.15);
/// The farthest that the dragon carries food in order to eat in the player's view.
const FARTHEST_M: f32 = 2.0;
/// After carrying food for this long, the dragon eats wherever it is.
const LONGEST_CARRY_S: f32 = 4.0;
/// The dragon eats at least this far off. Any nearer, and the player sees only the top of its head.
const NEAREST_M: f32 = 0.45;

pub const FROM_MOUTH: Bid = Bid {
    state: PetState::Eating,
    priority: Priority::Fetch,
    begin: |senses, _| {
        let food = senses.errand().filter(|item| item.whereabouts == Whereabouts::InMouth)?;
        food.edible?;
        Some(Box::new(Eating::from_mouth(food.id)))
    },
};

pub const FROM_PALM: Bid = Bid {
    state: PetState::Eating,
    priority: Priority::HeldOut,
    begin: |senses, _| {
        let food = senses.errand().filter(|item| senses.offer_of(item.id).is_some())?;
        Some(Box::new(Eating { by_palm: Some(default()), ..Eating::from_mouth(food.id) }))
    },
};

#[derive(Debug, Clone)]
pub struct Eating {
    item: ItemId,
    /// Present while the dragon eats from the hand.
    by_palm: Option<ByPalm>,
    /// Where the dragon is taking the food.
    eating_spot: Option<Destination>,
    carried_for: f32,
    chewed_for: f32,
}

impl Activity for Eating {
    fn name(&self) -> &'static str {
        "eating"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        // Only taking the hand or the food away ends a meal early.
        let has_food = match self.by_palm {
            Some(_) => senses.offer_of(self.item).is_some(),
            None => senses.item(self.item).whereabouts == Whereabouts::InMouth,
        };
        has_food.then_some(Priority::Meal)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.movement.stand_fast = true;
        let food = senses.item(self.item);
        let is_at_food = match self.by_palm.as_mut().zip(senses.offer_of(self.item)) {
            Some((by_palm, offer)) => {
                intent.movement.mouth_to =
                    (by_palm.go(senses, offer, intent) == Some(true)).then_some(food.position);
                senses.body.mouth().distance(food.position) < self.item.kind.radius()
            }
            None => self.carry_to_eating_spot(senses, intent),
        };
        if !is_at_food {
            intent.look.expression = Expression::Eager;
            return None;
        }
        intent.look.expression =
            if self.by_palm.is_some() { Expression::Nibbling } else { Expression::Chewing };
        self.chewed_for += STEP;
        if self.chewed_for < senses.tuning.eating.meal_s * BITE {
            return None;
        }
        self.chewed_for = 0.0;
        let is_last = food.edible.is_none_or(|edible| edible.eaten > 1.0 - 1.5 * BITE);
        requests.item(self.item, ItemAction::Bite(if is_last { 1.0 } else { BITE }));
        is_last.then(|| {
            errand::succeed(self.item, PetEvent::Ate(self.item), requests);
            let is_favourite = self.item.kind == senses.dragon.favourite_food();
            if is_favourite && !senses.dragon.has_shown_favourite {
                requests.events.push(PetEvent::ShowedFavourite(self.item));
            }
            Next::Finished(Mood::Fed { food: self.item.kind, is_favourite })
        })
    }

    fn adapt(&mut self, _: &BakedHome) {
        (self.carried_for, self.by_palm) = (0.0, self.by_palm.as_ref().map(|_| default()));
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.item);
        status.camera_priority = CameraPriority::Focus;
        status.is_worth_watching = true;
        status.refuses_lifting = true;
    }
}

impl Eating {
    pub fn from_mouth(item: ItemId) -> Self {
        Self { item, by_palm: None, eating_spot: None, carried_for: 0.0, chewed_for: 0.0 }
    }

    /// Returns whether the dragon has arrived.
    fn carry_to_eating_spot(&mut self, senses: &Senses, intent: &mut Intent) -> bool {
        if self.carried_for == 0.0 {
            self.eating_spot = find_eating_spot(senses);
        }
        self.carried_for += STEP;
        let go = self
            .eating_spot
            .map(|eating_spot| Go::to(eating_spot, senses.tuning.movement.run_m_s / 2.0));
        let in_time = self.carried_for < LONGEST_CARRY_S;
        intent.movement.go = go.filter(|&go| in_time && !senses.navigator.has_arrived(go));
        self.eating_spot = self.eating_spot.filter(|_| intent.movement.go.is_some());
        self.eating_spot.is_none()
    }
}

/// The nearest spot from which the player would see the dragon's face. `None` if they already do.
fn find_eating_spot(senses: &Senses) -> Option<Destination> {
    let head = senses.player.head.translation;
    let offset = senses.body.scaled(FACE_M);
    let shows_face = |feet: Vec3| {
        let face =
            feet + Vec3::Y * offset.x + (head - feet).with_y(0.0).normalize_or_zero() * offset.y;
        feet.xz().distance(head.xz()) > NEAREST_M
            && [face, feet + Vec3::Y * offset.x / 2.0]
                .iter()
                .all(|&point| senses.is_in_plain_sight(point))
    };
    if senses.body.support != Support::Air && shows_face(senses.body.position()) {
        return None;
    }
    stance::nearest_floor(senses, senses.body.middle(), FARTHEST_M, |spot| shows_face(spot.point))
}
