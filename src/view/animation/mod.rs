//! Animates the dragon, after each step of the game and with no renderer. The output is a
//! [`Figure`] for each dragon, a [`Prop`] for each item and [`Cue`]s for sounds and effects.

mod clearing;
mod cues;
mod director;
mod ears;
mod egg;
mod eyelids;
mod face;
mod feet;
mod figure;
mod gait;
mod gaze;
mod lean;
mod mixer;
mod prelude;
mod proportions;
mod props;
mod reach;
mod spring;
#[cfg(test)]
mod tests;
mod trailing;
mod wings;

use bevy::prelude::*;
use clearing::Clearing;
use director::Director;
use ears::EarMotion;
pub use egg::EggFigure;
use face::FacialMotion;
use feet::Feet;
pub use figure::Figure;
use gait::Gait;
use gaze::Gaze;
use lean::Lean;
use mixer::Mixer;
pub use proportions::Proportions;
pub use props::Prop;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use reach::Reach;
use trailing::Trailing;

use self::proportions::Maturity;
use super::{
    cue::{Cue, CueKind},
    model::{Clip, DragonModel, Pose},
};
use crate::{
    base::step::STEP,
    game::{
        events::{GameEvent, PetEvent},
        household::{Dragon, DragonId, Household},
        item_kinds::ItemKind,
        items::{Holder, Item},
        pet::{Body, Expression, Pet, PetStatus},
    },
    input::Tracking,
    world::baked_home::BakedHome,
};

/// A dragon that moves farther than this in one step has teleported, and is not smoothed.
const JUMP_M: f32 = 0.5;
/// A hatchling is drawn at this share of its size at first.
const CURLED_SHARE: f32 = 0.45;
/// A dragon that is out of sight is drawn at this share of its size.
const SPECK_SHARE: f32 = 0.01;
/// How far it swings to each side on its way there, and how far it banks.
const SWOOP_M: f32 = 0.14;
const SWOOP_RAD: f32 = 0.4;
/// The height of the nest's cushion, and the distances from its middle over which a dragon climbs that.
const CUSHION_M: f32 = 0.045;
const NEST_RIM_M: std::ops::Range<f32> = 0.14..0.32;
/// How long it takes to uncurl.
const UNCURLING_S: f32 = 0.6;

pub fn plugin(app: &mut App) {
    let props = (props::spawn_props, props::place_props).chain();
    let systems = (spawn_animators, animate, egg::animate, cues::acknowledge, props).chain();
    app.init_resource::<DragonModel>()
        .init_resource::<EggFigure>()
        .add_message::<Cue>()
        .add_systems(
            FixedPostUpdate,
            systems.in_set(AnimationSystems).run_if(resource_exists::<BakedHome>),
        );
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnimationSystems;

/// What the layers of the animation know in one step.
struct AnimationInput<'a> {
    model: &'a DragonModel,
    baked_home: &'a BakedHome,
    player: &'a Tracking,
    pet: &'a Pet,
    dragon: &'a Dragon,
    body: &'a Body,
    status: &'a PetStatus,
    events: &'a [GameEvent],
    in_mouth: Option<ItemKind>,
    /// Where the nest is, unless it is being carried.
    nest: Option<Vec3>,
}

impl AnimationInput<'_> {
    fn chews_in_flight(&self, clip: Clip) -> bool {
        clip == Clip::Fly
            && matches!(self.status.look.expression, Expression::Chewing | Expression::Nibbling)
    }
}

#[derive(Component)]
struct Animator {
    pet: Entity,
    was_at: Vec3,
    /// From 0 as it hatches, to 1.
    uncurled: f32,
    rng: ChaCha8Rng,
    maturity: Maturity,
    gait: Gait,
    director: Director,
    mixer: Mixer,
    face: FacialMotion,
    gaze: Gaze,
    ears: EarMotion,
    lean: Lean,
    reach: Reach,
    feet: Feet,
    trailing: Trailing,
    clearing: Clearing,
}

impl Animator {
    fn new(pet: Entity, id: DragonId) -> Self {
        Self {
            pet,
            // Far off, so that its first step counts as a teleport.
            was_at: Vec3::MAX,
            uncurled: 1.0,
            rng: ChaCha8Rng::seed_from_u64(id as u64),
            maturity: default(),
            gait: default(),
            director: default(),
            mixer: default(),
            face: FacialMotion::new(),
            gaze: default(),
            ears: default(),
            lean: default(),
            reach: default(),
            feet: default(),
            trailing: default(),
            clearing: default(),
        }
    }

