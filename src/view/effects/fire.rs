//! The dragon's fire. Each flame is a bright core over a red edge, and goes to the dragon's left,
//! as one that came straight at the player would hide its face.

use bevy::prelude::*;

use super::{
    particles::{Effect, PUFF},
    sprites::Sprite,
};

/// One puff of the fire trick's plume. The cue's strength sets its size.
pub const PLUME: [Effect; 4] = [EDGE, BODY, CORE, EMBERS];
/// One puff of a roar's flame.
pub const SPIT: [Effect; 2] = [
    Effect {
        seconds: 0.3..0.4,
        velocity: SPAT_M_S,
        acceleration: 0.8,
        radius: [0.016, 0.042],
        ..EDGE
    },
    Effect {
        seconds: 0.22..0.32,
        velocity: SPAT_M_S,
        acceleration: 0.8,
        radius: [0.01, 0.028],
        ..CORE
    },
];
/// One puff of what a beginner breathes: a candle's flame, which goes out in a little cloud.
pub const SPLUTTER: [Effect; 2] = [
    Effect {
        count: 1,
        seconds: 0.5..0.56,
        velocity: COUGHED_M_S,
        acceleration: 0.5,
        scatter_m_s: 0.02,
        radius: [0.016, 0.04],
        leaves: &[SMOKE],
        ..EDGE
    },
    Effect {
        count: 1,
        seconds: 0.46..0.5,
        velocity: COUGHED_M_S,
        acceleration: 0.5,
        scatter_m_s: 0.02,
        radius: [0.009, 0.022],
        ..CORE
    },
];
/// The last ball of a master's plume, which bursts at the top of the arc.
pub const ROCKET: Effect = Effect {
    count: 1,
    seconds: 0.52..0.53,
    scatter_m_s: 0.0,
    radius: [0.03, 0.07],
    shrinks: false,
    leaves: &[
        STARS,
        Effect { colour: [Srgba::rgb(1.0, 0.6, 0.8), Srgba::rgb(1.0, 0.2, 0.5)], ..STARS },
    ],
    ..CORE
};

/// The velocity of a roar's flame, as (to the left, up, ahead).
const SPAT_M_S: Vec3 = vec3(0.42, -0.2, 0.2);
const COUGHED_M_S: Vec3 = vec3(0.15, -0.08, 0.25);

const SMOKE: Effect = Effect {
    sprite: Sprite::Cloud,
    count: 2,
    seconds: 0.8..1.2,
    velocity: vec3(0.0, 0.1, 0.0),
    scatter_m_s: 0.05,
    radius: [0.018, 0.045],
    colour: [Srgba::rgb(0.62, 0.6, 0.68), Srgba::rgb(0.9, 0.89, 0.94)],
    shrinks: true,
    ..PUFF
};
const EDGE: Effect = Effect {
    sprite: Sprite::Flame,
    count: 4,
    seconds: 0.5..0.68,
    velocity: vec3(0.42, -0.2, 0.62),
    scatter_m_s: 0.07,
    acceleration: 2.4,
    radius: [0.016, 0.11],
    colour: [Srgba::rgb(1.0, 0.4, 0.05), Srgba::rgb(0.88, 0.1, 0.1)],
    shrinks: true,
    ..PUFF
};
const BODY: Effect = Effect {
    seconds: 0.48..0.64,
    scatter_m_s: 0.055,
    radius: [0.013, 0.078],
    colour: [Srgba::rgb(1.0, 0.8, 0.15), Srgba::rgb(1.0, 0.5, 0.04)],
    layer: 1,
    ..EDGE
};
const CORE: Effect = Effect {
    seconds: 0.38..0.56,
    scatter_m_s: 0.035,
    radius: [0.009, 0.04],
    colour: [Srgba::rgb(1.0, 1.0, 0.92), Srgba::rgb(1.0, 0.9, 0.3)],
    layer: 2,
    ..EDGE
};
/// They go up unseen inside the plume, and leave its tip as sparks.
const EMBERS: Effect =
    Effect { count: 1, radius: [0.0; 2], leaves: &[Effect { count: 2, ..STARS }], ..BODY };
const STARS: Effect = Effect {
    sprite: Sprite::Star,
    count: 22,
    seconds: 0.5..0.95,
    offset: Vec3::ZERO,
    velocity: vec3(0.0, 0.25, 0.0),
    scatter_m_s: 0.42,
    acceleration: -0.8,
    radius: [0.034, 0.018],
    colour: [Srgba::rgb(1.0, 0.92, 0.4), Srgba::rgb(1.0, 0.55, 0.05)],
    shrinks: true,
    layer: 3,
    ..PUFF
};
