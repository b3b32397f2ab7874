//! The particles that each cue emits.

use bevy::prelude::*;

use super::{
    fire,
    particles::{Effect, PUFF},
    sprites::Sprite,
};
use crate::view::cue::CueKind;

/// The hearts that rise on both sides of a purring dragon's face.
const HEARTS: Effect = Effect {
    sprite: Sprite::Heart,
    count: 2,
    seconds: 1.1..1.6,
    offset: vec3(0.115, 0.0, -0.01),
    velocity: vec3(0.04, 0.07, 0.0),
    is_paired: true,
    scatter_m_s: 0.035,
    acceleration: 0.05,
    radius: [0.014, 0.026],
    colour: [Srgba::rgb(1.0, 0.3, 0.46), Srgba::rgb(1.0, 0.55, 0.66)],
    ..PUFF
};
/// The smoke that a cross dragon snorts from each nostril.
const SNORT: Effect = Effect {
    sprite: Sprite::Cloud,
    count: 6,
    seconds: 0.35..0.65,
    offset: vec3(0.035, 0.035, 0.0),
    velocity: vec3(0.24, -0.12, 0.06),
    is_paired: true,
    scatter_m_s: 0.05,
    acceleration: 0.3,
    radius: [0.008, 0.034],
    colour: [Srgba::rgb(0.5, 0.48, 0.56), Srgba::rgb(0.74, 0.72, 0.8)],
    shrinks: true,
    ..PUFF
};
/// What comes out of its ears in a tantrum.
const STEAM: Effect = Effect {
    offset: vec3(0.11, 0.0, -0.06),
    velocity: vec3(0.24, 0.16, 0.0),
    radius: [0.012, 0.045],
    colour: [Srgba::WHITE, Srgba::rgb(0.86, 0.86, 0.92)],
    ..SNORT
};
/// The dust under a stamping foot.
const STAMP: Effect = Effect {
    sprite: Sprite::Cloud,
    count: 7,
    offset: Vec3::ZERO,
    scatter_m_s: 0.3,
    radius: [0.008, 0.02],
    colour: [Srgba::rgb(0.96, 0.92, 0.84); 2],
    shrinks: true,
    ..DUST
};
/// The stars on both sides of a proud face.
const GLITTER: Effect = Effect {
    sprite: Sprite::Star,
    count: 10,
    seconds: 0.6..1.1,
    offset: vec3(0.12, 0.03, -0.03),
    velocity: vec3(0.09, 0.09, 0.0),
    is_paired: true,
    scatter_m_s: 0.1,
    radius: [0.024, 0.014],
    colour: [Srgba::rgb(1.0, 0.9, 0.4), Srgba::rgb(1.0, 0.68, 0.1)],
    shrinks: true,
    ..PUFF
};
/// The flash of a burst bubble's skin.
const POP: Effect = Effect {
    sprite: Sprite::Pop,
    seconds: 0.24..0.28,
    offset: Vec3::ZERO,
    scatter_m_s: 0.0,
    radius: [0.035, 0.08],
    ..PUFF
};
/// Its droplets.
const SPRAY: Effect = Effect {
    count: 12,
    seconds: 0.35..0.6,
    scatter_m_s: 0.35,
    acceleration: -1.0,
    radius: [0.007, 0.004],
    colour: [Srgba::rgb(0.3, 0.8, 1.0), Srgba::rgb(0.95, 0.45, 0.95)],
    shrinks: true,
    ..SPARKLE
};
/// The crumbs that fall as the dragon chews. Each food gives them its own colour.
const CRUMBS: Effect = Effect {
    sprite: Sprite::Crumb,
    count: 4,
    seconds: 0.6..1.0,
    offset: vec3(0.0, 0.0, 0.02),
    velocity: vec3(0.0, 0.3, 0.2),
    scatter_m_s: 0.3,
    acceleration: -4.0,
    radius: [0.007, 0.005],
    colour: [Srgba::rgb(0.7, 0.36, 0.14); 2],
    ..PUFF
};
/// The marks that rise from a snoring dragon.
const SNORES: Effect = Effect {
    sprite: Sprite::Zed,
    count: 2,
    seconds: 2.0..3.0,
    offset: vec3(0.0, 0.13, 0.0),
    velocity: vec3(0.0, 0.05, 0.015),
    scatter_m_s: 0.025,
    radius: [0.008, 0.028],
    colour: [Srgba::rgb(0.55, 0.68, 1.0); 2],
    ..PUFF
};
/// The dust that a landing kicks up.
const DUST: Effect = Effect {
    count: 8,
    seconds: 0.3..0.45,
    offset: vec3(0.0, 0.02, 0.0),
    scatter_m_s: 0.4,
    acceleration: -0.6,
    radius: [0.012, 0.026],
    colour: [Srgba::new(0.95, 0.92, 0.86, 0.3); 2],
    ..PUFF
};

/// A smoke ring.
const RING: Effect = Effect {
    sprite: Sprite::Ring,
    seconds: 2.4..3.0,
    velocity: vec3(0.0, 0.04, 0.13),
    scatter_m_s: 0.02,
    acceleration: 0.04,
    radius: [0.02, 0.1],
    colour: [Srgba::new(0.62, 0.62, 0.72, 0.9); 2],
    ..PUFF
};
/// The earth that flies from between a digging dragon's legs.
const EARTH: Effect = Effect {
    count: 9,
    offset: vec3(0.0, 0.02, 0.0),
    velocity: vec3(0.0, 1.0, -0.5),
    scatter_m_s: 0.45,
    radius: [0.009, 0.006],
    ..CRUMBS
};
/// The bedding that a dragon tosses as it tends its nest.
const STRAW: Effect = Effect {
    count: 9,
    velocity: vec3(0.0, 0.9, -0.1),
    radius: [0.008, 0.006],
    colour: [Srgba::rgb(0.95, 0.78, 0.35); 2],
    ..CRUMBS
};
/// The burst between a paw and a palm.
const SLAP: Effect =
    Effect { count: 22, seconds: 0.25..0.45, scatter_m_s: 0.45, radius: [0.009, 0.003], ..SPARKLE };
