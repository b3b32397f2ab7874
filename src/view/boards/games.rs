//! Draws the card that a game asks for, and darkens the view if it asks for that.

use bevy::prelude::*;

use super::{
    floating::{EM_M, Floating, FloatingCard},
    gauge::Gauge,
    theme::WELL,
    widgets::Symbol,
};
use crate::{
    base::geometry::{Ball, approach},
    game::{
        cards::{Card, Cards},
        household::{Household, OWN_DRAGON},
        pet::{Body, GameMeter, Pet, PetState, PetStatus},
    },
    view::{NEAR_PLANE_M, teaching::HintWording},
};

/// How long the view takes to darken, and to clear.
const FADING_S: f32 = 0.2;

/// The side of the dark sheet in front of the eyes, which covers both and any field of view.
const SHEET_M: f32 = 2.0;

pub fn draw(
    (pets, household, time): (Query<(&PetStatus, &Body, &Pet)>, Res<Household>, Res<Time>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    (mut darkness, mut card_for): (Local<f32>, Local<f32>),
) {
    let is_dark = pets.iter().any(|(status, ..)| status.look.darkens_view);
    *darkness = approach(*darkness, f32::from(is_dark), time.delta_secs() / FADING_S);
    if *darkness > 0.0 {
        let head = floating.player.head;
        let sheet = Rect::from_center_size(Vec2::ZERO, Vec2::splat(SHEET_M));
        let mut board =
            floating.boards.facing(head * (Vec3::NEG_Z * 1.3 * NEAR_PLANE_M), head, 1.0);
        board.plate(sheet, EM_M, WELL.with_alpha(*darkness));
    }

    // Of several dragons, the one that is least ready speaks for all.
    let asked =
        pets.iter().filter_map(|(status, body, pet)| Some((status.look.card?, status, body, pet)));
    let asked = asked.max_by_key(|(card, status, _, pet)| {
        (status.look.darkens_view, card.number, pet.id == OWN_DRAGON)
    });
    let is_game = asked.is_some_and(|(_, status, ..)| matches!(status.state, PetState::Playing(_)));
    let is_showing = cards.ask(Card::Game, is_game) | cards.ask(Card::Speech, asked.is_some());
    *card_for = if is_showing { *card_for + time.delta_secs() } else { 0.0 };
    let Some((card, status, body, pet)) = asked.filter(|_| is_showing) else {
        return;
    };
    let text =
        card.mouse_text.filter(|_| floating.wording() == HintWording::Mouse).unwrap_or(card.text);
    let text = card.number.map_or(text.into(), |number| text.replace("{n}", &number.to_string()));
    let dragon = &household.dragons[pet.id];
    let meter = card.meter.map(|meter| match meter {
        GameMeter::Progress(share) => Gauge::Bar(share),
        GameMeter::Contest { players_share, is_players_turn } => Gauge::Contest {
            rival: (dragon.colour, dragon.markings),
            players_share,
            is_players_turn,
        },
    });
    let subject = Ball { centre: body.middle(), radius: body.scaled(0.32) };
    let icon = status.item.map(|toy| Symbol::Icon(toy.kind.into()));
    let shown = FloatingCard::new(icon, &text, subject, *card_for);
    if status.is_hidden {
        floating.show(FloatingCard { em: 1.5 * EM_M, subject: floating.ahead(), ..shown });
    } else {
        floating.say(
            pet.id,
            FloatingCard { em: 1.15 * EM_M, meter, is_pinned: meter.is_some(), ..shown },
        );
    }
}
