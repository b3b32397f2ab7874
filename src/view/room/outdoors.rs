//! The view from each drawn window: the sky of the hour, hills, and birds or stars.

use std::f32::consts::TAU;

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{DrawnRoom, shell::touches};
use crate::{
    game::calendar::Calendar,
    view::{
        DRAWN_WORLD_LAYER,
        light::daylight,
        render::{Corner, Material, Quads, Shading},
    },
    world::{
        baked_home::BakedHome,
        room::{Label, RoomSurface},
    },
};

/// The colours at night, at dawn and dusk, and by day.
const ZENITH: [Srgba; 3] =
    [Srgba::rgb(0.05, 0.07, 0.22), Srgba::rgb(0.45, 0.42, 0.75), Srgba::rgb(0.5, 0.76, 1.0)];
const HORIZON: [Srgba; 3] =
    [Srgba::rgb(0.16, 0.18, 0.4), Srgba::rgb(1.0, 0.66, 0.42), Srgba::rgb(0.85, 0.95, 1.0)];
const HILLS: [Srgba; 3] =
    [Srgba::rgb(0.06, 0.12, 0.2), Srgba::rgb(0.36, 0.4, 0.36), Srgba::rgb(0.5, 0.76, 0.48)];
/// What the lamps make of the room's own colours.
const LAMPLIT: LinearRgba = LinearRgba::rgb(0.56, 0.46, 0.4);
/// How far the view lies from the wall: before the glass of a window, and behind its bars.
const PANE_M: f32 = 0.0205;
/// How far each shape lies in front of the one before.
const LAYER_M: f32 = 0.00005;
/// How many strips a hill or a disc is made of.
const STRIPS: u8 = 12;

#[derive(Component)]
pub struct Outdoors;

pub fn spawn(mut commands: Commands) {
    let (layer, material) =
        (RenderLayers::layer(DRAWN_WORLD_LAYER), Material::new(Shading::Painted));
    commands.spawn((Name::new("Outdoors"), Outdoors, Quads::default(), layer, material));
}

pub fn draw(
    (baked_home, calendar, time): (Res<BakedHome>, Res<Calendar>, Res<Time>),
    mut quads: Single<&mut Quads, With<Outdoors>>,
    mut room: Query<&mut Material, With<DrawnRoom>>,
) {
    let day = daylight(calendar.hour());
    room.iter_mut().for_each(|mut part| part.tint = LAMPLIT.mix(&LinearRgba::WHITE, day));
    quads.clear();
    for (index, room) in baked_home.home.rooms.iter().enumerate() {
        // A window that the player has walked through is a doorway.
        let is_glazed = |plane: &&RoomSurface| {
            let mut doorways = baked_home.home.all_doorways().filter_map(|it| it.seen_from(index));
            plane.label == Label::WindowFrame && !doorways.any(|doorway| touches(plane, &doorway))
        };
        for window in room.planes.iter().filter(is_glazed) {
            Pane::of(window, room.floor.bounds().center(), &mut quads)
                .paint(day, time.elapsed_secs());
        }
    }
}

/// A picture from (0, 0) at its lower left to (1, 1).
struct Pane<'a> {
    frame: Transform,
    quads: &'a mut Quads,
    /// Its height over its width.
    aspect: f32,
}

impl<'a> Pane<'a> {
    fn of(window: &RoomSurface, inside: Vec2, quads: &'a mut Quads) -> Self {
        let across = window.area_vector().with_y(0.0);
        let outwards = across * across.xz().dot(window.middle().xz() - inside).signum();
        let wall = Transform::from_translation(window.middle()).looking_to(outwards, Vec3::Y);
        let corners =
            window.corners().map(|corner| wall.rotation.inverse() * (corner - wall.translation));
        let area = corners.fold(Rect::EMPTY, |area, corner| area.union_point(corner.xy()));
        let frame = wall
            * Transform::from_translation(area.min.extend(PANE_M))
                .with_scale(area.size().extend(1.0));
        Self { frame, quads, aspect: area.height() / area.width() }
    }

