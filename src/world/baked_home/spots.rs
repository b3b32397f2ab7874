//! Good places to stand, and flat places to put things.

use std::{f32::consts::TAU, sync::OnceLock};

use bevy::prelude::*;

use super::{BakedHome, Destination};
use crate::{
    base::geometry::{
        at_height, closest_from_above, fan, footprint, grid, heading, least_by, off_storey, yaw_of,
    },
    world::{
        nav::{FURNITURE_HEIGHTS_M, Island, NavPoint, Region, is_walkable},
        physique::Physique,
        room::{Label, Room, Volume},
        solid::Solid,
    },
};

/// The spacing of the grid of floor spots, unless the room is large.
const FLOOR_SPACING_M: f32 = 0.15;
/// The spacing is widened to keep the floor spots near this count, as searches scan them all.
const MOST_FLOOR_SPOTS: f32 = 3000.0;
/// The spacing of the points tried on a table top. Too wide misses a small bare patch.
const TABLE_SPACING_M: f32 = 0.08;
/// The most table points that are tried, which bounds the baking time.
const MOST_TABLE_SPOTS: usize = 20_000;
/// The spacing of the points tried for perches on a piece of furniture.
const PERCH_SPACING_M: f32 = 0.2;

/// The free radius that a perch needs round the dragon's head, at size 1.
const PERCH_ROOM_M: f32 = 0.22;
/// The most openness that a spot can have. Also the height at which openness is measured.
const WIDE_OPEN_M: f32 = 0.9;
/// An island smaller than this is a gap among the furniture, not a place to play.
const PLAYABLE_ISLAND_M2: f32 = 1.0;
/// How far before a door the floor is kept free.
const DOORSTEP_M: f32 = 0.5;
/// What stands higher than this above a doorstep is on furniture.
const DOORSTEP_HEIGHT_M: f32 = 0.3;
/// A wider opening joins the rooms of an open plan, and nobody is held up in it.
const WIDEST_DOOR_M: f32 = 2.2;

#[derive(Debug, Clone)]
pub struct FloorSpot {
    pub place: NavPoint,
    /// On the real surface.
    pub point: Vec3,
    /// The distance to the nearest thing that a standing person would bump into.
    pub openness: f32,
    /// Whether furniture hides it from above.
    pub covered: bool,
    /// The region of air above it, worked out on first use.
    air: OnceLock<Option<Region>>,
}

impl FloorSpot {
    /// The air that a dragon takes off into from here.
    pub fn air(&self, BakedHome { air, solid, physique, .. }: &BakedHome) -> Option<Region> {
        *self.air.get_or_init(|| air.region_at(solid, self.point + physique.middle()))
    }
}

/// The places in one room that suit a dragon, a player or an item.
pub struct Spots {
    pub room: usize,
    /// The island that has the most of the room's floor.
    pub island: Island,
    /// Spread over the islands that are large enough to play on. The largest has at least one.
    pub floor: Vec<FloorSpot>,
    /// Flat, bare parts of table tops that a person can reach.
    pub tables: Vec<Vec3>,
    /// Roomy places on the furniture.
    pub perches: Vec<Vec3>,
    /// The floor in each doorway, and before each door.
    doorsteps: Vec<Volume>,
}

impl Spots {
    pub fn find(baked_home: &BakedHome, index: usize) -> Option<Self> {
        let (room, solid) = (&baked_home.home.rooms[index], &baked_home.solid);
        let island = baked_home.nav.main_island(index)?;
        let floor = floor_spots(baked_home, index, island);
        let in_reach = |point: &Vec3| {
            floor.iter().any(|spot| {
                !spot.covered
                    && spot.point.xz().distance(point.xz()) < 0.75
                    && (0.2..1.3).contains(&(point.y - spot.point.y))
            })
        };
        let tables = table_tops(room)
            .take(MOST_TABLE_SPOTS)
            .filter_map(|top| flat_spot(room, solid, top))
            .filter(in_reach)
            .collect();
        let perches = perches(room, solid, baked_home.physique);
        let doorsteps = doorsteps(baked_home, index);
        Some(Self { room: index, island, floor, tables, perches, doorsteps })
    }

    /// Whether a thing of this radius would be in the way of someone who goes through a door.
    pub fn is_in_a_doorway(&self, point: Vec3, radius: f32) -> bool {
        self.doorsteps.iter().any(|step| {
            (point.y - step.centre.y).abs() < DOORSTEP_HEIGHT_M
                && step.is_under_or_over(point.xz(), radius)
        })
    }

    pub fn nearest(&self, point: Vec3) -> &FloorSpot {
        least_by(&self.floor, |spot| {
            spot.point.xz().distance_squared(point.xz()) + off_storey(spot.point.y, point).powi(2)
        })
        .expect("there is a floor spot")
    }

    /// Where a player starts: on open floor, and back from the middle so as to have it in view.
    pub(super) fn start(&self) -> Vec3 {
        let on_island = || self.floor.iter().filter(|spot| spot.place.island == self.island);
        let middle =
            on_island().map(|spot| spot.point.xz()).sum::<Vec2>() / on_island().count() as f32;
        let cost = |spot: &&FloorSpot| {
            0.1 * (spot.point.xz().distance(middle) - 1.2).abs() - spot.openness
        };
        least_by(on_island(), cost).expect("the main island has a spot").point
    }

