//! Names the treasure that the player holds or reaches for, or that a dragon is showing them.

use bevy::prelude::*;

use super::floating::{EM_M, Floating, FloatingCard};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        household::{FindSet, Household, OWN_DRAGON, PER_SET, Treasure},
        pet::{Body, Pet, PetStatus},
        trinkets::{HeldTrinkets, TrinketPlaces},
    },
    input::Side,
};

/// How long the dragon talks of one that the player goes on holding.
const REMARKING_S: f32 = 6.0;

pub fn draw(
    (pets, held, time): (Query<(&Pet, &Body, &PetStatus)>, Res<HeldTrinkets>, Res<Time>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    (places, household): (TrinketPlaces, Res<Household>),
    (mut shown_for, mut held_for): (Local<f32>, Local<f32>),
) {
    let own = pets.iter().find(|(pet, ..)| pet.id == OWN_DRAGON);
    let pointed_at = || {
        let mut fingertips = Side::BOTH.into_iter().filter_map(|side| floating.player.hands[side]);
        fingertips.find_map(|hand| places.treasure_in_reach(hand.pinch_point()))
    };
    *held_for = held.treasure().map_or(0.0, |_| *held_for + time.delta_secs());
    let told = own.filter(|_| *held_for < REMARKING_S).and_then(|(_, body, status)| {
        let held = held.treasure().map(|treasure| (treasure, treasure.remark().into()));
        let other = || {
            status
                .offers
                .or_else(pointed_at)
                .map(|treasure| (treasure, story_of(treasure, &household)))
        };
        Some((held.or_else(other)?, body))
    });
    let is_showing = cards.ask(Card::Treasure, told.is_some());
    *shown_for = if is_showing { *shown_for + time.delta_secs() } else { 0.0 };
    if let Some(((treasure, words), body)) = told.filter(|_| is_showing) {
        let text = format!("{}\n{words}", treasure.name());
        let dragon = Ball { centre: body.middle(), radius: body.scaled(0.23) };
        let card = FloatingCard::new(None, &text, dragon, *shown_for);
        floating.say(OWN_DRAGON, FloatingCard { em: 1.15 * EM_M, ..card });
    }
}

/// Where it was found, and how its set is coming along.
fn story_of(treasure: Treasure, household: &Household) -> String {
    let Treasure::Find(find) = treasure else { return treasure.origin() };
    let set = FindSet::of(find);
    let progress = match set.found_of(household.life.finds) {
        PER_SET => "a full set!".into(),
        found if let Some(reward) = set.reward() => {
            format!("{} more, and I can build my {reward}", PER_SET - found)
        }
        found => format!("{found} of {PER_SET}"),
    };
    format!("{}\n{}: {progress}", treasure.origin(), set.title())
}
