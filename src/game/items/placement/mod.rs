//! Where the game puts things: the nest, the chest, food, toys and gifts. They are placed in that
//! order, and each keeps clear of those before it and of doorways.

pub mod chest;
mod ground;
pub mod nest;
mod sites;
mod space;

use bevy_rapier3d::prelude::*;
pub use space::NestPlace;
use strum::VariantArray;

use self::space::Surroundings;
use super::{
    chest::Chest,
    item::{Holder, Item},
    physics,
    requests::{ItemAction, ItemRequest},
};
use crate::{
    game::{
        events::GameEvent,
        household::Household,
        item_kinds::{Edible, ItemId, ItemKind, Site},
        prelude::*,
    },
    input::Graspable,
};

/// An item this far below the floor has fallen out of the room.
const FALLEN_M: f32 = 0.5;
/// Items wait this long in a room that the player has left, as a doorway may be about to open.
const LEFT_BEHIND_S: f32 = 2.0;

/// What is there from the start comes first, one of each kind and then the rest. Gifts follow.
fn wanted(household: &Household, tuning: &Tuning) -> impl Iterator<Item = ItemKind> {
    let kinds = ItemKind::VARIANTS.iter().copied().filter(|&kind| household.life.has_item(kind));
    let first = kinds.clone().filter(|kind| kind.spec().site.is_from_the_start());
    let extras = first.clone().flat_map(|kind| (1..(kind.spec().count)(tuning)).map(move |_| kind));
    first.chain(extras).chain(kinds.filter(|kind| !kind.spec().site.is_from_the_start()))
}

pub fn lacks_an_item(
    household: Res<Household>,
    items: Query<&Item>,
    mut gifts: Local<usize>,
) -> bool {
    std::mem::replace(&mut *gifts, household.life.gifts.len()) != household.life.gifts.len()
        || items.is_empty()
}

pub fn spawn_items(
    mut commands: Commands,
    (around, household): (Surroundings, Res<Household>),
    (chest, nest): (Res<Chest>, Res<NestPlace>),
    items: Query<(&Item, &Transform)>,
) {
    let mut space =
        around.space(*chest, nest.ground, items.iter().map(|(_, pose)| pose.translation).collect());
    let is_new = |kind: &ItemKind| items.iter().all(|(item, _)| item.id.kind != *kind);
    for kind in wanted(&household, &around.tuning).filter(is_new) {
        let (spec, index) = (kind.spec(), space.items.len());
        let (pose, holder) = space.for_new(kind);
        space.items.push(pose.translation);
        let mut item = commands.spawn((
            Name::new(kind.name()),
            Item { holder, ..Item::new(ItemId { index, kind }) },
            Graspable { radius: spec.radius },
            pose,
            physics::body(spec, pose.translation),
        ));
        insert_if_some(&mut item, spec.fetchable);
        insert_if_some(&mut item, spec.edible);
        insert_if_some(&mut item, spec.glides);
    }
}

fn insert_if_some(entity: &mut EntityCommands, component: Option<impl Component>) {
    if let Some(component) = component {
        entity.insert(component);
    }
}

/// The nest does not count, as it has a place of its own.
fn is_loose(item: &Item) -> bool {
    item.holder == Holder::Nobody && !item.spec().is_nest()
}

/// A loose item stays put if its place is open air in the new room. Food that belongs on a table
/// moves to one, though, when the room first has tables.
pub fn move_to_new_room(
    baked_home: Res<BakedHome>,
    tracking: Res<Tracking>,
    mut items: Query<(&mut Item, &mut Transform, Option<&mut Edible>)>,
    mut had_tables: Local<bool>,
) {
    let BakedHome { home, solid, air, spots, .. } = &*baked_home;
    let has_tables = spots.iter().any(|spots| !spots.tables.is_empty());
    let first_tables = !std::mem::replace(&mut *had_tables, has_tables) && has_tables;
    let region = baked_home.air_near(tracking.head.translation);

    for (mut item, mut pose, edible) in items.iter_mut().filter(|(item, ..)| is_loose(item)) {
        let (point, radius) = (pose.translation, item.radius());
        let point = point.with_y(point.y.max(home.ground_height(point) + radius));
        let in_the_open =
            home.contains(point) && region.is_some_and(|region| air.reaches(solid, region, point));
        match edible {
            Some(mut edible)
                if !in_the_open || (first_tables && item.spec().site == Site::Table) =>
            {
                edible.eaten = 1.0
            }
            None if !in_the_open => item.back_in = Some(0.0),
            _ => pose.translation = solid.free_position(point, point, radius),
        }
    }
}

/// For how many seconds an item has been in a room that has no way to the player's.
#[derive(Resource, Default)]
pub struct LeftBehind(pub f32);

