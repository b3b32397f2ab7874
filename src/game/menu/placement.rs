//! Finds a place for the panel that the player can read and reach: beside the dragon, and even
//! against a wall.

use std::{f32::consts::TAU, ops::Range};

use bevy::prelude::*;

use crate::world::solid::Solid;

/// How far the panel may be from the eyes. Nearer is hard to focus on.
const DISTANCE_M: Range<f32> = 0.31..0.43;
/// The panel opens this far beyond the wrist that opened it, so that a short arm reaches it.
const BEYOND_WRIST_M: f32 = 0.08;
/// The room that a pressing fingertip needs behind the panel.
const BEHIND_M: f32 = 0.03;
/// The radius of a sphere that holds the dragon, wings and all.
const DRAGON_M: f32 = 0.17;
/// The turns from the gaze at which a place beside the dragon is looked for, in order.
const ASIDE_RAD: [f32; 8] = [0.0, 0.08, 0.16, 0.24, 0.32, 0.4, 0.5, 0.6];
/// The angles from the gaze at which a place is looked for, in order.
const TURNS_RAD: [f32; 4] = [0.3, 0.6, 0.9, 1.2];
/// How many directions are tried at each angle.
const DIRECTIONS: u8 = 8;

/// The panel faces its own +Z.
pub fn place(
    head: Transform,
    wrist: Option<Vec3>,
    size: Vec2,
    dragon: Option<Vec3>,
    solid: &Solid,
) -> Transform {
    let eyes = head.translation;
    let reach = wrist
        .map_or(DISTANCE_M.end, |wrist| eyes.distance(wrist) + BEYOND_WRIST_M)
        .clamp(DISTANCE_M.start, DISTANCE_M.end);
    let facing_eyes = |at: Vec3| Transform::from_translation(at).looking_to(at - eyes, head.up());
    let mut besides = dragon.into_iter().flat_map(|dragon| beside(head, reach, size, dragon));
    if let Some(pose) = besides.find(|&pose| is_in_the_open(pose, size, eyes, solid)) {
        return pose;
    }
    // Inside a table or a wall the panel would be hidden.
    let ahead = solid.free_position(eyes, eyes + head.forward() * reach, size.y / 2.0);
    if ahead.distance(eyes) > DISTANCE_M.start - 0.01 {
        return facing_eyes(ahead);
    }
    // Below the gaze comes first, where hands rest.
    let asides = TURNS_RAD.into_iter().flat_map(|turn| {
        (0..DIRECTIONS).map(move |way| {
            let roll = Quat::from_rotation_z(f32::from(way) * TAU / f32::from(DIRECTIONS));
            head * (roll * Quat::from_rotation_x(-turn) * Vec3::NEG_Z * DISTANCE_M.start)
        })
    });
    // A panel that is square to the gaze lies flat along the wall that the player is facing.
    let mut poses = asides.flat_map(|at| [facing_eyes(at), head.with_translation(at)]);
    poses
        .find(|&pose| is_in_the_open(pose, size, eyes, solid))
        .unwrap_or_else(|| facing_eyes(ahead))
}

/// Places that share the view with the dragon, half each, after the least turn of the head. There
/// are none if a panel straight ahead would not hide it.
fn beside(
    head: Transform,
    reach: f32,
    size: Vec2,
    dragon: Vec3,
) -> impl Iterator<Item = Transform> {
    let seen = move |view: Transform| view.rotation.inverse() * (dragon - view.translation);
    let ahead = seen(head);
    let is_behind = ahead.xy().abs().cmplt(size / 2.0 * -ahead.z / reach + DRAGON_M).all();
    // The left comes first, away from most people's petting hand.
    let views = ASIDE_RAD.into_iter().flat_map(move |turn| {
        [-1.0, 1.0].map(|side| {
            (head.with_rotation(Quat::from_rotation_y(-side * turn) * head.rotation), side)
        })
    });
    views
        .filter(move |&(view, side)| is_behind && ahead.z < 0.0 && -side * seen(view).x > DRAGON_M)
        .map(move |(view, side)| {
            view.with_translation(view * vec3(side * size.x / 2.0, 0.0, -reach))
        })
}

fn is_in_the_open(panel: Transform, size: Vec2, eyes: Vec3, solid: &Solid) -> bool {
    [vec2(0.0, 0.0), vec2(-0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, -0.5), vec2(0.5, 0.5)]
        .into_iter()
        .all(|corner| solid.is_clear(eyes, panel * (corner * size).extend(-BEHIND_M)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_beside_the_dragon_hides_none_of_it() {
        let (size, reach) = (vec2(0.26, 0.3), DISTANCE_M.end);
        let head = Transform::from_xyz(0.0, 1.2, 0.0).with_rotation(Quat::from_rotation_x(-0.6));
        for seen in [vec3(0.0, 0.0, -0.6), vec3(0.1, -0.1, -0.7), vec3(-0.3, 0.2, -2.0)] {
            let panel = beside(head, reach, size, head * seen).next().unwrap();
            let way = panel.rotation.inverse() * (head * seen - head.translation);
            let middle = panel.rotation.inverse() * (panel.translation - head.translation);
            for flank in [-DRAGON_M, DRAGON_M] {
                assert!(((way.x + flank) * reach / -way.z - middle.x).abs() > size.x / 2.0);
            }
        }
        assert!(beside(head, reach, size, head * Vec3::Z).next().is_none());
    }
}
