//! The default room. It comes with labelled boxes and a mesh, as a scan does, and with a
//! dressed-up copy of the mesh to draw.

mod decor;
pub mod furniture;
pub mod joinery;

use std::f32::consts::FRAC_PI_2;

use bevy::{math::Affine3A, prelude::*};

use self::furniture::*;
use super::{Label, Pieces, RoomSurface};

/// The room's size along X, in metres.
const WIDTH: f32 = 5.4;
/// The room's size along Z, in metres.
const DEPTH: f32 = 4.8;
/// The ceiling's height, in metres.
const HEIGHT: f32 = 2.6;
/// What is on the walls: (label, wall number, area in metres from the middle of the wall's foot).
const FITTINGS: [(Label, u8, Rect); 4] = [
    (Label::WallArt, 0, Rect { min: vec2(-1.25, 1.2), max: vec2(-0.15, 1.9) }),
    (Label::WindowFrame, 1, Rect { min: vec2(-1.0, 1.0), max: vec2(0.9, 2.15) }),
    (Label::WindowFrame, 3, Rect { min: vec2(-0.5, 1.0), max: vec2(0.9, 2.15) }),
    (Label::DoorFrame, 2, Rect { min: vec2(-2.1, 0.0), max: vec2(-1.2, 2.05) }),
];

pub fn living_room() -> Pieces {
    let mut room = Pieces::default();
    shell(&mut room);
    couch(&mut room, vec2(-0.7, -1.92), 0.0, 2.1, BLUE);
    couch(&mut room, vec2(-2.2, -0.3), FRAC_PI_2, 0.95, OCHRE);
    table(&mut room, vec2(-0.7, -0.7), vec3(1.0, 0.42, 0.5), true);
    table(&mut room, vec2(2.25, 0.2), vec3(0.8, 0.74, 1.3), false);
    bookcase(&mut room, vec2(1.9, -2.21));
    television(&mut room, vec2(-0.9, 2.17));
    lamp(&mut room, vec2(-2.25, -2.0));
    plant(&mut room, vec2(0.85, -2.05));
    decor::add(&mut room);
    room
}

/// From the middle of a wall's foot, with +Z into the room. Walls are numbered anticlockwise from
/// the one at -Z.
fn wall_frame(wall: u8) -> Transform {
    let distance = if wall.is_multiple_of(2) { DEPTH } else { WIDTH } / 2.0;
    let turn = Quat::from_rotation_y(f32::from(wall) * FRAC_PI_2);
    Transform::from_translation(turn * Vec3::NEG_Z * distance).with_rotation(turn)
}

fn shell(room: &mut Pieces) {
    let level = |label, y: f32, facing| {
        let pose = Affine3A::from_cols(Vec3A::X, Vec3A::Z, facing, Vec3A::Y * y);
        RoomSurface::rectangle(label, pose, Rect::from_center_size(Vec2::ZERO, vec2(WIDTH, DEPTH)))
    };
    let on_wall =
        |label, wall, area| RoomSurface::rectangle(label, wall_frame(wall).compute_affine(), area);
    room.surfaces =
        vec![level(Label::Floor, 0.0, Vec3A::Y), level(Label::Ceiling, HEIGHT, Vec3A::NEG_Y)];
    for (wall, length) in (0..).zip([WIDTH, DEPTH, WIDTH, DEPTH]) {
        let area = Rect::new(-length / 2.0, 0.0, length / 2.0, HEIGHT);
        room.surfaces.push(on_wall(Label::WallFace, wall, area));
    }
    room.scan.extend(room.surfaces.iter().flat_map(|surface| &surface.triangles));
    room.surfaces.extend(FITTINGS.map(|(label, wall, area)| on_wall(label, wall, area)));
}
