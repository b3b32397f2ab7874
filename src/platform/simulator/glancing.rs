//! In hide and seek, takes the camera behind what the player has clicked, and back.

use super::{head::Glance, prelude::*};
use crate::{
    base::geometry::{least_by, ring},
    game::pet::Expression,
    world::solid::Solid,
};

/// The height at which a hider is looked for.
const HIDER_M: f32 = 0.17;
/// The eyes keep this far from the furniture on their way.
const CLEARANCE_M: f32 = 0.06;
/// The decay rate at which the eyes move.
const MOVING_PER_S: f32 = 5.0;
/// How far off a point is taken to be, when only the way to it is known.
const LOOKED_AT_M: f32 = 3.0;
/// After turning round, the eyes look this far below their own height there.
const LOOKED_DOWN_M: f32 = 0.6;
/// A guess within this angle of a hider is right.
const HOT_RAD: f32 = 0.3;
/// To look behind something, the eyes come to this distance along the floor, and this height above.
const PEERING_M: Vec2 = vec2(0.55, 1.15);
/// They would rather go round it, to this distance and height, where a face is seen from the front.
const ROUND_M: Vec2 = vec2(0.85, 0.4);
/// From there, the line of sight keeps this clear of the furniture for the first half of the way.
const OPEN_M: f32 = 0.2;
/// A guess is about the floor that is out of sight, within this distance of what was clicked.
const BEHIND_M: f32 = 1.0;
/// How long they stay there.
const PEERING_S: f32 = 2.4;
/// A guess within this angle is warm.
const WARM_RAD: f32 = 0.75;
/// Beyond this one, the eyes turn round until the hider is the second angle away.
const BEHIND_RAD: f32 = 1.7;
const SHORT_RAD: f32 = 1.05;
/// A guess this far from the middle of the window, in window heights, is at the edge of the view.
const AT_THE_EDGE: f32 = 0.45;
/// A glance at a point ends when the eyes are within this of their place, and of facing it.
const SETTLED: f32 = 0.04;

pub fn choose(
    (controls, cursor, sight): (Controls, Res<Cursor>, Sight),
    (mut head, mut toast): (ResMut<Head>, ResMut<Toast>),
) {
    if sight.menu.panel.is_some() || head.is_steered {
        head.glance = None;
    } else if controls.just_pressed(Control::Grab) && sight.is_seeking() && !sight.is_darkened() {
        let eyes = head.pose().translation - head.lean;
        let ray = head.ray(&cursor);
        let from = match head.glance {
            Some(Glance::Closer { from, .. } | Glance::Point(from)) => from,
            // The view moves on to a guess at its edge, so that clicks alone can search the whole room.
            None if cursor.position.x.abs() > AT_THE_EDGE => {
                eyes + at_height(
                    ray.direction.xz().normalize_or_zero() * LOOKED_AT_M,
                    -LOOKED_DOWN_M,
                )
            }
            Some(Glance::Hoard { .. }) | None => eyes + head.pose().forward() * LOOKED_AT_M,
        };
        let (guess, verdict) = judge_guess(ray, &sight);
        toast.show(verdict);
        let at = match guess {
            Guess::PeerAt(at) => at,
            Guess::TurnTo(way) => {
                return head.glance =
                    Some(Glance::Point(eyes + at_height(way * LOOKED_AT_M, -LOOKED_DOWN_M)));
            }
        };
        let (solid, back) = (&sight.baked_home.solid, (eyes - at).xz().normalize_or(Vec2::X));
        let over = || viewpoint(solid, eyes, at, back, PEERING_M);
        let lean = way_round(solid, eyes, at).or_else(over).unwrap_or(eyes) - eyes;
        head.glance = Some(Glance::Closer { at, lean, from, seconds_left: PEERING_S });
    }
}

/// What the eyes do about one.
enum Guess {
    PeerAt(Vec3),
    TurnTo(Vec2),
}

