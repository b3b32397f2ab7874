//! Where a dragon leaves the home, and comes back.

use bevy::prelude::*;

use super::stance;
use crate::{
    base::geometry::{at_height, least_by},
    game::pet::brain::senses::Senses,
    world::{baked_home::Destination, room::Label},
};

/// How far in from the opening it hovers, in order.
const INSIDE_M: [f32; 4] = [0.36, 0.5, 0.7, 0.9];
/// In a room with no opening, it flies off at this height and these distances ahead of the player.
const SKY_M: f32 = 1.3;
const AHEAD_M: [f32; 3] = [2.0, 1.4, 0.9];

#[derive(Debug, Clone, Copy)]
pub struct WayOut {
    pub hover: Destination,
    /// Where it dwindles to nothing.
    pub vanishing_point: Vec3,
}

impl WayOut {
    /// The nearest window to the player's gaze, or else a door, or else the open air.
    pub fn find(senses: &Senses) -> Option<Self> {
        let room = &senses.baked_home.home.rooms[senses.spots_by_player().room];
        let middle = room.floor.bounds().center();
        let through = |label| {
            let openings = room.planes.iter().filter(|plane| plane.label == label);
            let opening = least_by(openings, |it| senses.player.off_gaze(it.middle()))?;
            let across = opening.area_vector().xz().normalize_or_zero();
            let inwards = across * across.dot(middle - opening.middle().xz()).signum();
            let hovers = INSIDE_M.map(|inside| opening.middle() + at_height(inwards * inside, 0.0));
            Self::at(senses, hovers, Some(opening.middle() + at_height(inwards * 0.06, 0.0)))
        };
        through(Label::WindowFrame).or_else(|| through(Label::DoorFrame)).or_else(|| {
            let head = senses.player.head;
            let sky = senses.baked_home.home.ground_height(head.translation) + SKY_M;
            let ahead = head.forward().xz().normalize_or_zero();
            Self::at(
                senses,
                AHEAD_M.map(|far| at_height(head.translation.xz() + ahead * far, sky)),
                None,
            )
        })
    }

    fn at(
        senses: &Senses,
        middles: impl IntoIterator<Item = Vec3>,
        opening: Option<Vec3>,
    ) -> Option<Self> {
        let (solid, physique) = (&senses.baked_home.solid, senses.body.physique);
        let hovers = (middles.into_iter()).filter_map(|middle| {
            Destination::hover_at(solid, physique, middle - physique.middle())
        });
        let hover = stance::first_reachable(senses, hovers)?;
        Some(Self { hover, vanishing_point: opening.unwrap_or(hover.point() + physique.middle()) })
    }
}