/// What showers a gift or a triumph. It goes up on both sides of the head, and leaves the face clear.
const fn confetti(red: f32, green: f32, blue: f32) -> Effect {
    Effect {
        count: 18,
        seconds: 1.1..1.8,
        offset: vec3(0.15, 0.0, -0.06),
        velocity: vec3(0.16, 0.7, 0.0),
        is_paired: true,
        scatter_m_s: 0.28,
        acceleration: -1.0,
        radius: [0.012, 0.009],
        colour: [Srgba::rgb(red, green, blue); 2],
        ..SPARKLE
    }
}
const CONFETTI: [Effect; 4] = [
    confetti(1.0, 0.75, 0.1),
    confetti(0.95, 0.2, 0.5),
    confetti(0.15, 0.55, 1.0),
    confetti(0.6, 0.3, 0.95),
];
/// The glitter at the player's hand that confirms a gesture, and at a dragon that is rewarded.
const SPARKLE: Effect = Effect {
    sprite: Sprite::Crumb,
    count: 14,
    seconds: 0.4..0.8,
    offset: Vec3::ZERO,
    velocity: vec3(0.0, 0.06, 0.0),
    scatter_m_s: 0.16,
    radius: [0.007, 0.002],
    colour: [Srgba::rgb(1.0, 0.9, 0.6), Srgba::rgb(1.0, 0.7, 0.3)],
    ..PUFF
};
/// The cloud of smoke that covers a dragon's arrival or departure.
const POOF: Effect = Effect {
    count: 24,
    seconds: 0.5..0.8,
    scatter_m_s: 0.35,
    acceleration: 0.2,
    radius: [0.06, 0.11],
    colour: [Srgba::new(0.96, 0.94, 1.0, 0.8); 2],
    ..DUST
};

/// The spark that a hatchling sneezes.
const SPARK: Effect =
    Effect { count: 18, velocity: vec3(0.0, 0.05, 0.35), radius: [0.011, 0.003], ..SPARKLE };
/// The pieces of shell as the egg bursts.
const SHARDS: Effect = Effect {
    count: 30,
    offset: Vec3::ZERO,
    velocity: vec3(0.0, 0.5, 0.0),
    scatter_m_s: 0.75,
    radius: [0.016, 0.008],
    colour: [Srgba::rgb(1.0, 0.95, 0.85); 2],
    ..CRUMBS
};

/// The stars that rise from a treasure. Other treasures give off other things in the same way.
const TWINKLE: Effect = Effect {
    count: 4,
    seconds: 1.0..1.7,
    offset: vec3(0.0, 0.04, 0.0),
    velocity: vec3(0.0, 0.07, 0.0),
    is_paired: false,
    scatter_m_s: 0.05,
    radius: [0.012, 0.016],
    ..GLITTER
};
const WISP: Effect = Effect {
    sprite: Sprite::Cloud,
    scatter_m_s: 0.02,
    radius: [0.008, 0.024],
    colour: STEAM.colour,
    ..TWINKLE
};
const FROTH: Effect = Effect { sprite: Sprite::Bubble, colour: [Srgba::WHITE; 2], ..TWINKLE };
const FONDNESS: Effect = Effect { sprite: Sprite::Heart, colour: HEARTS.colour, ..TWINKLE };
const MOTHS: Effect =
    Effect { sprite: Sprite::Moth, count: 2, colour: [Srgba::rgb(0.7, 0.5, 1.0); 2], ..TWINKLE };

pub fn effects_of(cue: CueKind) -> &'static [Effect] {
    match cue {
        CueKind::Flame => &fire::SPIT,
        CueKind::Fireball => &fire::PLUME,
        CueKind::Firework => &[fire::ROCKET],
        CueKind::Sparkle => &[SPARKLE],
        CueKind::Slap => &[SLAP],
        CueKind::Straw => &[STRAW],
        CueKind::Sneeze => &[SPARK],
        CueKind::Shards => &[SHARDS],
        CueKind::Poof => &[POOF],
        CueKind::Chew => &[CRUMBS],
        CueKind::Smoke => &fire::SPLUTTER,
        CueKind::Puff => &[RING],
        CueKind::Dig => &[EARTH],
        CueKind::Pop => &[POP, SPRAY],
        CueKind::Confetti => &CONFETTI,
        CueKind::Purr | CueKind::Hearts => &[HEARTS],
        CueKind::Snore => &[SNORES],
        CueKind::Landing => &[DUST],
        CueKind::Huff => &[SNORT],
        CueKind::Steam => &[STEAM],
        CueKind::Thump => &[STAMP],
        CueKind::Glitter => &[GLITTER],
        CueKind::Twinkle => &[TWINKLE],
        CueKind::Wisp => &[WISP],
        CueKind::Froth => &[FROTH],
        CueKind::Fondness => &[FONDNESS],
        CueKind::Moths => &[MOTHS],
        _ => &[],
    }
}
