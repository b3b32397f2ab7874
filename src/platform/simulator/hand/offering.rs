//! Where the hand holds out its palm.

use bevy::prelude::*;

use super::MouseHand;
use crate::{
    base::{geometry::least_by, step::STEP},
    input::Tracking,
    platform::sight::Sight,
};

/// The places of a right hand's fingertips, from the eyes with -Z ahead and +Y up. A dragon that lands
/// on the first fills the view. The others are for when one stands there, and would be petted.
const PLACES: [Vec3; 3] =
    [vec3(0.19, -0.34, -0.64), vec3(0.34, -0.26, -0.52), vec3(0.3, -0.18, -0.42)];
/// Food is held out lower, so that a dragon can eat with its feet on the floor.
const WITH_FOOD: Vec3 = vec3(0.19, -0.48, -0.58);
/// A place is clear if it is this far from every face.
const CLEAR_M: f32 = 0.15;
/// With a dragon on it, the palm goes out until all of that is in view. Any faster, and the dragon would cling.
const EXTENDING_M_S: f32 = 0.3;
/// It is then this many times as far off as the first place, for a dragon of the usual size.
const EXTENDED: f32 = 1.12;

impl MouseHand {
    /// Call once a step. A palm must keep still, so its place is chosen as it is first held out.
    pub(super) fn choose_palm_place(&mut self, head: Transform, sight: &Sight) {
        let crowding = |&place: &Vec3| {
            let point = head.translation + self.turned(place, head);
            let standing = sight.pets().filter(|(_, body, _)| !body.is_airborne());
            let gaps = standing
                .map(|(_, body, _)| body.face().centre.distance(point) - body.face().radius);
            CLEAR_M - gaps.fold(CLEAR_M, f32::min)
        };
        // A dragon comes to food, wherever it stands.
        let choices = if self.holding { &[WITH_FOOD][..] } else { &PLACES };
        let chosen = || least_by(choices.iter().copied(), crowding);
        self.palm_place = self.offer.then(|| self.palm_place.or_else(chosen)).flatten();
        if let (Some(place), Some((.., body))) =
            (&mut self.palm_place, sight.carried_in(self.pose.side))
        {
            let extended = PLACES[0].with_z(PLACES[0].z * body.scaled(EXTENDED).max(1.0));
            *place = place.move_towards(extended, EXTENDING_M_S * STEP);
        }
    }

    /// The line from the eyes to a palm that is held out, and how far along it that is.
    pub(super) fn line_to_palm(&self, head: Transform) -> Option<(Ray3d, f32)> {
        let (way, reach) = Dir3::new_and_length(self.turned(self.palm_place?, head)).ok()?;
        Some((Ray3d::new(head.translation, way), reach))
    }

    /// The palm keeps its place as the head looks up and down.
    fn turned(&self, place: Vec3, head: Transform) -> Vec3 {
        Quat::from_rotation_y(Tracking { head, ..default() }.yaw()) * self.side().mirror(place)
    }
}
