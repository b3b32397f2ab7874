//! The places on the furniture where a dragon would like to lie.

use bevy::prelude::*;

use super::{BakedHome, spots::Spots};
use crate::world::room::Label;

// A bed is scored in metres from the middle of its piece of furniture. These add to that.
/// A bed's cost for each kind of furniture that the dragon likes better. Outweighs the rest.
const KIND_COST_M: f32 = 1000.0;
/// Taken off a bed's cost for each square metre of its piece of furniture.
const AREA_WORTH_M: f32 = 20.0;
/// A perch this near a piece's box is on that piece.
const ON_PIECE_M: f32 = 0.15;

impl BakedHome {
    /// Perches to sleep on, the best first. That is on the largest piece of the favourite kind, so
    /// it is the same every day.
    pub fn beds(&self, spots: &Spots, favourite: Label) -> Vec<Vec3> {
        let liking = [favourite, Label::Couch, Label::Bed, Label::Table, Label::Storage];
        let volumes = &self.home.rooms[spots.room].volumes;
        let cost = |perch: Vec3| {
            let pieces = volumes.iter().filter(|piece| piece.contains(perch, ON_PIECE_M));
            let costs = pieces.filter_map(|piece| {
                let rank = liking.iter().position(|&label| label == piece.label)?;
                let worth = AREA_WORTH_M * piece.size.x * piece.size.z;
                Some(KIND_COST_M * rank as f32 - worth + perch.distance(piece.centre))
            });
            costs.min_by(f32::total_cmp)
        };
        let mut beds: Vec<(f32, Vec3)> =
            spots.perches.iter().filter_map(|&perch| Some((cost(perch)?, perch))).collect();
        beds.sort_by(|a, b| a.0.total_cmp(&b.0));
        beds.into_iter().map(|(_, perch)| perch).collect()
    }
}
