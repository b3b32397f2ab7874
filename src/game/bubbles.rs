//! Soap bubbles: blown by waving the wand, carried by the air, and burst by whatever they touch.

use std::{f32::consts::TAU, ops::Range};

use bevy::prelude::*;
use rand::RngExt;

use super::{item_kinds::Game, items::Item};
use crate::{
    base::{
        geometry::{at_height, heading},
        random::RandomStreams,
        step::{GameSystems, STEP},
    },
    input::{Finger, Hands, Side, Tracking},
    world::baked_home::BakedHome,
};

/// The most bubbles in the air.
const MOST: usize = 9;
/// From the handle of the wand to its ring.
const RING: Vec3 = vec3(0.0, 0.0, -0.15);
/// The ring of the wand moves this far for each bubble.
const SWEEP_M: f32 = 0.13;
/// A wand that has just been taken blows as if it moved this fast, for this long, to show what it is for.
const BREATH_M_S: f32 = 0.1;
const BREATH_S: f32 = 3.0;
/// The range of a bubble's radius.
const RADIUS_M: Range<f32> = 0.034..0.062;

/// The range of a bubble's life.
const LIFE_S: Range<f32> = 8.0..12.0;
/// How fast a new bubble leaves the player. It makes for a point this far ahead of them, so that the
/// dragon snaps it in the middle of their view, and not behind the wand.
const BLOWN_M_S: f32 = 0.42;
const TOWARDS_M: f32 = 1.3;
/// The most that chance adds to that, along each axis.
const SCATTER_M_S: f32 = 0.3;
/// How fast a bubble sinks through still air.
const SINKING_M_S: f32 = 0.11;
/// The decay rate at which a bubble takes on the air's velocity.
const DRAG_PER_S: f32 = 0.9;

pub fn plugin(app: &mut App) {
    app.init_resource::<Bubbles>()
        .add_message::<Burst>()
        .add_systems(FixedUpdate, (drift, blow).chain().in_set(GameSystems::Obey));
}

#[derive(Resource, Default)]
pub struct Bubbles {
    pub all: Vec<Bubble>,
    blown: u32,
    /// Where the wand's ring was in the last step, and how far it has swept since the last bubble.
    ring: Option<(Vec3, f32)>,
    held_for: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Bubble {
    pub id: u32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    pub age: f32,
    life: f32,
    /// Where in its eddy it began, in radians.
    phase: f32,
}

/// A bubble has burst here.
#[derive(Message)]
pub struct Burst(pub Vec3);

impl Bubbles {
    /// It bursts in the next step.
    pub fn bite(&mut self, id: u32) {
        self.all.iter_mut().filter(|bubble| bubble.id == id).for_each(|bubble| bubble.life = 0.0);
    }
}

fn blow(
    (mut bubbles, mut streams): (ResMut<Bubbles>, ResMut<RandomStreams>),
    (player, baked_home): (Res<Tracking>, Res<BakedHome>),
    items: Query<(&Item, &Transform)>,
) {
    let is_waved = |item: &Item| item.spec().game == Some(Game::Snapping) && item.hand().is_some();
    bubbles.held_for = bubbles.ring.map_or(0.0, |_| bubbles.held_for + STEP);
    let breath = if bubbles.held_for < BREATH_S { BREATH_M_S * STEP } else { 0.0 };
    bubbles.ring = items.iter().find(|(item, _)| is_waved(item)).map(|(_, pose)| {
        let ring = *pose * RING;
        let sweep = |(before, swept): (Vec3, f32)| swept + before.distance(ring) + breath;
        (ring, bubbles.ring.map_or(0.0, sweep))
    });
    let Some((position, _)) = bubbles.ring.filter(|&(_, swept)| swept > SWEEP_M) else {
        return;
    };
    bubbles.ring = Some((position, 0.0));
    if bubbles.all.len() < MOST && baked_home.solid.is_clear(player.head.translation, position) {
        let rng = streams.get("bubbles", 0);
        let scatter = Vec3::from([(); 3].map(|()| rng.random_range(-1.0..1.0)));
        let stage = player.feet() + heading(player.yaw()) * TOWARDS_M;
        let away = at_height((stage - position.xz()).normalize_or_zero(), 0.0);
        let bubble = Bubble {
            id: bubbles.blown,
            position,
            velocity: away * BLOWN_M_S + scatter * SCATTER_M_S,
            radius: rng.random_range(RADIUS_M),
            age: 0.0,
            life: rng.random_range(LIFE_S),
            phase: rng.random_range(0.0..TAU),
        };
        bubbles.all.push(bubble);
        bubbles.blown += 1;
    }
}

fn drift(
    mut bubbles: ResMut<Bubbles>,
    (baked_home, hands): (Res<BakedHome>, Res<Hands>),
    mut bursts: MessageWriter<Burst>,
) {
    let BakedHome { solid, air, .. } = &*baked_home;
    bubbles.all.retain_mut(|bubble| {
        let eddy = Vec2::from_angle(bubble.age + bubble.phase) * SINKING_M_S / 2.0;
        bubble.velocity.smooth_nudge(&at_height(eddy, -SINKING_M_S), DRAG_PER_S, STEP);
        (bubble.position, bubble.age) =
            (bubble.position + bubble.velocity * STEP, bubble.age + STEP);
        let fingertips =
            Side::BOTH.into_iter().filter_map(|side| Some(hands[side].joints?.tip(Finger::Index)));
        let lasts = bubble.age < bubble.life
            && fingertips.fold(f32::MAX, |gap, tip| gap.min(tip.distance(bubble.position)))
                > bubble.radius
            && air.clearance(solid, bubble.position, bubble.radius) >= bubble.radius;
        if !lasts {
            bursts.write(Burst(bubble.position));
        }
        lasts
    });
}
