//! Loose items are Rapier bodies. This adds what Rapier lacks: rolling resistance, and a guarantee
//! against tunnelling through a scan's paper-thin surfaces.

use bevy_rapier3d::prelude::*;

use super::{Chest, Holder, Item};
use crate::game::{item_kinds::ItemSpec, prelude::*};

/// The collision group of the items that lie or fly loose.
pub const PICKUP_GROUP: Group = Group::GROUP_2;
/// An item this near a surface below it is touching that surface.
const CONTACT_M: f32 = 0.006;
/// An item that moves to or from a surface faster than this is bouncing, not rolling.
const BOUNCING_M_S: f32 = 0.3;

/// Where an item was before Rapier's step.
#[derive(Component)]
pub struct StepStart(pub Vec3);

pub fn body(spec: &ItemSpec, position: Vec3) -> impl Bundle {
    let locked = if spec.rolls { LockedAxes::empty() } else { LockedAxes::ROTATION_LOCKED };
    (
        RigidBody::Dynamic,
        Collider::ball(spec.radius),
        CollisionGroups::new(PICKUP_GROUP, Group::ALL),
        Ccd::enabled(),
        Velocity::zero(),
        Friction { coefficient: spec.friction, combine_rule: CoefficientCombineRule::Max },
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
        // Other items fall into the nest, and do not push it about.
        let meets = if item.spec().is_nest() { !PICKUP_GROUP } else { Group::ALL };
        let own = if loose { PICKUP_GROUP } else { Group::NONE };
        groups.set_if_neq(CollisionGroups::new(own, meets));
        restitution.set_if_neq(Restitution {
            coefficient: (item.spec().bounce)(&tuning),
            combine_rule: CoefficientCombineRule::Max,
        });
    }
}

/// The chest is no Rapier body, so it never pushes an item that is already inside it.
pub fn bounce_off_chest(
    (chest, tuning): (Res<Chest>, Res<Tuning>),
    mut items: Query<(&Item, &StepStart, &mut Transform, &mut Velocity)>,
) {
    for (item, start, mut pose, mut velocity) in &mut items {
        if item.holder == Holder::Nobody
            && let Some((stopped, normal)) = chest.stop(item.spec(), start.0, pose.translation)
        {
            pose.translation = stopped;
            bounce(&mut velocity, normal, (item.spec().bounce)(&tuning));
        }
    }
}

fn bounce(velocity: &mut Velocity, normal: Vec3, restitution: f32) {
    velocity.linear -= normal * velocity.linear.dot(normal).min(0.0) * (1.0 + restitution);
}

/// Bounces an item back if its centre has crossed a surface.
pub fn keep_inside(
    baked_home: Res<BakedHome>,
    tuning: Res<Tuning>,
    mut items: Query<(&Item, &StepStart, &mut Transform, &mut Velocity)>,
) {
    for (item, start, mut pose, mut velocity) in &mut items {
        if item.holder == Holder::Nobody
            && let Some(hit) = baked_home.solid.cast(start.0, pose.translation)
        {
            pose.translation =
                baked_home.solid.free_position(start.0, pose.translation, item.radius());
            bounce(&mut velocity, hit.normal, (item.spec().bounce)(&tuning));
        }
    }
}

pub fn resist_rolling(
    baked_home: Res<BakedHome>,
    tuning: Res<Tuning>,
    mut items: Query<(&Item, &Transform, &mut Velocity)>,
) {
    for (item, pose, mut velocity) in &mut items {
        let speed = velocity.linear.length();
        if item.holder != Holder::Nobody || (speed == 0.0 && velocity.angular == Vec3::ZERO) {
            continue;
        }
        let support = baked_home.solid.below(pose.translation, item.radius() + CONTACT_M);
        if support.is_some_and(|hit| velocity.linear.dot(hit.normal).abs() < BOUNCING_M_S) {
            let slowing =
                tuning.items.rolling_friction_m_s2 + tuning.items.rolling_drag_per_s * speed;
            let kept = (1.0 - slowing * STEP / speed.max(1e-6)).max(0.0);
            velocity.linear *= kept;
            velocity.angular *= kept;
        }
    }
}
