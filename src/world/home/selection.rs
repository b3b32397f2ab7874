//! Decides which of a scan's rooms make up the home, and which of them the player starts in.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    base::{
        files::Warnings,
        geometry::{at_height, grid, off_storey, overlap},
    },
    world::room::{Floor, Pieces, Room},
};

/// The most rooms in a home. A Quest keeps 15.
const MOST_ROOMS: usize = 32;
/// The widest home.
const WIDEST_M: f32 = 100.0;
/// The most height from a home's lowest floor to its highest.
const TALLEST_M: f32 = 30.0;
/// The most area in the squares round all the rooms, as baking a room costs its square.
const MOST_SQUARES_M2: f32 = 4000.0;
/// Two rooms that share more of the smaller's floor than this are two scans of one place.
const SAME_PLACE_SHARE: f32 = 0.3;
/// Floors that differ by less than this in height may be one.
const SAME_FLOOR_M: f32 = 1.0;

/// The rooms that can be used, with the one around `head` first, or else the first on its storey.
pub fn assemble(
    rooms: Vec<Pieces>,
    head: Vec3,
    warnings: &mut Warnings,
) -> Result<Vec<Room>, String> {
    let (mut sound, mut failures) = (Vec::new(), Vec::new());
    for (number, pieces) in (1..).zip(rooms) {
        match Room::assemble(pieces, warnings) {
            Ok(room) => sound.push(room),
            Err(cause) => failures.push((number, cause)),
        }
    }
    if let Some((_, cause)) = failures.first().filter(|_| sound.is_empty()) {
        return Err(cause.clone());
    }
    warnings
        .extend(failures.iter().map(|(number, cause)| format!("left out room {number}: {cause}")));
    let rank = |room: &Room| {
        (off_storey(room.floor.below(head).y, head) > 0.0, !room.floor.contains(head.xz()))
    };
    if let Some(first) = (0..sound.len()).min_by_key(|&index| rank(&sound[index])) {
        sound[..=first].rotate_right(1);
    }
    Ok(sound)
}

/// Adds each of `more` that fits in with the rooms so far.
pub fn admit(
    rooms: &mut Vec<Arc<Room>>,
    more: impl Iterator<Item = Arc<Room>>,
    warnings: &mut Warnings,
) {
    let mut surplus = 0;
    for room in more {
        if !fits(rooms, &room) {
            surplus += 1;
        } else if rooms.iter().any(|other| is_same_place(&room, other)) {
            let area = room.floor.area();
            warnings.push(format!("left out a room of {area:.1} m2, which overlaps another scan"));
        } else {
            rooms.push(room);
        }
    }
    if surplus > 0 {
        warnings
            .push(format!("left out {surplus} room(s), with which the home would be too large"));
    }
}

fn fits(rooms: &[Arc<Room>], new: &Room) -> bool {
    let floors = || rooms.iter().map(|room| &room.floor).chain([&new.floor]);
    let bounds = floors().fold(Rect::EMPTY, |bounds, floor| bounds.union(floor.bounds()));
    let lowest = floors().map(Floor::lowest).fold(f32::MAX, f32::min);
    let highest = floors().map(Floor::highest).fold(f32::MIN, f32::max);
    rooms.len() < MOST_ROOMS
        && bounds.size().max_element() <= WIDEST_M
        && highest - lowest <= TALLEST_M
        && floors().map(|floor| floor.bounds().size().max_element().powi(2)).sum::<f32>()
            <= MOST_SQUARES_M2
}

fn is_same_place(one: &Room, other: &Room) -> bool {
    let [one, other] = [&one.floor, &other.floor];
    if !overlap(one.bounds(), other.bounds()) {
        return false;
    }
    let shared = one.bounds().intersect(other.bounds());
    let spacing = (shared.size().max_element() / 20.0).max(0.05);
    let is_in_both = |&point: &Vec2| {
        one.lowest_at(point).is_some_and(|height| {
            let found = other.below(at_height(point, height + SAME_FLOOR_M));
            found.xz() == point && (found.y - height).abs() < SAME_FLOOR_M
        })
    };
    // Two rooms that only touch have a line in common, which is no area.
    let points: Vec<Vec2> = grid(shared, spacing).collect();
    let share = points.iter().copied().filter(is_in_both).count() as f32 / points.len() as f32;
    share * shared.size().element_product() > SAME_PLACE_SHARE * one.area().min(other.area())
}
