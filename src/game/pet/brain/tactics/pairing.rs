//! Stands two dragons side on to the player, so that neither hides the other and both faces show.

use bevy::prelude::*;

use super::stance;
use crate::{base::geometry::at_height, game::pet::brain::senses::Senses, world::nav::NavPoint};

/// The open floor at this distance to the left and the right of `middle`, as the player sees it. The
/// nearer to the dragon comes first. There is none if the player is not looking.
pub fn either_side(senses: &Senses, middle: Vec3, distance: f32) -> impl Iterator<Item = NavPoint> {
    let across = (middle.xz() - senses.player.feet()).normalize_or_zero().perp();
    let across = across * distance.copysign(across.dot(senses.body.xz() - middle.xz()));
    let is_watched = senses.player_view.is_in_view(senses.player, middle);
    let points = [middle.xz() + across, middle.xz() - across].into_iter();
    points.filter(move |_| is_watched).filter_map(move |point| {
        let island = senses.body.floor_island()?;
        let place = senses.baked_home.nav.nearest_on(island, at_height(point, middle.y));
        (place.xz().distance(point) < 0.03 && stance::is_clear_of_chest(senses, point))
            .then_some(place)
            .filter(|place| stance::is_clear_of_player(senses, place.point))
    })
}
