//! Hovers by a palm that is held out, to put its mouth to what is on it.

use bevy::prelude::*;

use super::stance;
use crate::{
    base::geometry::{at_height, heading, yaw_of},
    game::pet::{Intent, intent::Go, mind::Mind},
    input::Offer,
    world::playground::Station,
};

/// It hovers this far beyond the palm, with its feet this far below it.
const BY_PALM_M: Vec2 = vec2(0.22, 0.1);

/// Where it hovers, and where the palm was when it chose that.
#[derive(Debug, Clone, Default)]
pub struct ByPalm(Option<(Option<Station>, Vec3)>);

impl ByPalm {
    /// Call once a step. Returns whether it is in place, or nothing if there is no room for it.
    pub fn go(&mut self, mind: &Mind, offer: Offer, intent: &mut Intent) -> Option<bool> {
        self.0.take_if(|(station, palm)| {
            palm.distance(offer.hollow) > 0.05
                || station.is_some_and(|station| !stance::is_vacant(mind, station))
        });
        let station = self.0.get_or_insert_with(|| (find(mind, offer), offer.hollow)).0?;
        let go = Go::to(station, mind.tuning.movement.run_m_s);
        (intent.go, intent.face) = (Some(go), Some(offer.hollow.xz()));
        Some(mind.navigator.has_arrived(go) && mind.body.is_facing(offer.hollow.xz()))
    }
}

/// On the far side of the palm if there is room, so that it faces the player.
fn find(mind: &Mind, offer: Offer) -> Option<Station> {
    let away = yaw_of(offer.hollow.xz() - mind.player.feet());
    let offset = mind.body.scaled(BY_PALM_M);
    let places = [offset.y, 0.0].into_iter().flat_map(|below| {
        [0.0, 0.6, -0.6, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0].map(|turn| {
            at_height(offer.hollow.xz() + heading(away + turn) * offset.x, offer.hollow.y - below)
        })
    });
    stance::first_in_range(
        mind,
        places
            .filter_map(|feet| Station::hover_at(&mind.playground.solid, mind.body.physique, feet)),
    )
}
