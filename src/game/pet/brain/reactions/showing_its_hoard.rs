//! Joins a player who is looking through the hoard, and watches their hand.

use crate::{
    game::{
        household::OWN_DRAGON,
        pet::brain::{pastimes::tending::in_the_nest, prelude::*},
    },
    input::Side,
};

/// A player is looking through it from within this distance, and this angle of their gaze.
const BROWSING_M: f32 = 1.15;
const LOOKED_AT_RAD: f32 = 0.3;
/// The dragon hovers this far beyond it, and this far to one side, which is outside its furnishings.
const BESIDE_M: Vec2 = vec2(0.04, 0.58);
/// Its feet are this far above the nest.
const ABOVE_M: f32 = 0.03;
/// One that is this near the nest's middle is on the hoard already.
const ON_THE_HOARD_M: f32 = 0.25;
/// It stays for this long, and does not come again within this time.
const STAYING_S: f32 = 25.0;
const AGAIN_AFTER_S: f32 = 12.0;
const NAME: &str = "showing_its_hoard";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Showing,
    begin: |senses, _| {
        let is_due = senses.pet.id == OWN_DRAGON
            && senses.life.has_habits()
            && is_browsed(senses)
            && senses.nest().is_some_and(|nest| {
                nest.position.distance(senses.body.position()) > ON_THE_HOARD_M
            })
            && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S)
            && senses.try_claim_search();
        let place = is_due.then(|| beside_the_hoard(senses)).flatten()?;
        Some(Box::new(ShowingItsHoard { place: Some(place), seconds: 0.0 }))
    },
};

pub fn is_browsed(senses: &Senses) -> bool {
    senses.nest().is_some_and(|nest| {
        nest.position.distance(senses.player.head.translation) < BROWSING_M
            && senses.player.off_gaze(nest.position) < LOOKED_AT_RAD
    })
}

/// Where it hides none of the treasures.
pub fn beside_the_hoard(senses: &Senses) -> Option<Destination> {
    let nest = senses.nest()?.position;
    let away = (nest.xz() - senses.player.feet()).normalize_or_zero();
    let hovers = [-1.0, 1.0].into_iter().filter_map(|side| {
        let feet = nest + at_height(away.rotate(BESIDE_M * vec2(1.0, side)), ABOVE_M);
        Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
    });
    stance::first_reachable(senses, hovers.chain(in_the_nest(senses)))
}

#[derive(Debug)]
struct ShowingItsHoard {
    place: Option<Destination>,
    seconds: f32,
}

impl Activity for ShowingItsHoard {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (is_browsed(senses) && self.seconds < STAYING_S).then_some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(NAME);
        self.seconds += STEP;
        let intent = &mut requests.intent;
        let hand = Side::BOTH.into_iter().find_map(|side| senses.player.hands[side]);
        intent.movement.go = self.place.map(|place| Go::to(place, senses.tuning.movement.run_m_s));
        intent.look.gaze =
            Some(hand.map_or(senses.player.head.translation, |hand| hand.pinch_point()));
        intent.look.expression = Expression::Eager;
        None
    }

    fn mood_when_ended(&self) -> Mood {
        Mood::Aloft
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.place = self.place.and_then(|place| baked_home.find_again(place));
    }
}
