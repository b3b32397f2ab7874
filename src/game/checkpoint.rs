//! A snapshot of a calm moment of the game, simple enough to save. A recording can start from one.
//!
//! Taking one only reads the game. Whatever lasts through a calm moment and can change what happens
//! next belongs in [`GameMemory`], or a replay that starts there will diverge from the live game.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use super::{
    bubbles::Bubbles,
    calendar::Calendar,
    hand_use::{HandArbiter, LastHead, Signs},
    handiwork::LeftOut,
    hearing::Hearing,
    household::Household,
    item_kinds::{Edible, ItemId, ItemKind},
    items::{Chest, Holder, Item, LeftBehind, NestPlace, PhysicsPause, StepStart},
    menu::Menu,
    passer_by::PasserBy,
    pet::{
        self, Agenda, Body, CalmActivity, CutOff, Movement, Pet, PlayerCall, StateMachine, Urges,
    },
    trinkets::HeldTrinkets,
};
use crate::{
    base::{geometry::at_height, random::RandomStreams, step::GameSystems, tuning::Tuning},
    input::{FieldOfView, GestureDetectors, Hands, HasKeyboard, Touch},
    world::{baked_home::BakedHome, nav::NavPoint, physique::Physique},
};

/// A coordinate or a yaw beyond this marks a checkpoint as corrupt.
const FARTHEST_M: f32 = 1e4;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, resume.in_set(GameSystems::Track));
}

/// Inserting this resource makes the game resume from exactly this state.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    seed: u64,
    pet: Vec2,
    yaw: f32,
    /// The same for each dragon after the first.
    #[serde(default)]
    friends: Vec<(Vec2, f32)>,
    items: Vec<(ItemKind, Vec3, Quat)>,
    #[serde(default)]
    memory: GameMemory,
    /// It was not taken at a calm moment, so it has only the places of things.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_rough: bool,
}

/// Each part may be missing, so that a recording opens in a game that remembers other things.
/// A part whose shape changes must therefore change its name too.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct GameMemory {
    /// How far each stream of random numbers has been used.
    random: BTreeMap<u64, u64>,
    hands: Hands,
    arbiter: HandArbiter,
    sign_detectors: Signs,
    gestures: GestureDetectors,
    last_head: LastHead,
    pets: Vec<PetMemory>,
    /// The share of each item that has been eaten.
    eaten: Vec<f32>,
    /// Whether each item is in the chest.
    stowed: Vec<bool>,
    chest: Chest,
    nest: Option<NestPlace>,
    calendar: Calendar,
    field_of_view: FieldOfView,
    has_keyboard: HasKeyboard,
    hearing: Hearing,
    left_out: LeftOut,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct PetMemory {
    place: Option<(usize, Vec3)>,
    activity: Option<CalmActivity>,
    touch: Touch,
    urges: Urges,
    cut_off: CutOff,
}

