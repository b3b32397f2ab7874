//! Models a scan's walls and ceiling from its labelled planes, with their doors, windows and art.

use bevy::prelude::*;

use crate::{
    base::geometry::{area_vector, yaw_of},
    world::{
        home::Doorway,
        room::{
            Label, Pieces, Room, RoomSurface,
            built_in::{
                furniture::{BLUE, CLAY, CREAM, OCHRE, SAGE, WALNUT},
                joinery::Furnishing,
            },
        },
    },
};

/// The colour of the walls.
const PLASTER: Srgba = Srgba::rgb(0.96, 0.92, 0.85);
/// The colour of the ceiling, the skirting boards and the frames.
const WHITEWASH: Srgba = Srgba::rgb(1.0, 0.99, 0.97);
const SKIRTING_HEIGHT_M: f32 = 0.09;
/// How far a skirting board stands out from its wall.
const SKIRTING_DEPTH_M: f32 = 0.016;
/// How far below a wall's foot its skirting begins. The floor is drawn under the scan's bumps.
const SUNK_M: f32 = 0.05;
/// The width of a frame.
const FRAME_M: f32 = 0.06;
/// How far a doorway's frame stands out from its wall.
const PROUD_M: f32 = 0.02;

/// Each of the `doorways` is seen from this room.
pub fn build(room: &Room, doorways: &[Doorway], model: &mut Pieces) {
    doorways.iter().for_each(|doorway| lining(room, doorway, model));
    for surface in room.walls.iter().chain(&room.planes) {
        let colour = match surface.label {
            Label::WallFace | Label::InnerWallFace => PLASTER,
            Label::Ceiling | Label::Floor => WHITEWASH,
            Label::DoorFrame | Label::WindowFrame | Label::WallArt => {
                if !doorways.iter().any(|doorway| touches(surface, doorway)) {
                    fitting(room, surface, model);
                }
                continue;
            }
            _ => continue,
        };
        model.scenery.extend(surface.triangles.iter().map(|&triangle| (triangle, colour)));
        if colour == PLASTER {
            surface.triangles.iter().for_each(|triangle| skirting(room, triangle, model));
        }
    }
}

/// Along any edge of this part of a wall that runs by the floor.
fn skirting(room: &Room, wall: &Triangle3d, model: &mut Pieces) {
    let [a, b, c] = wall.vertices;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let middle = from.midpoint(to);
        let ground = room.ground_height(middle + Vec3::Y * 0.5);
        if (from.y - to.y).abs() < 0.01 && (middle.y - ground).abs() < 2.0 * SUNK_M {
            let size = vec3(from.distance(to), SKIRTING_HEIGHT_M + SUNK_M, 2.0 * SKIRTING_DEPTH_M);
            let base = on_wall(middle.with_y(ground - SUNK_M), wall);
            Furnishing::at(model, base).finish(WHITEWASH, 0.0).trim(size, Vec3::ZERO);
        }
    }
}

/// A frame whose +Z is out of the wall.
fn on_wall(point: Vec3, wall: &Triangle3d) -> Transform {
    Transform::from_translation(point)
        .with_rotation(Quat::from_rotation_y(yaw_of(-area_vector(wall).xz())))
}

fn fitting(room: &Room, surface: &RoomSurface, model: &mut Pieces) {
    let Some(first) = surface.triangles.first() else {
        return;
    };
    let wall = on_wall(first.vertices[0], first);
    let corners = surface.triangles.iter().flat_map(|triangle| triangle.vertices);
    let area = corners.fold(Rect::EMPTY, |area, corner| {
        area.union_point((wall.rotation.inverse() * (corner - wall.translation)).xy())
    });
    let mut foot = wall * area.min.with_x(area.center().x).extend(0.0);
    let mut size = area.size().max(Vec2::splat(3.0 * FRAME_M));
    if surface.label == Label::DoorFrame {
        let gap = (foot.y - room.ground_height(foot + Vec3::Y * 0.5) + SUNK_M).clamp(0.0, 0.3);
        (foot.y, size.y) = (foot.y - gap, size.y + gap);
    }
    let mut thing = Furnishing::at(model, wall.with_translation(foot));
    let (inside, sill) = (size - 2.0 * FRAME_M, Vec3::Y * FRAME_M);
    let frame = if surface.label == Label::WallArt { WALNUT } else { WHITEWASH };
    thing.finish(frame, 0.0);
    if surface.label == Label::WindowFrame {
        // `outdoors.rs` draws what is between these.
        for x in [-0.5, 0.0, 0.5] {
            thing.trim(
                vec3(FRAME_M * (0.5 + f32::abs(x)), size.y, 0.06),
                vec3(x * (inside.x + FRAME_M), 0.0, 0.0),
            );
        }
        return [0.0, size.y - FRAME_M]
            .into_iter()
            .for_each(|y| thing.trim(vec3(size.x, FRAME_M, 0.06), Vec3::Y * y));
    }
    thing.trim(size.extend(0.04), Vec3::ZERO);
    match surface.label {
        Label::DoorFrame => {
            thing.finish(SAGE, 0.0).trim(vec3(inside.x, size.y - FRAME_M, 0.055), Vec3::ZERO);
            thing
                .finish(OCHRE, 0.02)
                .trim(vec3(0.05, 0.05, 0.16), vec3(0.38 * inside.x, 0.47 * size.y, 0.0));
        }
        _ => {
            thing.finish(CREAM, 0.0).trim(inside.extend(0.05), sill);
            for (colour, share, x, depth) in [(BLUE, 0.5, -0.12, 0.055), (CLAY, 0.3, 0.18, 0.06)] {
                let base = sill + vec3(x * inside.x, 0.2 * inside.y, 0.0);
                thing.finish(colour, 0.0).trim((inside * share).extend(depth), base);
            }
        }
    }
}

/// This room's half of an open doorway: its sides and its top, and a frame on the wall's face.
fn lining(room: &Room, doorway: &Doorway, model: &mut Pieces) {
    // The rooms of an open plan meet with no wall.
    let mut walls = room.walls.iter().filter(|wall| wall.label != Label::InvisibleWallFace);
    if !walls.any(|wall| touches(wall, doorway)) {
        return;
    }
    let sill = doorway.sills[0].max(doorway.sills[1]) - SUNK_M;
    let depth = doorway.depth / 2.0 + doorway.skew + PROUD_M;
    let base = Transform::from_translation(doorway.point(-depth / 2.0, 0.0, sill))
        .with_rotation(Quat::from_rotation_y(yaw_of(doorway.onwards)));
    // It stands a little inside the hole, so as to cover the wall's cut edge.
    let inside = vec2(doorway.width - PROUD_M, doorway.top - sill - PROUD_M / 2.0);
    let mut frame = Furnishing::at(model, base);
    frame
        .finish(WHITEWASH, 0.0)
        .trim(vec3(inside.x + 2.0 * FRAME_M, FRAME_M, depth), Vec3::Y * inside.y);
    for side in [-1.0, 1.0] {
        frame.trim(vec3(FRAME_M, inside.y, depth), Vec3::X * side * (inside.x + FRAME_M) / 2.0);
    }
}

/// Whether a doorway has been cut through this surface, or is lined with it.
pub fn touches(surface: &RoomSurface, doorway: &Doorway) -> bool {
    let (opening, triangles) = (doorway.opening(), surface.triangles.iter());
    triangles.flat_map(|triangle| triangle.vertices).any(|corner| opening.contains(corner, PROUD_M))
}
