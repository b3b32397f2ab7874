//! The hoard's shape: a bank of gold round the nest, with the latest treasures on it. It is open
//! towards the middle of the room, and rises with every treasure.

use std::{f32::consts::PI, ops::Range};

use bevy::ecs::system::SystemParam;

use super::{
    household::{Household, Treasure},
    items::Item,
    prelude::*,
};
use crate::base::geometry::pose_at;

/// The nest and its hoard are this many times their models' size, so that a grown dragon fits.
pub const NEST_SCALE: f32 = 1.2;
/// The most treasures on show. The older ones lie under the gold, so a hoard of any size costs the same to draw.
pub const MOST_SHOWN: u32 = 30;
/// About the radius of a treasure.
pub const TREASURE_M: f32 = 0.035;
/// How many times its own size it is on the hoard, when that is full and when it is nearly empty.
const SHOWN_SIZE: Range<f32> = 1.15..2.0;
/// The radius of the bank's ridge, and half of its width. `art/belongings.py` has the same shape.
const RIDGE_M: f32 = 0.2;
const HALF_WIDTH_M: f32 = 0.085;
/// The bank's height at the back grows by this much each time that the hoard doubles, up to a limit.
const PER_DOUBLING_M: f32 = 0.024;
const HIGHEST_M: f32 = 0.2;
/// As it rises to that limit, the whole hoard grows by these factors.
const SPREAD: Range<f32> = 0.8..1.3;
/// How far round from the back the treasures lie.
const SPREAD_RAD: f32 = 3.0;
/// How far out from the ridge each lies, in turn.
const ROWS_M: [f32; 3] = [0.012, -0.022, 0.046];

#[derive(SystemParam)]
pub struct Hoard<'w, 's> {
    household: Res<'w, Household>,
    baked_home: Res<'w, BakedHome>,
    items: Query<'w, 's, (&'static Item, &'static Transform)>,
}

impl Hoard<'_, '_> {
    /// Under the nest's middle, and open towards its own -Z. There is none without a treasure.
    pub fn pose(&self) -> Option<Transform> {
        let (nest, at) = self.items.iter().find(|(item, _)| item.spec().is_nest())?;
        let middle = self.baked_home.home.room_at(at.translation).floor.bounds().center();

        let ground = at.translation - Vec3::Y * nest.radius();
        let pose = pose_at(ground, yaw_of(middle - ground.xz()))
            .with_scale(Vec3::splat(NEST_SCALE * self.spread()));
        (self.household.treasure_count() > 0).then_some(pose)
    }

    /// The bank's, at the back.
    pub fn height(&self) -> f32 {
        let doublings = (1.0 + self.household.treasure_count() as f32).log2();
        (PER_DOUBLING_M * doublings).min(HIGHEST_M)
    }

    fn spread(&self) -> f32 {
        SPREAD.start.lerp(SPREAD.end, self.height() / HIGHEST_M)
    }

    /// Each treasure on show, the newest last, with its number and its pose in the hoard's frame.
    pub fn treasures(&self) -> impl Iterator<Item = (u32, Treasure, Transform)> {
        let (count, height) = (self.household.treasure_count(), self.height());
        let size =
            SHOWN_SIZE.end.lerp(SHOWN_SIZE.start, count.min(MOST_SHOWN) as f32 / MOST_SHOWN as f32);
        (count.saturating_sub(MOST_SHOWN)..count).map(move |number| {
            (
                number,
                self.household.treasure(number),
                slot(number, height).with_scale(Vec3::splat(size)),
            )
        })
    }
}

fn slot(number: u32, height: f32) -> Transform {
    // Eleven slots on is never a neighbour, so a small hoard is spread out too.
    let place = (11 * (number % MOST_SHOWN) + MOST_SHOWN / 2) % MOST_SHOWN;
    let angle = SPREAD_RAD * (2.0 * place as f32 / (MOST_SHOWN - 1) as f32 - 1.0);
    let out = ROWS_M[place as usize % ROWS_M.len()];
    let rise = (0.5 + 0.5 * (PI * out / HALF_WIDTH_M).cos()) * (0.6 + 0.4 * angle.cos());
    let at = at_height(-heading(angle) * (RIDGE_M + out), height * rise - 0.003);
    let lean = Quat::from_euler(EulerRot::YXZ, 0.3 * angle, 0.2, 0.25 * (3.0 * angle).sin());
    Transform::from_translation(at).with_rotation(lean)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_treasure_lies_inside_another() {
        let places: Vec<Vec3> = (970..1000).map(|number| slot(number, 0.1).translation).collect();
        for (index, place) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|other| other.distance(*place) > TREASURE_M));
        }
    }
}
