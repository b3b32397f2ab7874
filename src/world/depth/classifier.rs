//! Compares each pixel of an image with the scan.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    columns::{CELL_M, Column, Columns, voxel_at},
    evidence::{FARTHEST_M, tolerance},
    image::{DepthImage, TRUSTED_M},
};
use crate::{
    base::geometry::Capsule,
    world::{
        home::{Home, changes::LONGEST_SPOKE_M},
        solid::Solid,
    },
};

/// The farthest that a surface of the scan can be from a voxel, and explain a point in it.
const SEARCH_M: f32 = 0.2;
/// Nothing is added higher than this above the floor.
pub const HIGHEST_M: f32 = 2.15;
/// How far a standing player's body reaches from their head, along the floor.
const STANDING_BODY_M: f32 = 0.45;
/// How far a seated player's body and legs reach.
const SEATED_BODY_M: f32 = 0.85;
/// A head lower than this above the floor is a seated player's.
const SEATED_M: f32 = 1.3;
/// How far an arm, with its hand, reaches from the line between the neck and the palm.
const ARM_M: f32 = 0.22;
/// From the eyes down to the neck.
const NECK_M: f32 = 0.2;
/// A point this far under the lowest floor is impossible.
const UNDERGROUND_M: f32 = 0.3;
/// An image is nonsense if more than this share of it is underground.
const MOST_UNDERGROUND: f32 = 0.1;
/// An image is nonsense if more than this share of it is flying pixels.
const MOST_FLYING: f32 = 0.5;
/// An image is confirmed if this share of it lies on the scan.
const LEAST_ON_SCAN: f32 = 0.25;
/// With no scan, an image is confirmed if this share of it lies on the floor.
const LEAST_ON_FLOOR: f32 = 0.08;
/// An image that has an answer in less than this share of its pixels says nothing.
const LEAST_ANSWERED: f32 = 0.05;

/// The player, whose own body is in every image.
#[derive(Clone)]
pub struct Observer {
    pub head: Vec3,
    pub palms: Vec<Vec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pixel {
    /// It has no answer, or one that cannot be used.
    Unknown,
    /// It lies on the scan.
    Scanned(Vec3),
    /// It lies on something else, in the room with this index.
    New(Vec3, usize),
    /// It lies beyond the home, or out of range.
    Beyond,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ImageVerdict {
    Confirmed,
    Unclear,
    Nonsense,
}

/// What is known of a voxel from the scan alone.
#[derive(Clone, Copy)]
struct ScannedVoxel {
    /// `None` outside the home, or too high in it.
    room: Option<usize>,
    /// The nearest point of the scan, with its room and its distance.
    surface: Option<(Vec3, usize, f32)>,
    floor: f32,
}

pub struct PixelClassifier {
    pub home: Home,
    /// `None` for a plain floor, whose fence is not real.
    pub solid: Option<Solid>,
    voxels: HashMap<IVec3, ScannedVoxel>,
}

impl PixelClassifier {
    pub fn new(home: Home) -> Self {
        let solid = Solid::new(&home).filter(|_| home.plain().is_none());
        Self { home, solid, voxels: default() }
    }

    /// Pixels on the `cleared` parts of the scan count as new, as that furniture has gone.
    pub fn classify(
        &mut self,
        image: &DepthImage,
        observer: &Observer,
        cleared: &Columns,
    ) -> (Vec<Pixel>, ImageVerdict) {
        let (lowest, head) = (self.home.lowest(), observer.head);
        let is_seated = head.y - self.home.ground_height(head) < SEATED_M;
        let body = if is_seated { SEATED_BODY_M } else { STANDING_BODY_M };
        let is_own = |point: Vec3| {
            let arm = |&end: &Vec3| Capsule { start: head - Vec3::Y * NECK_M, end, radius: ARM_M };
            point.xz().distance(head.xz()) < body
                || observer.palms.iter().any(|palm| arm(palm).distance(point) < 0.0)
        };
        let [mut answered, mut flying, mut underground, mut scanned] = [0.0_f32; 4];
        let pixels = image.pixels().map(|pixel| {
            let Some(depth) = image.depth(pixel) else {
                return Pixel::Unknown;
            };
            if depth > TRUSTED_M.end {
                return Pixel::Beyond;
            }
            let point = image.view.point(pixel, image.side, depth);
            answered += 1.0;
            if image.is_flying(pixel, depth) {
                flying += 1.0;
                return Pixel::Unknown;
            }
            underground += f32::from(point.y < lowest - UNDERGROUND_M);
            let class = self.class_of(point, depth, cleared);
            scanned += f32::from(matches!(class, Pixel::Scanned(_)));
            match class {
                Pixel::New(..) if is_own(point) => Pixel::Unknown,
                _ if depth > FARTHEST_M => Pixel::Beyond,
                class => class,
            }
        });
        let pixels: Vec<Pixel> = pixels.collect();
        let confirming = if self.solid.is_some() { LEAST_ON_SCAN } else { LEAST_ON_FLOOR };
        let verdict = if answered < LEAST_ANSWERED * pixels.len() as f32 {
            ImageVerdict::Unclear
        } else if underground > MOST_UNDERGROUND * answered || flying > MOST_FLYING * answered {
            ImageVerdict::Nonsense
        } else if scanned > confirming * answered {
            ImageVerdict::Confirmed
        } else {
            ImageVerdict::Unclear
        };
        (pixels, verdict)
    }

    fn class_of(&mut self, point: Vec3, depth: f32, cleared: &Columns) -> Pixel {
        let Self { home, solid, voxels } = self;
        let voxel = voxel_at(point);
        let known = *voxels.entry(voxel).or_insert_with(|| look_up(home, solid.as_ref(), voxel));
        let within = tolerance(depth) + CELL_M / 2.0;
        let is_on_scan = known.surface.is_some_and(|(nearest, room, distance)| {
            let span = cleared.get(&Column::at(room, nearest));
            distance < within && span.is_none_or(|span| !span.contains(nearest.y))
        });
        if is_on_scan || (point.y - known.floor).abs() < within {
            Pixel::Scanned(point)
        } else {
            known.room.map_or(Pixel::Beyond, |room| Pixel::New(point, room))
        }
    }
}

fn look_up(home: &Home, solid: Option<&Solid>, voxel: IVec3) -> ScannedVoxel {
    let middle = (voxel.as_vec3() + 0.5) * CELL_M;
    let index = home.room_index(middle);
    let floor = home.rooms[index].ground_height(middle);
    let is_inside = match home.plain() {
        Some(plain) => middle.xz().distance(plain.centre.xz()) < LONGEST_SPOKE_M,
        None => home.contains(middle),
    };
    let surface = solid.and_then(|solid| solid.nearest(middle, SEARCH_M));
    ScannedVoxel {
        room: (is_inside && (0.0..HIGHEST_M).contains(&(middle.y - floor))).then_some(index),
        surface: surface.map(|nearest| (nearest, index, nearest.distance(middle))),
        floor,
    }
}
