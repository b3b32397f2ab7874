//! Floats a card near its subject, wherever the layout has room for it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{board::Boards, gauge::Gauge, layout::CardLayout, theme::RIM, widgets::Symbol};
use crate::{
    base::geometry::Ball,
    game::{
        household::{Coat, DragonId, Household, Markings},
        pet::{Body, Pet, PetStatus},
    },
    input::Tracking,
    view::{NEAR_PLANE_M, teaching::HintWording},
    world::baked_home::BakedHome,
};

/// The size of a card's text, for each metre that it is from the eyes. About 34 pixels on a Quest 2.
pub const EM_M: f32 = 0.03;
/// How long a card takes to grow into place, and to shrink away.
const GROWING_S: f32 = 0.25;
/// The decay rate at which a card follows the head. Too high feels stuck to the face.
const FOLLOWS_PER_S: f32 = 4.0;
/// The decay rate at which a card follows a subject that is in view.
const KEEPS_UP_PER_S: f32 = 14.0;
/// The decay rate at which a card that has made way drifts back.
const RETURNS_PER_S: f32 = 1.5;
/// In a headset a card is this share of the way to its subject, so that a hand there does not cut it.
const DEPTH_SHARE: f32 = 0.7;
/// The farthest that a card is taken to be while its subject is out of view.
const ASIDE_M: f32 = 1.0;
/// Speech begins this far over the middle of the face.
const OVER_FACE_M: f32 = 0.19;
/// The radius of the space over a dragon's head where its own words go.
const OVERHEAD_M: f32 = 0.13;
/// The size of the speaker's portrait, and the width that it adds to a card, in ems.
const PORTRAIT: f32 = 2.6;
const BY_PORTRAIT: f32 = 2.9;

pub struct FloatingCard<'a> {
    pub symbol: Option<Symbol>,
    pub text: &'a str,
    /// The card goes above this.
    pub subject: Ball,
    pub em: f32,
    /// Seconds since it appeared, or until it goes, whichever is less.
    pub shown_for: f32,
    /// Whether an arrow points to the subject while it is out of view.
    pub points: bool,
    pub meter: Option<Gauge>,
    /// The dragon whose portrait stands beside it.
    pub speaker: Option<(Coat, Markings)>,
    /// Whether it keeps to one place in the view, whatever its subject does.
    pub is_pinned: bool,
    /// Whether these are its subject's own words.
    pub is_speech: bool,
}

impl<'a> FloatingCard<'a> {
    pub fn new(symbol: Option<Symbol>, text: &'a str, subject: Ball, shown_for: f32) -> Self {
        Self {
            symbol,
            text,
            subject,
            em: EM_M,
            shown_for,
            points: false,
            meter: None,
            speaker: None,
            is_pinned: false,
            is_speech: false,
        }
    }
}

#[derive(SystemParam)]
pub struct Floating<'w, 's> {
    pub player: Res<'w, Tracking>,
    pub boards: ResMut<'w, Boards>,
    layout: ResMut<'w, CardLayout>,
    baked_home: Res<'w, BakedHome>,
    household: Res<'w, Household>,
    wording: Option<Res<'w, HintWording>>,
    time: Res<'w, Time>,
    pets: Query<'w, 's, (&'static Pet, &'static Body, &'static PetStatus)>,
    last: Local<'s, LastPlacement>,
}

/// Where the card was in the last frame.
#[derive(Default)]
pub struct LastPlacement {
    until_s: f64,
    way: Vec3,
    /// How far the layout moved it.
    shift: Vec2,
}

impl Floating<'_, '_> {
    pub fn wording(&self) -> HintWording {
        self.wording.as_deref().copied().unwrap_or_default()
    }

    pub fn is_in_view(&self, point: Vec3) -> bool {
        self.layout.bounds.contains(self.layout.project(self.player.head, point))
    }

    /// A place for a card that is about nothing in the room.
    pub fn ahead(&self) -> Ball {
        Ball { centre: self.player.head * (Vec3::NEG_Z * DEPTH_SHARE), radius: 0.0 }
    }

    /// What a dragon says floats over it. A card can be pinned only on a screen.
    /// Speech on a screen has a portrait whenever a friend is present.
    pub fn say(&mut self, id: DragonId, card: FloatingCard) {
        let is_on_screen = self.wording() == HintWording::Mouse;
        let is_pinned = is_on_screen && card.is_pinned;
        // A contest has colours and a portrait of its own, and a pinned card's tail would point at nobody.
        let is_speech = !is_pinned && !matches!(card.meter, Some(Gauge::Contest { .. }));
        let is_unclear = is_on_screen && is_speech && self.household.present().count() > 1;
        let speaker = is_unclear.then_some(self.household.dragons[id].looks());
        // Words over a friend's head would seem to be the friend's.
        for (_, body, _) in self.pets.iter().filter(|(pet, _, it)| pet.id != id && !it.is_hidden) {
            let radius = body.scaled(OVERHEAD_M);
            self.layout
                .spare(self.player.head, Ball { centre: body.hat() + Vec3::Y * radius, radius });
        }
        let head = self.pets.iter().find(|(pet, ..)| pet.id == id).map(|(_, body, _)| Ball {
            centre: body.face().centre,
            radius: body.scaled(OVER_FACE_M),
        });
        self.show(FloatingCard {
            is_speech,
            is_pinned,
            speaker,
            subject: head.unwrap_or(card.subject),
            ..card
        });
    }

