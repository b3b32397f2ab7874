//! Emits and moves particles, by the recipe in an [`Effect`].

use std::ops::Range;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::sprites::{Sprite, facing};
use crate::view::render::Corner;

pub struct Effect {
    pub sprite: Sprite,
    pub count: u8,
    pub seconds: Range<f32>,
    /// A particle's starting offset and velocity, each as (to the emitter's left, up, ahead).
    pub offset: Vec3,
    pub velocity: Vec3,
    /// Every other particle goes to the right instead.
    pub is_paired: bool,
    pub scatter_m_s: f32,
    /// Upwards.
    pub acceleration: f32,
    /// At birth and at death.
    pub radius: [f32; 2],
    pub colour: [Srgba; 2],
    /// It ends by shrinking away, and so stays crisp. Otherwise it fades.
    pub shrinks: bool,
    /// A higher layer is drawn over a lower.
    pub layer: u8,
    /// What each particle turns into as it dies.
    pub leaves: &'static [Effect],
}

/// A small cloud from the mouth, which the other effects start from.
pub const PUFF: Effect = Effect {
    sprite: Sprite::Puff,
    count: 1,
    seconds: 0.2..0.4,
    offset: vec3(0.0, 0.0, -0.015),
    velocity: Vec3::ZERO,
    is_paired: false,
    scatter_m_s: 0.13,
    acceleration: 0.0,
    radius: [0.014, 0.04],
    colour: [Srgba::WHITE; 2],
    shrinks: false,
    layer: 0,
    leaves: &[],
};

struct Particle {
    effect: &'static Effect,
    /// At birth and at death.
    colour: [Srgba; 2],
    position: Vec3,
    velocity: Vec3,
    /// From 0 to 1.
    age: f32,
    seconds: f32,
    /// The particle comes to rest at this height.
    floor: f32,
    size: f32,
}

#[derive(Component)]
pub struct Particles {
    live: Vec<Particle>,
    rng: ChaCha8Rng,
}

pub struct Emitter {
    pub at: Vec3,
    pub towards: Vec3,
    pub floor: f32,
    pub size: f32,
    /// Replaces the effect's own colour.
    pub colour: Option<Srgba>,
    /// Gives the effect this one's hue and saturation, and keeps its own light and shade.
    pub dye: Option<Srgba>,
}

impl Emitter {
    fn colour_for(&self, own: Srgba) -> Srgba {
        let dyed = self.dye.map(|dye| {
            Hsla { lightness: Hsla::from(own).lightness, alpha: own.alpha, ..dye.into() }.into()
        });
        self.colour.or(dyed).unwrap_or(own)
    }
}

impl Particles {
    pub fn new() -> Self {
        Self { live: Vec::new(), rng: ChaCha8Rng::seed_from_u64(0) }
    }

    pub fn quads(&self, viewer: Vec3) -> impl Iterator<Item = [Corner; 4]> {
        self.live.iter().map(move |particle| particle.quad(viewer))
    }

    pub fn burst(&mut self, effects: &'static [Effect], emitter: &Emitter) {
        let (rng, left) = (&mut self.rng, Vec3::Y.cross(emitter.towards).normalize_or(Vec3::X));
        for (effect, number) in effects.iter().flat_map(|one| (0..one.count).map(move |n| (one, n)))
        {
            let side = if effect.is_paired && number % 2 == 1 { -left } else { left };
            let axes = Mat3::from_cols(side, Vec3::Y, emitter.towards);
            let scatter = Vec3::from([1.0, 0.5, 1.0].map(|most| rng.random_range(-most..most)));
            let velocity = axes * effect.velocity * emitter.size + scatter * effect.scatter_m_s;
            // A head start spreads a burst into a stream.
            let start = (velocity * rng.random_range(0.0..0.07)).clamp_length_max(0.04);
            self.live.push(Particle {
                effect,
                colour: effect.colour.map(|own| emitter.colour_for(own)),
                position: emitter.at + axes * effect.offset + start,
                velocity,
                age: 0.0,
                seconds: rng.random_range(effect.seconds.clone()),
                floor: emitter.floor,
                size: emitter.size,
            });
        }
    }

    /// Moves and ages the particles, and sorts them into drawing order.
    pub fn advance(&mut self, seconds: f32) {
        let dead: Vec<_> =
            self.live.extract_if(.., |particle| !particle.advance(seconds)).collect();
        for Particle { effect, position, floor, size, .. } in dead {
            let emitter =
                Emitter { at: position, towards: Vec3::Z, floor, size, colour: None, dye: None };
            self.burst(effect.leaves, &emitter);
        }
        self.live.sort_by_key(|particle| particle.effect.layer);
    }
}

impl Particle {
    /// Returns whether the particle is still alive.
    fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds / self.seconds;
        self.velocity.y += self.effect.acceleration * seconds;
        self.position += self.velocity * seconds;
        let lowest = self.floor + self.effect.radius[0];
        if self.position.y < lowest {
            (self.position.y, self.velocity) = (lowest, self.velocity.with_y(0.0) * 0.8);
        }
        self.age < 1.0
    }

    fn quad(&self, viewer: Vec3) -> [Corner; 4] {
        let &Effect { sprite, radius, shrinks, .. } = self.effect;
        let radius = self.size * radius[0].lerp(radius[1], self.age) * (self.age * 10.0).min(1.0);
        let colour = self.colour[0].mix(&self.colour[1], self.age);
        let remaining = ((1.0 - self.age) * 3.0).min(1.0);
        let (size, opacity) = if shrinks { (remaining, 1.0) } else { (1.0, remaining) };
        let up = if sprite == Sprite::Flame { self.velocity } else { Vec3::Y };
        let (frame, half) = (facing(self.position, viewer, up), Vec2::splat(radius * size));
        sprite.quad(frame, half, colour.with_alpha(colour.alpha * opacity))
    }
}
