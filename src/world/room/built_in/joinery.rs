//! Builds furniture and fittings from simple parts, each either solid or only drawn.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::prelude::*;

use crate::world::room::{Label, Pieces, Volume};

/// Builds one piece of furniture or fitting. Its parts are placed from the middle of its base, with
/// +Z at its front.
pub struct Furnishing<'a> {
    room: &'a mut Pieces,
    base: Transform,
    colour: Srgba,
    /// The radius of its blocks' edges, as they are drawn.
    softness: f32,
}

impl<'a> Furnishing<'a> {
    pub fn at(room: &'a mut Pieces, base: Transform) -> Self {
        Self { room, base, colour: Srgba::WHITE, softness: 0.0 }
    }

    /// Begins a piece that also gets a labelled box.
    pub fn furniture(room: &'a mut Pieces, label: Label, base: Vec3, yaw: f32, size: Vec3) -> Self {
        let rotation = Quat::from_rotation_y(yaw);
        room.volumes.push(Volume { label, centre: base + Vec3::Y * size.y / 2.0, rotation, size });
        Self::at(room, Transform::from_translation(base).with_rotation(rotation))
    }

    /// Sets the colour and the softness of the parts that follow.
    pub fn finish(&mut self, colour: Srgba, softness: f32) -> &mut Self {
        (self.colour, self.softness) = (colour, softness);
        self
    }

    pub fn part(&mut self, shape: impl Into<Mesh>, centre: Vec3) {
        let mesh = shape.into();
        self.room.scan.extend(self.placed(&mesh, Transform::from_translation(centre)));
        self.ornament(mesh, Transform::from_translation(centre));
    }

    pub fn block(&mut self, size: Vec3, base: Vec3) {
        let centre = Transform::from_translation(base + Vec3::Y * size.y / 2.0);
        self.room.scan.extend(self.placed(&Cuboid::from_size(size).into(), centre));
        self.trim(size, base);
    }

    /// A block that is only drawn.
    pub fn trim(&mut self, size: Vec3, base: Vec3) {
        let centre = Transform::from_translation(base + Vec3::Y * size.y / 2.0);
        if self.softness == 0.0 {
            return self.ornament(Cuboid::from_size(size), centre);
        }
        let (place, colour) = (self.base * centre, self.colour);
        let triangles = rounded_box(size / 2.0, self.softness.min(size.min_element() / 2.0));
        self.room.scenery.extend(triangles.map(|corners| {
            (Triangle3d { vertices: corners.map(|corner| place * corner) }, colour)
        }));
    }

    /// A part that is only drawn.
    pub fn ornament(&mut self, shape: impl Into<Mesh>, place: Transform) {
        let triangles = self.placed(&shape.into(), place);
        self.room.scenery.extend(triangles.into_iter().map(|triangle| (triangle, self.colour)));
    }

    fn placed(&self, mesh: &Mesh, place: Transform) -> Vec<Triangle3d> {
        let mesh = mesh.clone().transformed_by(self.base * place);
        mesh.triangles().expect("primitive shapes are triangle lists").collect()
    }
}

/// A sphere that is cut in eight, with its pieces drawn apart to the corners.
fn rounded_box(half: Vec3, radius: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let point = move |row: u8, column: u8| {
        let (quarter, within) = (f32::from(column % 12 / 3), f32::from(column % 3));
        let round = Vec2::from_angle(quarter * FRAC_PI_2 + within * FRAC_PI_4);
        let corner = Vec2::from_angle(quarter * FRAC_PI_2 + FRAC_PI_4).signum();
        let rise = Vec2::from_angle(
            [-2.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 2.0][usize::from(row)] * FRAC_PI_4,
        );
        // The first and last rows close the bottom and the top.
        let spread = if matches!(row, 0 | 7) { Vec2::ZERO } else { corner };
        vec3(spread.x, if row < 4 { -1.0 } else { 1.0 }, spread.y) * (half - radius)
            + vec3(round.x * rise.x, rise.y, round.y * rise.x) * radius
    };
    let cells = (0..7).flat_map(|row| (0..12).map(move |column| (row, column)));
    let triangles = cells.flat_map(move |(row, column)| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(up, on)| point(row + up, column + on));
        [[a, b, c], [a, c, d]]
    });
    triangles.filter(|[a, b, c]| (b - a).cross(c - a).length() > 1e-7)
}
