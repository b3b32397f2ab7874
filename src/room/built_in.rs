//! The default room. It comes with labelled boxes and a mesh, as a scan does.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{math::Affine3A, prelude::*};

use super::{Label, Pieces, Surface, Volume};

const WIDTH: f32 = 5.4;
const DEPTH: f32 = 4.8;
const HEIGHT: f32 = 2.6;

pub fn living_room() -> Pieces {
    let mut room = Pieces::default();
    shell(&mut room);
    couch(&mut room, vec2(-0.7, -1.92), 0.0, 2.1);
    couch(&mut room, vec2(-2.2, -0.3), FRAC_PI_2, 0.95);
    table(&mut room, vec2(-0.7, -0.7), vec3(1.0, 0.42, 0.5), true);
    table(&mut room, vec2(2.25, 0.2), vec3(0.8, 0.74, 1.3), false);
    bookcase(&mut room, vec2(1.9, -2.21));
    television(&mut room, vec2(-0.9, 2.17));
    lamp(&mut room, vec2(-2.25, -2.0));
    plant(&mut room, vec2(0.85, -2.05));
    room
}

fn shell(room: &mut Pieces) {
    let level = |label, y: f32, facing| {
        let pose = Affine3A::from_cols(Vec3A::X, Vec3A::Z, facing, Vec3A::Y * y);
        Surface::rectangle(label, pose, Rect::from_center_size(Vec2::ZERO, vec2(WIDTH, DEPTH)))
    };
    // Walls are numbered anticlockwise from the one at -Z.
    let on_wall = |label, wall: u8, area| {
        let distance = if wall.is_multiple_of(2) { DEPTH } else { WIDTH } / 2.0;
        let turn = Affine3A::from_rotation_y(f32::from(wall) * FRAC_PI_2);
        Surface::rectangle(label, turn * Affine3A::from_translation(Vec3::NEG_Z * distance), area)
    };
    room.surfaces =
        vec![level(Label::Floor, 0.0, Vec3A::Y), level(Label::Ceiling, HEIGHT, Vec3A::NEG_Y)];
    for (wall, length) in (0..).zip([WIDTH, DEPTH, WIDTH, DEPTH]) {
        room.surfaces.push(on_wall(
            Label::WallFace,
            wall,
            Rect::new(-length / 2.0, 0.0, length / 2.0, HEIGHT),
        ));
    }
    room.scan.extend(room.surfaces.iter().flat_map(|surface| &surface.triangles));
    room.surfaces.extend([
        on_wall(Label::WallArt, 0, Rect::new(-1.25, 1.2, -0.15, 1.9)),
        on_wall(Label::WindowFrame, 1, Rect::new(-1.0, 1.0, 0.9, 2.15)),
        on_wall(Label::WindowFrame, 3, Rect::new(-0.5, 1.0, 0.9, 2.15)),
        on_wall(Label::DoorFrame, 2, Rect::new(-2.1, 0.0, -1.2, 2.05)),
    ]);
}

/// A piece of furniture being built. Its parts are placed from the middle of its base, with +Z at
/// its front.
struct Furniture<'a> {
    room: &'a mut Pieces,
    base: Transform,
}

impl<'a> Furniture<'a> {
    fn new(room: &'a mut Pieces, label: Label, base: Vec3, yaw: f32, size: Vec3) -> Self {
        let rotation = Quat::from_rotation_y(yaw);
        room.volumes.push(Volume { label, centre: base + Vec3::Y * size.y / 2.0, rotation, size });
        Self { room, base: Transform::from_translation(base).with_rotation(rotation) }
    }

    fn part(&mut self, shape: impl Into<Mesh>, centre: Vec3) {
        let mesh = shape.into().transformed_by(self.base * Transform::from_translation(centre));
        self.room.scan.extend(mesh.triangles().expect("primitive shapes are triangle lists"));
    }

    fn block(&mut self, size: Vec3, base: Vec3) {
        self.part(Cuboid::from_size(size), base + Vec3::Y * size.y / 2.0);
    }
}

fn on_floor(at: Vec2) -> Vec3 {
    vec3(at.x, 0.0, at.y)
}

