//! Particle bursts that cues set off: flame, crumbs, hearts, snores, sparkles and dust. Bubbles and
//! moths are drawn with them.

use std::ops::Range;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    ViewSystems,
    animation::{Cue, CueKind, Figure},
    quads::{Corner, Quads},
    real_room::in_room,
    textures::texture,
    unlit::Unlit,
};
use crate::{
    base::geometry::{closest_on_segment, least_by},
    game::{bubbles::Bubbles, item_kinds::Edible, pet::Shown},
    world::playground::Playground,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvas)
        .add_systems(Update, (emit, draw).chain().in_set(ViewSystems::Props));
}

/// A ninth of the texture.
#[derive(Clone, Copy)]
enum Sprite {
    Puff,
    Crumb,
    Heart,
    Zed,
    Ring,
    Bubble,
    Moth,
}

struct Effect {
    sprite: Sprite,
    count: u8,
    seconds: Range<f32>,
    /// A particle's starting offset and velocity, each as (ahead, up).
    offset: Vec2,
    velocity: Vec2,
    scatter_m_s: f32,
    /// Upwards.
    acceleration: f32,
    /// At birth and at death.
    radius: [f32; 2],
    colour: [Srgba; 2],
}

/// The puff of fire when the dragon roars.
const FLAME: Effect = Effect {
    sprite: Sprite::Puff,
    count: 12,
    seconds: 0.2..0.4,
    offset: vec2(-0.015, 0.0),
    velocity: vec2(0.5, 0.0),
    scatter_m_s: 0.13,
    acceleration: 0.8,
    radius: [0.014, 0.04],
    colour: [Srgba::rgb(1.0, 0.95, 0.4), Srgba::rgb(1.0, 0.22, 0.04)],
};
/// The crumbs that fall as the dragon chews. Each food gives them its own colour.
const CRUMBS: Effect = Effect {
    sprite: Sprite::Crumb,
    count: 4,
    seconds: 0.6..1.0,
    offset: vec2(0.02, 0.0),
    velocity: vec2(0.2, 0.3),
    scatter_m_s: 0.3,
    acceleration: -4.0,
    radius: [0.007, 0.005],
    colour: [Srgba::rgb(0.7, 0.36, 0.14); 2],
};
/// The hearts that rise as the dragon purrs.
const HEARTS: Effect = Effect {
    sprite: Sprite::Heart,
    count: 2,
    seconds: 1.1..1.6,
    offset: vec2(0.02, 0.1),
    velocity: vec2(0.02, 0.08),
    scatter_m_s: 0.1,
    acceleration: 0.05,
    radius: [0.014, 0.026],
    colour: [Srgba::rgb(1.0, 0.42, 0.55), Srgba::rgb(1.0, 0.6, 0.7)],
};
/// The marks that rise from a snoring dragon.
const SNORES: Effect = Effect {
    sprite: Sprite::Zed,
    count: 2,
    seconds: 2.0..3.0,
    offset: vec2(0.0, 0.13),
    velocity: vec2(0.015, 0.05),
    scatter_m_s: 0.025,
    acceleration: 0.0,
    radius: [0.008, 0.028],
    colour: [Srgba::rgb(0.55, 0.68, 1.0); 2],
};
/// The dust that a landing kicks up.
const DUST: Effect = Effect {
    sprite: Sprite::Puff,
    count: 8,
    seconds: 0.3..0.45,
    offset: vec2(0.0, 0.02),
    velocity: Vec2::ZERO,
    scatter_m_s: 0.4,
    acceleration: -0.6,
    radius: [0.012, 0.026],
    colour: [Srgba::new(0.95, 0.92, 0.86, 0.3); 2],
};