    pub fn show(&mut self, card: FloatingCard) {
        let FloatingCard { symbol, text, subject, em, .. } = card;
        let (head, is_in_view) = (self.player.head, self.is_in_view(subject.centre));
        let towards = self.layout.project(head, subject.centre).normalize_or(Vec2::X);
        let points = card.points && !is_in_view;
        let mut ruler = self.boards.at(head);
        let size = match points {
            true => ruler.signpost_size(symbol, text, em),
            false => ruler.card_size(symbol, text, em),
        };
        let gauge = card.meter.map_or(Vec2::ZERO, Gauge::least_size) * em;
        let panel = vec2(size.x.max(gauge.x), size.y + gauge.y);
        let beside = Vec2::X * card.speaker.map_or(0.0, |_| BY_PORTRAIT * em);
        self.layout.spare(head, subject);
        let at = if card.is_pinned {
            self.layout.pin(panel + beside)
        } else {
            let wanted = self.follow(subject, panel + beside, is_in_view);
            self.last.shift.smooth_nudge(&Vec2::ZERO, RETURNS_PER_S, self.time.delta_secs());
            let at = self.layout.place(panel + beside, wanted, self.last.shift);
            self.last.shift = at - wanted;
            at
        };

        let depth = self.depth(Rect::from_center_size(at, size), subject.centre, is_in_view);
        let growth = EaseFunction::BackOut.sample_clamped(card.shown_for / GROWING_S);
        let pose = self.layout.board_pose(head, at, depth);
        let speaker_at = self.layout.project(head, subject.centre) - at;
        let mut board = self.boards.at(pose.with_scale(pose.scale * growth));
        if points {
            return board.signpost(symbol, text, Vec2::ZERO, towards, em);
        }
        let area = Rect::from_center_size(beside / 2.0, panel);
        if card.is_speech {
            board.speech_bubble(area, speaker_at, em);
        } else {
            board.panel(area, em);
        }
        card.meter.into_iter().for_each(|gauge| board.gauge(gauge, area, em));
        let written = Rect::from_center_size(area.center() + Vec2::Y * gauge.y / 2.0, size);
        board.caption(symbol, text, written, em, card.is_speech);
        if card.speaker.is_some() {
            let centre = Vec2::X * (area.min.x - beside.x + PORTRAIT * em / 2.0);
            board.disc(centre, (PORTRAIT / 2.0 + 0.09) * em, RIM);
            board.portrait(card.speaker, centre, PORTRAIT * em);
        }
    }

    /// Above the subject, or at the edge of the view that is nearest to it. It lags behind a
    /// turning head.
    fn follow(&mut self, subject: Ball, size: Vec2, is_in_view: bool) -> Vec2 {
        let (head, bounds) = (self.player.head, self.layout.bounds);
        let above = self.layout.project(head, subject.centre + head.up() * subject.radius);
        let from_middle = above + Vec2::Y * size.y / 2.0 - bounds.center();
        let room = (bounds.half_size() - size / 2.0).max(Vec2::splat(1e-3));
        let wanted =
            bounds.center() + from_middle / (from_middle.abs() / room).max_element().max(1.0);
        let way =
            (self.layout.board_pose(head, wanted, 1.0).translation - head.translation).normalize();
        let (now, seconds) = (self.time.elapsed_secs_f64(), self.time.delta_secs());
        if now - self.last.until_s > 1.5 * f64::from(seconds) || self.last.way == Vec3::ZERO {
            *self.last = LastPlacement { way, ..default() };
        }
        let rate = if is_in_view { KEEPS_UP_PER_S } else { FOLLOWS_PER_S };
        self.last.way.smooth_nudge(&way, rate, seconds);
        self.last.until_s = now;
        self.layout
            .project(head, head.translation + self.last.way)
            .clamp(bounds.center() - room, bounds.center() + room)
    }

    /// Near enough that neither the floor, furniture nor a doorway cuts the card.
    fn depth(&self, area: Rect, subject: Vec3, is_in_view: bool) -> f32 {
        // A screen has nothing to focus on, so there the card goes in front of everything.
        if self.wording() == HintWording::Mouse {
            return 1.2 * NEAR_PLANE_M;
        }
        let (head, eyes) = (self.player.head, self.player.head.translation);
        let farthest = subject.distance(eyes).min(if is_in_view { f32::MAX } else { ASIDE_M });
        let ends = [area.min, area.center(), area.max.with_y(area.min.y)];
        let hits = ends.into_iter().filter_map(|end| {
            self.baked_home.solid.cast(eyes, head * (end.extend(-1.0) * farthest))
        });
        DEPTH_SHARE
            * hits.map(|hit| (hit.point - eyes).dot(*head.forward())).fold(farthest, f32::min)
    }
}