#[derive(SystemParam)]
pub struct CheckpointReader<'w, 's> {
    random: Res<'w, RandomStreams>,
    baked_home: Res<'w, BakedHome>,
    physics: Res<'w, PhysicsPause>,
    menu: Res<'w, Menu>,
    call: Res<'w, PlayerCall>,
    gestures: Res<'w, GestureDetectors>,
    chest: Res<'w, Chest>,
    nest: Res<'w, NestPlace>,
    left_behind: Res<'w, LeftBehind>,
    calendar: Res<'w, Calendar>,
    bubbles: Res<'w, Bubbles>,
    field_of_view: Res<'w, FieldOfView>,
    has_keyboard: Res<'w, HasKeyboard>,
    trinkets: Res<'w, HeldTrinkets>,
    passer_by: Res<'w, PasserBy>,
    hearing: Res<'w, Hearing>,
    left_out: Res<'w, LeftOut>,
    household: (Res<'w, Household>, Res<'w, Tuning>),
    hands: (Res<'w, Hands>, Res<'w, HandArbiter>, Res<'w, Signs>, Res<'w, LastHead>),
    pets: Query<
        'w,
        's,
        (
            &'static Pet,
            &'static Body,
            &'static StateMachine,
            &'static Movement,
            &'static Agenda,
            &'static Urges,
            &'static CutOff,
        ),
    >,
    items: Query<'w, 's, (&'static Item, &'static Transform, Option<&'static Edible>)>,
}

impl CheckpointReader<'_, '_> {
    /// There is none unless every dragon is pausing on the navmesh and everything is at rest.
    pub fn take(&self, seed: u64) -> Option<Checkpoint> {
        let (household, tuning) = &self.household;
        let is_calm = self.physics.is_paused()
            && self.left_behind.0 == 0.0
            && self.menu.is_unused()
            && self.bubbles.all.is_empty()
            && self.trinkets.is_empty()
            && self.passer_by.walker.is_none()
            && self.hearing.is_at_rest()
            && self.baked_home.physique == household.largest_physique(tuning)
            && self.call.offer().is_none()
            && self.items.iter().all(|(item, ..)| item.back_in.is_none());
        is_calm.then_some(())?;
        let pets = self.pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id);
        let pets = pets.map(|(pet, body, machine, movement, agenda, urges, cut_off)| {
            let activity = machine
                .calm_activity()
                .filter(|_| movement.go.is_none() && agenda.current().is_none())?;
            let memory = PetMemory {
                place: Some(body.place.store()),
                activity: Some(activity),
                touch: pet.touch.clone(),
                urges: urges.clone(),
                cut_off: cut_off.clone(),
            };
            let physique = household.dragons[pet.id].physique(tuning);
            (*body == standing(&self.baked_home, physique, body.place, body.yaw)).then_some(memory)
        });
        let pets = pets.collect::<Option<Vec<_>>>().filter(|pets| !pets.is_empty())?;
        let (hands, arbiter, signs, last_head) = &self.hands;
        let mut checkpoint = Checkpoint { is_rough: false, ..self.take_roughly(seed) };
        checkpoint.memory = GameMemory {
            hands: Hands::clone(hands),
            arbiter: HandArbiter::clone(arbiter),
            sign_detectors: Signs::clone(signs),
            gestures: GestureDetectors::clone(&self.gestures),
            last_head: LastHead::clone(last_head),
            pets,
            ..checkpoint.memory
        };
        Some(checkpoint)
    }

    /// At any moment. Resumed, each dragon stands on the nearest floor, and what was held falls.
    pub fn take_roughly(&self, seed: u64) -> Checkpoint {
        let pets = self.pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id);
        let mut places = pets.map(|(_, body, ..)| (body.xz(), body.yaw));
        let (pet, yaw) = places.next().unwrap_or_default();
        let items = || self.items.iter().sort_by_key::<&Item, _>(|item| item.id.index);
        let memory = GameMemory {
            random: self.random.positions(),
            eaten: items().map(|(.., edible)| edible.map_or(0.0, |edible| edible.eaten)).collect(),
            stowed: items().map(|(item, ..)| item.holder == Holder::Chest).collect(),
            chest: *self.chest,
            nest: Some(*self.nest),
            calendar: self.calendar.clone(),
            field_of_view: *self.field_of_view,
            has_keyboard: *self.has_keyboard,
            hearing: self.hearing.clone(),
            left_out: *self.left_out,
            ..default()
        };
        let items =
            items().map(|(item, at, _)| (item.id.kind, at.translation, at.rotation)).collect();
        Checkpoint { seed, pet, yaw, friends: places.collect(), items, memory, is_rough: true }
    }
}

impl Checkpoint {
    fn pets(&self) -> impl Iterator<Item = (Vec2, f32)> {
        [(self.pet, self.yaw)].into_iter().chain(self.friends.iter().copied())
    }

    pub fn is_rough(&self) -> bool {
        self.is_rough
    }

    pub fn is_finite(&self) -> bool {
        let items = self.items.iter().flat_map(|(_, at, _)| at.to_array());
        let numbers = items.chain(self.pets().flat_map(|(at, yaw)| [at.x, at.y, yaw]));
        numbers.map(f32::abs).all(|number| number < FARTHEST_M)
            && self.items.iter().all(|(.., turn)| turn.is_normalized())
    }
}

