//! The player's body, guessed from their head. It may be upright, on its side or on its back.

use std::ops::Range;

use bevy::prelude::*;

use super::{Finger, HandJoints, Side, Tracking};
use crate::world::baked_home::BakedHome;

/// From an adult's eyes to the right shoulder, with +X right, +Y up and +Z behind.
pub const SHOULDER: Vec3 = vec3(0.16, -0.2, 0.04);
/// A young child's size, as a share of an adult's.
const CHILD: f32 = 0.7;
/// A player whose eyes are lower than this may be lying down.
const LYING_M: f32 = 1.0;
/// The sine of the gaze's rise, over which a low player comes to count as on their back.
const ON_BACK: Range<f32> = 0.3..0.7;
/// A player whose eyes are higher than this is standing, and has no lap.
const STANDING_M: f32 = 1.4;
/// The lap starts this far below the eyes at the belly...
const LAP_M: f32 = 0.36;
/// ...and falls away towards the knees at this slope, unless the player is lying down.
const LAP_SLOPE: f32 = 0.45;
/// The knees are this far ahead of the eyes. Someone who crouches holds a palm out low beyond them.
const KNEES_M: f32 = 0.55;
/// A hand hangs at the side if it is this far (out at least, down at least, ahead at most) from the eyes.
const AT_SIDE_M: Vec3 = vec3(0.17, 0.6, 0.15);
/// From the eyes to the middle of the nose and mouth, in the head's frame.
const FACE: Vec3 = vec3(0.0, -0.04, -0.02);
/// A palm or a fingertip this near there is busy with the face.
const AT_FACE_M: f32 = 0.15;

#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Posture {
    pub head: Transform,
    /// The way that the player faces, as if they were upright.
    upright: Quat,
    /// The chest faces its -Z, and the spine runs along its +Y.
    torso: Quat,
    /// From 0 for upright to 1.
    lying: f32,
    eye_height: f32,
}

impl Posture {
    pub fn new(player: &Tracking, ground: f32) -> Self {
        let (head, upright) = (player.head, Quat::from_rotation_y(player.yaw()));
        let eye_height = head.translation.y - ground;
        let on_back =
            f32::inverse_lerp(ON_BACK.start, ON_BACK.end, head.forward().y).clamp(0.0, 1.0);
        // The neck of someone who lies down is about straight, so the body turns with the head.
        let lying = player.on_side().max(if eye_height < LYING_M { on_back } else { 0.0 });
        Self { head, upright, torso: upright.slerp(head.rotation, lying), lying, eye_height }
    }

    pub fn right(&self) -> Vec3 {
        self.torso * Vec3::X
    }

    /// 1 for straight up. To someone who lies down, both the ceiling and their own head are up.
    pub fn upwardness(&self, direction: Vec3) -> f32 {
        direction.y.max(direction.dot(self.torso * Vec3::Y))
    }

    /// How far a point is below the eyes, along the spine.
    pub fn drop_to(&self, point: Vec3) -> f32 {
        -self.relative(point).y
    }

    /// The angle from the gaze to a point.
    pub fn off_gaze(&self, point: Vec3) -> f32 {
        self.head.forward().angle_between(point - self.head.translation)
    }

    /// Everywhere that a pointing arm may start from, as the player's size and posture are guesses.
    /// Someone who lies on an arm sights along the hand instead.
    pub fn arm_roots(&self, side: Side) -> impl Iterator<Item = Vec3> + use<> {
        let (eyes, shoulder) = (self.head.translation, side.mirror(SHOULDER));
        let shoulders = [self.upright, self.torso]
            .into_iter()
            .flat_map(move |body| [1.0, CHILD].map(|size| eyes + body * shoulder * size));
        shoulders.chain((self.eye_height < LYING_M).then_some(eyes))
    }

    pub fn is_on_lap(&self, hand: &HandJoints) -> bool {
        let palm = self.relative(hand.palm().translation);
        self.eye_height < STANDING_M
            && -palm.z < KNEES_M
            && -palm.y > LAP_M - LAP_SLOPE * (1.0 - self.lying) * palm.z
    }

    pub fn is_at_side(&self, hand: &HandJoints) -> bool {
        let palm = self.relative(hand.palm().translation);
        palm.x.abs() > AT_SIDE_M.x && -palm.y > AT_SIDE_M.y && -palm.z < AT_SIDE_M.z
    }

    pub fn is_at_face(&self, hand: &HandJoints) -> bool {
        [hand.palm().translation, hand.tip(Finger::Index)]
            .into_iter()
            .any(|point| point.distance(self.head * FACE) < AT_FACE_M)
    }

    fn relative(&self, point: Vec3) -> Vec3 {
        self.torso.inverse() * (point - self.head.translation)
    }
}

pub fn estimate(player: Res<Tracking>, baked_home: Res<BakedHome>, mut posture: ResMut<Posture>) {
    *posture = Posture::new(&player, baked_home.home.ground_height(player.head.translation));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::turn_between;

    fn player(height: f32, pitch: f32, roll: f32) -> Tracking {
        let turn = Quat::from_euler(EulerRot::YXZ, 0.7, pitch, roll);
        Tracking { head: Transform::from_xyz(0.0, height, 0.0).with_rotation(turn), ..default() }
    }

    #[test]
    fn ahead_stays_ahead_however_far_the_head_rolls() {
        for (pitch, roll) in [(-1.57, 0.0), (1.57, 0.0), (-0.5, 1.5), (0.0, 1.7), (-0.3, -1.9)] {
            let yaw = player(0.7, pitch, roll).yaw();
            assert!(turn_between(yaw, 0.7).abs() < 0.1, "{pitch} {roll}: {yaw}");
        }
    }

    #[test]
    fn only_a_low_player_who_looks_up_is_on_their_back() {
        let spine = |height| Posture::new(&player(height, 1.4, 0.0), 0.0).torso * Vec3::Y;
        assert!(spine(1.6).y > 0.99 && spine(1.15).y > 0.99 && spine(0.7).y < 0.2);
    }
}
