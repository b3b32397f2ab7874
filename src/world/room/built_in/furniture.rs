//! The built-in room's furniture.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::joinery::Furnishing;
use crate::{
    base::geometry::at_height,
    world::room::{Label, Pieces},
};

/// The colour of the large couch, and an accent on books and the picture.
pub const BLUE: Srgba = Srgba::rgb(0.42, 0.54, 0.68);
/// The colour of the armchair, and an accent on wood, books and the door knob.
pub const OCHRE: Srgba = Srgba::rgb(0.84, 0.66, 0.38);
/// The colour of the rug, the bookcase and other pale parts.
pub const CREAM: Srgba = Srgba::rgb(0.96, 0.92, 0.83);
/// The colour of the flowerpot, and an accent on cushions, curtains and the rug.
pub const CLAY: Srgba = Srgba::rgb(0.78, 0.48, 0.38);
/// The colour of the door and the bookcase's doors, and the tint of one wall.
pub const SAGE: Srgba = Srgba::rgb(0.58, 0.66, 0.54);
/// The colour of wooden parts, such as table legs and the picture's frame.
pub const WALNUT: Srgba = Srgba::rgb(0.56, 0.39, 0.27);
/// The colour of the television and the lamp's stand.
pub const CHARCOAL: Srgba = Srgba::rgb(0.2, 0.2, 0.23);
/// The base colour of the plant's foliage.
const LEAF: Srgba = Srgba::rgb(0.36, 0.52, 0.3);

pub fn couch(room: &mut Pieces, at: Vec2, yaw: f32, width: f32, cloth: Srgba) {
    let size = vec3(width, 0.85, 0.9);
    let mut couch = Furnishing::furniture(room, Label::Couch, at_height(at, 0.0), yaw, size);
    let inside = width - 0.36;
    couch.finish(cloth, 0.02).block(vec3(inside, 0.28, 0.68), vec3(0.0, 0.0, 0.09));
    couch.finish(cloth, 0.05).block(vec3(inside, 0.85, 0.2), vec3(0.0, 0.0, -0.35));
    for side in [-1.0, 1.0] {
        couch.block(vec3(0.18, 0.62, 0.9), vec3(side * (width - 0.18) / 2.0, 0.0, 0.0));
    }
    let seats = (inside / 0.6).round();
    for seat in 0..seats as u8 {
        let x = inside * ((f32::from(seat) + 0.5) / seats - 0.5);
        couch.finish(cloth.mix(&CREAM, 0.12), 0.05);
        couch.block(vec3(inside / seats - 0.02, 0.15, 0.7), vec3(x, 0.28, 0.1));
        couch.block(vec3(inside / seats - 0.05, 0.37, 0.12), vec3(x, 0.43, -0.19));
        if seat != 1 {
            couch.finish(if seat == 0 { CREAM } else { CLAY }, 0.045);
            couch.trim(vec3(0.32, 0.28, 0.1), vec3(1.12 * x, 0.42, -0.11));
        }
    }
}

pub fn table(room: &mut Pieces, at: Vec2, size: Vec3, with_shelf: bool) {
    let mut table = Furnishing::furniture(room, Label::Table, at_height(at, 0.0), 0.0, size);
    table
        .finish(WALNUT.mix(&OCHRE, 0.25), 0.012)
        .block(size.with_y(0.04), Vec3::Y * (size.y - 0.04));
    table.finish(WALNUT, 0.0);
    if with_shelf {
        table.block((size - 0.08).with_y(0.06), Vec3::ZERO);
        table.block((size - 0.08).with_y(0.02), Vec3::Y * 0.2);
    }
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let foot = at_height(corner * (size.xz() / 2.0 - 0.05), 0.0);
        table.block(vec3(0.05, size.y - 0.04, 0.05), foot);
    }
}

