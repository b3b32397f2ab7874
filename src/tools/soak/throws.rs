//! Random throws, and the steps of a script that play them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    base::geometry::{at_height, heading},
    game::item_kinds::ItemKind,
    world::{
        baked_home::{BakedHome, Spots},
        home::{Doorway, Home},
    },
};

/// A throw fails if the toy is not delivered, respawned or stowed within this time.
const LONGEST_FETCH_S: f32 = 30.0;
/// The free space round a place to throw from. A cramped room uses its most open tenth instead.
const OPEN_M: f32 = 0.5;
/// The share of the throws that are aimed at a doorway, in a room that has one.
const AT_A_DOORWAY: f64 = 0.4;
/// How far before and beyond a doorway the player lines up with it.
const BY_DOORWAY_M: f32 = 0.55;

#[derive(Clone, Copy)]
pub struct Throw {
    room: usize,
    from: Vec2,
    pub velocity: Vec3,
}

impl Throw {
    /// From every room that the player can walk to through doorways.
    pub fn at_random(baked_home: &BakedHome, count: usize, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let (home, first) = (&baked_home.home, baked_home.spots[0].room);
        let is_joined = |spots: &&Spots| doorways_between(home, first, spots.room).is_some();
        let rooms = baked_home.spots.iter().filter(is_joined);
        let places: Vec<(usize, Vec2)> = rooms.flat_map(open_places).collect();
        let throws = (0..count).map(|_| {
            let mut along = heading(rng.random_range(0.0..TAU)) * rng.random_range(1.0..=7.0);
            let &(room, from) = places.choose(rng).expect("a room has a most open place");
            let doorways: Vec<_> =
                home.doorways.iter().filter(|doorway| doorway.rooms.contains(&room)).collect();
            if !doorways.is_empty() && rng.random_bool(AT_A_DOORWAY) {
                let aim = doorways[rng.random_range(0..doorways.len())].centre;
                along = (aim - from).normalize_or_zero() * along.length();
            }
            Self { room, from, velocity: at_height(along, rng.random_range(-1.0..=3.0)) }
        });
        throws.collect()
    }

    /// The steps of each throw, for a player who begins at the start.
    pub fn steps(throws: &[Self], toy: ItemKind, baked_home: &BakedHome) -> Vec<Vec<Value>> {
        let mut room = baked_home.spots[0].room;
        let steps = throws.iter().map(|throw| {
            let doorways = doorways_between(&baked_home.home, std::mem::replace(&mut room, throw.room), throw.room);
            let way = doorways.into_iter().flatten().flat_map(|doorway| {
                [-1.0, 1.0].map(|side| doorway.centre + doorway.onwards * side * (doorway.depth / 2.0 + BY_DOORWAY_M))
            });
            [json!({"do": "grab", "target": toy})]
                .into_iter()
                .chain(way.chain([throw.from]).map(|to| json!({"do": "walk", "to": to})))
                .chain([
                    json!({"do": "throw", "velocity": throw.velocity}),
                    json!({"do": "wait_for", "events": ["delivered", "respawned", "stowed"], "item": toy, "timeout": LONGEST_FETCH_S}),
                ])
                .collect()
        });
        steps.collect()
    }
}

fn open_places(spots: &Spots) -> impl Iterator<Item = (usize, Vec2)> {
    let mut floor: Vec<_> = spots.floor.iter().collect();
    floor.sort_by(|a, b| b.openness.total_cmp(&a.openness));
    let least = OPEN_M.min(floor[floor.len() / 10].openness);
    floor.retain(|spot| spot.openness >= least);
    floor.into_iter().map(|spot| (spots.room, spot.point.xz()))
}

/// The doorways on the way between two rooms, each facing the way that the player walks.
fn doorways_between(home: &Home, from: usize, to: usize) -> Option<Vec<Doorway>> {
    let doorway = |pair: &[usize]| {
        let mut own = home.doorways.iter().filter_map(|doorway| doorway.seen_from(pair[0]));
        own.find(|doorway| doorway.rooms[1] == pair[1])
    };
    home.way_between(from, to)?.windows(2).map(doorway).collect()
}
