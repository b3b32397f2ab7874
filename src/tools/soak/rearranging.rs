//! Furniture that is added, moved and removed at random after the scan, and the walk that sees it.

use std::{f32::consts::TAU, sync::Arc};

use bevy::prelude::*;
use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

use crate::{
    base::{
        files::FileError,
        geometry::{heading, least_by},
    },
    platform::simulated_depth::{Furniture, Movable, RealObject, TrueRoom},
    world::baked_home::{BakedHome, FloorSpot},
};

/// A piece wider than this is not moved, as there is seldom room for it.
const WIDEST_MOVED_M: f32 = 1.3;
/// Nothing is put down this near the start, where the player stands.
const FROM_START_M: f32 = 1.0;
/// The free floor that a chair or a crate needs round its middle.
const BROUGHT_M: f32 = 0.35;
/// The player looks at each change from about this far off.
const VIEWED_FROM_M: f32 = 1.4;
/// How many sides the player looks at each change from.
const SIDES: u8 = 3;
/// How long each look lasts.
const LOOK_S: f32 = 3.5;

pub struct Rearrangement {
    /// The changes, and the player's look at each.
    pub steps: Vec<Value>,
    /// The room as it really is then.
    pub truth: BakedHome,
}

impl Rearrangement {
    /// One piece is removed and one moved, where the room has any, and a chair and a crate come in.
    pub fn at_random(scanned: &BakedHome, rng: &mut ChaCha8Rng) -> Result<Self, FileError> {
        let (start, index) = (scanned.start(), scanned.spots[0].room);
        let (mut room, head) = (TrueRoom::new(&scanned.given), start + Vec3::Y);
        let (mut steps, mut changed) = (Vec::new(), Vec::<Vec2>::new());
        let mut taken = vec![(start.xz(), FROM_START_M)];
        let mut free_place = |radius: f32, rng: &mut ChaCha8Rng| {
            let is_free = |spot: &&FloorSpot| {
                spot.openness > radius
                    && taken.iter().all(|&(at, own)| spot.point.xz().distance(at) > own + radius)
            };
            let place = scanned.spots[0].floor.iter().filter(is_free).choose(rng)?.point.xz();
            taken.push((place, radius));
            Some(place)
        };
        for is_moved in [false, true] {
            let pieces = Furniture::all_in(&room.home().rooms[index])
                .filter(|piece| !is_moved || piece.size.xz().length() < WIDEST_MOVED_M);
            let Some(&piece) = pieces.choose(rng) else {
                continue;
            };
            let from = piece.centre.xz();
            let to = is_moved.then(|| free_place(piece.size.xz().length() / 2.0, rng)).flatten();
            let (Some(lifted), degrees) = (room.take(from, head), rng.random_range(0.0..360.0_f32))
            else {
                continue;
            };
            steps.push(match to {
                Some(to) if room.put(lifted, to, degrees.to_radians(), head).is_ok() => {
                    json!({"do": "move_furniture", "from": from, "to": to, "yaw_degrees": degrees})
                }
                _ => json!({"do": "remove_furniture", "at": from}),
            });
            changed.extend([from].into_iter().chain(to));
        }
        let height = *[0.3, 0.45, 0.7, 1.1].choose(rng).expect("there are some");
        for size in [None, Some(vec3(0.5, height, 0.35))] {
            let shape = size.map_or_else(RealObject::chair, RealObject::crate_of);
            let degrees = rng.random_range(0.0..360.0_f32);
            if let Some(at) = free_place(BROUGHT_M, rng)
                && room.put(Movable::Brought(shape), at, degrees.to_radians(), head).is_ok()
            {
                steps.push(
                    json!({"do": "add_furniture", "at": at, "size": size, "yaw_degrees": degrees}),
                );
                changed.push(at);
            }
        }
        let truth = BakedHome::bake(Arc::new(room.rescanned()), scanned.physique)?;
        steps.extend(changed.into_iter().flat_map(|at| look_at(at, &truth)));
        Ok(Self { steps, truth })
    }
}

fn look_at(at: Vec2, truth: &BakedHome) -> impl Iterator<Item = Value> {
    (0..SIDES).flat_map(move |side| {
        let wanted = at + heading(f32::from(side) * TAU / f32::from(SIDES)) * VIEWED_FROM_M;
        let cost = |spot: &&FloorSpot| {
            let is_too_near = spot.point.xz().distance(at) < VIEWED_FROM_M / 1.5;
            spot.point.xz().distance(wanted) + 2.0 * f32::from(spot.covered || is_too_near)
        };
        let from = least_by(&truth.spots[0].floor, cost).expect("there is a floor spot").point;
        [
            json!({"do": "walk", "to": from.xz()}),
            json!({"do": "look", "at": [at.x, from.y + 0.6, at.y]}),
            json!({"do": "wait", "seconds": LOOK_S}),
        ]
    })
}
