//! Where items appear: at the start, after a meal, and when they are lost.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use strum::VariantArray;

use super::{
    chest::Chest,
    item::{Holder, Item},
    nest, physics,
};
use crate::{
    base::{geometry::heading, step::STEP, tuning::Tuning},
    game::{
        events::GameEvent,
        household::Household,
        item_kinds::{Edible, ItemId, ItemKind, Site},
    },
    input::{Graspable, Tracking},
    world::playground::{FloorSpot, Playground},
};

/// A new item appears at least this far from the others, where there is room.
const APART_M: f32 = 0.3;
/// A spot in the player's sight is preferred to a hidden one up to this much nearer.
const WORTH_SEEING_M: f32 = 1.0;
/// An item this far below the floor has fallen out of the room.
const FALLEN_M: f32 = 0.5;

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
    (playground, tracking, tuning): (Res<Playground>, Res<Tracking>, Res<Tuning>),
    (household, chest): (Res<Household>, Res<Chest>),
    items: Query<(&Item, &Transform)>,
) {
    let mut taken: Vec<Vec3> = items.iter().map(|(_, pose)| pose.translation).collect();
    let is_new = |kind: &ItemKind| items.iter().all(|(item, _)| item.id.kind != *kind);
    for (index, kind) in (taken.len()..).zip(wanted(&household, &tuning).filter(is_new)) {
        let spec = kind.spec();
        let places = Places {
            playground: &playground,
            tracking: &tracking,
            tuning: &tuning,
            household: &household,
            chest: &chest,
            taken: &taken,
        };
        let (pose, holder) = places.for_new(kind);
        taken.push(pose.translation);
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

/// A loose item stays put if its place is open air in the new room. Food that belongs on a table
/// moves to one, though, when the room first has tables, and the nest looks for its own place.
pub fn move_to_new_room(
    playground: Res<Playground>,
    (tracking, household): (Res<Tracking>, Res<Household>),
    mut items: Query<(&mut Item, &mut Transform, Option<&mut Edible>)>,
    mut had_tables: Local<bool>,
) {
    let Playground { home, solid, spots, .. } = &*playground;
    let has_tables = spots.iter().any(|spots| !spots.tables.is_empty());
    let first_tables = !std::mem::replace(&mut *had_tables, has_tables) && has_tables;

    for (mut item, mut pose, edible) in
        items.iter_mut().filter(|(item, ..)| item.holder == Holder::Nobody)
    {
        let (point, radius) = (pose.translation, item.radius());
        let point = point.with_y(point.y.max(home.ground_height(point) + radius));
        let is_stranded = item.spec().site == Site::Perch
            && nest::is_misplaced(&playground, &tracking, &household, point);
        let in_the_open = !is_stranded && nest::is_in_the_open(&playground, &tracking, point);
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

/// No dragon could fetch an item from a room that has no way to the player's.
pub fn follow_to_another_room(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    mut items: Query<(&mut Item, &Transform, Option<&mut Edible>)>,
) {
    let (home, head) = (&playground.home, tracking.head.translation);
    let (room, spots) = (home.room_index(head), &playground.spots);
    // A room with no free floor has nowhere for them to come to.
    if home.rooms.len() == 1
        || !home.rooms[room].encloses(head)
        || spots.iter().all(|spots| spots.room != room)
    {
        return;
    }
    for (mut item, pose, edible) in &mut items {
        if item.holder == Holder::Nobody
            && item.spec().site != Site::Perch
            && item.back_in.is_none()
            && !home.are_joined(pose.translation, head)
        {
            match edible {
                Some(mut edible) => edible.eaten = 1.0,
                None => item.back_in = Some(0.0),
            }
        }
    }
}

/// Replaces what has been eaten, and returns what was lost.
pub fn bring_back(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    (tuning, household, chest): (Res<Tuning>, Res<Household>, Res<Chest>),
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity, Option<&mut Edible>)>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut due = Vec::new();
    for (mut item, pose, _, edible) in &mut items {
        let fell_out =
            item.hand().is_none() && pose.translation.y < playground.home.lowest() - FALLEN_M;
        item.back_in = item
            .back_in
            .map(|seconds| seconds - STEP)
            .or(fell_out.then_some(tuning.items.respawn_s));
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
    let mut positions: Vec<Vec3> = in_order.map(|(_, pose, ..)| pose.translation).collect();
    for (mut item, mut pose, mut velocity, edible) in
        items.iter_mut().sort_by_key::<&Item, _>(|item| item.id.index)
    {
        let Some(&(_, is_eaten)) = due.iter().find(|(index, _)| *index == item.id.index) else {
            continue;
        };
        let (id, spec) = (item.id, item.spec());
        positions.remove(id.index);
        let places = Places {
            playground: &playground,
            tracking: &tracking,
            tuning: &tuning,
            household: &household,
            chest: &chest,
            taken: &positions,
        };
        let is_put_away = spec.site == Site::Chest
            && ((spec.fetchable.is_none() && spec.edible.is_none())
                || chest.is_under(pose.translation));
        let ((place, holder), event) = match spec.site {
            _ if is_eaten => (places.for_new(id.kind), GameEvent::Served(id)),
            _ if is_put_away => (places.for_new(id.kind), GameEvent::Stowed(id)),
            Site::Perch => (places.for_new(id.kind), GameEvent::Respawned(id)),
            _ => (loose_at(places.on_floor(spec.radius)), GameEvent::Respawned(id)),
        };
        positions.insert(id.index, place.translation);
        (*item, *pose, *velocity) = (Item { holder, ..Item::new(id) }, place, Velocity::zero());
        if let Some(mut edible) = edible {
            edible.eaten = 0.0;
        }
        events.write(event);
    }
}

fn loose_at(position: Vec3) -> (Transform, Holder) {
    (Transform::from_translation(position), Holder::Nobody)
}

struct Places<'a> {
    playground: &'a Playground,
    tracking: &'a Tracking,
    tuning: &'a Tuning,
    household: &'a Household,
    chest: &'a Chest,
    /// Where the other items are.
    taken: &'a [Vec3],
}

impl Places<'_> {
    fn for_new(&self, kind: ItemKind) -> (Transform, Holder) {
        match (self.chest.slot(kind), kind.spec().site) {
            (Some(slot), _) => (slot, Holder::Chest),
            (_, Site::Floor | Site::Chest) => loose_at(self.on_floor(kind.radius())),
            (_, Site::Table) => loose_at(self.on_table(kind.radius())),
            (_, Site::Perch) => {
                let taken: Vec<Vec3> = self
                    .taken
                    .iter()
                    .copied()
                    .chain(self.chest.pose().map(|pose| pose.translation))
                    .collect();
                loose_at(nest::find_place(self.playground, self.tracking, self.household, &taken))
            }
        }
    }

    /// Open floor in front of the player, and if possible not behind the edge of their bed or desk.
    fn on_floor(&self, radius: f32) -> Vec3 {
        let (feet, head) = (self.tracking.feet(), self.tracking.head.translation);
        let spots = self.playground.spots_near(head);
        let wanted = feet + heading(self.tracking.yaw()) * self.tuning.items.appear_m;
        let island = spots.nearest(head).place.island;
        let cost = |spot: &FloorSpot| {
            let off_range = (spot.point.xz().distance(feet) - self.tuning.items.appear_m).abs();
            let awkward = spot.covered || spot.place.island != island || self.is_taken(spot.point);
            0.5 * spot.point.xz().distance(wanted) + off_range - spot.openness.min(0.3)
                + f32::from(awkward)
        };
        let mut places: Vec<(f32, Vec3)> =
            spots.floor.iter().map(|spot| (cost(spot), spot.point + Vec3::Y * radius)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = *places.first().expect("there is a floor spot");
        let mut near = places.into_iter().take_while(|(cost, _)| *cost < best.0 + WORTH_SEEING_M);
        near.find(|&(_, place)| self.playground.solid.is_clear(head, place)).unwrap_or(best).1
    }

    /// The nearest table, or else the floor.
    fn on_table(&self, radius: f32) -> Vec3 {
        let head = self.tracking.head.translation;
        let distance = |point: &Vec3| point.xz().distance(head.xz());
        let tables =
            self.playground.spots_near(head).tables.iter().map(|top| top + Vec3::Y * radius);
        let mut tables: Vec<Vec3> = tables.filter(|&point| !self.is_taken(point)).collect();
        tables.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(nearest) = tables.first() else {
            return self.on_floor(radius);
        };
        let mut near =
            tables.iter().take_while(|point| distance(point) < distance(nearest) + WORTH_SEEING_M);
        *near.find(|&&point| self.playground.solid.is_clear(head, point)).unwrap_or(nearest)
    }

    fn is_taken(&self, point: Vec3) -> bool {
        let in_chest = self.chest.pose().is_some_and(|chest| {
            chest.translation.distance(point) < Chest::RADIUS_M + APART_M / 2.0
        });
        in_chest || self.taken.iter().any(|taken| taken.distance(point) < APART_M)
    }
}
