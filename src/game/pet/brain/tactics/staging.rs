//! Keeps the dragon's face where the player can see it: in their view, and past their own hands and
//! its friends.

use bevy::prelude::*;

use super::{sightlines, stall_timer::StallTimer, stance};
use crate::{
    base::{
        geometry::{Ball, at_height, heading},
        step::STEP,
    },
    game::pet::{body::Support, brain::senses::Senses, movement::Go},
    world::baked_home::Destination,
};

/// The dragon moves once a hand has covered its face for this long.
const COVERED_S: f32 = 0.15;
/// It moves once it has been out of view for this long. A player who only glances away is waited for.
const OUT_OF_VIEW_S: f32 = 0.2;
/// A gaze that has turned by this much is still turning, and the dragon waits for it to settle.
const TURNING_RAD: f32 = 0.2;
/// The time from one search to the next.
const SEARCH_EVERY_S: f32 = 0.5;
/// A place is given up when the player has moved this far.
const MOVED_M: f32 = 0.15;
/// Or after this long without progress towards it.
const BLOCKED_S: f32 = 1.0;
/// A new place leaves this many times the face's radius clear, so that a swaying hand keeps off it.
const MARGIN: f32 = 1.6;
/// The turns from the way that the player faces at which places are tried.
const TURNS_RAD: [f32; 9] = [0.0, 0.22, -0.22, 0.44, -0.44, 0.66, -0.66, 0.88, -0.88];
/// The cost of a metre's walk, against a metre from the middle of the view.
const WALK_COST: f32 = 0.5;
/// Where friends have taken the floor, it stands this much farther back. In the air it would fill the view.
const BACK_ROW_M: f32 = 0.4;
/// The angles below the gaze at which the dragon tries hovering, in order.
const BELOW_GAZE_RAD: [f32; 2] = [0.12, -0.08];

/// Another place to stand, for as long as the usual one would hide the face.
#[derive(Debug, Clone, Default)]
pub struct Staging {
    /// With where the player stood when it was picked.
    place: Option<(Destination, Vec2)>,
    hidden_for: f32,
    gaze: Vec3,
    search_in: f32,
    stall: StallTimer,
}

impl Staging {
    /// Call once a step, when the dragon is about `distance` from the player.
    pub fn go(&mut self, senses: &Senses, distance: f32) -> Option<Go> {
        let (feet, gaze) = (senses.player.feet(), *senses.player.head.forward());
        let is_blocked = self.stall.tick(senses) > BLOCKED_S;
        self.place.take_if(|(place, picked_at)| {
            picked_at.distance(feet) > MOVED_M
                || !stance::is_vacant(senses, *place)
                || (is_blocked && place.xz().distance(senses.body.xz()) > MOVED_M)
        });
        let stand = self.place.map_or(senses.body.base(), |(place, _)| place.point());
        let face = face_at(senses, stand);
        let is_framed = senses.player_view.is_in_view(senses.player, face.centre);
        let is_turning = !is_framed && self.gaze.dot(gaze) < TURNING_RAD.cos();
        // A hand that is coming to pet the dragon is welcome in front of it.
        let is_fine = (is_framed && !is_covered(senses, face)) || senses.pet.touch.holds_it_still();
        if is_fine || is_turning {
            (self.hidden_for, self.gaze) = (0.0, gaze);
        }
        self.hidden_for += STEP;
        self.search_in -= STEP;

        let is_due = self.hidden_for > if is_framed { COVERED_S } else { OUT_OF_VIEW_S };
        let could_land = self.is_placed() && senses.body.support == Support::Air;
        if (is_due || could_land) && self.search_in < 0.0 && senses.try_claim_search() {
            let found = on_floor(senses, distance)
                .or_else(|| is_due.then(|| in_the_air(senses, distance)).flatten());
            if let Some(place) = found {
                (self.place, self.stall) = (Some((place, feet)), default());
            }
            self.search_in = SEARCH_EVERY_S;
        }
        self.place.map(|(place, _)| Go::to(place, senses.tuning.movement.run_m_s))
    }

    pub fn is_placed(&self) -> bool {
        self.place.is_some()
    }
}

/// Whether the player would see the face of a dragon that stood at `feet` and turned to them.
pub fn shows_face(senses: &Senses, feet: Vec3) -> bool {
    shows(senses, face_at(senses, feet))
}

/// The best floor that shows the face: at this distance from the player, or in a row behind its friends.
pub fn on_floor(senses: &Senses, distance: f32) -> Option<Destination> {
    let head = senses.player.head.translation;
    let back_row = senses.peers().next().map(|_| distance + BACK_ROW_M);
    let points = [distance].into_iter().chain(back_row).flat_map(|row| round_player(senses, row));
    let places = points.filter_map(|point| {
        let place = senses.baked_home.nav.nearest(at_height(point, head.y));
        (place.xz().distance(point) < 0.03).then_some(Destination::Ground(place))
    });
    first_that_shows(senses, places)
}

/// The best place to hover at this distance along the floor from the player that shows the face.
pub fn in_the_air(senses: &Senses, distance: f32) -> Option<Destination> {
    let (head, body) = (senses.player.head, senses.body);
    let face = body.face_at(Vec3::ZERO, Vec2::NEG_Y).centre;
    let places = BELOW_GAZE_RAD.into_iter().flat_map(|below| {
        let rise = (head.forward().y.asin() - below).tan().min(0.0) * (distance + face.z);
        round_player(senses, distance)
            .map(move |point| at_height(point, head.translation.y + rise - face.y))
    });
    let hovers = places
        .filter_map(|feet| Destination::hover_at(&senses.baked_home.solid, body.physique, feet));
    first_that_shows(senses, hovers)
}

/// The best first: near the middle of the view, and not far for the dragon to go.
fn round_player(senses: &Senses, distance: f32) -> impl Iterator<Item = Vec2> + use<> {
    let (player, here) = (senses.player, senses.body.xz());
    let mut points = TURNS_RAD.map(|turn| {
        let point = player.feet() + heading(player.yaw() + turn) * distance;
        (turn.abs() * distance + WALK_COST * point.distance(here), point)
    });
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.into_iter().map(|(_, point)| point)
}

fn first_that_shows(
    senses: &Senses,
    places: impl Iterator<Item = Destination>,
) -> Option<Destination> {
    let good = places.filter(|place| {
        let face = face_at(senses, place.point());
        let roomy = Ball { radius: MARGIN * face.radius, ..face };
        let rim = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y]
            .map(|way| face.centre + senses.player.head.rotation * way * face.radius);
        rim.into_iter().all(|point| senses.player_view.is_in_view(senses.player, point))
            && stance::is_unclaimed(senses, place.xz())
            && shows(senses, roomy)
            && !sightlines::hides_a_friend(senses, face)
    });
    stance::first_reachable(senses, good)
}

fn face_at(senses: &Senses, feet: Vec3) -> Ball {
    senses.body.face_at(feet, senses.player.feet())
}

fn shows(senses: &Senses, face: Ball) -> bool {
    senses.player_view.is_in_view(senses.player, face.centre)
        && !is_covered(senses, face)
        && senses.is_in_plain_sight(face.centre)
}

/// By a hand or a friend.
fn is_covered(senses: &Senses, face: Ball) -> bool {
    senses.player_view.is_behind_hand(senses.player, face)
        || sightlines::is_behind_a_friend(senses, face)
}
