//! Whether the player can see a dragon. The face is what they have come for.

use bevy::prelude::*;

use super::urges::Urges;
use crate::{
    base::{geometry::Ball, step::STEP},
    game::{items::Item, pet::body::Body},
    input::{FieldOfView, Finger, Side, Tracking},
    world::baked_home::BakedHome,
};

/// A dragon within this angle of the gaze is in view.
const IN_VIEW_RAD: f32 = 0.72;
/// A dragon chooses places within this angle of the gaze. Less, so that a glance does not lose it.
const WELL_IN_VIEW_RAD: f32 = 0.48;
/// A dragon whose middle is this near the line past the menu's edge is partly hidden.
const DRAGON_M: f32 = 0.14;
/// The radius of a sphere that holds most of a hand.
const HAND_M: f32 = 0.075;
/// The same for the nest with a hand on each side. It is far wider than the part that a hand takes.
const NEST_M: f32 = 0.27;

/// What frames the player's view, and what stands between them and the room.
#[derive(Resource, Default)]
pub struct PlayerView {
    /// The pose and the size of the menu, while that is open.
    pub menu: Option<(Transform, Vec2)>,
    pub field: FieldOfView,
    /// The player's hands, and what they hold.
    hands: Vec<Ball>,
}

impl PlayerView {
    pub fn is_behind_menu(&self, player: &Tracking, point: Vec3) -> bool {
        let eyes = player.head.translation;
        self.menu.is_some_and(|(pose, size)| {
            let [eyes, point] =
                [eyes, point].map(|at| pose.to_isometry().inverse_transform_point(at));
            let share = eyes.z / (eyes.z - point.z);
            point.z < 0.0
                && eyes.lerp(point, share).xy().abs().cmplt(size / 2.0 + DRAGON_M * share).all()
        })
    }

    /// Whether a dragon whose middle is at `point` would be well in view, were no furniture there.
    pub fn is_well_in_view(&self, player: &Tracking, point: Vec3) -> bool {
        // Someone who reads the menu looks at that, so there is room only beside it.
        let widest = if self.menu.is_some() { IN_VIEW_RAD } else { WELL_IN_VIEW_RAD };
        self.is_within(widest, player, point) && !self.is_behind_menu(player, point)
    }

    /// Whether the point is anywhere in the view, were no furniture there.
    pub fn is_in_view(&self, player: &Tracking, point: Vec3) -> bool {
        self.is_within(IN_VIEW_RAD, player, point) && !self.is_behind_menu(player, point)
    }

    /// Whether a hand, or what it holds, is in front of any of the face.
    pub fn is_behind_hand(&self, player: &Tracking, face: Ball) -> bool {
        self.hands.iter().any(|hand| hand.covers(face, player.head.translation))
    }

    fn is_within(&self, angle: f32, player: &Tracking, point: Vec3) -> bool {
        let way = (point - player.head.translation).normalize_or_zero();
        player.head.forward().dot(way) > angle.cos() && self.field.contains(player.head, point)
    }
}

pub fn update_view(
    (player, field): (Res<Tracking>, Res<FieldOfView>),
    items: Query<(&Item, &Transform)>,
    mut player_view: ResMut<PlayerView>,
) {
    let hands = Side::BOTH.into_iter().filter_map(|side| player.hands[side]).map(|joints| Ball {
        centre: joints.wrist().position.midpoint(joints.tip(Finger::Middle)),
        radius: HAND_M,
    });
    let held = items.iter().filter(|(item, _)| item.hand().is_some());
    let held = held.map(|(item, pose)| Ball {
        centre: pose.translation,
        radius: if item.spec().is_nest() { NEST_M } else { item.radius() },
    });
    player_view.field = *field;
    player_view.hands.clear();
    player_view.hands.extend(hands.chain(held));
}

pub fn time_unseen(
    (player, player_view, baked_home): (Res<Tracking>, Res<PlayerView>, Res<BakedHome>),
    mut pets: Query<(&Body, &mut Urges)>,
) {
    for (body, mut urges) in &mut pets {
        let middle = body.middle();
        // Only a hatchling minds a moment behind the furniture, so only it pays for the ray.
        let is_seen = player_view.is_in_view(&player, middle)
            && (!urges.is_newborn() || baked_home.solid.is_clear(player.head.translation, middle));
        urges.unseen_for = if is_seen { 0.0 } else { urges.unseen_for + STEP };
    }
}
