//! After a meal: licks its lips, dances if that was its favourite, and answers the food's taste.

use crate::game::{
    item_kinds::{ItemKind, Taste},
    pet::brain::prelude::*,
};

/// How long it licks its lips.
const LICKING_S: f32 = 1.6;
/// How long it then dances, if that was its favourite food.
const DELIGHT_S: f32 = 2.4;

#[derive(Debug)]
pub struct Savouring {
    food: ItemKind,
    is_favourite: bool,
    seconds: f32,
    /// Its way down from the palm that has fed it.
    landing: Option<Walk>,
}

impl Savouring {
    pub fn new(food: ItemKind, is_favourite: bool) -> Self {
        Self { food, is_favourite, seconds: 0.0, landing: None }
    }

    fn thanks_left(&self) -> f32 {
        LICKING_S + f32::from(self.is_favourite) * DELIGHT_S - self.seconds
    }
}

impl Activity for Savouring {
    fn name(&self) -> &'static str {
        if self.is_favourite { "savouring" } else { "celebrating" }
    }

    /// The palm that has fed it is still out, and must not call it away from its thanks.
    /// Nor does a toy that was dropped before the meal cut short the dance for a favourite.
    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let lies_still = senses
            .errand()
            .is_some_and(|toy| toy.whereabouts == Whereabouts::Loose && toy.speed() == 0.0);
        Some(match self.thanks_left() > 0.0 {
            true if self.is_favourite && lies_still => Priority::Fetch,
            true => Priority::Called,
            false => Priority::Absorbed,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.movement.flutter = self.landing.is_some();
        intent.social.has_the_stage = true;
        if Walk::keep_going(&mut self.landing, senses, intent) {
            return None;
        }
        self.seconds += STEP;
        let thanks_left = self.thanks_left();
        if thanks_left > 0.0 {
            let is_licking = self.seconds < LICKING_S;
            intent.look.expression =
                if is_licking { Expression::Savouring } else { Expression::Dancing };
            intent.look.thought =
                (self.is_favourite || senses.dragon.is_fond()).then_some(Thought::Love);
            intent.look.caption = (!self.is_favourite).then_some("is licking its lips");
            if thanks_left <= STEP && senses.body.support == Support::Air {
                self.landing = stance::landing(senses).map(Walk::to);
            }
            return None;
        }
        // It needs its feet on the ground for the rest.
        let edible = self.food.spec().edible.filter(|_| senses.body.support != Support::Air);
        match edible.map(|edible| aftertaste(edible.taste)) {
            Some((expression, caption, lasts_s)) if -thanks_left < lasts_s => {
                (intent.look.expression, intent.look.caption) = (expression, Some(caption));
                None
            }
            _ => Some(Next::after_showing(senses, Next::Pause { still_for: self.seconds })),
        }
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.landing.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}

/// With its caption, and how long it lasts.
fn aftertaste(taste: Taste) -> (Expression, &'static str, f32) {
    match taste {
        Taste::Smoky => (Expression::BlowingSmoke, "burps a smoke ring", 2.4),
        Taste::Tart => (Expression::Shaking, "shivers at the tang", 1.4),
        Taste::Oily => (Expression::Grooming, "washes its fishy face", 2.4),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn no_two_foods_have_the_same_aftertaste() {
        let foods = ItemKind::VARIANTS.iter().filter_map(|kind| kind.spec().edible);
        let shown: Vec<Expression> = foods.map(|food| aftertaste(food.taste).0).collect();
        assert!(shown.len() > 2 && (1..shown.len()).all(|at| !shown[..at].contains(&shown[at])));
    }
}