    fn paint(&mut self, day: f32, seconds: f32) {
        let [zenith, horizon, hills] =
            [ZENITH, HORIZON, HILLS].map(|[night, dusk, noon]| match day {
                ..0.5 => night.mix(&dusk, 2.0 * day),
                _ => dusk.mix(&noon, 2.0 * day - 1.0),
            });
        self.strips(0.0, 1.0, |_| (0.0, 1.0), [horizon, zenith]);
        if day < 0.5 {
            self.disc(vec2(0.76, 0.8), Vec2::splat(0.08), Srgba::rgb(1.0, 0.97, 0.8));
            for star in (1..24_u8).map(f32::from) {
                let at = vec2((star * 0.618).fract(), 0.35 + 0.6 * (star * star * 0.137).fract());
                self.disc(
                    at,
                    Vec2::splat(0.006 + 0.002 * (2.0 * seconds + star).sin()),
                    Srgba::WHITE,
                );
            }
        } else {
            for (start, height) in [(0.2, 0.8), (0.75, 0.52)] {
                let at = vec2((start + seconds / 150.0).fract() * 1.4 - 0.2, height);
                self.disc(at, vec2(0.2, 0.045), Srgba::WHITE);
                self.disc(at + vec2(-0.02, 0.04), vec2(0.1, 0.06), Srgba::WHITE);
            }
            for bird in [0.0, 1.0, 2.0] {
                let at =
                    vec2((seconds / 14.0 + 0.09 * bird).fract(), 0.62 + 0.07 * (2.0 * bird).sin());
                let (span, lift) =
                    (0.04 * self.aspect, 0.02 * (8.0 * seconds + bird).sin() + 0.008);
                let wing = |x: f32| at.y + lift * ((x - at.x) / span).abs();
                self.strips(
                    at.x - span,
                    at.x + span,
                    |x| (wing(x), wing(x) + 0.01),
                    [ZENITH[0]; 2],
                );
            }
        }
        for (height, phase, shade) in [(0.22, 0.1, 0.35), (0.12, 0.6, 0.0)] {
            let ridge = |x: f32| (0.0, height + 0.06 * (TAU * (0.8 * x + phase)).sin());
            self.strips(0.0, 1.0, ridge, [hills.mix(&horizon, shade); 2]);
        }
    }

    /// Its radii are shares of the pane's height.
    fn disc(&mut self, at: Vec2, radii: Vec2, colour: Srgba) {
        let across = radii.x * self.aspect;
        let half = |x: f32| radii.y * (1.0 - ((x - at.x) / across).powi(2)).max(0.0).sqrt();
        self.strips(
            at.x - across,
            at.x + across,
            |x| (at.y - half(x), at.y + half(x)),
            [colour; 2],
        );
    }

    /// Fills between the lower and the upper edge that `edges` gives for each x, in a colour for each.
    fn strips(
        &mut self,
        from: f32,
        to: f32,
        edges: impl Fn(f32) -> (f32, f32),
        [low, high]: [Srgba; 2],
    ) {
        self.frame.translation += self.frame.back() * LAYER_M;
        let x = |strip: u8| {
            // The strips are narrower at the ends, where a disc is steep.
            let share = 0.5 - 0.5 * (TAU / 2.0 * f32::from(strip) / f32::from(STRIPS)).cos();
            from.lerp(to, share).clamp(0.0, 1.0)
        };
        for (left, right) in (0..STRIPS).map(|strip| (x(strip), x(strip + 1))) {
            let corners = [
                (left, edges(left).0, low),
                (right, edges(right).0, low),
                (right, edges(right).1, high),
                (left, edges(left).1, high),
            ];
            let frame = self.frame;
            self.quads.push(corners.map(|(x, y, colour)| Corner {
                position: frame * vec3(x, y, 0.0),
                uv: Vec2::ZERO,
                colour: colour.into(),
            }));
        }
    }
}
