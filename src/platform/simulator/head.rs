//! Walking, rising and looking.

use std::ops::Range;

use bevy::prelude::*;

use super::{controls::Controls, cursor::Cursor, screen::FOV_RAD};
use crate::{
    base::geometry::{at_height, least_by, turn_between, yaw_of},
    game::household::Household,
    view::Control,
    world::{
        baked_home::BakedHome,
        home::{Doorway, Home},
        room::Label,
    },
};

/// The eyes' starting height: that of a player who lounges on the floor. From higher up, a screen could
/// not show both the room and a dragon that is near.
const START_HEIGHT_M: f32 = 0.64;
/// The pitch that the head starts with, and that a following camera prefers. It shows the dragon against the
/// room, and not against the floor.
pub const USUAL_PITCH_RAD: f32 = -0.3;
/// The lowest and the highest that the eyes can go above the floor.
const HEIGHTS_M: Range<f32> = 0.3..2.0;
/// How far the head can pitch up or down. Past a right angle the view would turn upside down.
const STEEPEST_PITCH_RAD: f32 = 1.5;
/// How fast the movement keys walk the player.
const WALK_M_S: f32 = 1.3;
/// How fast keys lower and raise the head.
const RISE_M_S: f32 = 0.9;
/// How fast keys turn the head.
const KEY_TURN_RAD_S: f32 = 1.7;
/// How far the head turns for a mouse drag of one window height.
const DRAG_RAD_PER_HEIGHT: f32 = 2.4;
/// The decay rate at which the camera makes a turn by itself.
const EASING_PER_S: f32 = 7.0;
/// How far the player is kept from walls. Too small, and the camera clips into them.
const WALL_GAP_M: f32 = 0.15;
/// The longest move that is made at once. Less than half the thinnest wall between two rooms.
const PACE_M: f32 = 0.03;

#[derive(Resource)]
pub struct Head {
    feet: Vec2,
    ground: f32,
    height: f32,
    yaw: f32,
    pitch: f32,
    /// How many times the view is magnified.
    pub zoom: f32,
    /// How far the eyes are from their place above the feet.
    pub lean: Vec3,
    /// Whether the player has turned the head themselves in this frame.
    pub is_steered: bool,
    /// What the player has asked to be shown, in place of the dragon.
    pub glance: Option<Glance>,
}

