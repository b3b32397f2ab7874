//! The built-in room's paint, rug, windows, door and picture. They are only drawn.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{DEPTH, FITTINGS, HEIGHT, WIDTH, furniture::*, joinery::Furnishing, wall_frame};
use crate::world::room::{Label, Pieces};

/// The colour of the walls.
const PLASTER: Srgba = Srgba::rgb(0.96, 0.91, 0.83);
/// The colour of the skirting boards and of the window and door frames.
const WOODWORK: Srgba = Srgba::rgb(1.0, 0.99, 0.96);

pub fn add(room: &mut Pieces) {
    let mut middle = Furnishing::at(room, Transform::IDENTITY);
    let overhead =
        Transform::from_xyz(0.0, HEIGHT, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    middle.finish(Srgba::gray(1.1), 0.0).ornament(Rectangle::new(WIDTH, DEPTH), overhead);
    rug(&mut middle, vec3(0.25, 0.002, 0.55));
    for (index, length) in (0..).zip([WIDTH, DEPTH, WIDTH, DEPTH]) {
        let mut wall = Furnishing::at(room, wall_frame(index));
        wall.finish(if index == 0 { SAGE.mix(&PLASTER, 0.5) } else { PLASTER }, 0.0);
        wall.ornament(Rectangle::new(length, HEIGHT), Transform::from_xyz(0.0, HEIGHT / 2.0, 0.0));
        wall.finish(WOODWORK, 0.0).trim(vec3(length, 0.1, 0.024), Vec3::ZERO);
    }
    for (label, wall, area) in FITTINGS {
        let foot = Transform::from_xyz(area.center().x, area.min.y, 0.0);
        let mut fitting = Furnishing::at(room, wall_frame(wall) * foot);
        match label {
            Label::WindowFrame => window(&mut fitting, area.size()),
            Label::DoorFrame => door(&mut fitting, area.size()),
            _ => picture(&mut fitting, area.size()),
        }
    }
}

/// Rings of braid. The rug lies below the blob shadows, so that they show on top.
fn rug(floor: &mut Furnishing, centre: Vec3) {
    let flat = Transform::from_translation(centre).with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
    let edges = [0.0, 0.3, 0.34, 0.62, 0.66, 0.7, 0.74, 0.86, 0.95];
    for (ring, edges) in edges.windows(2).enumerate() {
        let colour = if ring % 2 == 0 { CREAM } else { CREAM.mix(&CLAY, 0.3 + 0.05 * ring as f32) };
        floor
            .finish(colour, 0.0)
            .ornament(Annulus::new(edges[0], edges[1]).mesh().resolution(56), flat);
    }
}

fn frame(wall: &mut Furnishing, size: Vec2, width: f32) {
    for side in [-0.5, 0.5] {
        wall.trim(vec3(width, size.y, 0.06), Vec3::X * side * size.x);
        let height = (0.5 + side) * size.y - width / 2.0;
        wall.trim(vec3(size.x + width, width, 0.064), Vec3::Y * height);
    }
}

fn window(wall: &mut Furnishing, size: Vec2) {
    frame(wall.finish(WOODWORK, 0.0), size, 0.06);
    wall.trim(vec3(0.035, size.y, 0.05), Vec3::ZERO);
    wall.trim(vec3(size.x, 0.035, 0.046), Vec3::Y * 0.6 * size.y);
    wall.finish(WALNUT, 0.0).trim(vec3(size.x + 0.7, 0.025, 0.1), Vec3::Y * (size.y + 0.13));
    for (side, fold) in
        [-1.0, 1.0].into_iter().flat_map(|side| [0.0, 1.0, 2.0, 3.0].map(|fold| (side, fold)))
    {
        wall.finish(CLAY.mix(&CREAM, 0.4 + 0.1 * (fold % 2.0)), 0.03);
        let hem = vec3(side * (size.x / 2.0 + 0.08 * fold), -0.32, 0.0);
        wall.trim(vec3(0.085, size.y + 0.45, 0.11), hem);
    }
}

fn door(wall: &mut Furnishing, size: Vec2) {
    wall.finish(SAGE, 0.0).trim(size.extend(0.04), Vec3::ZERO);
    for (foot, height) in [(0.18, 0.7), (1.05, 0.82)] {
        wall.finish(SAGE.lighter(0.06), 0.0)
            .trim(vec3(size.x - 0.3, height, 0.055), Vec3::Y * foot);
    }
    frame(wall.finish(WOODWORK, 0.0), size, 0.07);
    let knob = Transform::from_xyz(size.x / 2.0 - 0.1, 0.97, 0.05);
    wall.finish(OCHRE, 0.0).ornament(Sphere::new(0.03).mesh().uv(10, 6), knob);
}

/// A sun over hills.
fn picture(wall: &mut Furnishing, size: Vec2) {
    wall.finish(CREAM, 0.0).trim(size.extend(0.02), Vec3::ZERO);
    frame(wall.finish(WALNUT, 0.0), size, 0.03);
    wall.finish(OCHRE, 0.0).ornament(Circle::new(0.1), Transform::from_xyz(0.24, 0.48, 0.012));
    for (colour, radius, x, z) in [(BLUE, 0.36, -0.17, 0.014), (CLAY, 0.27, 0.26, 0.016)] {
        let hill = CircularSector::from_turns(radius, 0.5);
        wall.finish(colour, 0.0).ornament(hill, Transform::from_xyz(x, 0.0, z));
    }
}
