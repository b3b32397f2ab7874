//! The things that can be brought into the true room. Each stands at the origin and faces +Z.

use bevy::prelude::*;

use crate::world::{
    room::{
        Pieces,
        built_in::{
            furniture::{CHARCOAL, CLAY, CREAM, SAGE, WALNUT},
            joinery::Furnishing,
        },
    },
    solid::Solid,
};

/// The height of a standing person's eyes.
pub const EYES_M: f32 = 1.6;
/// The colour of a person's head.
const SKIN: Srgba = Srgba::rgb(0.85, 0.66, 0.52);

#[derive(Clone)]
pub struct RealObject {
    pub solid: Solid,
    pub drawn: Vec<(Triangle3d, Srgba)>,
}

impl RealObject {
    fn build(parts: impl FnOnce(&mut Furnishing)) -> Self {
        let mut pieces = Pieces::default();
        parts(&mut Furnishing::at(&mut pieces, Transform::IDENTITY));
        let solid = Solid::of_triangles(pieces.scan.into_iter()).expect("a shape has a part");
        Self { solid, drawn: pieces.scenery }
    }

    pub fn chair() -> Self {
        Self::build(|chair| {
            for corner in [vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, -1.0)] {
                chair.finish(WALNUT, 0.0).block(vec3(0.04, 0.42, 0.04), 0.2 * corner);
                chair.block(vec3(0.04, 0.42, 0.04), -0.2 * corner);
            }
            chair.finish(CLAY, 0.02).block(vec3(0.46, 0.05, 0.46), Vec3::Y * 0.42);
            chair.block(vec3(0.46, 0.42, 0.05), vec3(0.0, 0.47, -0.205));
        })
    }

    pub fn crate_of(size: Vec3) -> Self {
        Self::build(|thing| thing.finish(CREAM.mix(&WALNUT, 0.4), 0.01).block(size, Vec3::ZERO))
    }

    pub fn person() -> Self {
        Self::build(|person| {
            body(person);
            person.finish(SKIN, 0.0).part(Sphere::new(0.125), Vec3::Y * 1.59);
            for side in [-1.0, 1.0] {
                person
                    .finish(SKIN, 0.0)
                    .ornament(Sphere::new(0.05), Transform::from_xyz(side * 0.25, 0.78, 0.0));
                person
                    .finish(CHARCOAL, 0.0)
                    .ornament(Sphere::new(0.016), Transform::from_xyz(side * 0.045, 1.61, 0.11));
            }
            person
                .finish(WALNUT, 0.0)
                .ornament(Sphere::new(0.13), Transform::from_xyz(0.0, 1.62, -0.03));
        })
    }

    /// The player's own body, as their headset sees it.
    pub fn headless() -> Self {
        Self::build(body)
    }
}

fn body(person: &mut Furnishing) {
    for side in [-1.0, 1.0] {
        person.finish(CHARCOAL, 0.03).block(vec3(0.1, 0.08, 0.27), vec3(side * 0.11, 0.0, 0.06));
        person
            .finish(CHARCOAL.lighter(0.08), 0.06)
            .block(vec3(0.15, 0.85, 0.16), vec3(side * 0.11, 0.05, 0.0));
        person.finish(SAGE, 0.045).block(vec3(0.09, 0.6, 0.1), vec3(side * 0.25, 0.8, 0.0));
    }
    person.finish(SAGE, 0.08).block(vec3(0.4, 0.6, 0.22), Vec3::Y * 0.85);
}
