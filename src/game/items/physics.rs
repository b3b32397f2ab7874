//! Loose items are Rapier bodies. This adds what Rapier lacks: rolling resistance, and a guarantee
//! against tunnelling through a scan's paper-thin surfaces.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Holder, Item, ItemKind, PICKUP_GROUP};
use crate::{
    base::{step::STEP, tuning::Tuning},
    world::playground::Playground,
};

/// An item this near a surface below it, and bouncing no faster than this, is rolling on it.
const CONTACT_M: f32 = 0.006;
const BOUNCING_M_S: f32 = 0.3;

/// Where an item was before Rapier's step.
#[derive(Component)]
pub struct StepStart(Vec3);

pub fn body(kind: ItemKind, position: Vec3) -> impl Bundle {
    let (friction, locked) = match kind {
        ItemKind::Ball => (0.6, LockedAxes::empty()),
        ItemKind::Food => (1.2, LockedAxes::ROTATION_LOCKED),
    };
    (
        RigidBody::Dynamic,
        Collider::ball(kind.radius()),
        CollisionGroups::new(PICKUP_GROUP, Group::ALL),
        Ccd::enabled(),
        Velocity::zero(),
        Friction { coefficient: friction, combine_rule: CoefficientCombineRule::Max },
        Restitution::default(),
        locked,
        StepStart(position),
    )
}

/// A held item follows its holder and touches nothing.
pub fn prepare(
    tuning: Res<Tuning>,
    mut items: Query<(
        &Item,
        &Transform,
        &mut StepStart,
        &mut RigidBody,
        &mut CollisionGroups,
        &mut Restitution,
    )>,
) {
    for (item, pose, mut start, mut body, mut groups, mut restitution) in &mut items {
        let loose = item.holder == Holder::Nobody;
        start.0 = pose.translation;
        body.set_if_neq(if loose { RigidBody::Dynamic } else { RigidBody::KinematicPositionBased });
        groups.set_if_neq(CollisionGroups::new(
            if loose { PICKUP_GROUP } else { Group::NONE },
            Group::ALL,
        ));
        restitution.set_if_neq(Restitution {
            coefficient: bounce(item.kind, &tuning),
            combine_rule: CoefficientCombineRule::Max,
        });
    }
}

/// Bounces an item back if its centre has crossed a surface.
pub fn keep_inside(
    playground: Res<Playground>,
    tuning: Res<Tuning>,
    mut items: Query<(&Item, &StepStart, &mut Transform, &mut Velocity)>,
) {
    for (item, start, mut pose, mut velocity) in &mut items {
        if item.holder == Holder::Nobody
            && let Some(hit) = playground.solid.cast(start.0, pose.translation)
        {
            pose.translation =
                playground.solid.free_position(start.0, pose.translation, item.kind.radius());
            let inwards = velocity.linear.dot(hit.normal).min(0.0);
            velocity.linear -= hit.normal * inwards * (1.0 + bounce(item.kind, &tuning));
        }
    }
}

pub fn resist_rolling(
    playground: Res<Playground>,
    tuning: Res<Tuning>,
    mut items: Query<(&Item, &Transform, &mut Velocity)>,
) {
    for (item, pose, mut velocity) in &mut items {
        let speed = velocity.linear.length();
        if item.holder != Holder::Nobody || (speed == 0.0 && velocity.angular == Vec3::ZERO) {
            continue;
        }
        let support = playground.solid.below(pose.translation, item.kind.radius() + CONTACT_M);
        if support.is_some_and(|hit| velocity.linear.dot(hit.normal).abs() < BOUNCING_M_S) {
            let slowing =
                tuning.items.rolling_friction_m_s2 + tuning.items.rolling_drag_per_s * speed;
            let kept = (1.0 - slowing * STEP / speed.max(1e-6)).max(0.0);
            velocity.linear *= kept;
            velocity.angular *= kept;
        }
    }
}

fn bounce(kind: ItemKind, tuning: &Tuning) -> f32 {
    match kind {
        ItemKind::Ball => tuning.items.ball_bounce,
        ItemKind::Food => 0.1,
    }
}
