//! With no order to carry out, the hand floats under the cursor or reaches for what that points at.

use bevy::prelude::*;

use super::{MouseHand, taking::grasp_point};
use crate::{
    base::{geometry::yaw_of, step::STEP},
    game::{item_kinds::Game, trinkets::Trinket},
    input::{Side, acting, hand_model::GripStyle},
    platform::{
        sight::{Sight, Target},
        simulator::aim::Aim,
    },
};

/// An empty hand floats at least this far short of a dragon, so that it pets only when asked to.
const SHORT_OF_DRAGON_M: f32 = 0.3;
/// An empty hand comes no nearer to the eyes than this.
const NEAREST_M: f32 = 0.25;
/// An empty hand is pitched up by no more than this. A raised one would wave, or ask for a high five.
const STEEPEST_RAD: f32 = 0.3;
/// The hand draws back to this distance while a throw is aimed.
const WOUND_UP_M: f32 = 0.62;
/// A right hand waves the wand round this point, 1 m from the eyes, and this share as far as the cursor moves.
const WAND: Vec2 = vec2(0.5, -0.26);
const WAND_SHARE: f32 = 0.5;
/// From the eyes to where a right hand holds a treasure, with -Z ahead.
const ADMIRED: Vec3 = vec3(0.21, -0.085, -0.44);
/// How far above its place a hat is held. The dragon lifts its head to it.
const OVER_HEAD_M: f32 = 0.09;
/// How far the floating hand stays off the room's surfaces.
const SURFACE_GAP_M: f32 = 0.07;
/// A hand opens under food once its palm faces up this much, where 1 is straight up...
const LEVEL_UPTURN: f32 = 0.95;
/// ...and it is this near its place. Opening sooner would toss the food.
const SETTLED_M: f32 = 0.001;
/// The decay rate at which the hand follows the cursor. Lower is smoother, but lags.
pub const FOLLOW_PER_S: f32 = 25.0;
/// The gentler decay rate at which the hand turns, and moves while stroking.
pub const STROKE_PER_S: f32 = 12.0;
/// A hand lies this far across the dragon's head, so that the fingers show and the wrist is off its face.
pub const ACROSS_RAD: f32 = 1.15;