    /// Each layer works on what the ones before it have left.
    fn step(&mut self, now: &AnimationInput, cues: &mut Vec<Cue>) -> Pose {
        self.gait.advance(now.body);
        self.director.direct(now, &self.gait, &mut self.mixer, &mut self.rng);
        self.mixer.advance(&now.model.clips);
        let mut mix = self.mixer.mix(now.model, &self.gait);
        self.reach.stoop(now, &mut mix);
        let (mut pose, clip) = (mix.pose, self.mixer.clip());
        let hatches = now.events.contains(&GameEvent::Pet(now.pet.id, PetEvent::Hatched));
        self.uncurled = if hatches { 0.0 } else { (self.uncurled + STEP / UNCURLING_S).min(1.0) };
        let shortfall =
            (1.0 - CURLED_SHARE) * (1.0 - EaseFunction::BackOut.sample_clamped(self.uncurled));
        pose.body = now.body.transform().with_scale(now.body.scaled(Vec3::splat(1.0 - shortfall)));

        let proportions = self.maturity.advance(now.dragon);
        proportions.apply(&now.model.rig, &mut pose);
        self.face.apply(now, clip, &mut pose, &mut self.rng);
        self.gaze.turn_head(now, &clip.spec(), self.reach.stooped(), &mut pose, &mut self.rng);
        self.ears.apply(now, &mut pose);
        self.lean.apply(now, &mut pose);
        self.clearing.duck(now, &mut pose);
        let lunge = self.reach.bite(now, &mut pose);
        self.gaze.turn_eyes(now, &self.mixer, &mut pose);
        let footfalls = self.feet.place(now, &self.gait, mix.stance, lunge, &mut pose);
        self.trailing.apply(now, &clip.spec(), self.clearing.is_cramped, &mut pose);
        self.clearing.tuck(now, &mut pose);

        bed_down(now, &mut pose);
        recede(now, &mut pose);
        cues::give(now, &self.mixer, &footfalls, &pose, proportions.voice, cues);
        pose
    }
}

/// Gameplay's feet are on the ground under the nest, so the drawn ones step up on to its cushion.
fn bed_down(now: &AnimationInput, pose: &mut Pose) {
    let gap = now.nest.map_or(f32::MAX, |nest| nest.distance(now.body.position()));
    pose.body.translation.y += CUSHION_M * (1.0 - ease_over(NEST_RIM_M, gap));
}

/// A real wall cannot be flown through, so a dragon that goes outside shrinks into the window instead.
fn recede(now: &AnimationInput, pose: &mut Pose) {
    if let Some((vanishing_point, share)) = now.status.look.afar {
        let share = EaseFunction::QuadraticOut.sample_clamped(share);
        let swoop = (std::f32::consts::TAU * share).sin();
        pose.body.translation = pose.body.translation.lerp(vanishing_point, share)
            + pose.body.right() * SWOOP_M * swoop;
        pose.body.rotate_local_z(SWOOP_RAD * swoop);
        pose.body.scale *= 1.0.lerp(SPECK_SHARE, share);
    }
}

fn spawn_animators(
    mut commands: Commands,
    model: Res<DragonModel>,
    pets: Query<(Entity, &Pet), Added<Pet>>,
) {
    for (entity, pet) in &pets {
        let figure = Figure::new(Pose::at_rest(&model.skeleton), 0);
        commands.spawn((Name::new("Drawn dragon"), Animator::new(entity, pet.id), figure));
    }
}

fn animate(
    mut commands: Commands,
    (model, household): (Res<DragonModel>, Res<Household>),
    baked_home: Res<BakedHome>,
    player: Res<Tracking>,
    pets: Query<(&Pet, &Body, &PetStatus)>,
    items: Query<(&Item, &Transform)>,
    mut animators: Query<(Entity, &mut Animator, &mut Figure)>,
    mut events: MessageReader<GameEvent>,
    mut writer: MessageWriter<Cue>,
) {
    let events: Vec<GameEvent> = events.read().copied().collect();
    let mut cues = Vec::new();
    let nest = items.iter().find(|(item, _)| item.spec().is_nest() && item.hand().is_none());
    for (entity, mut animator, mut figure) in &mut animators {
        let Ok((pet, body, status)) = pets.get(animator.pet) else {
            cues.push(Cue::at(CueKind::Poof, figure.pose().position(model.rig.belly)));
            commands.entity(entity).despawn();
            continue;
        };
        let in_mouth = items.iter().find(|(item, _)| item.holder == Holder::Pet(pet.id));
        let now = AnimationInput {
            model: &model,
            baked_home: &baked_home,
            player: &player,
            pet,
            dragon: &household.dragons[pet.id],
            body,
            status,
            events: &events,
            in_mouth: in_mouth.map(|(item, _)| item.id.kind),
            nest: nest.map(|(_, pose)| pose.translation),
        };
        let reappeared = std::mem::replace(&mut animator.was_at, body.position())
            .distance(body.position())
            > JUMP_M;
        if reappeared {
            *animator = Animator { was_at: body.position(), ..Animator::new(animator.pet, pet.id) };
        }
        let pose = animator.step(&now, &mut cues);
        (figure.clip, figure.id) = (animator.mixer.clip(), pet.id);
        figure.coat = now.dragon.colour as usize % model.coats.len();
        figure.markings = now.dragon.markings;
        (figure.hat, figure.prop) = (household.hat_of(pet.id), status.look.prop);
        figure.think(status.look.thought);
        figure.hang_from(pet.hold);
        if reappeared {
            figure.advance(pose.clone());
        }
        figure.advance(pose);
    }
    writer.write_batch(cues);
}

/// Eases from 0 to 1 as `share` does, starting and ending at rest.
fn ease(share: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(share)
}

/// Eases from 0 to 1 as `value` crosses `range`.
fn ease_over(range: std::ops::Range<f32>, value: f32) -> f32 {
    ease(f32::inverse_lerp(range.start, range.end, value))
}
