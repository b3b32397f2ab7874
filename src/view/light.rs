//! The key light: from the room's windows by day, and from its lamps by night.

use std::ops::Range;

use bevy::prelude::*;

use super::ViewSystems;
use crate::{
    game::{
        calendar::Calendar,
        household::{Household, OWN_DRAGON, Settings},
        pet::{Body, Pet},
    },
    input::Tracking,
    world::{
        baked_home::BakedHome,
        room::{Label, Room},
    },
};

/// The unit direction towards the light in a room that has no window or lamp to give it.
pub const SUN: Vec3 = vec3(0.42, 0.82, 0.39);
/// How far off that light is.
const SUN_M: f32 = 8.0;
/// The local hours over which night becomes day.
const DAWN: Range<f32> = 6.5..7.5;
/// The local hours over which day becomes night.
const DUSK: Range<f32> = 18.0..19.0;
const DAYLIGHT: RoomLight =
    RoomLight { at: Vec3::ZERO, key: vec3(0.46, 0.43, 0.38), ambient: Vec3::ONE };
/// Lamplight is warmer than daylight, and more from one side.
const LAMPLIGHT: RoomLight =
    RoomLight { key: vec3(0.62, 0.5, 0.32), ambient: vec3(0.9, 0.82, 0.72), ..DAYLIGHT };
/// What a step of the menu's warmth adds to red, green and blue, as shares.
const WARMTH_STEP: Vec3 = vec3(0.04, 0.0, -0.07);
/// The light's least rise for each metre along the floor, or a window would light the dragon from
/// below. `soft.wgsl` has the same.
const LEAST_SLOPE: f32 = 0.8;
/// How far below a lamp's top its bulb is.
const BULB_M: f32 = 0.12;
/// The decay rate at which the light moves, as the dragon goes from one source to another.
const MOVING_PER_S: f32 = 2.0;
/// The light stays put until it is this far from where it should be, so that shadows keep still.
const SLACK_M: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomLight>()
        .add_systems(Update, follow_the_room.in_set(ViewSystems::Creatures));
}

#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub struct RoomLight {
    pub(super) at: Vec3,
    /// The colour of the key light.
    pub(super) key: Vec3,
    /// A factor on the light from all round.
    pub(super) ambient: Vec3,
}

impl Default for RoomLight {
    fn default() -> Self {
        Self { at: SUN * SUN_M, ..DAYLIGHT }
    }
}

impl RoomLight {
    /// The unit direction from a point towards the key light.
    pub fn towards(&self, point: Vec3) -> Vec3 {
        let way = self.at - point;
        way.with_y(way.y.max(LEAST_SLOPE * way.xz().length() + 0.01)).normalize()
    }

    /// The light that falls on `subject`.
    fn in_room(room: &Room, subject: Vec3, hour: Option<f32>, settings: &Settings) -> Self {
        let day = daylight(hour);
        let windows = room.planes.iter().filter(|plane| plane.label == Label::WindowFrame);
        let windows = windows.map(|window| {
            (window.middle(), window.triangles.iter().map(|triangle| triangle.area()).sum())
        });
        let lamps = room.volumes.iter().filter(|volume| volume.label == Label::Lamp);
        let lamps = lamps.map(|lamp| (lamp.centre.with_y(lamp.top() - BULB_M), 1.0));
        let (window, lamp) = (brightest(windows, subject), brightest(lamps, subject));
        let sun = subject + SUN * SUN_M;
        // In a room without a window, the lamps are on all day.
        let lamplit = lamp.map_or(0.0, |_| window.map_or(1.0, |_| 1.0 - day));
        let by_day = window.filter(|_| day > 0.0).unwrap_or(sun);
        let tint = settings.brightness() * (1.0 + WARMTH_STEP * settings.warmth());
        Self {
            at: by_day.lerp(lamp.unwrap_or(sun), lamplit),
            key: DAYLIGHT.key.lerp(LAMPLIGHT.key, lamplit) * tint,
            ambient: DAYLIGHT.ambient.lerp(LAMPLIGHT.ambient, lamplit) * tint,
        }
    }
}

/// From 0 at night to 1 by day. If the hour is unknown, it is day.
pub fn daylight(hour: Option<f32>) -> f32 {
    let through =
        |hour: f32, span: Range<f32>| f32::inverse_lerp(span.start, span.end, hour).clamp(0.0, 1.0);
    hour.map_or(1.0, |hour| through(hour, DAWN) - through(hour, DUSK))
}

/// Averages the positions of light sources, weighted strongly towards the brightest at `subject`.
fn brightest(sources: impl Iterator<Item = (Vec3, f32)>, subject: Vec3) -> Option<Vec3> {
    let weighed = sources.map(|(at, power)| {
        at.extend(1.0) * (power / (at.distance_squared(subject) + 0.25)).powi(2)
    });
    let total: Vec4 = weighed.sum();
    (total.w > 0.0).then(|| total.xyz() / total.w)
}

fn follow_the_room(
    (baked_home, player, time): (Res<BakedHome>, Res<Tracking>, Res<Time>),
    (calendar, household): (Res<Calendar>, Res<Household>),
    pets: Query<(&Pet, &Body)>,
    mut light: ResMut<RoomLight>,
    mut has_begun: Local<bool>,
) {
    let own = pets.iter().find(|(pet, _)| pet.id == OWN_DRAGON);
    let subject = own.map_or(player.head.translation, |(_, body)| body.middle());
    let room = baked_home.home.room_at(subject);
    let mut wanted = RoomLight::in_room(room, subject, calendar.hour(), &household.settings);
    if std::mem::replace(&mut *has_begun, time.elapsed_secs() > 0.0) {
        let goal = wanted.at.move_towards(light.at, SLACK_M);
        wanted.at = light.at;
        if goal.distance(light.at) > 0.01 {
            wanted.at.smooth_nudge(&goal, MOVING_PER_S, time.delta_secs());
        }
    }
    light.set_if_neq(wanted);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearer_window_lights_it_by_day_and_the_lamp_by_night() {
        let (room, settings) = (Room::built_in(), Settings::default());
        let at = |x: f32, hour: f32| {
            let subject = vec3(x, 0.2, 0.0);
            let light = RoomLight::in_room(&room, subject, Some(hour), &settings);
            (light.towards(subject), light.key.x / light.key.z)
        };
        let [(east, daylight), (west, _), (night, lamplight)] =
            [at(1.2, 12.0), at(-1.2, 12.0), at(1.2, 22.0)];
        assert!(east.xz().normalize().x > 0.9 && west.xz().normalize().x < -0.9, "{east} {west}");
        assert!(night.xz().angle_to(vec2(-2.25 - 1.2, -2.0)).abs() < 0.01, "{night}");
        assert!(lamplight > 1.4 * daylight);
    }
}
