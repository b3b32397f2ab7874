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

const JEANS: Srgba = Srgba::rgb(0.27, 0.38, 0.58);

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

    /// Depth sees them whole. They are drawn without their limbs, which swing.
    pub fn person() -> Self {
        let whole = Self::build(|person| {
            body(person);
            head(person);
        });
        let trunk = Self::build(|person| {
            trunk(person);
            head(person);
        });
        Self { drawn: trunk.drawn, ..whole }
    }

    /// It hangs from the origin.
    pub fn limb(limb: Limb) -> Self {
        Self::build(|person| limb.build(person, Vec3::ZERO))
    }

    /// The player's own body, as their headset sees it.
    pub fn headless() -> Self {
        Self::build(body)
    }
}

#[derive(Clone, Copy)]
pub struct Limb {
    pub is_arm: bool,
    /// -1 or 1.
    pub side: f32,
}

impl Limb {
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|is_arm| [-1.0, 1.0].map(|side| Self { is_arm, side }))
    }

    /// The shoulder or the hip.
    pub fn joint(self) -> Vec3 {
        if self.is_arm {
            vec3(self.side * 0.25, 1.36, 0.0)
        } else {
            vec3(self.side * 0.11, 0.86, 0.0)
        }
    }

    fn build(self, person: &mut Furnishing, joint: Vec3) {
        if self.is_arm {
            person.finish(SAGE, 0.045).block(vec3(0.09, 0.6, 0.1), joint - Vec3::Y * 0.56);
            person
                .finish(SKIN, 0.0)
                .ornament(Sphere::new(0.05), Transform::from_translation(joint - Vec3::Y * 0.58));
        } else {
            person.finish(CLAY, 0.03).block(vec3(0.1, 0.08, 0.27), joint + vec3(0.0, -0.86, 0.06));
            person.finish(JEANS, 0.06).block(vec3(0.15, 0.85, 0.16), joint - Vec3::Y * 0.81);
        }
    }
}

fn body(person: &mut Furnishing) {
    Limb::all().for_each(|limb| limb.build(person, limb.joint()));
    trunk(person);
}

fn trunk(person: &mut Furnishing) {
    person.finish(SAGE, 0.08).block(vec3(0.4, 0.6, 0.22), Vec3::Y * 0.85);
}

fn head(person: &mut Furnishing) {
    person.finish(SKIN, 0.0).part(Sphere::new(0.125), Vec3::Y * 1.59);
    person.finish(WALNUT, 0.0).ornament(Sphere::new(0.13), Transform::from_xyz(0.0, 1.62, -0.03));
    for side in [-1.0, 1.0] {
        person
            .finish(CHARCOAL, 0.0)
            .ornament(Sphere::new(0.016), Transform::from_xyz(side * 0.045, 1.61, 0.11));
    }
    for across in [-2.0_f32, -1.0, 0.0, 1.0, 2.0] {
        let curve = across * across;
        let smile =
            Transform::from_xyz(0.019 * across, 1.535 + 0.005 * curve, 0.107 - 0.0003 * curve);
        person.finish(CLAY, 0.0).ornament(Sphere::new(0.013), smile);
    }
}
