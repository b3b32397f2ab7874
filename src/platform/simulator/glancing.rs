//! Turns the camera away from the dragon when the player asks: to their things, or to a guess in
//! hide and seek.

use bevy::prelude::*;

use super::{
    cursor::Cursor,
    head::{Glance, Head},
    keys::Keys,
};
use crate::{
    base::geometry::at_height,
    game::{item_kinds::ItemKind, items::Chest},
    platform::sight::Sight,
    world::solid::Solid,
};

/// What B shows in turn, after the chest.
const THINGS: [ItemKind; 3] = [ItemKind::Food, ItemKind::Ball, ItemKind::Nest];
/// The eyes come to this distance from a thing along the floor, and this height above it.
const VIEWPOINT_M: Vec2 = vec2(0.58, 0.36);
/// The height of the middle of the chest, with its hats.
const CHEST_M: f32 = 0.17;
/// The eyes keep this far from the furniture on their way.
const CLEARANCE_M: f32 = 0.06;
/// The decay rate at which the eyes move.
const MOVING_PER_S: f32 = 5.0;
/// The distance along the cursor's ray at which a guess is looked at.
const GUESS_M: f32 = 3.0;

pub fn choose(
    (keys, buttons, cursor): (Keys, Res<ButtonInput<MouseButton>>, Res<Cursor>),
    (chest, sight): (Res<Chest>, Sight),
    mut head: ResMut<Head>,
) {
    if sight.menu.panel.is_some() || head.is_steered {
        head.glance = None;
    } else if sight.is_seeking() {
        let at = head.ray(&cursor).get_point(GUESS_M);
        let guess = Glance { at, lean: Vec3::ZERO, thing: None };
        head.glance = buttons.just_pressed(MouseButton::Left).then_some(guess).or(head.glance);
    } else if keys.just_pressed(KeyCode::KeyB) {
        let next = head.glance.and_then(|glance| glance.thing).map_or(0, |last| last + 1);
        head.glance = next_thing(next, head.pose().translation - head.lean, &chest, &sight);
    } else {
        head.glance.take_if(|glance| glance.thing.is_none());
    }
}

fn next_thing(first: usize, eyes: Vec3, chest: &Chest, sight: &Sight) -> Option<Glance> {
    let chest = chest.pose().map(|pose| (pose.translation + Vec3::Y * CHEST_M, pose.back().xz()));
    let others = THINGS.map(|kind| {
        let (_, at) = sight.first_of(kind).filter(|(item, _)| item.holder.is_free())?;
        Some((at, (eyes - at).xz().normalize_or(Vec2::X)))
    });
    let things = [chest].into_iter().chain(others).enumerate().skip(first);
    let (index, (at, front)) = things.into_iter().find_map(|(index, own)| Some((index, own?)))?;
    let lean = viewpoint(&sight.playground.solid, eyes, at, front).unwrap_or(eyes) - eyes;
    Some(Glance { at, lean, thing: Some(index) })
}

/// A way through a wall would count as a doorway, so the eyes go only where the way is clear.
fn viewpoint(solid: &Solid, eyes: Vec3, at: Vec3, front: Vec2) -> Option<Vec3> {
    let near = at + at_height(front * VIEWPOINT_M.x, VIEWPOINT_M.y);
    let on_the_way = at.move_towards(eyes, VIEWPOINT_M.length());
    [near, near.with_y(eyes.y), on_the_way]
        .into_iter()
        .find(|&point| solid.sweeps_clear(eyes, point, CLEARANCE_M) && solid.is_clear(point, at))
}

pub fn look(time: Res<Time>, mut head: ResMut<Head>) {
    if let Some(Glance { at, lean, .. }) = head.glance {
        head.lean.smooth_nudge(&lean, MOVING_PER_S, time.delta_secs());
        let turn = head.turn_to(at);
        head.ease_by(turn, time.delta_secs());
    }
}
