//! Particle bursts that cues set off: flame, crumbs, hearts, snores, sparkles and dust. Bubbles and
//! moths are drawn with them.

mod fire;
mod recipes;
mod sprites;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use recipes::{Effect, effects_of};
use sprites::{Sprite, facing};

use super::{
    ViewSystems,
    animation::Figure,
    cue::{Cue, CueKind},
    quads::{Corner, Quads},
    real_room::in_room,
    unlit::Unlit,
};
use crate::{
    base::geometry::least_by,
    game::{
        bubbles::{Bubble, Bubbles},
        item_kinds::Edible,
        pet::ShownProp,
    },
    world::baked_home::BakedHome,
};

/// How fast a bubble's colours turn.
const SWIRL_RAD_S: f32 = 1.1;
/// How far a bubble wobbles out of round, as a share of its radius.
const WOBBLE: f32 = 0.06;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvas)
        .add_systems(Update, (emit, draw).chain().in_set(ViewSystems::Props));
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
    let material = in_room(Unlit::translucent(assets.add(sprites::sheet()), 0.0));
    commands.spawn((Name::new("Effects"), particles, Quads::canvas(&assets, material)));
}

fn emit(
    mut cues: MessageReader<Cue>,
    baked_home: Res<BakedHome>,
    foods: Query<(&Edible, &Transform)>,
    mut particles: Single<&mut Particles>,
) {
    for cue in cues.read().filter(|cue| !effects_of(cue.name).is_empty()) {
        // A foot's cue may lie in the floor itself.
        let below = baked_home.solid.below(cue.at + Vec3::Y * 0.02, 3.0);
        let source = Source {
            at: cue.at,
            towards: cue.towards,
            floor: below.map_or(f32::MIN, |hit| hit.point.y),
            size: if matches!(cue.name, CueKind::Fireball | CueKind::Thump) {
                cue.strength
            } else {
                1.0
            },
            colour: crumbs_of(cue, foods),
        };
        particles.burst(effects_of(cue.name), &source);
    }
}

struct Source {
    at: Vec3,
    towards: Vec3,
    floor: f32,
    size: f32,
    /// Instead of the effect's own.
    colour: Option<Srgba>,
}

impl Particles {
    fn burst(&mut self, effects: &'static [Effect], source: &Source) {
        let (rng, left) = (&mut self.rng, Vec3::Y.cross(source.towards).normalize_or(Vec3::X));
        for (effect, number) in effects.iter().flat_map(|one| (0..one.count).map(move |n| (one, n)))
        {
            let side = if effect.is_paired && number % 2 == 1 { -left } else { left };
            let axes = Mat3::from_cols(side, Vec3::Y, source.towards);
            let scatter = Vec3::from([1.0, 0.5, 1.0].map(|most| rng.random_range(-most..most)));
            let velocity = axes * effect.velocity * source.size + scatter * effect.scatter_m_s;
            // A head start spreads a burst into a stream.
            let start = (velocity * rng.random_range(0.0..0.07)).clamp_length_max(0.04);
            self.live.push(Particle {
                effect,
                colour: source.colour.map_or(effect.colour, |colour| [colour; 2]),
                position: source.at + axes * effect.offset + start,
                velocity,
                age: 0.0,
                seconds: rng.random_range(effect.seconds.clone()),
                floor: source.floor,
                size: source.size,
            });
        }
    }

    /// Leaves them in the order in which they are drawn.
    fn advance(&mut self, seconds: f32) {
        let dead: Vec<_> =
            self.live.extract_if(.., |particle| !particle.advance(seconds)).collect();
        for Particle { effect, position, floor, size, .. } in dead {
            self.burst(
                effect.leaves,
                &Source { at: position, towards: Vec3::Z, floor, size, colour: None },
            );
        }
        self.live.sort_by_key(|particle| particle.effect.layer);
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

    particles.advance(time.delta_secs());
    let viewer = cameras.iter().next().map_or(Vec3::ZERO, GlobalTransform::translation);
    let mut quads = Quads::default();
    quads.extend(particles.live.iter().map(|particle| particle.quad(viewer)));
    quads.extend(bubbles.all.iter().flat_map(|bubble| bubble_quads(bubble, viewer)));
    for figure in &figures {
        if let Some(ShownProp::Moth(at)) = figure.prop {
            let span = 0.3 + 0.7 * (30.0 * time.elapsed_secs()).sin().abs();
            let (frame, violet) = (facing(at, viewer, Vec3::Y), Srgba::rgb(0.75, 0.6, 1.0));
            quads.push(Sprite::Moth.quad(frame, vec2(span, 1.0) * 0.03, violet));
        }
    }
    if !(std::mem::replace(&mut particles.is_blank, quads.is_blank()) && quads.is_blank()) {
        quads.show_on(canvas, &mut meshes);
    }
}

fn bubble_quads(bubble: &Bubble, viewer: Vec3) -> [[Corner; 4]; 2] {
    let (frame, phase) = (facing(bubble.position, viewer, Vec3::Y), bubble.id as f32 + bubble.age);
    let swirled = frame * Transform::from_rotation(Quat::from_rotation_z(SWIRL_RAD_S * phase));
    let wobble = 1.0 + vec2(WOBBLE, -WOBBLE) * (7.0 * phase).sin();
    let half = wobble * bubble.radius * (6.0 * bubble.age).min(1.0);
    [
        Sprite::Bubble.quad(swirled, half, Srgba::WHITE),
        Sprite::Shine.quad(frame, half, Srgba::WHITE),
    ]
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
