//! Random throws, and the steps of a script that play them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    base::geometry::{at_height, heading},
    world::playground::Playground,
};

/// The script steps that one throw takes: grab, walk, throw and wait.
pub const STEPS_PER_THROW: usize = 4;
/// A throw fails if the ball is neither delivered nor respawned within this time.
const LONGEST_FETCH_S: f32 = 30.0;
/// The free space round a place to throw from. A cramped room uses its most open tenth instead.
const OPEN_M: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Throw {
    from: Vec2,
    pub velocity: Vec3,
}

impl Throw {
    pub fn at_random(playground: &Playground, count: usize, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let mut spots = playground.spots.floor.clone();
        spots.sort_by(|a, b| b.openness.total_cmp(&a.openness));
        let least = OPEN_M.min(spots[spots.len() / 10].openness);
        spots.retain(|spot| spot.openness >= least);
        let throws = (0..count).map(|_| {
            let along = heading(rng.random_range(0.0..TAU)) * rng.random_range(1.0..=7.0);
            let from = spots.choose(rng).map_or(Vec2::ZERO, |spot| spot.point.xz());
            Self { from, velocity: at_height(along, rng.random_range(-1.0..=3.0)) }
        });
        throws.collect()
    }

    pub fn steps(&self) -> [Value; STEPS_PER_THROW] {
        [
            json!({"do": "grab", "target": "ball"}),
            json!({"do": "walk", "to": self.from}),
            json!({"do": "throw", "velocity": self.velocity}),
            json!({"do": "wait_for", "events": ["delivered", "respawned"], "timeout": LONGEST_FETCH_S}),
        ]
    }
}
