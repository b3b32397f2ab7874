//! Items by themselves, with physics but with no hands or dragons.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;

use super::{Chest, Holder, Item, ItemAction, ItemRequest, PhysicsPause};
use crate::{
    base::{step, tuning::Tuning},
    game::{
        events::GameEvent,
        household::Household,
        item_kinds::{Edible, Fetchable, ItemId, ItemKind},
    },
    input::{Hands, PlayerCommand, Tracking},
    world::fixtures::floor_with,
};

const BALL: ItemId = ItemId { index: 0, kind: ItemKind::Ball };
const FOOD: ItemId = ItemId { index: 1, kind: ItemKind::Food };

struct Items(App);

impl Items {
    fn new(tuning: &str) -> Self {
        let (mut app, baked_home) = (App::new(), floor_with(&[], default()));
        app.add_plugins((MinimalPlugins, TransformPlugin, step::plugin, super::plugin))
            .add_message::<GameEvent>()
            .add_message::<PlayerCommand>()
            .insert_resource(Household::new(0))
            .init_resource::<Hands>()
            .insert_resource(Tuning::parse(tuning, &mut Vec::new()).unwrap())
            .insert_resource(Tracking { head: Transform::from_xyz(0.0, 1.6, 0.0), ..default() })
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.world_mut().spawn((Transform::IDENTITY, baked_home.solid.collider()));
        app.insert_resource(baked_home);
        let mut items = Self(app);
        items.run(3);
        items
    }

    /// Returns the events of those steps.
    fn run(&mut self, steps: usize) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for _ in 0..steps {
            self.0.update();
            events.extend(self.0.world_mut().resource_mut::<Messages<GameEvent>>().drain());
        }
        events
    }

    fn ask(&mut self, item: ItemId, action: ItemAction) -> Vec<GameEvent> {
        self.0.world_mut().write_message(ItemRequest { item, action });
        self.run(1)
    }

    fn get(&mut self, id: ItemId) -> EntityWorldMut<'_> {
        let world = self.0.world_mut();
        let mut items = world.query::<(Entity, &Item)>();
        let (entity, _) = items.iter(world).find(|(_, item)| item.id == id).unwrap();
        world.entity_mut(entity)
    }

    fn position(&mut self, id: ItemId) -> Vec3 {
        self.get(id).get::<Transform>().unwrap().translation
    }

    fn is_paused(&self) -> bool {
        self.0.world().resource::<PhysicsPause>().is_paused()
    }
}

#[test]
fn several_of_a_kind_appear_apart_after_one_of_each() {
    let mut items = Items::new("[items]\nball_count = 3");
    let ids = [BALL, FOOD, ItemId { index: 2, ..BALL }, ItemId { index: 3, ..BALL }];
    let places = ids.map(|id| items.position(id));
    for (index, id) in ids.into_iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(places[index]) > 0.29));
        let item = items.get(id);
        assert_eq!(
            (item.contains::<Edible>(), item.contains::<Fetchable>()),
            (id == FOOD, id != FOOD)
        );
    }
}

#[test]
fn the_first_mouth_keeps_an_item_and_eaten_food_is_served_again() {
    let mut items = Items::new("");
    let [first, second] = [0, 1];
    items.ask(FOOD, ItemAction::Take(first));
    items.ask(FOOD, ItemAction::Take(second));
    assert_eq!(items.get(FOOD).get::<Item>().unwrap().holder, Holder::Pet(first));
    assert_eq!(items.ask(FOOD, ItemAction::Bite(0.6)), []);
    assert_eq!(items.ask(FOOD, ItemAction::Bite(0.6)), [GameEvent::Served(FOOD)]);
    assert_eq!(items.get(FOOD).get::<Edible>().unwrap().eaten, 0.0);
}

#[test]
fn only_the_item_that_was_given_up_comes_back() {
    let (mut items, other) = (Items::new("[items]\nball_count = 2"), ItemId { index: 2, ..BALL });
    items.ask(other, ItemAction::GiveUp);
    assert_eq!(items.run(200), [GameEvent::Respawned(other)]);
}

#[test]
fn physics_pauses_at_rest_and_goes_on_when_an_item_is_moved() {
    let mut items = Items::new("");
    items.run(72);
    assert!(items.is_paused());
    items.get(BALL).insert(Transform::from_xyz(0.5, 1.0, 0.5));
    items.run(20);
    assert!(!items.is_paused() && items.position(BALL).y < 0.8);
    items.run(400);
    assert!(items.is_paused() && (items.position(BALL).y - 0.04).abs() < 0.005);
    assert_eq!(items.get(BALL).get::<Velocity>().unwrap().linear, Vec3::ZERO);
}

#[test]
fn the_ball_bounces_off_the_chest_and_rolls_off_its_top() {
    let rolled = (vec3(0.0, 0.04, 0.6), Vec3::NEG_Z * 3.0);
    let thrown_at_the_lid = (vec3(0.0, 0.27, 0.3), Vec3::NEG_Z * 7.0);
    let dropped = (vec3(0.1, 0.3, 0.0), Vec3::ZERO);
    for (from, velocity) in [rolled, thrown_at_the_lid, dropped] {
        let mut items = Items::new("");
        items.0.insert_resource(serde_json::from_str::<Chest>("[[0, 0, 0], 0]").unwrap());
        items.get(BALL).insert((Transform::from_translation(from), Velocity::linear(velocity)));
        for _ in 0..720 {
            items.run(1);
            let at = items.position(BALL);
            assert!(at.z > 0.139 || (at.y > 0.149 && at.z > -0.06), "from {from} to {at}");
        }
        assert!(items.is_paused() && items.position(BALL).y < 0.05, "from {from}");
    }
}