pub fn bookcase(room: &mut Pieces, at: Vec2) {
    let size = vec3(1.1, 1.7, 0.36);
    let mut case = Furnishing::furniture(room, Label::Storage, at_height(at, 0.0), 0.0, size);
    case.finish(CREAM, 0.0).block(vec3(1.04, 0.5, 0.34), Vec3::ZERO);
    case.block(vec3(1.04, 1.2, 0.02), vec3(0.0, 0.5, -0.17));
    for side in [-1.0, 1.0] {
        case.block(vec3(0.03, 1.7, 0.36), Vec3::X * side * 0.535);
    }
    for height in [0.87, 1.27, 1.67] {
        case.block(vec3(1.04, 0.03, 0.34), vec3(0.0, height, 0.01));
    }
    doors(&mut case, 2, vec3(1.04, 0.5, 0.34), SAGE);
    for (start, height, count) in [(-0.49, 0.5, 9), (0.0, 0.9, 11), (-0.49, 1.3, 13)] {
        for book in 0..count {
            let tall = 0.19 + 0.02 * f32::from(book * 7 % 5_u8);
            let colour =
                [BLUE, CLAY, CREAM, OCHRE, SAGE, WALNUT][usize::from((book * 5 + count) % 6)];
            let base = vec3(start + 0.046 * f32::from(book), height, -0.06);
            case.finish(colour, 0.0).trim(vec3(0.043, tall, 0.15), base);
        }
    }
}

pub fn television(room: &mut Pieces, at: Vec2) {
    let (size, screen) = (vec3(1.5, 0.48, 0.42), vec3(1.15, 0.68, 0.06));
    let mut stand = Furnishing::furniture(room, Label::Storage, at_height(at, 0.0), PI, size);
    stand.finish(WALNUT.mix(&OCHRE, 0.25), 0.012).block(size, Vec3::ZERO);
    doors(&mut stand, 3, size, CREAM);
    let mut set = Furnishing::furniture(room, Label::Screen, at_height(at, size.y), PI, screen);
    set.finish(CHARCOAL, 0.012).block(screen, Vec3::ZERO);
}

/// Across the front of a cupboard of this size.
pub fn doors(cupboard: &mut Furnishing, count: u8, size: Vec3, colour: Srgba) {
    let width = (size.x - 0.04) / f32::from(count);
    for door in 0..count {
        let x = width * (f32::from(door) + 0.5 - f32::from(count) / 2.0);
        cupboard
            .finish(colour, 0.0)
            .trim(vec3(width - 0.02, size.y - 0.1, 0.012), vec3(x, 0.06, size.z / 2.0));
        cupboard
            .finish(WALNUT, 0.0)
            .trim(vec3(0.1, 0.015, 0.03), vec3(x, size.y - 0.11, size.z / 2.0));
    }
}

pub fn lamp(room: &mut Pieces, at: Vec2) {
    let size = vec3(0.42, 1.6, 0.42);
    let mut lamp = Furnishing::furniture(room, Label::Lamp, at_height(at, 0.0), 0.0, size);
    lamp.finish(CHARCOAL, 0.0)
        .part(Cylinder::new(0.15, 0.03).mesh().resolution(12), Vec3::Y * 0.015);
    lamp.part(Cylinder::new(0.015, 1.3).mesh().resolution(6), Vec3::Y * 0.68);
    let shade = ConicalFrustum { radius_top: 0.13, radius_bottom: 0.21, height: 0.28 };
    // Brighter than white, so that it glows in the shade.
    lamp.finish(Srgba::rgb(1.2, 1.08, 0.8), 0.0).part(shade.mesh().resolution(12), Vec3::Y * 1.46);
}

pub fn plant(room: &mut Pieces, at: Vec2) {
    let size = vec3(0.55, 1.15, 0.55);
    let mut plant = Furnishing::furniture(room, Label::Plant, at_height(at, 0.0), 0.0, size);
    let pot = ConicalFrustum { radius_top: 0.19, radius_bottom: 0.14, height: 0.3 };
    plant.finish(CLAY, 0.0).part(pot.mesh().resolution(12), Vec3::Y * 0.15);
    for (radius, centre) in [
        (0.23, vec3(0.03, 0.52, 0.0)),
        (0.19, vec3(-0.07, 0.76, 0.03)),
        (0.15, vec3(0.04, 0.98, -0.02)),
    ] {
        plant.finish(LEAF.darker(0.04), 0.0).part(Sphere::new(radius).mesh().uv(9, 6), centre);
        for leaf in (0..34_u8).map(f32::from) {
            let turn = Quat::from_euler(EulerRot::YXZ, 2.4 * leaf, (0.6 - leaf / 22.0).asin(), 0.0);
            let place = Transform {
                translation: centre + turn * Vec3::Z * radius,
                rotation: turn * Quat::from_rotation_x(-0.5),
                scale: vec3(0.055, 0.08, 0.014),
            };
            plant
                .finish(LEAF.lighter(0.03 * (leaf % 4.0)), 0.0)
                .ornament(Sphere::new(1.0).mesh().uv(4, 3), place);
        }
    }
}