impl Default for Head {
    fn default() -> Self {
        let (feet, ground, yaw, lean, is_steered, glance) = default();
        let (height, pitch) = (START_HEIGHT_M, USUAL_PITCH_RAD);
        Self { feet, ground, height, yaw, pitch, zoom: 1.0, lean, is_steered, glance }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Glance {
    /// Behind something, from a place near it.
    Closer {
        at: Vec3,
        lean: Vec3,
        /// What they were looking at before.
        from: Vec3,
        seconds_left: f32,
    },
    /// At the hoard, from a place near it, until the player turns to something else.
    Hoard { at: Vec3, lean: Vec3 },
    /// At a point, from the eyes' usual place, until they are there.
    Point(Vec3),
}

impl Head {
    pub fn pose(&self) -> Transform {
        Transform::from_translation(at_height(self.feet, self.ground + self.height) + self.lean)
            .with_rotation(Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0))
    }

    /// The turn that would put a point in the middle of the view: x to the left, and y up.
    pub fn turn_to(&self, point: Vec3) -> Vec2 {
        let way = point - self.pose().translation;
        vec2(turn_between(self.yaw, yaw_of(way.xz())), way.y.atan2(way.xz().length()) - self.pitch)
    }

    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    pub fn turn_by(&mut self, turn: Vec2) {
        self.yaw += turn.x;
        self.pitch = (self.pitch + turn.y).clamp(-STEEPEST_PITCH_RAD, STEEPEST_PITCH_RAD);
    }

    pub fn is_at_hoard(&self) -> bool {
        matches!(self.glance, Some(Glance::Hoard { .. }))
    }

    pub fn is_looking_closer(&self) -> bool {
        matches!(self.glance, Some(Glance::Closer { .. } | Glance::Hoard { .. }))
    }

    /// Makes this frame's part of a smooth turn.
    pub fn ease_by(&mut self, turn: Vec2, seconds: f32) {
        self.turn_by(turn * (1.0 - (-EASING_PER_S * seconds).exp()));
    }

    /// Half of the view's height, 1 m from the eyes.
    pub fn half_view(&self) -> f32 {
        (FOV_RAD / 2.0).tan() / self.zoom
    }

    /// Turns as it zooms, so that what is under the cursor stays there.
    pub fn zoom_at(&mut self, cursor: &Cursor, zoom: f32) {
        let point = self.ray(cursor).get_point(1.0);
        self.zoom = zoom;
        // Off the middle of the view, a change of pitch also moves the cursor's ray sideways.
        for _ in 0..3 {
            self.turn_by(self.turn_to(point) - self.turn_to(self.ray(cursor).get_point(1.0)));
        }
    }

    /// The line of sight through the cursor.
    pub fn ray(&self, cursor: &Cursor) -> Ray3d {
        let pose = self.pose();
        let through = (cursor.position * 2.0 * self.half_view()).extend(-1.0);
        Ray3d::new(pose.translation, Dir3::new(pose.rotation * through).unwrap_or(pose.forward()))
    }
}

pub fn place(baked_home: Res<BakedHome>, mut head: ResMut<Head>) {
    let start = baked_home.start();
    let (feet, ground) = (start.xz(), baked_home.home.ground_height(start + Vec3::Y));
    let yaw = baked_home.spots[0].best_outlook(feet);
    *head = Head { feet, ground, yaw, ..default() };
}

pub fn steer(
    controls: Controls,
    cursor: Res<Cursor>,
    time: Res<Time>,
    baked_home: Res<BakedHome>,
    household: Res<Household>,
    mut head: ResMut<Head>,
    mut doors: Local<Vec<Doorway>>,
) {
    let moved = |control| controls.direction(control) * time.delta_secs();

    let dragging =
        controls.pressed(Control::DragToLook) || controls.just_released(Control::DragToLook);
    let drag = if dragging { cursor.travel * DRAG_RAD_PER_HEIGHT } else { Vec2::ZERO };
    let turn = drag + moved(Control::Turn) * KEY_TURN_RAD_S;
    let zoom = head.zoom;
    head.turn_by(vec2(-turn.x, turn.y) / zoom);
    head.is_steered = turn != Vec2::ZERO;
    let rise = moved(Control::Rise).y * RISE_M_S;
    head.height = (head.height + rise).clamp(HEIGHTS_M.start, HEIGHTS_M.end);

    // Ahead is -Z.
    let stride =
        (moved(Control::Walk) * vec2(1.0, -1.0)).clamp_length_max(time.delta_secs()) * WALK_M_S;
    if stride != Vec2::ZERO {
        // The feet move under the eyes, or a leaning head would be swept through a wall.
        let Head { feet, lean, glance, .. } = &mut *head;
        (*feet, *lean, *glance) = (*feet + lean.xz(), Vec3::Y * lean.y, None);
    }
    let (home, lowered) = (&baked_home.home, household.settings.floor_height());
    if baked_home.is_changed() {
        *doors = doors_to_other_rooms(&baked_home.given);
    }
    let foothold = |feet: Vec3| {
        let in_doors = doors.iter().filter_map(|door| door.foothold(feet));
        least_by([home.foothold(feet)].into_iter().chain(in_doors), |point| {
            point.xz().distance(feet.xz())
        })
        .unwrap_or(feet)
    };
    let mut feet = foothold(at_height(head.feet, head.ground + lowered));
    // A long stride, in a slow frame, would pass through a wall.
    let parts = (stride.length() / PACE_M).ceil().max(1.0);
    for _ in 0..parts as u32 {
        feet = foothold(feet + at_height(Vec2::from_angle(-head.yaw).rotate(stride) / parts, 0.0));
        // Walls push back, so the player slides along them. Furniture does not.
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let probe = feet + side * WALL_GAP_M;
            feet += (foothold(probe) - probe).with_y(0.0);
        }
    }
    head.feet = feet.xz();
    let ground = feet.y + home.room_at(feet + Vec3::Y).scan_floor_offset.unwrap_or(0.0) - lowered;
    head.ground.smooth_nudge(&ground, 10.0, time.delta_secs());
}

/// The player can open any door that has a room behind it, even one that the game has as a wall.
fn doors_to_other_rooms(home: &Home) -> Vec<Doorway> {
    let planes = home.rooms.iter().flat_map(|room| &room.planes);
    let doors = planes.filter(|plane| plane.label == Label::DoorFrame && home.rooms.len() > 1);
    doors.filter_map(|door| Doorway::walked_at(door.middle(), &home.rooms)).collect()
}
