//! A plane to draw shapes, icons and text on.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::prelude::*;

use super::{
    atlas::{self, Atlas},
    icons::Icon,
};
use crate::view::{
    lettering::CAPITAL,
    render::{Corner, Quads},
};

/// What has been drawn in this frame. Later things go over earlier ones.
#[derive(Resource, Default)]
pub struct Boards {
    pub(super) quads: Quads,
    pub(super) atlas: Atlas,
    /// What the player's keyboard calls each key, by its name on a US one.
    pub key_names: HashMap<String, String>,
}

/// A plane to draw on. Positions are from its middle, with +Y up.
pub struct Board<'a> {
    boards: &'a mut Boards,
    pose: Transform,
}

impl Boards {
    /// Stalls a frame for the system's fonts when text needs them, so that pictures are repeatable.
    pub fn wait_for_fonts(&mut self) {
        self.atlas.typesetter.wait_for_fonts();
    }

    /// The board faces the +Z of `pose`, whose scale is the board's unit of length.
    pub fn at(&mut self, pose: Transform) -> Board<'_> {
        Board { boards: self, pose }
    }

    /// Square to the gaze, so that text does not slant towards the edge of the view.
    pub(super) fn facing(&mut self, point: Vec3, viewer: Transform, scale: f32) -> Board<'_> {
        self.at(viewer.with_translation(point).with_scale(Vec3::splat(scale)))
    }
}

impl Board<'_> {
    pub fn width_of(&mut self, text: &str, em: f32) -> f32 {
        self.boards.atlas.line(text).width * em
    }

    /// One line, from the middle of its left end. Returns its width.
    pub fn write(&mut self, text: &str, start: Vec2, em: f32, ink: Srgba) -> f32 {
        let (line, origin) = (self.boards.atlas.line(text), start - Vec2::Y * em * CAPITAL / 2.0);
        for &(id, at) in &line.glyphs {
            let glyph = self.boards.atlas.glyph(id);
            let [min, max] =
                [glyph.area.min, glyph.area.max].map(|corner| origin + (at + corner) * em);
            let ink = if glyph.has_colours { Srgba::WHITE.with_alpha(ink.alpha) } else { ink };
            self.patch(Rect { min, max }, glyph.source, Vec2::X, ink);
        }
        line.width * em
    }

    /// Writes one line, smaller if it would be wider than `room`.
    pub fn write_within(&mut self, text: &str, start: Vec2, em: f32, room: f32, ink: Srgba) -> f32 {
        let fitting = em.min(room / self.width_of(text, 1.0));
        self.write(text, start, fitting, ink)
    }

    pub fn write_centred(&mut self, text: &str, centre: Vec2, em: f32, ink: Srgba) {
        let start = centre - Vec2::X * self.width_of(text, em) / 2.0;
        self.write(text, start, em, ink);
    }

    pub(super) fn key_name(&self, name: &str) -> String {
        self.boards.key_names.get(name).map_or(name, String::as_str).into()
    }

    pub fn icon(&mut self, icon: Icon, centre: Vec2, size: f32, ink: Srgba) {
        self.turned_icon(icon, centre, size, Vec2::X, ink);
    }

    /// The icon's own +X points along the unit vector `towards`.
    pub fn turned_icon(&mut self, icon: Icon, centre: Vec2, size: f32, towards: Vec2, ink: Srgba) {
        let area = Rect::from_center_size(centre, Vec2::splat(size));
        self.patch(area, atlas::icon(icon), towards, ink);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, ink: Srgba) {
        self.icon(Icon::Circle, centre, 2.0 * radius, ink);
    }

    /// A rounded rectangle: the disc's quarters at the corners, and its middle stretched between.
    pub fn plate(&mut self, area: Rect, rounding: f32, ink: Srgba) {
        let (disc, rounding) =
            (atlas::icon(Icon::Circle), rounding.min(area.half_size().min_element()));
        let cuts = [area.min, area.min + rounding, area.max - rounding, area.max];
        let sources = [disc.min, disc.center(), disc.center(), disc.max];
        for (x, y) in (0..3).flat_map(|x| (0..3).map(move |y| (x, y))) {
            let part =
                |at: [Vec2; 4], y: usize| Rect::new(at[x].x, at[y].y, at[x + 1].x, at[y + 1].y);
            self.patch(part(cuts, y), part(sources, 2 - y), Vec2::X, ink);
        }
    }

    /// A triangle, from the middle of a base of this width.
    pub(super) fn wedge(&mut self, base: Vec2, to_tip: Vec2, width: f32, ink: Srgba) {
        let (uv, colour) = (atlas::icon(Icon::Circle).center(), ink.into());
        let across = to_tip.perp().normalize_or_zero() * width / 2.0;
        let corners = [across, -across, to_tip, to_tip];
        self.boards.quads.push(corners.map(|at| Corner {
            position: self.pose * (base + at).extend(0.0),
            uv,
            colour,
        }));
    }

    /// A line of this width round the middle, through the ends of evenly spaced spokes. They go
    /// anticlockwise from +Y.
    pub fn ring(&mut self, spokes: &[f32], width: f32, ink: Srgba) {
        let sides = spokes.len();
        let (uv, colour) = (atlas::icon(Icon::Circle).center(), ink.into());
        let corner = |side: usize, out: f32| {
            let spoke = Vec2::from_angle(TAU * side as f32 / sides as f32).perp();
            let point = spoke * (spokes[side % sides] + out * width);
            Corner { position: self.pose * point.extend(0.0), uv, colour }
        };
        self.boards.quads.extend((0..sides).map(|side| {
            [corner(side, -0.5), corner(side, 0.5), corner(side + 1, 0.5), corner(side + 1, -0.5)]
        }));
    }

    fn patch(&mut self, area: Rect, source: Rect, towards: Vec2, ink: Srgba) {
        let colour = ink.into();
        let corners =
            [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(|share| {
                let offset = towards.rotate(area.size() * vec2(share.x - 0.5, 0.5 - share.y));
                let position = self.pose * (area.center() + offset).extend(0.0);
                Corner { position, uv: source.min + source.size() * share, colour }
            });
        self.boards.quads.push(corners);
    }
}
