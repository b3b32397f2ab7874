//! How the dragon comes to the player: in front of them if it can, and by air if it must.

use bevy::prelude::*;

use super::{staging, stall_timer::StallTimer, stance};
use crate::{
    base::geometry::{Disc, at_height, heading, least_by},
    game::pet::{brain::senses::Senses, movement::Go, search_inputs::SearchInputs},
    world::baked_home::Destination,
};

/// A walking dragon picks a spot in the player's view once it is this near them.
const CHOOSE_WITHIN_M: f32 = 1.4;
/// The same for one that cannot walk up to them, and is already on its way.
const CHOOSE_LANDING_WITHIN_M: f32 = 3.0;
/// The dragon picks its spot again when the player has moved this far.
const MOVED_M: f32 = 0.08;
/// Spots in the player's view lie up to this angle to either side. Several dragons spread wider.
const IN_VIEW_RAD: f32 = 0.5;
/// How much longer than the straight line to the player the walk to a spot in view may be.
const LONGEST_DETOUR_M: f32 = 1.5;
/// The dragon abandons a spot after this long without progress.
const BLOCKED_S: f32 = 1.0;
/// A dragon that a wall hides from the player comes this near, and so through the doorway.
const THROUGH_M: f32 = 0.4;

/// After this many picks the player is walking, not swaying, and the dragon simply follows.
const WALKING_MOVES: u8 = 4;

/// A place in a seated player's reach: x is the distance out from their head, and y is down.
const AT_HAND_M: Vec2 = vec2(0.48, 0.68);

/// The spot stays when the player turns, so they cannot lead the dragon round in circles.
#[derive(Debug, Clone, Default)]
pub struct Approach {
    /// Where the player stood when the spot was picked.
    feet: Option<Vec2>,
    spot: Option<Destination>,
    picks: u8,
    /// Where the player and the dragons near them were when the spot was picked.
    last_search: SearchInputs,
    stall: StallTimer,
}

impl Approach {
    /// Call once a step. The dragon ends up about `distance` from the player.
    pub fn go(&mut self, senses: &Senses, distance: f32) -> Go {
        let (feet, speed) = (senses.player.feet(), senses.tuning.movement.run_m_s);
        let head = senses.player.head.translation;
        if self.spot.take_if(|spot| !stance::is_vacant(senses, *spot)).is_some() {
            self.feet = None;
        }

        let lacks_landing = !senses.body.is_on_floor() && self.spot.is_none();
        if self.feet.is_none_or(|earlier| earlier.distance(feet) > MOVED_M)
            || (lacks_landing && by_player(senses).differ_from(&self.last_search))
        {
            let can_walk = can_walk_up(senses, distance);
            let near_m = if can_walk { CHOOSE_WITHIN_M } else { CHOOSE_LANDING_WITHIN_M };
            let is_far = senses.body.xz().distance(feet) >= near_m || !senses.is_with_player();
            let follows = if can_walk {
                is_far
            } else {
                senses.navigator.is_under_way() && (is_far || self.picks > WALKING_MOVES)
            };
            if follows {
                (self.feet, self.spot) = (None, None);
            } else if senses.try_claim_search() {
                (self.feet, self.last_search, self.picks) =
                    (Some(feet), by_player(senses), self.picks.saturating_add(1));
                self.spot = match (can_walk, self.picks <= WALKING_MOVES) {
                    (true, true) => {
                        in_view(senses, distance).find(|&spot| is_short_walk(senses, spot))
                    }
                    (true, false) => None,
                    (false, _) => by_air(senses, distance),
                };
            }
        }
        if self.stall.tick(senses) > BLOCKED_S && can_walk_up(senses, distance) {
            self.spot = None;
        }
        let radius = if senses.is_with_player() { distance } else { THROUGH_M };
        // A crouch changes nothing, so the goal is at one height above the player's floor.
        let to = head.with_y(head.y.min(senses.baked_home.home.ground_height(head) + AT_HAND_M.y));
        let near = Go { stop_at: Some(Disc { centre: feet, radius }), ..Go::towards(to, speed) };
        self.spot.map_or(near, |spot| Go::to(spot, speed))
    }

    /// From now on the dragon only keeps up with the player.
    pub fn stop_seeking_view(&mut self) {
        self.picks = WALKING_MOVES + 1;
    }
}

/// Calls [`place_within_reach`], unless that has failed and nobody has moved since.
pub fn retry_within_reach(senses: &Senses, failed: &mut SearchInputs) -> Option<Destination> {
    failed.retry(by_player(senses), || place_within_reach(senses))
}

