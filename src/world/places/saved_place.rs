//! A point of a room, with what it takes to find that point in another scan.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    fingerprint::{Landmark, RoomFingerprint, are_in_range, rounded},
    recognition::{MatchQuality, Recognised, recognise},
};
use crate::{
    base::geometry::{inverse, least_by, turn_between},
    world::home::Home,
};

/// A place lower than this above the floor is on the floor, even under a table.
const ON_FLOOR_M: f32 = 0.15;
/// A place this near to a piece of furniture's box is on that piece.
const ON_PIECE_M: f32 = 0.12;
/// A piece is the same piece in another scan only if its sides are within this of where they were.
const SAME_SIZE_M: f32 = 0.3;
/// What each metre of a piece's resizing costs, in metres that it has moved.
const RESIZING_COST: f32 = 3.0;
/// What each radian of a piece's turning costs, in metres of resizing.
const TURNING_COST_M: f32 = 0.3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedPlace {
    at: Vec3,
    room: RoomFingerprint,
}

#[derive(Debug, Clone, Copy)]
pub struct FoundPlace {
    pub point: Vec3,
    /// The room's index in the home.
    pub room: usize,
    pub quality: MatchQuality,
}

impl SavedPlace {
    /// `home` is as it was scanned. A plain floor has nothing to be recognised by.
    pub fn of(home: &Home, point: Vec3) -> Option<Self> {
        let room = || RoomFingerprint::of(home, home.room_index(point));
        home.plain().is_none().then(|| Self { at: point.map(rounded), room: room() })
    }

    /// `None` unless one of the home's rooms is recognised as the place's room.
    pub fn find_in(&self, home: &Home) -> Option<FoundPlace> {
        home.plain().is_none().then_some(())?;
        let recognised = recognise(&self.room, home)?;
        let point = self.on_its_piece(&recognised).unwrap_or(recognised.alignment.apply(self.at));
        Some(FoundPlace { point, room: recognised.room, quality: recognised.quality })
    }

    pub fn is_sound(&self) -> bool {
        are_in_range(self.at.to_array()) && self.room.is_sound()
    }

    /// A place on furniture goes where that piece has gone.
    fn on_its_piece(&self, Recognised { layout, alignment, .. }: &Recognised) -> Option<Vec3> {
        (self.at.y > self.room.middle.y + ON_FLOOR_M).then_some(())?;
        let (point, things) = (alignment.apply(self.at), alignment.moved(&self.room.things));
        let gap = |piece: &&Landmark| {
            ((inverse(piece.pose()) * point).abs() - piece.size / 2.0).max_element()
        };
        let furniture = things.iter().filter(|thing| thing.size.z > 0.0);
        let old =
            least_by(furniture.filter(|piece| gap(piece) < ON_PIECE_M), |piece| gap(piece).abs())?;
        let distance = |one: &Landmark, other: &Landmark| {
            let resized = one.size_difference(other);
            if one.label == other.label && resized < SAME_SIZE_M {
                one.centre.distance(other.centre) + RESIZING_COST * resized
            } else {
                f32::INFINITY
            }
        };
        // A similar piece that has been there all along is not the one that has moved.
        let moved = layout.things.iter().filter(|new| {
            let own = distance(old, new);
            own.is_finite() && things.iter().all(|other| distance(other, new) >= own)
        });
        let new = least_by(moved, |new| distance(old, new))?;
        // A scan may take any side of a box for its front.
        let ways = (0..4_u8).map(|quarters| Landmark {
            yaw: new.yaw + f32::from(quarters) * FRAC_PI_2,
            size: if quarters % 2 == 0 { new.size } else { new.size.zyx() },
            ..*new
        });
        let new = least_by(ways, |way| {
            way.size.distance(old.size) + TURNING_COST_M * turn_between(old.yaw, way.yaw).abs()
        })?;
        let offset = inverse(old.pose()) * point;
        Some(new.pose() * (offset * (new.size / old.size.max(Vec3::splat(ON_PIECE_M)))))
    }
}
