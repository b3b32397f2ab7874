//! A calm moment of the game, small enough to write down. A recording can start from one.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::{
    base::step::{GameRng, GameSystems},
    game::{
        items::{Holder, Item, ItemKind},
        menu::Menu,
        pet::{self, Behaviour, Body, Pet, Support},
    },
    input::{Hands, Side},
    world::playground::Playground,
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, resume.in_set(GameSystems::Track));
}

/// As a resource, it makes the game go on from exactly here. The live game does so too, which
/// forgets whatever is not written down.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    seed: u64,
    pet: Vec2,
    yaw: f32,
    /// The same for each dragon after the first.
    #[serde(default)]
    friends: Vec<(Vec2, f32)>,
    items: Vec<(ItemKind, Vec3, Quat)>,
}

impl Checkpoint {
    /// There is none unless every dragon is pausing on the floor and everything is at rest.
    pub fn take<'a>(
        seed: u64,
        pets: impl Iterator<Item = (&'a Body, &'a Behaviour)>,
        hands: &Hands,
        items: impl Iterator<Item = (&'a Item, &'a Transform, &'a Velocity)>,
    ) -> Option<Self> {
        let pets = pets.map(|(body, behaviour)| {
            (behaviour.is_pausing() && body.support == Support::Floor && body.speed == 0.0)
                .then(|| (body.xz(), body.yaw))
        });
        let mut friends = pets.collect::<Option<Vec<_>>>().filter(|pets| !pets.is_empty())?;
        let (pet, yaw) = friends.remove(0);
        let items = items.map(|(item, pose, velocity)| {
            let at_rest = item.holder == Holder::Nobody
                && item.back_in.is_none()
                && velocity.linear.length() < 0.01;
            at_rest.then_some((item.kind, pose.translation, pose.rotation))
        });
        let is_calm = Side::BOTH.into_iter().all(|side| !hands[side].grip.is_closed());
        let items = items.collect::<Option<_>>()?;
        is_calm.then_some(Self { seed, pet, yaw, friends, items })
    }

    fn pets(&self) -> impl Iterator<Item = (Vec2, f32)> {
        [(self.pet, self.yaw)].into_iter().chain(self.friends.iter().copied())
    }

    pub fn is_finite(&self) -> bool {
        let numbers = self
            .items
            .iter()
            .flat_map(|(_, at, _)| at.to_array())
            .chain(self.pets().flat_map(|(at, yaw)| [at.x, at.y, yaw]));
        numbers.map(f32::abs).all(|number| number < 1e4)
            && self.items.iter().all(|(.., turn)| turn.is_normalized())
    }
}

fn resume(
    mut commands: Commands,
    checkpoint: If<Res<Checkpoint>>,
    playground: Res<Playground>,
    pets: Query<(Entity, &Pet)>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity)>,
    physics: Single<Entity, With<DefaultRapierContext>>,
    colliders: Query<Entity, With<RapierColliderHandle>>,
) {
    commands.remove_resource::<Checkpoint>();
    commands.insert_resource(GameRng(ChaCha8Rng::seed_from_u64(checkpoint.seed)));
    commands.insert_resource(Hands::default());
    commands.insert_resource(Menu::default());
    // Rapier builds its world anew, as what it remembers of old contacts would change new ones.
    let emptied: (
        RapierContextSimulation,
        RapierContextColliders,
        RapierRigidBodySet,
        RapierContextJoints,
    ) = default();
    commands.entity(*physics).insert(emptied);
    for collider in &colliders {
        commands.entity(collider).remove::<(RapierRigidBodyHandle, RapierColliderHandle)>();
    }
    // Taken out and put back, they take their turns in order, however they came and went.
    pets.iter().for_each(|(entity, _)| {
        commands.entity(entity).remove::<Body>();
    });
    for ((entity, pet), (at, yaw)) in
        pets.iter().sort_by_key::<&Pet, _>(|pet| pet.index).zip(checkpoint.pets())
    {
        let place = playground.nav.nearest(at);
        commands.entity(entity).insert(pet::afresh(
            pet,
            Body::standing_at(playground.physique, place, playground.footing(place).y, yaw),
        ));
    }
    for (mut item, mut pose, mut velocity) in &mut items {
        if let Some(&(kind, translation, rotation)) =
            checkpoint.items.iter().find(|saved| saved.0 == item.kind)
        {
            (*item, *pose, *velocity) = (
                Item::new(kind),
                Transform { translation, rotation, ..default() },
                Velocity::zero(),
            );
        }
    }
}
