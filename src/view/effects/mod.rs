//! Particle bursts that cues set off: flame, crumbs, hearts, snores, sparkles and dust. Bubbles and
//! moths are drawn with them.

mod fire;
mod particles;
mod recipes;
mod sprites;

use bevy::prelude::*;
use particles::{Emitter, Particles};
use recipes::effects_of;
use sprites::{Sprite, facing};

use super::{
    ViewSystems,
    animation::Figure,
    cue::{Cue, CueKind},
    finds::colour_of,
    render::{Corner, Material, Quads, Shading},
};
use crate::{
    base::geometry::{Ball, least_by},
    game::{
        bubbles::{Bubble, Bubbles},
        household::{Household, Treasure},
        item_kinds::Edible,
        pet::{Body, ShownProp},
    },
    world::baked_home::BakedHome,
};

/// How fast a bubble's colours turn.
const SWIRL_RAD_S: f32 = 1.1;
/// How far a bubble wobbles out of round, as a share of its radius.
const WOBBLE: f32 = 0.06;
/// The opacity of a bubble that is right in front of a face.
const OVER_FACE: f32 = 0.15;
/// One this near the mouth is about to be snapped, and must be seen.
const AT_THE_JAWS_M: f32 = 0.12;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_canvas)
        .add_systems(Update, (emit, draw).chain().in_set(ViewSystems::Props));
}

fn spawn_canvas(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let material = Material::textured(Shading::Sprite, images.add(sprites::sheet()));
    commands.spawn((Name::new("Effects"), Particles::new(), Quads::default(), material));
}

fn emit(
    mut cues: MessageReader<Cue>,
    baked_home: Res<BakedHome>,
    foods: Query<(&Edible, &Transform)>,
    (household, figures): (Res<Household>, Query<&Figure>),
    mut particles: Single<&mut Particles>,
) {
    for cue in cues.read().filter(|cue| !effects_of(cue.name).is_empty()) {
        // A foot's cue may lie in the floor itself.
        let below = baked_home.solid.below(cue.at + Vec3::Y * 0.02, 3.0);
        let floor = below.map_or(f32::MIN, |hit| hit.point.y);
        let has_size = matches!(cue.name, CueKind::Fireball | CueKind::Thump);
        let size = if has_size { cue.strength } else { 1.0 };
        let colour = crumbs_of(cue, foods);
        let dye = dye_of(cue, &figures, &household);
        let emitter = Emitter { at: cue.at, towards: cue.towards, floor, size, colour, dye };
        particles.burst(effects_of(cue.name), &emitter);
    }
}

/// A dragon's fire takes the colour of the find that it wears.
fn dye_of(cue: &Cue, figures: &Query<&Figure>, household: &Household) -> Option<Srgba> {
    matches!(cue.name, CueKind::Flame | CueKind::Fireball | CueKind::Firework).then_some(())?;
    let breather = least_by(figures, |figure| figure.pose().body.translation.distance(cue.at))?;
    let Treasure::Find(find) = household.treasure_worn_by(breather.id)? else { return None };
    Some(colour_of(find.colour()))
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
    (time, bubbles): (Res<Time>, Res<Bubbles>),
    (figures, bodies): (Query<&Figure>, Query<&Body>),
    cameras: Query<&GlobalTransform, With<Camera3d>>,
    canvas: Single<(&mut Particles, &mut Quads)>,
) {
    let (mut particles, mut quads) = canvas.into_inner();
    particles.advance(time.delta_secs());
    let viewer = cameras.iter().next().map_or(Vec3::ZERO, GlobalTransform::translation);
    quads.clear();
    quads.extend(particles.quads(viewer));
    for bubble in &bubbles.all {
        let ball = Ball { centre: bubble.position, radius: bubble.radius };
        let opacities = bodies.iter().map(|body| opacity_before(body.face(), ball, viewer));
        quads.extend(bubble_quads(bubble, viewer, opacities.fold(1.0, f32::min)));
    }
    for figure in &figures {
        if let Some(ShownProp::Moth(at)) = figure.prop {
            let span = 0.3 + 0.7 * (30.0 * time.elapsed_secs()).sin().abs();
            let (frame, violet) = (facing(at, viewer, Vec3::Y), Srgba::rgb(0.75, 0.6, 1.0));
            quads.push(Sprite::Moth.quad(frame, vec2(span, 1.0) * 0.03, violet));
        }
    }
}

/// It changes smoothly as a bubble drifts over a face, and as the dragon comes up to it.
fn opacity_before(face: Ball, bubble: Ball, eyes: Vec3) -> f32 {
    let depth = face.centre.distance(eyes) - bubble.centre.distance(eyes);
    let in_front = ((depth - face.radius) / AT_THE_JAWS_M).clamp(0.0, 1.0);
    1.0.lerp(OVER_FACE, in_front * (2.5 * bubble.overlap(face, eyes)).clamp(0.0, 1.0))
}

fn bubble_quads(bubble: &Bubble, viewer: Vec3, opacity: f32) -> [[Corner; 4]; 2] {
    let (frame, phase) = (facing(bubble.position, viewer, Vec3::Y), bubble.id as f32 + bubble.age);
    let swirled = frame * Transform::from_rotation(Quat::from_rotation_z(SWIRL_RAD_S * phase));
    let wobble = 1.0 + vec2(WOBBLE, -WOBBLE) * (7.0 * phase).sin();
    let half = wobble * bubble.radius * (6.0 * bubble.age).min(1.0);
    let ink = Srgba::WHITE.with_alpha(opacity);
    [Sprite::Bubble.quad(swirled, half, ink), Sprite::Shine.quad(frame, half, ink)]
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::item_kinds::ItemKind;

    #[test]
    fn a_bubble_thins_out_in_front_of_a_face_but_not_beside_it_or_at_its_jaws() {
        let face = Ball { centre: Vec3::NEG_Z, radius: 0.07 };
        let at =
            |x, z| opacity_before(face, Ball { centre: vec3(x, 0.0, z), radius: 0.05 }, Vec3::ZERO);
        assert!(at(0.02, -0.6) < 0.2);
        assert_eq!([at(0.2, -0.6), at(0.0, -0.94), at(0.0, -1.3)], [1.0; 3]);
    }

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
