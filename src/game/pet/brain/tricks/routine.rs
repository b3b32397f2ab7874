//! The definition of what a dragon does in a trick.

use std::ops::Range;

use crate::game::pet::brain::{prelude::*, tactics::staging};

/// A dragon that the player cannot see comes this near to them for its trick.
const STAGE_M: f32 = 0.9;
/// So does one that is farther off than this.
const FARTHEST_M: f32 = 1.4;

pub struct Routine {
    /// Where the dragon goes first, given its clumsiness. With `None` it stays where it is.
    pub place: fn(&Senses, f32) -> Option<Destination>,
    /// Runs one step of the trick. Returns whether the trick is over.
    pub act: fn(&Attempt, &Senses, &mut Intent) -> bool,
    /// What a clumsy dragon does afterwards, with its caption.
    pub aftermath: Option<(Expression, &'static str)>,
    /// The captions for a fumbled try, and for a better one.
    pub captions: [&'static str; 2],
}

/// One try at a trick.
#[derive(Debug, Clone, Copy, Default)]
pub struct Attempt {
    /// Since it began.
    pub seconds: f32,
    /// From 0 for a dragon that has mastered the trick, to nearly 1 for its first try.
    pub clumsiness: f32,
    /// How far the dragon has turned to its left since it began.
    pub turned_rad: f32,
}

/// The usual place: on the floor, where the player can see the dragon's face.
pub fn on_the_floor(senses: &Senses, _clumsiness: f32) -> Option<Destination> {
    on_the_floor_within(0.0..FARTHEST_M, STAGE_M, senses)
}

/// It stays where it is if it is seen from one of these distances, and otherwise goes to `stage_m`.
pub fn on_the_floor_within(
    distances: Range<f32>,
    stage_m: f32,
    senses: &Senses,
) -> Option<Destination> {
    let is_placed = distances.contains(&senses.body.xz().distance(senses.player.feet()));
    match senses.body.support {
        Support::Air => staging::on_floor(senses, stage_m).or_else(|| stance::landing(senses)),
        _ if is_placed && staging::shows_face(senses, senses.body.base()) => None,
        _ => staging::on_floor(senses, stage_m),
    }
}
