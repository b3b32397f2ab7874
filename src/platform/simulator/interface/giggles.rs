//! Subtitles for a hider's giggles. They tell only what two speakers would: left, right or behind.
//! The first of a game does not tell even that.

use std::f32::consts::PI;

use crate::{game::pet::Expression, platform::simulator::prelude::*};

/// What it cannot help saying at one peek after another.
const TEASES: [&str; 6] = [
    "Tee hee!",
    "You'll never find me!",
    "I am a cushion",
    "Ah... ah... choo!",
    "Shh, tail. Keep still",
    "Peep!",
];
/// Beyond this angle from the gaze, it is heard from behind.
const BEHIND_RAD: f32 = 0.75 * PI;
/// How long a subtitle takes to grow into place.
const GROWING_S: f32 = 0.25;

#[derive(Default)]
pub struct Giggles {
    count: usize,
    /// What the count was as this game began.
    first: usize,
    seconds: f32,
}

pub fn draw(
    (sight, head, time): (Sight, Res<Head>, Res<Time>),
    mut screen: Screen,
    mut giggles: Local<Giggles>,
) {
    let peeker =
        sight.pets().find(|(.., it)| it.is_hidden && it.look.expression == Expression::Laughing);
    let Some((_, body, _)) = peeker else {
        giggles.count += usize::from(std::mem::take(&mut giggles.seconds) > 0.0);
        if !sight.is_seeking() {
            giggles.first = giggles.count;
        }
        return;
    };
    giggles.seconds += time.delta_secs();
    // One that peeks out within the view is seen, and needs none.
    if screen.area().contains(screen.project(body.middle())) {
        return;
    }
    let em = EM * EaseFunction::BackOut.sample_clamped(giggles.seconds / GROWING_S).max(0.01);
    if giggles.count == giggles.first {
        let top = Vec2::Y * screen.inside_margins().max.y;
        screen.board().card(None, "Somewhere, something giggles", (top, Vec2::Y / 2.0), em);
        return;
    }
    let turn = head.turn_to(body.middle()).x;
    let way = if turn.abs() > BEHIND_RAD { Vec2::NEG_Y } else { Vec2::NEG_X * turn.signum() };
    let (words, edge) = (TEASES[giggles.count % TEASES.len()], way * screen.area().half_size());
    let size = screen.board().card_size(None, words, EM);
    let at = screen.place(size, edge);
    screen.board().remark(words, at, edge + way * EM, em);
}
