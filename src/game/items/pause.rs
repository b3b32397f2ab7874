//! Pauses physics while every item lies still, and restarts it when one is disturbed.
//!
//! A pause saves CPU time. Rapier also forgets its old contacts, so the items' poses are their
//! whole state, and a recording can start during a pause.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    item::{Holder, Item},
    physics::StepStart,
};
use crate::{base::step::STEP, world::baked_home::BakedHome};

/// An item slower than this counts as still. Too high, and a rolling item freezes.
const STILL_M_S: f32 = 0.01;
/// Physics pauses once every item has been still this long. Must outlast the top of a bounce.
const SETTLING_S: f32 = 0.5;

#[derive(Resource, Default)]
pub struct PhysicsPause {
    still_for: f32,
}

impl PhysicsPause {
    pub const PAUSED: Self = Self { still_for: SETTLING_S };

    pub fn is_paused(&self) -> bool {
        self.still_for >= SETTLING_S
    }
}

pub fn is_paused(pause: Res<PhysicsPause>) -> bool {
    pause.is_paused()
}

pub fn pause_if_still(
    mut pause: ResMut<PhysicsPause>,
    mut items: Query<(&Item, &Transform, &mut Velocity, &mut StepStart)>,
) {
    if pause.is_paused() {
        return;
    }
    let all_still = items.iter().all(|(item, _, velocity, _)| {
        item.holder == Holder::Chest
            || (item.holder == Holder::Nobody && velocity.linear.length() < STILL_M_S)
    });
    pause.still_for = if all_still { pause.still_for + STEP } else { 0.0 };
    if pause.is_paused() {
        for (_, pose, mut velocity, mut start) in &mut items {
            (*velocity, start.0) = (Velocity::zero(), pose.translation);
        }
    }
}

pub fn resume_if_disturbed(
    mut commands: Commands,
    mut pause: ResMut<PhysicsPause>,
    baked_home: Res<BakedHome>,
    items: Query<(Entity, &Item, &Transform, &StepStart, &Velocity)>,
    context: Single<Entity, With<DefaultRapierContext>>,
    room: Query<Entity, (With<RapierColliderHandle>, Without<Item>)>,
) {
    let is_disturbed = baked_home.is_changed()
        || items.iter().any(|(_, item, pose, start, velocity)| {
            !item.holder.is_free() || pose.translation != start.0 || velocity.linear != Vec3::ZERO
        });
    if !pause.is_paused() || !is_disturbed {
        return;
    }
    *pause = default();
    let emptied: (
        RapierContextSimulation,
        RapierContextColliders,
        RapierRigidBodySet,
        RapierContextJoints,
    ) = default();
    commands.entity(*context).insert(emptied);
    // Rapier takes them up again in this order, whatever order they were in before.
    let items = items.iter().sort_by_key::<&Item, _>(|item| item.id.index);
    for entity in room.iter().chain(items.map(|(entity, ..)| entity)) {
        commands.entity(entity).remove::<(RapierRigidBodyHandle, RapierColliderHandle)>();
    }
}