/// No dragon could fetch such an item, so it comes to the player.
pub fn follow_to_another_room(
    (baked_home, tracking): (Res<BakedHome>, Res<Tracking>),
    mut left_behind: ResMut<LeftBehind>,
    mut items: Query<(&mut Item, &Transform, Option<&mut Edible>)>,
) {
    let (home, head) = (&baked_home.home, tracking.head.translation);
    let (room, spots) = (home.room_index(head), &baked_home.spots);
    // A room with no free floor has nowhere for them to come to.
    let has_somewhere = home.rooms.len() > 1
        && home.rooms[room].encloses(head)
        && spots.iter().any(|spots| spots.room == room);
    let is_cut_off = |item: &Item, at: Vec3| {
        has_somewhere && is_loose(item) && item.back_in.is_none() && !home.are_joined(at, head)
    };
    let cut_off: Vec<_> =
        items.iter_mut().filter(|(item, pose, _)| is_cut_off(item, pose.translation)).collect();
    left_behind.0 = if cut_off.is_empty() { 0.0 } else { left_behind.0 + STEP };
    for (mut item, _, edible) in cut_off.into_iter().filter(|_| left_behind.0 > LEFT_BEHIND_S) {
        match edible {
            Some(mut edible) => edible.eaten = 1.0,
            None => item.back_in = Some(0.0),
        }
    }
}

/// Replaces what has been eaten, and returns what was lost.
pub fn bring_back(
    (around, chest, nest): (Surroundings, Res<Chest>, Res<NestPlace>),
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity, Option<&mut Edible>)>,
    mut events: MessageWriter<GameEvent>,
) {
    let (Surroundings { baked_home, tuning, .. }, mut due) = (&around, Vec::new());
    for (mut item, pose, _, edible) in &mut items {
        let fell_out =
            item.hand().is_none() && pose.translation.y < baked_home.home.lowest() - FALLEN_M;
        let counted_down = item.back_in.map(|seconds| seconds - STEP);
        item.back_in = counted_down.or(fell_out.then_some(tuning.items.respawn_s));
        let is_eaten = edible.as_ref().is_some_and(|edible| edible.eaten >= 1.0);
        if item.holder == Holder::Nobody
            && item.spec().site == Site::Chest
            && chest.is_under(pose.translation)
        {
            item.back_in = Some(0.0);
        }
        if is_eaten || item.back_in.is_some_and(|seconds| seconds <= 0.0) {
            due.push((item.id.index, is_eaten));
        }
    }
    if due.is_empty() {
        return;
    }
    let in_order = items.iter().sort_by_key::<&Item, _>(|item| item.id.index);
    let mut space =
        around.space(*chest, nest.ground, in_order.map(|(_, pose, ..)| pose.translation).collect());
    for (mut item, mut pose, mut velocity, edible) in
        items.iter_mut().sort_by_key::<&Item, _>(|item| item.id.index)
    {
        let Some(&(_, is_eaten)) = due.iter().find(|(index, _)| *index == item.id.index) else {
            continue;
        };
        let (id, spec) = (item.id, item.spec());
        space.items.remove(id.index);
        let is_put_away = spec.site == Site::Chest
            && ((spec.fetchable.is_none() && spec.edible.is_none())
                || (item.holder == Holder::Nobody && chest.is_under(pose.translation)));
        let ((place, holder), event) = match spec.site {
            _ if is_eaten => (space.for_new(id.kind), GameEvent::Served(id)),
            _ if is_put_away => (space.for_new(id.kind), GameEvent::Stowed(id)),
            Site::Nest => (space.for_new(id.kind), GameEvent::Respawned(id)),
            _ => {
                let pose = Transform::from_translation(space.on_floor(spec.radius));
                ((pose, Holder::Nobody), GameEvent::Respawned(id))
            }
        };
        space.items.insert(id.index, place.translation);
        (*item, *pose, *velocity) = (Item { holder, ..Item::new(id) }, place, Velocity::zero());
        if let Some(mut edible) = edible {
            edible.eaten = 0.0;
        }
        events.write(event);
    }
}

/// Takes each new gift out of the chest, and lays it by the dragon that has brought it.
pub fn unpack_gifts(
    mut requests: MessageReader<ItemRequest>,
    (around, chest, nest): (Surroundings, Res<Chest>, Res<NestPlace>),
    mut items: Query<(&mut Item, &mut Transform)>,
) {
    for request in requests.read() {
        let ItemAction::Unpack(mouth) = request.action else {
            continue;
        };
        let loose = items.iter().filter(|(item, _)| item.holder == Holder::Nobody);
        let space =
            around.space(*chest, nest.ground, loose.map(|(_, pose)| pose.translation).collect());
        let gift = items
            .iter_mut()
            .find(|(item, _)| item.id == request.item && item.holder == Holder::Chest);
        if let Some((mut item, mut pose)) = gift {
            *pose = Transform::from_translation(space.for_gift(mouth, item.radius()));
            item.holder = Holder::Nobody;
        }
    }
}
