//! Flat panels that float in the room: thought bubbles, hints, notices and the menu. Each is
//! rebuilt every frame, and all of them together are one draw call.

mod atlas;
mod hints;
mod menu;
mod thoughts;

use std::f32::consts::TAU;

use bevy::prelude::*;
pub use hints::HintWording;

use super::{
    ViewSystems,
    quads::{Corner, Quads},
};

/// The background colour of cards, the menu and the watch.
const PANEL: Srgba = Srgba::rgb(0.12, 0.11, 0.16);
/// The colour of a button that is not highlighted.
const BUTTON: Srgba = Srgba::rgb(0.27, 0.26, 0.38);
/// The colour of a highlighted button, and of the watch's progress.
const LIT: Srgba = Srgba::rgb(0.75, 0.42, 0.12);

pub fn plugin(app: &mut App) {
    app.init_resource::<Boards>()
        .init_resource::<HintWording>()
        .add_systems(Startup, spawn_canvas)
        .add_systems(
            Update,
            (thoughts::draw, hints::draw_hint, hints::draw_notices, menu::draw)
                .chain()
                .in_set(ViewSystems::Props),
        )
        .add_systems(PostUpdate, show.before(bevy::asset::AssetEventSystems));
}

/// What has been drawn in this frame. Later things go over earlier ones.
#[derive(Resource, Default)]
pub struct Boards(Quads);

/// A plane to draw on, in metres from its middle with +Y up.
pub struct Board<'a> {
    quads: &'a mut Quads,
    pose: Transform,
}

#[derive(Component)]
struct Canvas;

fn spawn_canvas(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Name::new("Boards"), Canvas, Quads::canvas(&assets, atlas::draw(), 100.0)));
}

fn show(
    mut boards: ResMut<Boards>,
    canvas: Single<&Mesh3d, With<Canvas>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut was_blank: Local<bool>,
) {
    let quads = std::mem::take(&mut boards.0);
    if !(std::mem::replace(&mut *was_blank, quads.is_blank()) && quads.is_blank()) {
        quads.show_on(*canvas, &mut meshes);
    }
}

impl Boards {
    /// The board faces the +Z of `pose`.
    pub fn at(&mut self, pose: Transform) -> Board<'_> {
        Board { quads: &mut self.0, pose }
    }

    fn facing(&mut self, point: Vec3, viewer: Transform, scale: f32) -> Board<'_> {
        self.at(Transform::from_translation(point)
            .looking_to(point - viewer.translation, viewer.up())
            .with_scale(Vec3::splat(scale)))
    }
}

impl Board<'_> {
    pub fn panel(&mut self, size: Vec2) {
        self.plate(Rect::from_center_size(Vec2::ZERO, size), 0.012, PANEL);
    }

    pub fn button(&mut self, caption: &str, area: Rect, is_lit: bool) {
        self.plate(area, 0.006, if is_lit { LIT } else { BUTTON });
        self.text_in(caption, area, Srgba::WHITE);
    }

    /// One line, with letters this tall.
    pub fn text(&mut self, text: &str, centre: Vec2, size: f32) {
        self.write(text, centre, size, Srgba::WHITE);
    }

    /// A line of this width round the middle.
    pub fn circle(&mut self, radius: f32, width: f32, ink: Srgba) {
        const SIDES: u8 = 48;
        let corner = |side: u8, out: f32| Corner {
            position: self.pose
                * (Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES))
                    * (radius + out * width))
                    .extend(0.0),
            uv: atlas::disc().center(),
            colour: ink.into(),
        };
        self.quads.extend((0..SIDES).map(|side| {
            [corner(side, -0.5), corner(side, 0.5), corner(side + 1, 0.5), corner(side + 1, -0.5)]
        }));
    }

    fn text_in(&mut self, text: &str, area: Rect, ink: Srgba) {
        let fitting = 0.92 * area.width() / Self::width_of(text, 1.0);
        self.write(text, area.center(), fitting.min(0.52 * area.height()), ink);
    }

    fn width_of(text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * size * atlas::LETTER.x / atlas::LETTER.y
    }

    fn write(&mut self, text: &str, centre: Vec2, size: f32, ink: Srgba) {
        let (cell, left) = (size / atlas::LETTER.y, centre.x - Self::width_of(text, size) / 2.0);
        for (column, letter) in text.chars().enumerate().filter(|(_, letter)| *letter != ' ') {
            let middle = vec2(left + (column as f32 + 0.5) * cell * atlas::LETTER.x, centre.y);
            self.patch(
                Rect::from_center_size(middle, Vec2::splat(cell)),
                atlas::letter(letter),
                ink,
            );
        }
    }

    fn disc(&mut self, centre: Vec2, radius: f32, ink: Srgba) {
        self.patch(Rect::from_center_half_size(centre, Vec2::splat(radius)), atlas::disc(), ink);
    }

    /// A rounded rectangle: the disc's quarters at the corners, and its middle stretched between.
    fn plate(&mut self, area: Rect, rounding: f32, ink: Srgba) {
        let disc = atlas::disc();
        let cuts = [area.min, area.min + rounding, area.max - rounding, area.max];
        let sources = [disc.min, disc.center(), disc.center(), disc.max];
        for (x, y) in (0..3).flat_map(|x| (0..3).map(move |y| (x, y))) {
            let part =
                |at: [Vec2; 4], y: usize| Rect::new(at[x].x, at[y].y, at[x + 1].x, at[y + 1].y);
            self.patch(part(cuts, y), part(sources, 2 - y), ink);
        }
    }

    fn patch(&mut self, area: Rect, source: Rect, ink: Srgba) {
        self.quads.push([vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(
            |share| Corner {
                position: self.pose
                    * (area.min + area.size() * share.with_y(1.0 - share.y)).extend(0.0),
                uv: source.min + source.size() * share,
                colour: ink.into(),
            },
        ));
    }
}