fn by_player(senses: &Senses) -> SearchInputs {
    senses.search_inputs_at(senses.player.head.translation - Vec3::Y * AT_HAND_M.y)
}

/// Where the player can stroke the dragon without getting up.
pub fn place_within_reach(senses: &Senses) -> Option<Destination> {
    let (solid, head) = (&senses.baked_home.solid, senses.player.head.translation);
    let places = |below: f32| {
        [0.0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3].map(|turn| {
            at_height(
                head.xz() + heading(senses.player.yaw() + turn) * AT_HAND_M.x,
                head.y - AT_HAND_M.y + below,
            )
        })
    };
    let perches = places(0.3)
        .into_iter()
        .filter_map(|point| Destination::perch_below(solid, senses.body.physique, point, 0.42));
    let hovers = [0.0, 0.15, 0.3]
        .into_iter()
        .flat_map(places)
        .filter_map(|feet| Destination::hover_at(solid, senses.body.physique, feet));
    stance::first_reachable(senses, perches.chain(hovers))
}

fn can_walk_up(senses: &Senses, distance: f32) -> bool {
    let head = senses.player.head.translation;
    senses.body.floor_island().is_some_and(|island| {
        let place = senses.baked_home.nav.nearest_on(island, head);
        let gap = place.xz().distance(head.xz());
        senses.player.is_level_with(place.point.y)
            && (gap < 0.2 || (gap < distance && is_seen(senses, place.point)))
    })
}

/// Spots on the floor in front of the player: first those that show its face, and the nearest first.
fn in_view(senses: &Senses, distance: f32) -> impl Iterator<Item = Destination> {
    // Several dragons spread wider.
    let wider = [-1.8, 1.8, -2.6, 2.6].into_iter().take(2 * senses.peers().count());
    let mut spots: Vec<Destination> = [-1.0, -0.5, 0.0, 0.5, 1.0]
        .into_iter()
        .chain(wider)
        .filter_map(|side| {
            floor_at(
                senses,
                senses.player.feet() + heading(senses.player.yaw() + side * IN_VIEW_RAD) * distance,
            )
        })
        .collect();
    spots.sort_by_cached_key(|spot| {
        let millimetres = (spot.xz().distance(senses.body.xz()) * 1000.0) as u32;
        let feet = spot.point();
        (!staging::shows_face(senses, feet), !stance::is_off_the_toys(senses, feet), millimetres)
    });
    spots.into_iter()
}

fn is_short_walk(senses: &Senses, spot: Destination) -> bool {
    let (here, Destination::Ground(place)) = (senses.body.place, spot) else {
        return false;
    };
    let longest = here.xz().distance(senses.player.feet()) + LONGEST_DETOUR_M;
    senses.baked_home.nav.has_route_within(here, place, longest)
}

/// The floor if there is any by the player, or else furniture, such as the bed that they are on.
fn by_air(senses: &Senses, distance: f32) -> Option<Destination> {
    let (solid, head) = (&senses.baked_home.solid, senses.player.head.translation);
    let round = || {
        [distance, 0.5].into_iter().flat_map(|radius| stance::ring(senses, head.xz(), radius, 16))
    };
    let floor =
        in_view(senses, distance).chain(round().filter_map(|point| floor_at(senses, point)));
    let perches = round().filter_map(|point| {
        Destination::perch_below(solid, senses.body.physique, at_height(point, head.y - 0.3), 1.6)
    });
    let perches = perches.filter(|perch| is_seen(senses, perch.feet(solid)));
    let ahead = head.xz() + heading(senses.player.yaw()) * distance;
    let perch =
        std::iter::once_with(|| least_by(perches, |perch| perch.xz().distance(ahead))).flatten();
    stance::first_reachable(senses, floor.chain(perch)).or_else(|| place_within_reach(senses))
}

fn floor_at(senses: &Senses, point: Vec2) -> Option<Destination> {
    if !stance::is_unclaimed(senses, point) {
        return None;
    }
    let place = senses.baked_home.nav.nearest(at_height(point, senses.player.head.translation.y));
    (place.xz().distance(point) < 0.03 && is_seen(senses, place.point))
        .then_some(Destination::Ground(place))
}

fn is_seen(senses: &Senses, feet: Vec3) -> bool {
    senses.baked_home.solid.is_clear(senses.player.head.translation, feet + Vec3::Y * 0.1)
}