/// One puff of the fire trick's jet. The cue's strength sets how far it goes.
const FIREBALL: Effect = Effect {
    count: 14,
    seconds: 0.4..0.6,
    velocity: vec2(1.35, 0.0),
    scatter_m_s: 0.16,
    radius: [0.014, 0.075],
    colour: [Srgba::rgb(1.0, 1.0, 0.7), Srgba::rgb(1.0, 0.25, 0.03)],
    ..FLAME
};
/// What a beginner breathes instead.
const SMOKE: Effect = Effect {
    count: 3,
    seconds: 0.7..1.1,
    velocity: vec2(0.12, 0.0),
    acceleration: 0.2,
    colour: [Srgba::new(0.3, 0.3, 0.33, 0.8); 2],
    ..FLAME
};
/// A smoke ring.
const RING: Effect = Effect {
    sprite: Sprite::Ring,
    count: 1,
    seconds: 2.4..3.0,
    velocity: vec2(0.13, 0.04),
    scatter_m_s: 0.02,
    acceleration: 0.04,
    radius: [0.02, 0.1],
    colour: [Srgba::new(0.62, 0.62, 0.72, 0.9); 2],
    ..FLAME
};
/// The earth that flies from between a digging dragon's legs.
const EARTH: Effect = Effect {
    count: 9,
    offset: vec2(0.0, 0.02),
    velocity: vec2(-0.5, 1.0),
    scatter_m_s: 0.45,
    radius: [0.009, 0.006],
    ..CRUMBS
};
/// The bedding that a dragon tosses as it tends its nest.
const STRAW: Effect = Effect {
    count: 9,
    velocity: vec2(-0.1, 0.9),
    radius: [0.008, 0.006],
    colour: [Srgba::rgb(0.95, 0.78, 0.35); 2],
    ..CRUMBS
};
/// The burst between a paw and a palm.
const SLAP: Effect =
    Effect { count: 22, seconds: 0.25..0.45, scatter_m_s: 0.45, radius: [0.009, 0.003], ..SPARKLE };
/// The droplets of a burst bubble.
const SPRAY: Effect = Effect {
    count: 8,
    seconds: 0.15..0.3,
    scatter_m_s: 0.35,
    colour: [Srgba::rgb(0.7, 0.9, 1.0); 2],
    ..SPARKLE
};
/// What showers a gift, or a dragon that has grown.
const CONFETTI: Effect = Effect {
    count: 50,
    seconds: 0.9..1.6,
    velocity: vec2(0.0, 0.6),
    scatter_m_s: 0.5,
    acceleration: -1.1,
    radius: [0.011, 0.007],
    colour: [Srgba::rgb(1.0, 0.85, 0.3), Srgba::rgb(1.0, 0.4, 0.7)],
    ..SPARKLE
};
/// The glitter at the player's hand that confirms a gesture, and at a dragon that is rewarded.
const SPARKLE: Effect = Effect {
    sprite: Sprite::Crumb,
    count: 14,
    seconds: 0.4..0.8,
    offset: Vec2::ZERO,
    velocity: vec2(0.0, 0.06),
    scatter_m_s: 0.16,
    acceleration: 0.0,
    radius: [0.007, 0.002],
    colour: [Srgba::rgb(1.0, 0.9, 0.6), Srgba::rgb(1.0, 0.7, 0.3)],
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
    Effect { count: 18, velocity: vec2(0.35, 0.05), radius: [0.011, 0.003], ..SPARKLE };
/// The pieces of shell as the egg bursts.
const SHARDS: Effect = Effect {
    count: 30,
    offset: Vec2::ZERO,
    velocity: vec2(0.0, 0.5),
    scatter_m_s: 0.75,
    radius: [0.016, 0.008],
    colour: [Srgba::rgb(1.0, 0.95, 0.85); 2],
    ..CRUMBS
};

fn effect_of(happening: CueKind) -> Option<&'static Effect> {
    match happening {
        CueKind::Flame => Some(&FLAME),
        CueKind::Fireball => Some(&FIREBALL),
        CueKind::Sparkle => Some(&SPARKLE),
        CueKind::Slap => Some(&SLAP),
        CueKind::Straw => Some(&STRAW),
        CueKind::Sneeze => Some(&SPARK),
        CueKind::Shards => Some(&SHARDS),
        CueKind::Poof => Some(&POOF),
        CueKind::Chew => Some(&CRUMBS),
        CueKind::Smoke => Some(&SMOKE),
        CueKind::Puff => Some(&RING),
        CueKind::Dig => Some(&EARTH),
        CueKind::Pop => Some(&SPRAY),
        CueKind::Confetti => Some(&CONFETTI),
        CueKind::Purr | CueKind::Hearts => Some(&HEARTS),
        CueKind::Snore => Some(&SNORES),
        CueKind::Landing => Some(&DUST),
        _ => None,
    }
}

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
struct Particles {
    live: Vec<Particle>,
    rng: ChaCha8Rng,
    is_blank: bool,
}

