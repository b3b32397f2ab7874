//! What a game shows: the count of hide and seek in the dark, and who is winning a tug of war.

use bevy::prelude::*;

use super::{
    floating::{EM_M, Floating, FloatingCard},
    icons::Icon,
    theme::WELL,
    widgets::Symbol,
};
use crate::{
    base::geometry::{Ball, approach},
    game::{
        cards::{Card, Cards},
        pet::{Behaviour, Body},
    },
    view::{NEAR_PLANE_M, teaching::HintWording},
};

/// How long the view takes to darken, and to clear.
const FADING_S: f32 = 0.2;
/// How long the player is told to seek.
const SEEK_S: f32 = 1.8;
/// The side of the dark sheet in front of the eyes, which covers both and any field of view.
const BLINDFOLD_M: f32 = 2.0;

#[derive(Default)]
pub struct Shown {
    darkness: f32,
    /// Seconds for which the player is still told to seek.
    seek_left: f32,
    card_for: f32,
}

pub fn draw(
    (pets, time): (Query<(&Behaviour, &Body)>, Res<Time>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    mut shown: Local<Shown>,
) {
    let counts = pets.iter().filter_map(|(behaviour, _)| match behaviour {
        Behaviour::Hiding(hiding) => Some(hiding.count()),
        _ => None,
    });
    let game = counts.reduce(|one, other| one.into_iter().chain(other).reduce(f32::max));
    let (count, seconds) = (game.flatten(), time.delta_secs());
    shown.darkness = approach(shown.darkness, f32::from(count.is_some()), seconds / FADING_S);
    shown.seek_left = game.map_or(0.0, |count| count.map_or(shown.seek_left - seconds, |_| SEEK_S));
    if shown.darkness > 0.0 {
        let head = floating.player.head;
        let sheet = Rect::from_center_size(Vec2::ZERO, Vec2::splat(BLINDFOLD_M));
        let mut board =
            floating.boards.facing(head * (Vec3::NEG_Z * 1.3 * NEAR_PLANE_M), head, 1.0);
        board.plate(sheet, EM_M, WELL.with_alpha(shown.darkness));
    }
    let tug = pets.iter().find_map(|(behaviour, body)| match behaviour {
        Behaviour::Tugging(tugging) => Some((tugging.players_share()?, body)),
        _ => None,
    });
    let is_showing = cards.ask(Card::Game, shown.seek_left > 0.0 || tug.is_some());
    shown.card_for = if is_showing { shown.card_for + seconds } else { 0.0 };
    if !is_showing {
        return;
    }
    let text = match (tug, count, floating.wording()) {
        (Some(_), _, HintWording::Hands) => "Pull hard, to and fro!".into(),
        (Some(_), _, HintWording::Mouse) => "Shake the mouse to win!".into(),
        (_, Some(left @ 0.01..), _) => format!("No peeking! {}", left.ceil()),
        (_, Some(_), _) => "Nearly ready...".into(),
        (_, None, _) => String::from("Now find me!"),
    };
    let card =
        |icon, subject| FloatingCard::new(Some(Symbol::Icon(icon)), &text, subject, shown.card_for);
    floating.show(match tug {
        Some((share, body)) => {
            let dragon = Ball { centre: body.middle(), radius: body.scaled(0.3) };
            FloatingCard { meter: Some(share), ..card(Icon::Rope, dragon) }
        }
        None => FloatingCard { em: 1.5 * EM_M, ..card(Icon::Blindfold, floating.ahead()) },
    });
}