/// Also returns words that stand in for the giggles that a headset's player can turn to.
fn judge_guess(guess: Ray3d, sight: &Sight) -> (Guess, &'static str) {
    let solid = &sight.baked_home.solid;
    let miss = |hider: &Vec3| guess.direction.xz().angle_to((*hider - guess.origin).xz());
    let hiders =
        sight.pets().filter(|(.., status)| status.is_hidden).map(|(_, body, _)| body.middle());
    let hider = least_by(hiders, |hider| miss(hider).abs());
    let clicked = solid
        .cast(guess.origin, guess.get_point(2.0 * LOOKED_AT_M))
        .map_or(guess.get_point(LOOKED_AT_M), |hit| hit.point + hit.normal * CLEARANCE_M);
    // A guess is about the whole piece of furniture, and not about its neighbours.
    let is_behind_it = |point: Vec3| {
        solid.cast(guess.origin, point).is_some_and(|cover| {
            let mut pieces = sight.baked_home.home.room_at(clicked).volumes.iter();
            pieces.any(|piece| {
                [clicked, cover.point].iter().all(|&at| piece.contains(at, 2.0 * CLEARANCE_M))
            })
        })
    };
    let floor = sight.baked_home.spots_near(guess.origin).floor.iter();
    let places = floor.map(|spot| spot.point + Vec3::Y * HIDER_M).filter(|place| {
        place.xz().distance(clicked.xz()) < BEHIND_M && !solid.is_clear(guess.origin, *place)
    });
    let (behind_it, behind_another): (Vec<_>, Vec<_>) =
        places.partition(|&place| is_behind_it(place));
    let is_furniture = sight
        .baked_home
        .home
        .room_at(clicked)
        .volumes
        .iter()
        .any(|piece| piece.contains(clicked, 2.0 * CLEARANCE_M));
    let places = if is_furniture { behind_it } else { behind_another };
    let place = least_by(places, |place| place.distance(clicked)).unwrap_or(clicked);
    match hider.map(|hider| (hider, miss(&hider))) {
        Some((hider, angle)) if angle.abs() < HOT_RAD || is_behind_it(hider) => {
            (Guess::PeerAt(hider), "Something giggles...")
        }
        Some((_, angle)) if angle.abs() > BEHIND_RAD => {
            // The turn stops with the hider still out of view, or it would give the place away.
            let way = Vec2::from_angle(angle - SHORT_RAD.copysign(angle))
                .rotate(guess.direction.xz().normalize_or_zero());
            let words = if angle > 0.0 {
                "Freezing! Try far to the right"
            } else {
                "Freezing! Try far to the left"
            };
            (Guess::TurnTo(way), words)
        }
        Some((_, WARM_RAD..)) => (Guess::PeerAt(place), "Cold. Try farther to the right"),
        Some((_, angle)) if angle < -WARM_RAD => {
            (Guess::PeerAt(place), "Cold. Try farther to the left")
        }
        Some((_, 0.0..)) => (Guess::PeerAt(place), "Warm! A giggle comes from the right"),
        _ => (Guess::PeerAt(place), "Warm! A giggle comes from the left"),
    }
}

/// The nearest low place with an open view of a point, that the eyes can go straight to.
fn way_round(solid: &Solid, eyes: Vec3, at: Vec3) -> Option<Vec3> {
    let places = ring(ROUND_M.x, 24).map(|out| at + at_height(out, ROUND_M.y)).filter(|&place| {
        solid.is_clear(place, at)
            && solid.sweeps_clear(place, place.midpoint(at), OPEN_M)
            && solid.sweeps_clear(eyes, place, CLEARANCE_M)
    });
    least_by(places, |place| place.distance(eyes))
}

/// A way through a wall would count as a doorway, so the eyes go only where the way is clear.
/// `back` is the best way from `at`, and `offset` is the distance along the floor and the height.
pub fn viewpoint(solid: &Solid, eyes: Vec3, at: Vec3, back: Vec2, offset: Vec2) -> Option<Vec3> {
    let round =
        [0.0, 0.9, -0.9, 1.8, -1.8].map(|turn| Vec2::from_angle(turn).rotate(back) * offset.x);
    let mut places = round.into_iter().chain([0.1 * back]).map(|out| at + at_height(out, offset.y));
    places.find(|&point| solid.sweeps_clear(eyes, point, CLEARANCE_M) && solid.is_clear(point, at))
}

pub fn look(time: Res<Time>, sight: Sight, mut head: ResMut<Head>) {
    if let Some(Glance::Closer { at, from, seconds_left: seconds, .. }) = &mut head.glance {
        // A wrong guess may have brought the hider into view.
        let found = sight.pets().filter(|_| !sight.is_seeking()).map(|(_, body, _)| body.middle());
        *at = least_by(found, |middle| middle.distance(*at)).unwrap_or(*at);
        *seconds -= time.delta_secs();
        // The eyes stay for the laugh of one that is found, and then go straight back, to be run to.
        let is_laughing = sight.pets().any(|(.., it)| {
            matches!(it.look.expression, Expression::Hiding | Expression::Laughing)
        });
        match sight.is_seeking() {
            true if *seconds < 0.0 => head.glance = Some(Glance::Point(*from)),
            false if !is_laughing => head.glance = Some(Glance::Point(*at)),
            _ => {}
        }
    }
    let (at, lean) = match head.glance {
        Some(Glance::Closer { at, lean, .. } | Glance::Hoard { at, lean }) => (at, lean),
        Some(Glance::Point(at)) => (at, Vec3::ZERO),
        None => return,
    };
    head.lean.smooth_nudge(&lean, MOVING_PER_S, time.delta_secs());
    let turn = head.turn_to(at);
    head.ease_by(turn, time.delta_secs());
    if !head.is_looking_closer() && turn.length().max(head.lean.length()) < SETTLED {
        head.glance = None;
    }
}
