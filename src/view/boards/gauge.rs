//! What a card shows under its text. Lengths are in ems.

use std::{cmp::Ordering, ops::Range};

use bevy::prelude::*;

use super::{board::Board, icons::Icon, theme::*};
use crate::game::household::{Coat, Markings};

/// The height of a bar.
const BAR: f32 = 0.45;
/// The radius of a tick.
const TICK: f32 = 0.6;
/// The size of each contestant. A contest's card is as wide for all of its words, so that the bar holds still.
const CONTESTANT: f32 = 1.8;
const CONTEST: f32 = 15.5;

#[derive(Clone, Copy)]
pub enum Gauge {
    /// Filled to this share.
    Bar(f32),
    Ticks {
        done: u8,
        all: u8,
        is_next_lit: bool,
    },
    /// A knot on a rope, between this dragon and the player's hand.
    Contest {
        rival: (Coat, Markings),
        players_share: f32,
        is_players_turn: bool,
    },
}

impl Gauge {
    pub fn least_size(self) -> Vec2 {
        match self {
            Self::Bar(_) => vec2(0.0, 2.0 * BAR),
            Self::Ticks { .. } => vec2(0.0, 2.6 * TICK),
            Self::Contest { .. } => vec2(CONTEST, CONTESTANT + 0.2),
        }
    }
}

impl Board<'_> {
    /// Along the bottom of a card.
    pub(super) fn gauge(&mut self, gauge: Gauge, card: Rect, em: f32) {
        let above = |height: f32| card.center().with_y(card.min.y + height * em);
        let bar = |height, margin: f32| {
            Rect::from_center_size(above(height), vec2(card.width() - 2.0 * margin * em, BAR * em))
        };
        match gauge {
            Gauge::Bar(share) => self.meter(bar(0.87, 1.0), share, ACCENT),
            Gauge::Ticks { done, all, is_next_lit } => {
                self.ticks(above(0.98), TICK * em, done..all, is_next_lit)
            }
            Gauge::Contest { rival, players_share, is_players_turn } => {
                self.plate(card, em, if is_players_turn { GO } else { WAIT });
                let rope = bar(0.4 + CONTESTANT / 2.0, CONTESTANT + 1.2);
                let along = |share| rope.center().with_x(rope.min.x.lerp(rope.max.x, share));
                let outside = Vec2::X * (CONTESTANT / 2.0 + 0.6) * em;
                self.plate(rope, f32::MAX, WELL);
                self.disc(along(0.5), 0.4 * BAR * em, FAINT);
                self.portrait(Some(rival), along(0.0) - outside, CONTESTANT * em);
                self.icon(Icon::Palm, along(1.0) + outside, 0.9 * CONTESTANT * em, INK);
                self.disc(along(players_share.clamp(0.0, 1.0)), TICK * em, ACCENT);
            }
        }
    }

    /// A row of discs. Those before the ones that are `left` are ticked, and the next has a microphone.
    fn ticks(&mut self, middle: Vec2, radius: f32, left: Range<u8>, is_next_lit: bool) {
        for index in 0..left.end {
            let at = middle
                + Vec2::X * 2.8 * radius * (f32::from(index) - f32::from(left.end - 1) / 2.0);
            let (fill, icon) = match index.cmp(&left.start) {
                Ordering::Less => (ACCENT, Some((Icon::Tick, PANEL))),
                Ordering::Equal if is_next_lit => (INK, Some((Icon::Microphone, PANEL))),
                Ordering::Equal => (HOVERED, Some((Icon::Microphone, INK))),
                Ordering::Greater => (BUTTON, None),
            };
            self.disc(at, radius, fill);
            icon.into_iter().for_each(|(icon, ink)| self.icon(icon, at, 1.3 * radius, ink));
        }
    }
}
