//! Places that are out of a passer-by's way.

use bevy::prelude::*;

use super::{sightlines, stance};
use crate::{
    base::geometry::{at_height, closest_on_segment, heading},
    game::{household::OWN_DRAGON, passer_by::Walker, pet::brain::senses::Senses},
    world::baked_home::{Destination, FloorSpot},
};

/// It keeps this far from where they will walk in this time.
const BERTH_M: f32 = 0.75;
const AHEAD_S: f32 = 3.0;
/// A new place is this much farther off, as depth only roughly knows where they are going.
const MARGIN_M: f32 = 0.15;
/// On its way to a place, it keeps this far from where they are now and after this time.
const BRUSHING_M: f32 = 0.7;
const CROSSING_S: f32 = 0.8;
/// The farthest that it goes along the floor to be out of their way.
const FARTHEST_M: f32 = 2.0;
/// A shy dragon tries these places: so far from the player, and so far round from their gaze.
const SHELTERS: [(f32, f32); 4] = [(0.8, 0.45), (0.62, 0.5), (0.8, -0.45), (0.62, -0.5)];
/// Its feet are this far below their eyes.
const BELOW_EYES_M: f32 = 0.4;
/// It moves once the player has turned so far that its place is this far from where it should be.
const ASTRAY_M: f32 = 0.15;
/// A curious one hovers this high, and no nearer to the player than this.
const HOVERING_M: f32 = 0.85;
const OFF_PLAYER_M: f32 = 1.0;
/// It keeps within this angle of where they face.
const IN_VIEW_RAD: f32 = 0.75;
/// It tries these places: so far ahead of them, and so far out on its own side.
const ESCORTING_M: [Vec2; 6] = [
    vec2(0.2, 0.9),
    vec2(0.2, -0.9),
    vec2(1.0, 0.9),
    vec2(-0.7, 0.6),
    vec2(-0.9, 0.0),
    vec2(-0.7, -0.6),
];
/// A place that is higher than this above their feet is out of their way.
const ABOVE_M: f32 = 1.5;

pub fn is_in_the_way(walker: Walker, place: Vec3) -> bool {
    is_within(BERTH_M, walker, place)
}

fn is_within(gap: f32, Walker { feet, velocity, .. }: Walker, place: Vec3) -> bool {
    let nearest = closest_on_segment(feet.xz(), feet.xz() + velocity * AHEAD_S, place.xz());
    nearest.distance(place.xz()) < gap && (place.y - feet.y).abs() < ABOVE_M
}

/// Which side of their path a point is on, and how far off it.
fn aside(walker: Walker, point: Vec3) -> f32 {
    walker.velocity.normalize_or_zero().perp_dot((point - walker.feet).xz())
}

/// It does not run on ahead of them, or cross their path unless it is on that already.
fn is_safe(walker: Walker, senses: &Senses, spot: &FloorSpot) -> bool {
    let here = aside(walker, senses.body.middle());
    !is_within(BERTH_M + MARGIN_M, walker, spot.point)
        && (walker.stood_for > 0.0 || aside(walker, spot.point).abs() > BERTH_M)
        && (here.abs() < BERTH_M / 2.0 || aside(walker, spot.point) * here > 0.0)
        && stance::is_unclaimed(senses, spot.point.xz())
}

/// The floor nearest to a point that is out of their way.
pub fn refuge(walker: Walker, senses: &Senses, near: Vec3) -> Option<Destination> {
    stance::nearest_floor(senses, near, FARTHEST_M, |spot| {
        !spot.covered && is_safe(walker, senses, spot)
    })
}

/// The first of these at which it could hover out of their way, and get to without brushing past them.
fn hover(
    walker: Walker,
    senses: &Senses,
    places: impl IntoIterator<Item = Vec3>,
) -> Option<Destination> {
    let here = senses.body.xz();
    let keeps_off = |feet: Vec3| {
        [0.0, CROSSING_S]
            .map(|seconds| walker.feet.xz() + walker.velocity * seconds)
            .into_iter()
            .all(|them| {
                closest_on_segment(here, feet.xz(), them).distance(them)
                    >= BRUSHING_M.min(here.distance(them))
            })
    };
    let safe = places.into_iter().filter(|&feet| !is_in_the_way(walker, feet) && keeps_off(feet));
    stance::first_reachable(
        senses,
        safe.filter_map(|feet| {
            Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
        }),
    )
}

/// At the side of the player's view, away from the passer-by if it can.
pub fn shelter(walker: Walker, senses: &Senses, old: Option<Destination>) -> Option<Destination> {
    let (player, ahead) = (senses.player, heading(senses.player.yaw()));
    let side = ahead.perp_dot(walker.feet.xz() - player.feet()).signum();
    let places = SHELTERS.map(|(distance, turn)| {
        let way = Vec2::from_angle(-side * turn).rotate(ahead);
        player.head.translation + at_height(way * distance, -BELOW_EYES_M)
    });
    let kept = old
        .map(Destination::point)
        .filter(|old| places.iter().any(|at| at.distance(*old) < ASTRAY_M));
    hover(walker, senses, kept.into_iter().chain(places))
}

/// Beside or behind them, where it can look up at their face and the player can see it.
pub fn vantage(walker: Walker, senses: &Senses) -> Option<Destination> {
    let player = senses.player;
    // Someone who has stopped has most likely turned to the player.
    let way = walker.velocity.normalize_or((player.feet() - walker.feet.xz()).normalize_or_zero());
    let side = way.perp_dot(senses.body.xz() - walker.feet.xz()).signum();
    // Friends keep lower, or they would hide the player's own dragon.
    let height = if senses.pet.id == OWN_DRAGON { HOVERING_M } else { HOVERING_M / 3.0 };
    let places =
        ESCORTING_M.map(|at| walker.feet + at_height(way.rotate(at * vec2(1.0, side)), height));
    hover(
        walker,
        senses,
        places.into_iter().filter(|feet| {
            let away = feet.xz() - player.feet();
            let is_hidden = senses.pet.id != OWN_DRAGON
                && sightlines::is_behind_a_friend(
                    senses,
                    senses.body.face_at(*feet, player.feet()),
                );
            away.length() > OFF_PLAYER_M
                && heading(player.yaw()).angle_to(away).abs() < IN_VIEW_RAD
                && !is_hidden
        }),
    )
}
