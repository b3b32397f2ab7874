//! Picks a spot in front of the player, so that the dragon does not wait behind their back.

use bevy::prelude::*;

use super::progress::Progress;
use crate::{
    geometry::{heading, least_by},
    pet::mind::Mind,
};

/// It picks once it is this near the player, and again when they have moved this far.
const CHOOSE_WITHIN_M: f32 = 1.4;
const MOVED_M: f32 = 0.08;
/// The view extends this far to either side.
const IN_VIEW_RAD: f32 = 0.5;
const LONGEST_DETOUR_M: f32 = 1.5;
/// It abandons a spot that it has made no progress towards for this long.
const BLOCKED_S: f32 = 1.0;
/// A player who has moved this many times is walking, not swaying.
const WALKING_MOVES: u8 = 4;

/// Turning does not change the pick, so a player cannot lead the dragon round in circles.
#[derive(Debug, Clone, Default)]
pub struct InView {
    /// Where the player stood when the spot was picked.
    feet: Option<Vec2>,
    spot: Option<Vec2>,
    picks: u8,
    progress: Progress,
}

impl InView {
    /// Call once a step. There is no spot while the player is far off or has no room before them.
    pub fn spot(&mut self, mind: &Mind, distance: f32) -> Option<Vec2> {
        let feet = mind.player.feet();
        if self.feet.is_none_or(|earlier| earlier.distance(feet) > MOVED_M) {
            self.feet =
                Some(feet).filter(|&feet| mind.body.place.xz().distance(feet) < CHOOSE_WITHIN_M);
            self.spot = self.feet.and_then(|_| pick(mind, distance));
            self.picks = self.picks.saturating_add(self.feet.is_some().into());
        }
        let blocked = self.progress.stalled_for(mind) > BLOCKED_S;
        self.spot.take_if(|_| blocked);
        self.spot
    }

    pub fn player_walked_on(&self) -> bool {
        self.picks > WALKING_MOVES
    }
}

fn pick(mind: &Mind, distance: f32) -> Option<Vec2> {
    let (playground, here, feet) = (mind.playground, mind.body.place, mind.player.feet());
    let spots = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().filter_map(|side| {
        let point = feet + heading(mind.player.yaw() + side * IN_VIEW_RAD) * distance;
        let place = playground.nav.nearest_on(here.island, point);
        let in_sight =
            || playground.solid.is_clear(mind.player.head.translation, place.point + Vec3::Y * 0.1);
        (place.xz().distance(point) < 0.03 && in_sight()).then_some(place)
    });
    let place = least_by(spots, |place| place.xz().distance(here.xz()))?;
    let length = playground.nav.route(here, place, None)?.length();
    (length < here.xz().distance(feet) + LONGEST_DETOUR_M).then_some(place.xz())
}