fn spawn_canvas(mut commands: Commands, assets: Res<AssetServer>) {
    let particles =
        Particles { live: Vec::new(), rng: ChaCha8Rng::seed_from_u64(0), is_blank: true };
    let material = in_room(Unlit::translucent(assets.add(sprites()), 0.0));
    commands.spawn((Name::new("Effects"), particles, Quads::canvas(&assets, material)));
}

fn emit(
    mut cues: MessageReader<Cue>,
    playground: Res<Playground>,
    foods: Query<(&Edible, &Transform)>,
    particles: Single<&mut Particles>,
) {
    let Particles { live, rng, .. } = particles.into_inner().into_inner();
    for (cue, effect) in cues.read().filter_map(|cue| Some((cue, effect_of(cue.name)?))) {
        let in_room = |vector: Vec2| cue.towards * vector.x + Vec3::Y * vector.y;
        let position = cue.at + in_room(effect.offset);
        let floor = playground.solid.below(position, 3.0).map_or(f32::MIN, |hit| hit.point.y);
        let colour = crumbs_of(cue, foods).map_or(effect.colour, |crumbs| [crumbs; 2]);
        for _ in 0..effect.count {
            let scatter = Vec3::from([1.0, 0.5, 1.0].map(|most| rng.random_range(-most..most)));
            let size = if cue.name == CueKind::Fireball { cue.strength } else { 1.0 };
            let velocity = in_room(effect.velocity) * size + scatter * effect.scatter_m_s;
            let seconds = rng.random_range(effect.seconds.clone());
            // A head start spreads a burst into a stream.
            let position =
                position + (velocity * rng.random_range(0.0..0.07)).clamp_length_max(0.04);
            live.push(Particle {
                effect,
                colour,
                position,
                velocity,
                age: 0.0,
                seconds,
                floor,
                size,
            });
        }
    }
}

/// The colour of the food that is being chewed.
fn crumbs_of<'a>(
    cue: &Cue,
    foods: impl IntoIterator<Item = (&'a Edible, &'a Transform)>,
) -> Option<Srgba> {
    (cue.name == CueKind::Chew).then_some(())?;
    least_by(foods, |(_, pose)| pose.translation.distance(cue.at)).map(|(food, _)| food.crumbs)
}

