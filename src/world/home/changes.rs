//! How the home differs from its scan now, as live depth has shown it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    base::geometry::{at_height, fan, grid},
    world::room::{Label, Room, Volume},
};

/// A labelled piece is gone once this share of it, seen from above, has been cleared.
pub const GONE_SHARE: f32 = 0.5;
/// The most blocks of each kind, which bounds the time to bake them.
pub const MOST_BLOCKS: usize = 400;
/// Without a scan, the floor's outline is this many distances from its centre, called spokes.
pub const SPOKES: usize = 48;
/// The shortest spoke.
pub const SHORTEST_SPOKE_M: f32 = 0.5;
/// The longest spoke.
pub const LONGEST_SPOKE_M: f32 = 5.0;
/// The spacing of the points at which a piece is tested for being cleared.
const SPACING_M: f32 = 0.08;
/// No block of a real home is this far from the origin.
const FARTHEST_M: f32 = 1000.0;

/// What differs from the [`CurrentHome`](super::CurrentHome). A source replaces this resource to
/// have the home baked with it.
#[derive(Resource, Default, Deref)]
pub struct CurrentChanges(pub Arc<Changes>);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    /// Where something stands that the scan lacks.
    pub added: Vec<Block>,
    /// Where the scan has something that is no longer there.
    pub cleared: Vec<Block>,
    /// The middle of each doorway whose door is shut.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shut_doors: Vec<Vec3>,
    /// For a plain floor, how far the real one reaches from its centre in each direction.
    pub spokes: Vec<f32>,
}

/// A box along the home's axes, from its least corner to its greatest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub room: usize,
    pub min: Vec3,
    pub max: Vec3,
}

impl Block {
    pub fn volume(&self) -> Volume {
        Volume {
            label: Label::Other,
            centre: self.min.midpoint(self.max),
            rotation: Quat::IDENTITY,
            size: self.max - self.min,
        }
    }
}

impl Changes {
    /// Whether they could have come from depth, and so are safe to bake.
    pub fn are_sound(&self) -> bool {
        let is_sound = |block: &Block| {
            block.min.cmplt(block.max).all()
                && block.min.abs().max(block.max.abs()).max_element() < FARTHEST_M
                && (block.max - block.min).max_element() < 8.0 * LONGEST_SPOKE_M
        };
        [&self.added, &self.cleared]
            .iter()
            .all(|blocks| blocks.len() <= MOST_BLOCKS && blocks.iter().all(is_sound))
            && self.shut_doors.len() <= MOST_BLOCKS
            && [0, SPOKES].contains(&self.spokes.len())
            && self.spokes.iter().all(|spoke| (SHORTEST_SPOKE_M..=LONGEST_SPOKE_M).contains(spoke))
    }

    /// Adds new obstacles to the home's room with this index, and cuts removed furniture out of it.
    pub fn apply_to(&self, index: usize, room: &mut Arc<Room>) {
        if let Some(plain) = room.plain.filter(|_| !self.spokes.is_empty())
            && let Ok(seen) = Room::fenced_floor(plain.centre, &self.spokes)
        {
            *room = Arc::new(Room { plain: Some(plain), ..seen });
        }
        let own = |blocks: &[Block]| -> Vec<Volume> {
            blocks.iter().filter(|block| block.room == index).map(Block::volume).collect()
        };
        let (added, cleared) = (own(&self.added), own(&self.cleared));
        if added.is_empty() && cleared.is_empty() {
            return;
        }
        let room = Arc::make_mut(room);
        room.obstacles = added;
        room.volumes.retain(|piece| !is_gone(piece, &cleared));
        for block in &cleared {
            block.cut_out_of(&mut room.scan, |_| true);
        }
        // The scan has no floor under furniture, so the hole is patched.
        for block in cleared.iter().filter(|_| room.scan_floor_offset.is_some()) {
            let ground = room.ground_height(block.centre);
            if block.point(Vec3::NEG_Y).y < ground {
                room.scan.extend(fan(&block.section(-1.0).map(|corner| corner.with_y(ground))));
            }
        }
    }
}

fn is_gone(piece: &Volume, cleared: &[Volume]) -> bool {
    let across = || grid(Rect::from_center_size(Vec2::ZERO, piece.size.xz()), SPACING_M);
    let gone = across().filter(|&offset| {
        let point = piece.centre + piece.rotation * at_height(offset, 0.0);
        cleared.iter().any(|block| block.contains(point, 0.0))
    });
    gone.count() as f32 >= GONE_SHARE * across().count() as f32
}
