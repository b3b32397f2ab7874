//! Where items appear: at the start, after a meal, and when they are lost.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Holder, Item, ItemKind, physics};
use crate::{
    base::{
        geometry::{heading, least_by},
        step::STEP,
        tuning::Tuning,
    },
    game::events::{EventName, GameEvent},
    input::Tracking,
    world::playground::{FloorSpot, Playground},
};

/// Items appear this far from each other.
const APART_M: f32 = 0.3;
/// Food goes this much farther off in order to be in view.
const WORTH_SEEING_M: f32 = 1.0;

pub fn spawn_items(
    mut commands: Commands,
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
) {
    let places =
        Places { playground: &playground, tracking: &tracking, tuning: &tuning, taken: None };
    let ball = places.on_floor(ItemKind::Ball);
    let food = Places { taken: Some(ball), ..places }.for_new_food();
    for (kind, position) in [(ItemKind::Ball, ball), (ItemKind::Food, food)] {
        commands.spawn((
            Name::new(kind.name()),
            Item::new(kind),
            Transform::from_translation(position),
            physics::body(kind, position),
        ));
    }
}

/// A loose item stays where it is if that is in the new room's air. Food moves to a table, though,
/// when there first is one.
pub fn move_to_new_room(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    mut items: Query<(&mut Item, &mut Transform)>,
    mut had_tables: Local<bool>,
) {
    let Playground { room, solid, air, spots, .. } = &*playground;
    let first_tables =
        !std::mem::replace(&mut *had_tables, !spots.tables.is_empty()) && *had_tables;
    let region = playground.air_near(tracking.feet());
    for (mut item, mut pose) in items.iter_mut().filter(|(item, _)| item.holder == Holder::Nobody) {
        let (point, radius) = (pose.translation, item.kind.radius());
        let point = point.with_y(point.y.max(room.ground_height(point.xz()) + radius));
        let in_the_open = room.floor.contains(point.xz())
            && region.is_some_and(|region| air.reaches(solid, region, point));
        match item.kind {
            ItemKind::Food if first_tables || !in_the_open => item.eaten = 1.0,
            ItemKind::Ball if !in_the_open => item.back_in = Some(0.0),
            _ => pose.translation = solid.free_position(point, point, radius),
        }
    }
}

pub fn bring_back(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    tuning: Res<Tuning>,
    mut items: Query<(&mut Item, &mut Transform, &mut Velocity)>,
    mut events: MessageWriter<GameEvent>,
) {
    let mut positions: Vec<(ItemKind, Vec3)> =
        items.iter().map(|(item, pose, _)| (item.kind, pose.translation)).collect();
    for (mut item, mut pose, mut velocity) in &mut items {
        let kind = item.kind;
        let taken =
            positions.iter().find(|(other, _)| *other != kind).map(|(_, position)| *position);
        let places =
            Places { playground: &playground, tracking: &tracking, tuning: &tuning, taken };
        let fell_out =
            item.hand().is_none() && pose.translation.y < playground.room.floor.lowest() - 0.5;
        item.back_in = item
            .back_in
            .map(|seconds| seconds - STEP)
            .or(fell_out.then_some(tuning.items.respawn_s));

        let (position, event) = if item.eaten >= 1.0 {
            (places.for_new_food(), EventName::Served)
        } else if item.back_in.is_some_and(|seconds| seconds <= 0.0) {
            (places.on_floor(kind), EventName::Respawned)
        } else {
            continue;
        };
        (*item, *pose, *velocity) =
            (Item::new(kind), Transform::from_translation(position), Velocity::zero());
        positions.retain(|(other, _)| *other != kind);
        positions.push((kind, position));
        events.write(GameEvent::about(event, kind));
    }
}

#[derive(Clone, Copy)]
struct Places<'a> {
    playground: &'a Playground,
    tracking: &'a Tracking,
    tuning: &'a Tuning,
    /// Where the other item is.
    taken: Option<Vec3>,
}

impl Places<'_> {
    /// Open floor in front of the player.
    fn on_floor(&self, kind: ItemKind) -> Vec3 {
        let (feet, spots) = (self.tracking.feet(), &self.playground.spots);
        let wanted = feet + heading(self.tracking.yaw()) * self.tuning.items.appear_m;
        let island = spots.island_near(feet);
        let cost = |spot: &&FloorSpot| {
            let off_range = (spot.point.xz().distance(feet) - self.tuning.items.appear_m).abs();
            let awkward = spot.covered || spot.place.island != island || self.is_taken(spot.point);
            0.5 * spot.point.xz().distance(wanted) + off_range - spot.openness.min(0.3)
                + f32::from(awkward)
        };
        least_by(&spots.floor, cost).expect("there is a floor spot").point + Vec3::Y * kind.radius()
    }

    /// The nearest table, or else the floor.
    fn for_new_food(&self) -> Vec3 {
        let head = self.tracking.head.translation;
        let distance = |point: &Vec3| point.xz().distance(head.xz());
        let tables =
            self.playground.spots.tables.iter().map(|top| top + Vec3::Y * ItemKind::Food.radius());
        let mut tables: Vec<Vec3> = tables.filter(|&point| !self.is_taken(point)).collect();
        tables.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(nearest) = tables.first() else {
            return self.on_floor(ItemKind::Food);
        };
        let mut near =
            tables.iter().take_while(|point| distance(point) < distance(nearest) + WORTH_SEEING_M);
        *near.find(|&&point| self.playground.solid.is_clear(head, point)).unwrap_or(nearest)
    }

    fn is_taken(&self, point: Vec3) -> bool {
        self.taken.is_some_and(|taken| taken.distance(point) < APART_M)
    }
}
