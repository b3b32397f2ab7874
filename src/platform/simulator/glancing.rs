//! Turns the camera away from the dragon when the player asks: to their things, or to a guess in
//! hide and seek.

use super::{head::Glance, prelude::*};
use crate::{
    game::{item_kinds::ItemKind, items::Chest},
    world::solid::Solid,
};

/// What browsing shows in turn, after the chest.
const THINGS: [ItemKind; 3] = [ItemKind::Food, ItemKind::Ball, ItemKind::Nest];
/// The eyes come to this distance from a thing along the floor, and this height above it.
const VIEWPOINT_M: Vec2 = vec2(0.58, 0.36);
/// The height of the middle of the chest, with its hats.
const CHEST_M: f32 = 0.17;
/// The eyes keep this far from the furniture on their way.
const CLEARANCE_M: f32 = 0.06;
/// The decay rate at which the eyes move.
const MOVING_PER_S: f32 = 5.0;
/// How far off a point is taken to be, when only the way to it is known.
const LOOKED_AT_M: f32 = 3.0;
/// A guess within this angle of a hider is hot.
const HOT_RAD: f32 = 0.3;
/// A guess within this angle is warm.
const WARM_RAD: f32 = 1.1;
/// A glance at a point ends when the eyes are within this of their place, and of facing it.
const SETTLED: f32 = 0.04;

pub fn choose(
    (controls, cursor): (Controls, Res<Cursor>),
    (chest, sight): (Res<Chest>, Sight),
    (mut head, mut toast): (ResMut<Head>, ResMut<Toast>),
) {
    if sight.menu.panel.is_some() || head.is_steered {
        head.glance = None;
    } else if sight.is_seeking() && controls.just_pressed(Control::Grab) {
        let guess = head.ray(&cursor);
        head.glance = Some(Glance::Point(guess.get_point(LOOKED_AT_M)));
        if !sight.is_darkened() {
            toast.show(warmth(guess, &sight));
        }
    } else if controls.just_pressed(Control::Browse) && !sight.is_seeking() {
        match next_thing(&head, &chest, &sight) {
            Some(glance) => head.glance = Some(glance),
            None => head.look_back(),
        }
    }
}

/// These words stand in for the giggles that a player in a headset can turn to.
fn warmth(guess: Ray3d, sight: &Sight) -> &'static str {
    let hiders = sight.pets().filter(|(.., status)| status.is_hidden);
    let misses = hiders.map(|(_, body, _)| {
        guess.direction.xz().angle_to((body.middle() - guess.origin).xz()).abs()
    });
    match misses.fold(f32::MAX, f32::min) {
        ..HOT_RAD => "Hot! Look closely, or walk round",
        HOT_RAD..WARM_RAD => "Warm...",
        _ => "Cold. Try another way",
    }
}

fn next_thing(head: &Head, chest: &Chest, sight: &Sight) -> Option<Glance> {
    let eyes = head.pose().translation - head.lean;
    let (first, from) = match head.glance {
        Some(Glance::Thing { number, from, .. }) => (number + 1, from),
        _ => (0, eyes + head.pose().forward() * LOOKED_AT_M),
    };
    let chest = chest.pose().map(|pose| (pose.translation + Vec3::Y * CHEST_M, pose.back().xz()));
    let others = THINGS.map(|kind| {
        let (_, at) = sight.first_of(kind).filter(|(item, _)| item.holder.is_free())?;
        Some((at, (eyes - at).xz().normalize_or(Vec2::X)))
    });
    let things = [chest].into_iter().chain(others).enumerate().skip(first);
    let (number, (at, front)) = things.into_iter().find_map(|(index, own)| Some((index, own?)))?;
    let lean = viewpoint(&sight.baked_home.solid, eyes, at, front).unwrap_or(eyes) - eyes;
    Some(Glance::Thing { number, at, lean, from })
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
    let (at, lean) = match head.glance {
        Some(Glance::Thing { at, lean, .. }) => (at, lean),
        Some(Glance::Point(at)) => (at, Vec3::ZERO),
        None => return,
    };
    head.lean.smooth_nudge(&lean, MOVING_PER_S, time.delta_secs());
    let turn = head.turn_to(at);
    head.ease_by(turn, time.delta_secs());
    if !head.is_at_a_thing() && turn.length().max(head.lean.length()) < SETTLED {
        head.glance = None;
    }
}