fn standing(baked_home: &BakedHome, physique: Physique, place: NavPoint, yaw: f32) -> Body {
    Body::standing_at(physique, place, place.footing(&baked_home.solid).y, yaw)
}

fn resume(
    mut commands: Commands,
    checkpoint: If<Res<Checkpoint>>,
    (baked_home, household, tuning): (Res<BakedHome>, Res<Household>, Res<Tuning>),
    pets: Query<(Entity, &Pet)>,
    mut items: Query<(
        &mut Item,
        &mut Transform,
        &mut Velocity,
        &mut StepStart,
        Option<&mut Edible>,
    )>,
) {
    commands.remove_resource::<Checkpoint>();
    // Every field is named, so that the compiler notices a new one that is not restored.
    let GameMemory {
        random,
        hands,
        arbiter,
        sign_detectors,
        gestures,
        last_head,
        pets: memories,
        eaten,
        stowed,
        chest,
        nest,
        calendar,
        field_of_view,
        has_keyboard,
        hearing,
        left_out,
    } = checkpoint.memory.clone();
    commands.insert_resource(RandomStreams::resumed(checkpoint.seed, &random));
    commands.insert_resource(hands);
    commands.insert_resource(arbiter);
    commands.insert_resource(sign_detectors);
    commands.insert_resource(gestures);
    commands.insert_resource(last_head);
    commands.insert_resource(chest);
    nest.into_iter().for_each(|nest| commands.insert_resource(nest));
    commands.insert_resource(calendar);
    commands.insert_resource(field_of_view);
    commands.insert_resource(has_keyboard);
    commands.insert_resource(hearing);
    commands.insert_resource(left_out);
    commands.insert_resource(Menu::default());
    commands.insert_resource(if checkpoint.is_rough { default() } else { PhysicsPause::PAUSED });
    let pets = pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id);
    for (index, ((entity, pet), (at, yaw))) in pets.zip(checkpoint.pets()).enumerate() {
        let mut entity = commands.entity(entity);
        let memory = memories.get(index).cloned();
        let stored = memory.as_ref().and_then(|memory| memory.place);
        let height = stored.map_or(baked_home.start().y, |(_, point)| point.y);
        let near = || baked_home.nav.nearest(at_height(at, height) + baked_home.physique.middle());
        let place = stored.and_then(|stored| baked_home.nav.restore(stored)).unwrap_or_else(near);
        let physique = household.dragons[pet.id].physique(&tuning);
        entity.insert(pet::bundle(pet.id, standing(&baked_home, physique, place, yaw)));
        if let Some(PetMemory { activity, touch, urges, cut_off, .. }) = memory {
            let machine = activity.map(StateMachine::resuming).unwrap_or_default();
            entity.insert((Pet { touch, ..*pet }, machine, urges, cut_off));
        }
    }
    let all: Vec<ItemId> = items.iter().map(|(item, ..)| item.id).collect();
    for (mut item, mut pose, mut velocity, mut start, edible) in &mut items {
        // A game with more kinds numbers its items differently, so each is found by its kind.
        let is_earlier = |id: &&ItemId| id.kind == item.id.kind && id.index < item.id.index;
        let earlier = all.iter().filter(is_earlier).count();
        let mut of_its_kind =
            checkpoint.items.iter().enumerate().filter(|(_, saved)| saved.0 == item.id.kind);
        if let Some((index, &(_, translation, rotation))) = of_its_kind.nth(earlier) {
            *pose = Transform { translation, rotation, ..default() };
            item.holder =
                if stowed.get(index) == Some(&true) { Holder::Chest } else { Holder::Nobody };
            if let Some(mut edible) = edible {
                edible.eaten = eaten.get(index).map_or(0.0, |eaten| eaten.clamp(0.0, 1.0));
            }
        }
        (*velocity, start.0) = (Velocity::zero(), pose.translation);
    }
}