fn draw(
    (time, bubbles, figures): (Res<Time>, Res<Bubbles>, Query<&Figure>),
    cameras: Query<&GlobalTransform, With<Camera3d>>,
    canvas: Single<(&mut Particles, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut particles, canvas) = canvas.into_inner();

    particles.live.retain_mut(|particle| particle.advance(time.delta_secs()));
    let viewer = cameras.iter().next().map_or(Vec3::ZERO, GlobalTransform::translation);
    let mut quads = Quads::default();
    quads.extend(particles.live.iter().map(|particle| particle.facing(viewer)));
    quads.extend(bubbles.all.iter().map(|bubble| {
        let tint = Hsla::new((70.0 * bubble.id as f32 + 50.0 * bubble.age) % 360.0, 0.8, 0.72, 0.9);
        billboard(
            Sprite::Bubble,
            bubble.position,
            Vec2::splat(bubble.radius * (6.0 * bubble.age).min(1.0)),
            tint.into(),
            viewer,
        )
    }));
    for figure in &figures {
        if let Some(Shown::Moth(at)) = figure.prop {
            let span = 0.3 + 0.7 * (30.0 * time.elapsed_secs()).sin().abs();
            quads.push(billboard(
                Sprite::Moth,
                at,
                vec2(span, 1.0) * 0.03,
                Srgba::rgb(0.75, 0.6, 1.0).into(),
                viewer,
            ));
        }
    }
    if !(std::mem::replace(&mut particles.is_blank, quads.is_blank()) && quads.is_blank()) {
        quads.show_on(canvas, &mut meshes);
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

    fn facing(&self, viewer: Vec3) -> [Corner; 4] {
        let Effect { sprite, radius, .. } = self.effect;
        let radius = self.size * radius[0].lerp(radius[1], self.age) * (self.age * 10.0).min(1.0);
        let colour = self.colour[0].mix(&self.colour[1], self.age);
        let colour = colour.with_alpha(colour.alpha * ((1.0 - self.age) * 3.0).min(1.0)).into();
        billboard(*sprite, self.position, Vec2::splat(radius), colour, viewer)
    }
}

fn billboard(
    sprite: Sprite,
    at: Vec3,
    half: Vec2,
    colour: LinearRgba,
    viewer: Vec3,
) -> [Corner; 4] {
    let frame = Transform::from_translation(at).looking_to(at - viewer, Vec3::Y);
    let cell = uvec2(sprite as u32 % 3, sprite as u32 / 3).as_vec2();
    [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(|uv| Corner {
        position: frame * (vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * half).extend(0.0),
        uv: (cell + uv) / 3.0,
        colour,
    })
}

fn sprites() -> Image {
    let stroke = |from, to, point: Vec2| closest_on_segment(from, to, point).distance(point);
    texture(192, |uv| {
        let point = ((uv * 3.0).fract() * 2.0 - 1.0) * vec2(1.0, -1.0);
        // How far inside the shape the point is, in widths of its soft edge.
        let depth = match (3.0 * uv.x) as u8 + 3 * (3.0 * uv.y) as u8 {
            0 => (0.95 - point.length()) / 0.55,
            1 => (1.1 - point.abs().element_sum()).min(0.85 - point.length()) / 0.1,
            2 => {
                let half = point.with_x(point.x.abs());
                let towards_tip = ((0.3 - half.y) / 1.05).clamp(0.0, 1.0);
                let lobe = stroke(vec2(0.4, 0.3), vec2(0.0, -0.75), half);
                (0.5 - 0.42 * towards_tip * towards_tip - lobe) / 0.06
            }
            4 => (0.25 - (point.length() - 0.7).abs()) / 0.2,
            5 => ((0.95 - point.length()) / 0.05)
                .min(0.15 + point.length().powi(6))
                .max((0.18 - point.distance(vec2(-0.35, 0.4))) / 0.08),
            6 => {
                (0.45 - point.abs().with_y(point.y).distance(vec2(0.48, 0.28)))
                    .max(0.32 - point.abs().with_y(point.y).distance(vec2(0.32, -0.38)))
                    / 0.06
            }
            _ => {
                let corners =
                    [vec2(-0.55, 0.65), vec2(0.55, 0.65), vec2(-0.55, -0.65), vec2(0.55, -0.65)];
                let strokes = corners.windows(2).map(|ends| stroke(ends[0], ends[1], point));
                (0.2 - strokes.fold(1.0, f32::min)) / 0.06
            }
        };
        Srgba::WHITE.with_alpha(depth.clamp(0.0, 1.0))
    })
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::item_kinds::ItemKind;

    #[test]
    fn each_food_has_crumbs_of_its_own() {
        let foods = ItemKind::VARIANTS.iter().filter_map(|kind| kind.spec().edible.as_ref());
        let places = [Vec3::X, Vec3::Y, Vec3::Z].map(Transform::from_translation);
        let crumbs = |name, at| crumbs_of(&Cue::at(name, at), foods.clone().zip(&places));
        let [a, b, c] = places.map(|place| crumbs(CueKind::Chew, place.translation).unwrap());
        assert!(a != b && b != c && a != c);
        assert_eq!(crumbs(CueKind::Dig, Vec3::X), None);
    }
}
