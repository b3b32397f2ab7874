//! Decides which room of a home a saved layout is, and which way round it lies.

use bevy::prelude::*;

use super::{
    alignment::{Alignment, shared_anchors},
    fingerprint::{Landmark, RoomFingerprint},
};
use crate::{
    base::geometry::{least_by, turn_between},
    world::home::Home,
};

/// A room with more uncertainty is not recognised. The same walls round new furniture score 0.5.
const MOST_UNCERTAINTY: f32 = 0.55;
/// Two floors are not compared if the smaller has less than this share of the larger's area.
const LEAST_AREA_SHARE: f32 = 0.6;
/// An anchor, a neighbour or the frame of reference that has moved less than this has not moved.
const UNMOVED_M: f32 = 0.4;
/// A frame of reference that has turned less than this has not turned.
const UNTURNED_RAD: f32 = 0.2;
/// The fewest anchors that say which room it is, and which way round.
const FEWEST_ANCHORS: usize = 3;
/// With this share of the shared anchors in their places, there is no uncertainty.
const SURE_SHARE: f32 = 0.75;
/// What is taken off the uncertainty when the other rooms of the home are all where they were.
/// Matching UUIDs score as well as that with a perfect layout.
const NEIGHBOURS_WORTH: f32 = 0.3;
/// With less mismatch than this, it is the very same scan.
const SAME_SCAN: f32 = 1e-4;

pub struct Recognised {
    /// Its index in the home, and its layout today.
    pub room: usize,
    pub layout: RoomFingerprint,
    pub alignment: Alignment,
    pub quality: MatchQuality,
}

#[derive(Debug, Clone, Copy)]
pub struct MatchQuality {
    /// 0 is the same layout, and 1 nothing alike. UUIDs or the other rooms take it below 0.
    pub uncertainty: f32,
    /// Whether the UUIDs say that it is this room. There is no answer if the saved room had none.
    pub by_uuids: Option<bool>,
    /// Whether any other room of the home is where it was.
    pub has_a_neighbour: bool,
}

pub fn recognise(saved: &RoomFingerprint, home: &Home) -> Option<Recognised> {
    let candidates = (0..home.rooms.len()).filter_map(|index| {
        let area = home.rooms[index].floor.area();
        (area.min(saved.area) > LEAST_AREA_SHARE * area.max(saved.area)).then_some(())?;
        let room = RoomFingerprint::of(home, index);
        let alignments = Alignment::all(saved, &room);
        let fits = alignments.into_iter().map(|alignment| Fit::of(saved, &room, alignment));
        let Fit { alignment, quality, rank } = least_by(fits, |fit| fit.rank)?;
        Some((rank, Recognised { room: index, layout: room, alignment, quality }))
    });
    let believable =
        candidates.filter(|(_, recognised)| recognised.quality.uncertainty < MOST_UNCERTAINTY);
    least_by(believable, |(rank, _)| *rank).map(|(_, recognised)| recognised)
}

struct Fit {
    alignment: Alignment,
    quality: MatchQuality,
    /// Lower is better.
    rank: f32,
}

impl Fit {
    fn of(saved: &RoomFingerprint, room: &RoomFingerprint, alignment: Alignment) -> Self {
        let is_unmoved = |old: Vec3, new: Vec3| alignment.apply(old).distance(new) < UNMOVED_M;
        let shared = shared_anchors(saved, room).count();
        let agreeing = shared_anchors(saved, room).filter(|&[old, new]| is_unmoved(old, new));
        let anchors = match agreeing.count() {
            count @ FEWEST_ANCHORS.. => count as f32 / shared as f32,
            _ => 0.0,
        };
        let staying = (saved.neighbours.iter())
            .filter(|&&old| room.neighbours.iter().any(|&new| is_unmoved(old, new)));
        let neighbours = staying.count() as f32 / saved.neighbours.len().max(1) as f32;
        let mismatch = alignment.mismatch(saved, room);
        let is_sure = anchors >= SURE_SHARE;
        let quality = MatchQuality {
            uncertainty: if is_sure {
                -NEIGHBOURS_WORTH
            } else {
                mismatch - NEIGHBOURS_WORTH * neighbours
            },
            by_uuids: (saved.anchors.len() >= FEWEST_ANCHORS).then_some(is_sure),
            has_a_neighbour: neighbours > 0.0,
        };

        // A symmetric room, or a twin, fits in several ways. Weaker signs then decide, each
        // measured in half of what one misplaced piece of furniture costs.
        let is_same_frame = is_unmoved(saved.middle, saved.middle)
            && turn_between(0.0, alignment.turn).abs() < UNTURNED_RAD;
        let walls = alignment.moved(&saved.walls);
        let is_same_order =
            walls.iter().zip(&room.walls).all(|(old, new)| old.offset_to(new).is_some());
        let signs = 2.0 * f32::from(mismatch < SAME_SCAN)
            + f32::from(is_same_frame)
            + 0.5 * f32::from(is_same_order);
        let things = saved.things.iter().map(Landmark::weight).sum::<f32>().max(4.0);
        let rank =
            if is_sure { mismatch - 2.0 } else { quality.uncertainty - signs * 0.25 / things };
        Self { alignment, quality, rank }
    }
}