    /// The yaw from `feet` that has the most floor ahead.
    pub fn best_outlook(&self, feet: Vec2) -> f32 {
        let floor_ahead = |yaw: f32| {
            let offsets =
                self.floor.iter().filter(|spot| !spot.covered).map(|spot| spot.point.xz() - feet);
            offsets
                .map(|offset| (offset.normalize_or_zero().dot(heading(yaw)) - 0.7).max(0.0))
                .sum::<f32>()
        };
        least_by((0..24).map(|turn| turn as f32 * TAU / 24.0), |&yaw| -floor_ahead(yaw))
            .unwrap_or(0.0)
    }
}

fn floor_spots(baked_home: &BakedHome, room: usize, main: Island) -> Vec<FloorSpot> {
    let BakedHome { home, nav, solid, physique, .. } = baked_home;
    let floor = &home.rooms[room].floor;
    let bounds = floor.bounds();
    let spacing = FLOOR_SPACING_M
        .max((nav.area(room, |island| !island.is_furniture) / MOST_FLOOR_SPOTS).sqrt());
    let playable = |island| island == main || nav.island_area(island) >= PLAYABLE_ISLAND_M2;
    let over = |point: Vec2| at_height(point, floor.nearest(point).y + 0.5);
    grid(bounds, spacing)
        .filter_map(|point| {
            nav.nearest_in(room, over(point))
                .filter(|place| place.xz() == point && playable(place.island))
        })
        // The grid can miss a narrow island altogether.
        .chain([nav.nearest_on(main, over(floor.nearest(bounds.center()).xz()))])
        .map(|place| {
            let point = place.footing(solid);
            let at_waist = solid.clearance(point + Vec3::Y * WIDE_OPEN_M, WIDE_OPEN_M);
            let covered = solid.headroom(point + Vec3::Y * 0.1, 1.4) < 1.4;
            let openness = if covered {
                0.0
            } else {
                at_waist.min(nav.margin(place, at_waist) + physique.walking_radius())
            };
            FloorSpot { place, point, openness, covered, air: OnceLock::new() }
        })
        .collect()
}

/// A door counts even if the room beyond it has not been scanned.
fn doorsteps(BakedHome { given, home, .. }: &BakedHome, room: usize) -> Vec<Volume> {
    let doorways = home.all_doorways().filter_map(|doorway| doorway.seen_from(room));
    let through = doorways.map(|doorway| {
        let sill = doorway.sills[0];
        doorway.section(-doorway.depth / 2.0 - DOORSTEP_M..0.0, sill..sill)
    });
    let doors = given.rooms[room].planes.iter().filter(|plane| plane.label == Label::DoorFrame);
    let before = doors.filter_map(|door| {
        let rotation = Quat::from_rotation_y(yaw_of(door.area_vector().xz().try_normalize()?));
        let area = footprint(door.corners().map(|corner| rotation.inverse() * corner));
        let sill = door.corners().map(|corner| corner.y).reduce(f32::min)?;
        let centre = rotation * at_height(area.center(), sill);
        let size = vec3(area.width(), 0.0, 2.0 * DOORSTEP_M);
        Some(Volume { label: Label::DoorFrame, centre, rotation, size })
    });
    through.chain(before).filter(|step| step.size.x < WIDEST_DOOR_M).collect()
}

fn perches(room: &Room, solid: &Solid, physique: Physique) -> Vec<Vec3> {
    let tops = room.volumes.iter().filter(|volume| is_walkable(volume)).flat_map(|volume| {
        let across =
            grid(Rect::from_center_size(Vec2::ZERO, volume.size.xz()), PERCH_SPACING_M).take(200);
        across.map(|point| {
            volume.centre + volume.rotation * at_height(point, volume.size.y / 2.0 + 0.15)
        })
    });
    let perches = tops
        .filter_map(|top| Destination::perch_below(solid, physique, top, 0.8))
        .map(|perch| perch.feet(solid));
    let elbow_room = physique.scaled(PERCH_ROOM_M);
    let is_good = |&feet: &Vec3| {
        FURNITURE_HEIGHTS_M.contains(&room.floor.height_above(feet))
            && solid.clearance(feet + Vec3::Y * physique.scaled(0.3), elbow_room) >= elbow_room
    };
    perches.filter(is_good).collect()
}

/// A grid of points over each table's labelled top.
fn table_tops(room: &Room) -> impl Iterator<Item = Vec3> {
    let volumes = room.volumes.iter().filter(|volume| volume.label == Label::Table);
    let boxes = volumes.flat_map(|volume| fan(&volume.section(1.0)));
    let planes = room.planes.iter().filter(|plane| plane.label == Label::Table);
    boxes.chain(planes.flat_map(|plane| plane.triangles.clone())).flat_map(|top| {
        let points = grid(footprint(top.vertices).intersect(room.floor.bounds()), TABLE_SPACING_M);
        points.filter_map(move |at| Some(closest_from_above(&top, at)).filter(|it| it.xz() == at))
    })
}

/// The real surface at a labelled table top, if it is level all round and nothing stands on it.
fn flat_spot(room: &Room, solid: &Solid, top: Vec3) -> Option<Vec3> {
    let surface =
        |offset: Vec2| solid.below(top + at_height(offset, 0.3), 0.42).map(|hit| hit.point);
    let centre = surface(Vec2::ZERO).filter(|centre| centre.y < top.y + 0.1)?;
    let level = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|side| surface(side * 0.09).is_some_and(|point| (point.y - centre.y).abs() < 0.02));
    let occupied = room.volumes.iter().any(|volume| {
        volume.label != Label::Table && volume.contains(centre + Vec3::Y * 0.1, 0.08)
    });
    (level && !occupied && room.floor.contains(centre.xz())).then_some(centre)
}
