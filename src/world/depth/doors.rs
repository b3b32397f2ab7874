//! Which doorways depth has seen shut. A door is thin and lies close to the scan's walls, so the
//! voxels that find new furniture would leave gaps round it.

use bevy::prelude::*;

use super::{
    classifier::Pixel,
    evidence::{FARTHEST_M, STAYING_S, Streak},
    image::DepthImage,
};
use crate::world::{home::Doorway, room::Volume};

/// How far beyond the hole in the wall a shut door may stand.
const PROUD_M: f32 = 0.1;
/// The rim of a doorway that is not judged, as its frame and its floor are there.
const RIM_M: f32 = 0.12;
/// The fewest pixels that show anything about a door.
const FEWEST_PIXELS: f32 = 12.0;
/// A door is shut if less than this share of the pixels on its doorway see through.
const SHUT_SHARE: f32 = 0.1;
/// It is open again if more than this share do.
const OPEN_SHARE: f32 = 0.3;
/// What stops the pixels must span this share of the width, to be a door.
const SPANNED_SHARE: f32 = 0.7;
/// A door must be seen at least this high above the sill.
const LOWEST_TOP_M: f32 = 0.8;
/// A shut door is open once it has been seen through for this long.
const OPENING_S: f32 = 0.5;

#[derive(Default)]
pub struct Doors(Vec<Door>);

struct Door {
    doorway: Doorway,
    is_shut: bool,
    /// The sightings that contradict `is_shut`.
    contrary: Streak,
    /// How far on from the middle of the wall the player's head was in the last image.
    head_was: f32,
}

impl Doors {
    /// `doorways` are all that the home has, open or shut.
    pub fn update(&mut self, doorways: &[Doorway], image: &DepthImage, pixels: &[Pixel], now: f64) {
        for doorway in doorways {
            let (doorway, is_shut, contrary, head_was) = (doorway.clone(), false, default(), 0.0);
            match self.0.iter_mut().find(|door| door.doorway.is_at(doorway.middle())) {
                Some(door) => door.doorway = doorway,
                None => self.0.push(Door { doorway, is_shut, contrary, head_was }),
            }
        }
        self.0.iter_mut().for_each(|door| door.update(image, pixels, now));
    }

    pub fn shut(&self) -> impl Iterator<Item = &Doorway> {
        self.0.iter().filter(|door| door.is_shut).map(|door| &door.doorway)
    }
}

/// All the room that a doorway's door can take up while it is shut.
pub fn leaf_of(doorway: &Doorway) -> Volume {
    let (reach, sill) = (doorway.reach() + PROUD_M, doorway.sill());
    doorway.section(-reach..reach, sill..doorway.top)
}

impl Door {
    fn update(&mut self, image: &DepthImage, pixels: &[Pixel], now: f64) {
        let (leaf, head) = (leaf_of(&self.doorway), image.view.pose.translation);
        let along = (head.xz() - self.doorway.centre).dot(self.doorway.onwards);
        let has_crossed = std::mem::replace(&mut self.head_was, along) * along < 0.0;
        if has_crossed && self.doorway.is_at(head) {
            (self.is_shut, self.contrary) = (false, default());
        } else if head.distance(leaf.centre) < FARTHEST_M {
            match looks_shut(&leaf, image, pixels) {
                Some(is_shut) if is_shut == self.is_shut => self.contrary = default(),
                Some(_) => self.contrary.extend(now),
                None => {}
            }
        }
        if self.contrary.has_lasted(if self.is_shut { OPENING_S } else { STAYING_S }) {
            (self.is_shut, self.contrary) = (!self.is_shut, default());
        }
    }
}

/// `None` if too little of the doorway is in view, or if it is partly open.
fn looks_shut(leaf: &Volume, image: &DepthImage, pixels: &[Pixel]) -> Option<bool> {
    let (into_leaf, half) = (leaf.rotation.inverse(), leaf.size / 2.0);
    let eye = into_leaf * (image.view.pose.translation - leaf.centre);
    let is_within = |point: Vec3| point.xy().abs().cmplt(half.xy() - RIM_M).all();
    let (mut stopped, mut through, mut covered) = (0.0, 0.0, Rect::EMPTY);
    for (pixel, _) in image.pixels().zip(pixels).filter(|(_, class)| **class != Pixel::Unknown) {
        let Some(depth) = image.depth(pixel) else {
            continue;
        };
        let point = into_leaf * (image.view.point(pixel, image.side, depth) - leaf.centre);
        if point.z.abs() < half.z && is_within(point) {
            (stopped, covered) = (stopped + 1.0, covered.union_point(point.xy()));
        } else if point.z * eye.z < 0.0 && point.z.abs() >= half.z {
            through += f32::from(is_within(eye.lerp(point, eye.z / (eye.z - point.z))));
        }
    }
    let share =
        Some(through / (stopped + through)).filter(|_| stopped + through >= FEWEST_PIXELS)?;
    let is_door = covered.width() > SPANNED_SHARE * 2.0 * (half.x - RIM_M)
        && covered.max.y + half.y > LOWEST_TOP_M;
    (share > OPEN_SHARE || (share < SHUT_SHARE && is_door)).then_some(share < SHUT_SHARE)
}