fn couch(room: &mut Pieces, at: Vec2, yaw: f32, width: f32) {
    let mut couch = Furniture::new(room, Label::Couch, on_floor(at), yaw, vec3(width, 0.85, 0.9));
    let inside = width - 0.36;
    couch.block(vec3(inside, 0.28, 0.68), vec3(0.0, 0.0, 0.09));
    couch.block(vec3(inside, 0.85, 0.2), vec3(0.0, 0.0, -0.35));
    for side in [-1.0, 1.0] {
        couch.block(vec3(0.18, 0.62, 0.9), vec3(side * (width - 0.18) / 2.0, 0.0, 0.0));
    }
    let seats = (inside / 0.6).round();
    for seat in 0..seats as u8 {
        let x = inside * ((f32::from(seat) + 0.5) / seats - 0.5);
        couch.block(vec3(inside / seats - 0.02, 0.15, 0.7), vec3(x, 0.28, 0.1));
        couch.block(vec3(inside / seats - 0.05, 0.37, 0.12), vec3(x, 0.43, -0.19));
    }
}

fn table(room: &mut Pieces, at: Vec2, size: Vec3, with_shelf: bool) {
    let mut table = Furniture::new(room, Label::Table, on_floor(at), 0.0, size);
    table.block(size.with_y(0.04), Vec3::Y * (size.y - 0.04));
    if with_shelf {
        table.block((size - 0.08).with_y(0.06), Vec3::ZERO);
        table.block((size - 0.08).with_y(0.02), Vec3::Y * 0.2);
    }
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        table.block(vec3(0.05, size.y - 0.04, 0.05), on_floor(corner * (size.xz() / 2.0 - 0.05)));
    }
}

fn bookcase(room: &mut Pieces, at: Vec2) {
    let mut case = Furniture::new(room, Label::Storage, on_floor(at), 0.0, vec3(1.1, 1.7, 0.36));
    case.block(vec3(1.04, 0.5, 0.34), Vec3::ZERO);
    case.block(vec3(1.04, 1.2, 0.02), vec3(0.0, 0.5, -0.17));
    for side in [-1.0, 1.0] {
        case.block(vec3(0.03, 1.7, 0.36), Vec3::X * side * 0.535);
    }
    for height in [0.87, 1.27, 1.67] {
        case.block(vec3(1.04, 0.03, 0.34), vec3(0.0, height, 0.01));
    }
}

fn television(room: &mut Pieces, at: Vec2) {
    let (stand, screen) = (vec3(1.5, 0.48, 0.42), vec3(1.15, 0.68, 0.06));
    Furniture::new(room, Label::Storage, on_floor(at), PI, stand).block(stand, Vec3::ZERO);
    Furniture::new(room, Label::Screen, on_floor(at).with_y(stand.y), PI, screen)
        .block(screen, Vec3::ZERO);
}

fn lamp(room: &mut Pieces, at: Vec2) {
    let mut lamp = Furniture::new(room, Label::Lamp, on_floor(at), 0.0, vec3(0.42, 1.6, 0.42));
    lamp.part(Cylinder::new(0.15, 0.03).mesh().resolution(12), Vec3::Y * 0.015);
    lamp.part(Cylinder::new(0.015, 1.3).mesh().resolution(6), Vec3::Y * 0.68);
    let shade = ConicalFrustum { radius_top: 0.13, radius_bottom: 0.21, height: 0.28 };
    lamp.part(shade.mesh().resolution(12), Vec3::Y * 1.46);
}

fn plant(room: &mut Pieces, at: Vec2) {
    let mut plant = Furniture::new(room, Label::Plant, on_floor(at), 0.0, vec3(0.55, 1.15, 0.55));
    let pot = ConicalFrustum { radius_top: 0.19, radius_bottom: 0.14, height: 0.3 };
    plant.part(pot.mesh().resolution(12), Vec3::Y * 0.15);
    for (radius, centre) in [
        (0.23, vec3(0.03, 0.52, 0.0)),
        (0.19, vec3(-0.07, 0.76, 0.03)),
        (0.15, vec3(0.04, 0.98, -0.02)),
    ] {
        plant.part(Sphere::new(radius).mesh().uv(9, 6), centre);
    }
}