impl MouseHand {
    pub(super) fn follow(&mut self, head: Transform, ray: Ray3d, aim: Aim, sight: &Sight) {
        self.stroke_on_palm(ray, aim, sight);
        let aim = match aim {
            Aim::Pet { .. } if sight.held_trinkets.hat_in(self.side()).is_some() => aim,
            Aim::Pet { is_rubbed: false, .. } | Aim::Tray(_) | Aim::Prompt => Aim::Air,
            _ if self.holding || self.offer || self.rest.is_resting() => Aim::Air,
            _ => aim,
        };
        if let (Aim::Menu(point), Some(panel)) = (aim, &sight.menu.panel) {
            let facing = panel.pose.rotation;
            return self.take_pose(acting::point_at(self.side(), point, facing, acting::HOVER_M));
        }
        if let Aim::Egg { point, is_rubbed } = aim {
            return self.point_at_egg(point, head, is_rubbed || self.squeeze);
        }
        let (ray, reach) = match (sight.load_in(self.side()), self.rest.line(head, self.side())) {
            _ if let Some(to_palm) = self.line_to_palm(head) => to_palm,
            _ if sight.held_trinkets[self.side()]
                .is_some_and(|it| !matches!(it, Trinket::Hat(_))) =>
            {
                let (way, reach) =
                    Dir3::new_and_length(head.rotation * self.side().mirror(ADMIRED))
                        .unwrap_or((ray.direction, self.reach));
                (Ray3d::new(head.translation, way), reach)
            }
            (Some(load), _) => self.line_with(load, head),
            (_, Some(resting)) => (resting, self.reach),
            _ if self.charge.is_none() && sight.has_rope_in(self.side()) => {
                self.hauling.line(ray, head, self.side(), sight)
            }
            _ if sight.has_toy_for(Game::Snapping, self.side()) => {
                (line_with_wand(ray, head, self.side()), self.reach)
            }
            _ if self.holding => (ray, self.reach),
            _ => (ray, self.reach.min(short_of_dragons(ray, sight))),
        };
        if self.pose.style != GripStyle::Pinch {
            (self.pose.style, self.pose.closure) = (GripStyle::Pinch, 0.0);
        }
        let here = self.pose.fingertips;
        let target = match aim {
            Aim::Pet { id, .. } if self.holding => {
                sight.pet(id).map_or(here, |(body, _)| body.hat() + Vec3::Y * OVER_HEAD_M)
            }
            Aim::Pet { skin, under: true, .. } => self.pose.fingertips_for_fingers_on(skin),
            Aim::Pet { skin, .. } => self.pose.fingertips_for_palm_on(skin),
            Aim::Trinket(place) => sight.trinket_at(place).unwrap_or(here),
            Aim::Item(item) => grasp_point(Target::Item(item), sight).unwrap_or(here),
            Aim::Air | Aim::Menu(_) | Aim::Tray(_) | Aim::Prompt | Aim::Egg { .. } => {
                let reach = reach.lerp(WOUND_UP_M, self.charge.unwrap_or(0.0));
                let surface =
                    sight.baked_home.solid.cast(ray.origin, ray.get_point(reach + SURFACE_GAP_M));
                surface.map_or(ray.get_point(reach), |hit| hit.point + hit.normal * SURFACE_GAP_M)
            }
        };
        let is_on_dragon = matches!(aim, Aim::Pet { .. });
        let rate = if is_on_dragon && !self.holding { STROKE_PER_S } else { FOLLOW_PER_S };
        // A palm that lies on the furniture calls nobody.
        let is_on_furniture =
            self.offer && sight.baked_home.solid.below(target, 2.0 * SURFACE_GAP_M).is_some();
        let target = target + Vec3::Y * SURFACE_GAP_M * f32::from(is_on_furniture);
        self.pose.fingertips.smooth_nudge(&target, rate, STEP);
        self.turn(ray, aim, sight.nest_in(self.side()).is_some());
        let is_serving = self.offer
            && self.pose.joints().upturn() > LEVEL_UPTURN
            && self.pose.fingertips.distance(target) < SETTLED_M
            && sight
                .held_in(self.side())
                .is_some_and(|(item, _)| item.kind.spec().edible.is_some());
        self.close((self.holding && !is_serving) || (self.squeeze && !is_on_dragon));
    }

    /// Palm to the dragon to stroke; otherwise rolled outwards, so that the pinch is in view.
    fn turn(&mut self, ray: Ray3d, aim: Aim, is_level: bool) {
        let inwards = self.pose.side.mirror(Vec3::X).x;
        let raised = 1.0 + ray.direction.y.asin();
        let (yaw, pitch, roll) = match aim {
            Aim::Pet { under: true, .. } if !self.holding => (0.25, 0.0, -3.0),
            Aim::Pet { .. } => (ACROSS_RAD, 0.0, 0.0),
            // From the side, so that a dragon on the palm does not hide the hand.
            _ if self.offer => (0.9, 0.0, -3.0),
            _ if is_level => (0.25, 0.0, -0.45),
            _ if self.holding => (0.25, raised, -0.45),
            _ => (0.25, raised.min(STEEPEST_RAD), -0.45),
        };
        let yaw = yaw_of(ray.direction.xz()) + yaw * inwards;
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll * inwards);
        self.pose.rotation.smooth_nudge(&rotation, STROKE_PER_S, STEP);
        self.pose.rotation = self.pose.rotation.normalize();
    }
}

/// The hand keeps low and to the side, as the dragon comes up in the middle to snap.
fn line_with_wand(cursor: Ray3d, head: Transform, side: Side) -> Ray3d {
    let way = head.rotation.inverse() * *cursor.direction;
    let at = side.mirror(WAND.extend(-1.0)) + (way.xy() / -way.z * WAND_SHARE).extend(0.0);
    Ray3d::new(cursor.origin, Dir3::new(head.rotation * at).unwrap_or(cursor.direction))
}

fn short_of_dragons(ray: Ray3d, sight: &Sight) -> f32 {
    let reaches = sight.pets().filter_map(|(_, body, _)| {
        let along = (body.middle() - ray.origin).dot(*ray.direction);
        let is_in_line = ray.get_point(along).distance(body.middle()) < SHORT_OF_DRAGON_M;
        (along > 0.0 && is_in_line).then_some(along - body.stretch(SHORT_OF_DRAGON_M))
    });
    reaches.fold(f32::MAX, f32::min).max(NEAREST_M)
}
