//! The mouse's hand carries the dragon or the nest above the cursor, and takes it to its place.

use bevy::prelude::*;

use super::{MouseHand, orders::HandTask};
use crate::{
    base::{
        geometry::{approach, at_height, ring},
        step::STEP,
    },
    game::pet::Body,
    platform::sight::{Load, Sight},
    world::solid::Solid,
};

/// A load hangs from a hand this far above the cursor, 1 m from the eyes, so that its place shows under it.
const ABOVE: f32 = 0.36;
/// The hand stays within this part of the view, so that the whole load does.
const BOUNDS: Rect = Rect { min: vec2(-0.62, -0.12), max: vec2(0.62, 0.12) };
/// Where that would cover the cursor, it goes up to this far to the side.
const ASIDE: f32 = 0.45;
/// The decay rate at which it follows the cursor. A load has some weight.
const TRAILING_PER_S: f32 = 6.0;
/// How long the hand takes to bring a dragon close, once the cursor is parked. Any quicker, and it would cling.
const CRADLING_S: f32 = 0.9;
/// A load is held this many times as far off as a toy, and a large dragon farther still.
const FARTHER: f32 = 1.35;
/// The farthest that the hand gets ahead of the dragon.
const LEAD_M: f32 = 0.3;
/// A load of no height is held this much lower, 1 m from the eyes.
const LOWER: f32 = 0.25;
/// The speed on the way to a place. A dragon would slip out of a faster hand.
const PLACING_M_S: f32 = 2.0;
/// The height from which a load is let go.
const LET_GO_M: f32 = 0.06;
/// On the way, a load keeps up to this much higher, to clear the furniture's edge.
const ARCH_M: f32 = 0.35;
/// The hand lets go wherever it is once the load has come no nearer for this long, as furniture may keep it off.
const STUCK_S: f32 = 0.25;
/// It must come this much nearer to count.
const PROGRESS_M: f32 = 0.02;
/// Within this distance of a higher place, a load climbs before it goes on, for no longer than this.
const NEAR_M: f32 = 1.2;
const CLIMBING_S: f32 = 2.0;
/// The radius of a load of the usual size.
const LOAD_M: f32 = 0.2;

impl MouseHand {
    /// Call once a step. A load trails the cursor, and a dragon is brought close while it is cradled.
    pub(super) fn ease_load(&mut self, is_cradled: bool, head: Transform, cursor: Ray3d) {
        self.cradling = approach(self.cradling, f32::from(is_cradled), STEP / CRADLING_S);
        let way = head.rotation.inverse() * *cursor.direction;
        self.trailing.smooth_nudge(&(way.xy() / -way.z), TRAILING_PER_S, STEP);
    }

    /// The line that the hand keeps to in place of the cursor's, and how far along it.
    pub(super) fn line_with(&self, load: Load, head: Transform) -> (Ray3d, f32) {
        let reach = self.reach * FARTHER.lerp(1.1, self.cradling) * load.size.max(1.0);
        let wanted = self.trailing + Vec2::Y * ABOVE;
        let aside =
            self.side().mirror(Vec3::X).xy() * (2.0 * (wanted.y - BOUNDS.max.y)).clamp(0.0, ASIDE);
        let at = (wanted + aside).clamp(BOUNDS.min, BOUNDS.max)
            - Vec2::Y * LOWER * (1.0 - load.size).max(0.0);
        let way = Dir3::new(head.rotation * at.extend(-1.0)).unwrap_or(head.forward());
        (Ray3d::new(head.translation, way), reach)
    }

    /// Keeps the hand by a dragon that cannot keep up with it, and would slip out.
    pub(super) fn wait_for(&mut self, dragon: &Body) {
        let back = dragon.touch_shape().back.end;
        self.pose.fingertips = back + (self.pose.fingertips - back).clamp_length_max(LEAD_M);
    }

    pub(super) fn place(&mut self, ground: Vec3, head: Transform, sight: &Sight) {
        let load = sight.load_in(self.side());
        let climb = load.filter(|_| self.task_seconds < CLIMBING_S);
        if let Some(way) =
            climb.and_then(|load| way_up(load, ground, head, &sight.baked_home.solid))
        {
            self.progress = (f32::MAX, self.task_seconds);
            self.pose.fingertips += way * PLACING_M_S / 2.0 * STEP;
            return;
        }
        let to_go = load.map_or(Vec3::ZERO, |load| ground + Vec3::Y * LET_GO_M - load.base);
        if to_go.length() < self.progress.0 - PROGRESS_M {
            self.progress = (to_go.length(), self.task_seconds);
        }
        if to_go.length() < LET_GO_M || self.task_seconds > self.progress.1 + STUCK_S {
            return self.begin(HandTask::Drop);
        }
        let arched = to_go + Vec3::Y * (0.8 * to_go.xz().length()).min(ARCH_M);
        // The load lags behind the hand, which therefore slows as it arrives.
        self.pose.fingertips += (8.0 * arched).clamp_length_max(PLACING_M_S) * STEP;
    }
}

/// A load that is lower than a place near it goes up first, and out from under a table before that.
fn way_up(load: Load, ground: Vec3, head: Transform, solid: &Solid) -> Option<Vec3> {
    let rise = ground.y - load.base.y;
    if rise < 0.0 || ground.xz().distance(load.base.xz()) > NEAR_M {
        return None;
    }
    let mut rim = ring(LOAD_M * load.size, 8).map(|at| load.base + at_height(at, LET_GO_M));
    let is_covered = rim.any(|from| !solid.is_clear(from, from + Vec3::Y * rise));
    Some(if is_covered {
        (head.translation - ground).with_y(0.0).normalize_or_zero()
    } else {
        Vec3::Y
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_load_comes_out_from_under_a_table_and_then_goes_up() {
        let corners = [vec3(-2.0, 0.75, -0.7), vec3(2.0, 0.75, -0.7), vec3(0.0, 0.75, -3.0)];
        let solid = Solid::of_triangles([Triangle3d { vertices: corners }].into_iter()).unwrap();
        let (top, head) = (vec3(0.0, 0.75, -1.0), Transform::from_xyz(0.0, 0.8, 0.0));
        let way = |y, z| way_up(Load { base: vec3(0.0, y, z), size: 1.0 }, top, head, &solid);
        assert_eq!(
            [way(0.4, -0.8), way(0.4, -0.3), way(0.8, -0.3)],
            [Some(Vec3::Z), Some(Vec3::Y), None]
        );
    }
}
