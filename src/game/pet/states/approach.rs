//! How the dragon comes to the player: in front of them if it can, and by air if it must.

use bevy::prelude::*;

use super::{progress::Progress, stance};
use crate::{
    base::{
        geometry::{Disc, at_height, heading, least_by},
        step::STEP,
    },
    game::pet::{intent::Go, mind::Mind},
    world::playground::Station,
};

/// It picks a spot in view once it is this near the player, and again when they have moved this far.
const CHOOSE_WITHIN_M: f32 = 1.4;
const MOVED_M: f32 = 0.08;
/// The view extends this far to either side.
const IN_VIEW_RAD: f32 = 0.5;
const LONGEST_DETOUR_M: f32 = 1.5;
/// It abandons a spot that it has made no progress towards for this long.
const BLOCKED_S: f32 = 1.0;
/// It has not arrived while it has this much farther to go.
const SHORT_M: f32 = 0.2;
/// A player who has moved this many times is walking, not swaying.
const WALKING_MOVES: u8 = 4;
/// In the air with nowhere to land, it looks again this often.
const RETRY_S: f32 = 0.1;
/// Within an arm's reach of a seated player: this far from their head, and this far below it.
const AT_HAND_M: Vec2 = vec2(0.48, 0.68);

/// Turning does not change its choice, so a player cannot lead the dragon round in circles.
#[derive(Debug, Clone, Default)]
pub struct Approach {
    /// Where the player stood when the spot was picked.
    feet: Option<Vec2>,
    spot: Option<Station>,
    picks: u8,
    retry_in: f32,
    progress: Progress,
}

impl Approach {
    /// Call once a step. It ends about `distance` from the player.
    pub fn go(&mut self, mind: &Mind, distance: f32) -> Go {
        let (feet, speed) = (mind.player.feet(), mind.tuning.movement.run_m_s);
        let is_aloft = mind.body.island().is_none();
        self.retry_in -= STEP;
        let is_taken = self.spot.take_if(|spot| !stance::is_vacant(mind, *spot)).is_some();
        if is_taken
            || self.feet.is_none_or(|earlier| earlier.distance(feet) > MOVED_M)
            || (is_aloft && self.spot.is_none() && self.retry_in <= 0.0)
        {
            self.retry_in = RETRY_S;
            let can_walk = can_walk_up(mind, distance);
            let chooses = !can_walk || mind.body.xz().distance(feet) < CHOOSE_WITHIN_M;
            self.feet = chooses.then_some(feet);
            self.picks = self.picks.saturating_add(chooses.into());
            self.spot = match (can_walk, chooses && self.picks <= WALKING_MOVES) {
                (true, true) => in_view(mind, distance).find(|&spot| is_short_walk(mind, spot)),
                (true, false) => None,
                (false, _) => by_air(mind, distance),
            };
        }
        let blocked = self.progress.stalled_for(mind) > BLOCKED_S && can_walk_up(mind, distance);
        if blocked && is_held_up(mind, distance) {
            (self.feet, self.spot, self.progress) = (Some(feet), by_air(mind, distance), default());
        } else if blocked {
            self.spot = None;
        }
        let near = Go {
            stop_at: Some(Disc { centre: feet, radius: distance }),
            ..Go::towards(feet, speed)
        };
        self.spot.map_or(near, |spot| Go::to(spot, speed))
    }

    /// From now on it only keeps up with the player.
    pub fn stop_seeking_view(&mut self) {
        self.picks = WALKING_MOVES + 1;
    }
}

/// Where the player can stroke it without getting up.
pub fn at_hand(mind: &Mind) -> Option<Station> {
    let (solid, head) = (&mind.playground.solid, mind.player.head.translation);
    let places = |below: f32| {
        [0.0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3].map(|turn| {
            at_height(
                head.xz() + heading(mind.player.yaw() + turn) * AT_HAND_M.x,
                head.y - AT_HAND_M.y + below,
            )
        })
    };
    let perches = places(0.3)
        .into_iter()
        .filter_map(|point| Station::perch_below(solid, mind.body.physique, point, 0.42));
    let hovers = [0.0, 0.15, 0.3]
        .into_iter()
        .flat_map(places)
        .filter_map(|feet| Station::hover_at(solid, mind.body.physique, feet));
    stance::first_in_range(mind, perches.chain(hovers))
}

/// Another dragon stands where it would have stopped, so it needs a place of its own.
fn is_held_up(mind: &Mind, distance: f32) -> bool {
    mind.body.xz().distance(mind.player.feet()) > distance + SHORT_M && mind.is_jostled()
}

fn can_walk_up(mind: &Mind, distance: f32) -> bool {
    let feet = mind.player.feet();
    mind.body.island().is_some_and(|island| {
        let place = mind.playground.nav.nearest_on(island, feet);
        place.xz().distance(feet) < 0.2
            || (place.xz().distance(feet) < distance && is_seen(mind, place.point))
    })
}

/// Spots on the floor in front of the player, the nearest to the dragon first.
fn in_view(mind: &Mind, distance: f32) -> impl Iterator<Item = Station> {
    // Several dragons spread wider.
    let wider = [-1.8, 1.8, -2.6, 2.6].into_iter().take(2 * mind.peers().count());
    let mut spots: Vec<Station> = [-1.0, -0.5, 0.0, 0.5, 1.0]
        .into_iter()
        .chain(wider)
        .filter_map(|side| {
            floor_at(
                mind,
                mind.player.feet() + heading(mind.player.yaw() + side * IN_VIEW_RAD) * distance,
            )
        })
        .collect();
    spots.sort_by_key(|spot| (spot.xz().distance(mind.body.xz()) * 1000.0) as u32);
    spots.into_iter()
}

fn is_short_walk(mind: &Mind, spot: Station) -> bool {
    let (here, Station::Floor(place)) = (mind.body.place, spot) else {
        return false;
    };
    let longest = here.xz().distance(mind.player.feet()) + LONGEST_DETOUR_M;
    place.island == here.island
        && mind
            .playground
            .nav
            .route(here, place, None)
            .is_some_and(|route| route.length() < longest)
}

/// The floor if there is any by the player, or else furniture, such as the bed that they are on.
fn by_air(mind: &Mind, distance: f32) -> Option<Station> {
    let (solid, head) = (&mind.playground.solid, mind.player.head.translation);
    let round =
        || [distance, 0.5].into_iter().flat_map(|radius| stance::ring(mind, head.xz(), radius, 16));
    let floor = in_view(mind, distance).chain(round().filter_map(|point| floor_at(mind, point)));
    let perches = round().filter_map(|point| {
        Station::perch_below(solid, mind.body.physique, at_height(point, head.y - 0.3), 1.6)
    });
    let perches = perches.filter(|perch| is_seen(mind, perch.feet(solid)));
    let ahead = head.xz() + heading(mind.player.yaw()) * distance;
    let perch =
        std::iter::once_with(|| least_by(perches, |perch| perch.xz().distance(ahead))).flatten();
    stance::first_in_range(mind, floor.chain(perch)).or_else(|| at_hand(mind))
}

fn floor_at(mind: &Mind, point: Vec2) -> Option<Station> {
    let place = mind.playground.nav.nearest(point);
    (place.xz().distance(point) < 0.03
        && stance::is_unclaimed(mind, point)
        && is_seen(mind, place.point))
    .then_some(Station::Floor(place))
}

fn is_seen(mind: &Mind, feet: Vec3) -> bool {
    mind.playground.solid.is_clear(mind.player.head.translation, feet + Vec3::Y * 0.1)
}
