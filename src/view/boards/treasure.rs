//! Names the treasure that the player holds, or that a dragon is showing them.

use bevy::prelude::*;

use super::{
    floating::{EM_M, Floating, FloatingCard},
    icons::Icon,
    widgets::Symbol,
};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        household::OWN_DRAGON,
        pet::{Body, Pet, PetStatus},
        trinkets::HeldTrinkets,
    },
    view::teaching::HintWording,
};

pub fn draw(
    (pets, held, time): (Query<(&Pet, &Body, &PetStatus)>, Res<HeldTrinkets>, Res<Time>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    mut shown_for: Local<f32>,
) {
    let own = pets.iter().find(|(pet, ..)| pet.id == OWN_DRAGON);
    let told = own.and_then(|(_, body, status)| {
        let invitation = match floating.wording() {
            HintWording::Hands => "For you! Pinch it to hold it",
            HintWording::Mouse => "For you! Click it to hold it",
        };
        let offered = status.offers.map(|treasure| (treasure, invitation));
        Some((held.treasure().map(|treasure| (treasure, treasure.remark())).or(offered)?, body))
    });
    let is_showing = cards.ask(Card::Treasure, told.is_some());
    *shown_for = if is_showing { *shown_for + time.delta_secs() } else { 0.0 };
    if let Some(((treasure, words), body)) = told.filter(|_| is_showing) {
        let text = format!("{}\n{words}", treasure.name());
        let dragon = Ball { centre: body.middle(), radius: body.scaled(0.23) };
        let card = FloatingCard::new(Some(Symbol::Icon(Icon::Gem)), &text, dragon, *shown_for);
        floating.say(OWN_DRAGON, FloatingCard { em: 1.15 * EM_M, ..card });
    }
}
