//! The places that the household remembers, in every room and home that it has been in.
//!
//! To remember something new, add a variant to [`Placed`]. Call [`Places::choose`] when the player
//! puts the thing down, and [`Places::chosen`] in each new scan.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    base::files::in_any_case,
    world::{
        home::Home,
        places::{FoundPlace, SavedPlace},
    },
};

/// A room that is recognised with less uncertainty than this is the room, and not one that is like it.
const SAME_ROOM_UNCERTAINTY: f32 = 0.2;
/// What the game has saved by itself is used only with less uncertainty than this.
const USABLE_UNCERTAINTY: f32 = 0.4;
/// The most places of each kind. Each holds a room's layout, and a save has a limit.
const MOST: usize = 100;

/// Of several in one home, the earlier in this list counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Places(Vec<RememberedPlace>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct RememberedPlace {
    #[serde(deserialize_with = "in_any_case")]
    of: Placed,
    #[serde(flatten)]
    place: SavedPlace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placed {
    /// Where the player has put the nest.
    Nest,
    /// Where the dragon has put it, in a home where the player has not.
    DragonsNest,
    /// Where the player has walked through a wall of the scan.
    Doorway,
}

impl Places {
    /// The player's choice, which replaces an earlier one in the same room. That of a room which
    /// is only alike stays, as it may be in another home.
    pub fn choose(&mut self, of: Placed, home: &Home, point: Vec3) {
        let Some(place) = SavedPlace::of(home, point) else {
            return;
        };
        let is_replaced = |FoundPlace { room, quality, .. }: FoundPlace| {
            room == home.room_index(point)
                && quality.by_uuids.unwrap_or(quality.uncertainty < SAME_ROOM_UNCERTAINTY)
        };
        self.0.retain(|old| old.of != of || !old.place.find_in(home).is_some_and(is_replaced));
        self.0.insert(0, RememberedPlace { of, place });
        self.keep_within_limit(of, <[usize]>::last);
    }

    /// Adds a place, and replaces none.
    pub fn add(&mut self, of: Placed, home: &Home, point: Vec3) {
        if let Some(place) = SavedPlace::of(home, point) {
            self.0.push(RememberedPlace { of, place });
            self.keep_within_limit(of, <[usize]>::first);
        }
    }

    /// The player's latest choice in this home. A later one in a home that is only alike gives way.
    pub fn chosen(&self, of: Placed, home: &Home) -> Option<Vec3> {
        let found: Vec<FoundPlace> = self.found(of, home).collect();
        let least = found.iter().map(|found| found.quality.uncertainty).reduce(f32::min)?;
        let is_likeliest =
            |it: &&FoundPlace| it.quality.uncertainty < least + SAME_ROOM_UNCERTAINTY;
        found.iter().find(is_likeliest).map(|found| found.point)
    }

    /// Those that were added in this home, the oldest first.
    pub fn added(&self, of: Placed, home: &Home) -> impl Iterator<Item = Vec3> {
        let usable = self.found(of, home).filter(move |FoundPlace { quality, .. }| {
            // A hole in a wall of another home would do harm, so one room's layout is not enough.
            let is_this_home = quality.by_uuids == Some(true) || quality.has_a_neighbour;
            quality.uncertainty < USABLE_UNCERTAINTY && (of != Placed::Doorway || is_this_home)
        });
        usable.map(|found| found.point)
    }

    fn found(&self, of: Placed, home: &Home) -> impl Iterator<Item = FoundPlace> {
        let own = self.0.iter().filter(move |entry| entry.of == of);
        own.filter_map(|entry| entry.place.find_in(home))
    }

    fn keep_within_limit(&mut self, of: Placed, oldest: fn(&[usize]) -> Option<&usize>) {
        let own: Vec<usize> = (0..self.0.len()).filter(|&index| self.0[index].of == of).collect();
        if let Some(&index) = oldest(&own).filter(|_| own.len() > MOST) {
            self.0.remove(index);
        }
    }

    pub(super) fn drop_unsound(&mut self) {
        self.0.retain(|entry| entry.place.is_sound());
    }
}
