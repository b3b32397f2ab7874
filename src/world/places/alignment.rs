//! The ways to lay one layout of a room over another, and how well each fits.

use bevy::prelude::*;

use super::fingerprint::{Landmark, RoomFingerprint};
use crate::base::geometry::{at_height, heading, least_by, turn_between};

/// A landmark that is this far from its twin in the other layout counts as missing.
const MISSING_M: f32 = 0.5;
/// How many of the longest walls suggest turns to try.
const LEADING_WALLS: usize = 3;
/// Suggested turns that differ by less than this are tried once.
const SAME_TURN_RAD: f32 = 0.15;
/// How many times an alignment is moved to fit its nearest landmarks better.
const REFINEMENTS: usize = 2;
/// What a piece of furniture weighs in a refinement, against a metre of wall. Furniture moves.
const THING_WEIGHT: f32 = 0.3;

/// From the frame of a saved layout to today's.
#[derive(Debug, Clone, Copy)]
pub struct Alignment {
    /// The saved floor's middle, and where that is today.
    from: Vec3,
    to: Vec3,
    pub turn: f32,
}

impl Alignment {
    /// One for each way that the walls can be made parallel, and one that the anchors suggest.
    pub fn all(saved: &RoomFingerprint, room: &RoomFingerprint) -> Vec<Self> {
        let mut leading = saved.walls.clone();
        leading.sort_by(|a, b| b.size.x.total_cmp(&a.size.x));
        let mut turns: Vec<f32> = Vec::new();
        for own in leading.iter().take(LEADING_WALLS) {
            for other in room.walls.iter().filter(|other| other.size.x > own.size.x / 3.0) {
                let turn = turn_between(own.yaw, other.yaw);
                if turns.iter().all(|&known| turn_between(known, turn).abs() > SAME_TURN_RAD) {
                    turns.push(turn);
                }
            }
        }
        let by_walls =
            turns.into_iter().map(|turn| Self { from: saved.middle, to: room.middle, turn });
        by_walls
            .chain(Self::by_anchors(saved, room))
            .map(|rough| (0..REFINEMENTS).fold(rough, |own, _| own.refined(saved, room)))
            .collect()
    }

    /// The least-squares fit of the anchors that the two share.
    fn by_anchors(saved: &RoomFingerprint, room: &RoomFingerprint) -> Option<Self> {
        let pairs: Vec<[Vec3; 2]> = shared_anchors(saved, room).collect();
        (pairs.len() > 1).then_some(())?;
        let [from, to] = [0, 1]
            .map(|side| pairs.iter().map(|pair| pair[side]).sum::<Vec3>() / pairs.len() as f32);
        let turns = pairs.iter().map(|[old, new]| {
            let (old, new) = ((old - from).xz(), (new - to).xz());
            vec2(old.dot(new), new.perp_dot(old))
        });
        let fit = Self { from, to, turn: turns.sum::<Vec2>().to_angle() };
        Some(Self { from: saved.middle, to: fit.apply(saved.middle).with_y(room.middle.y), ..fit })
    }

    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.to + Quat::from_rotation_y(self.turn) * (point - self.from)
    }

    pub fn moved(&self, landmarks: &[Landmark]) -> Vec<Landmark> {
        let moved = landmarks.iter().map(|own| Landmark {
            centre: self.apply(own.centre),
            yaw: own.yaw + self.turn,
            ..*own
        });
        moved.collect()
    }

    /// From 0 for the same layout, to 1 when nothing fits. The walls count for half.
    pub fn mismatch(&self, saved: &RoomFingerprint, room: &RoomFingerprint) -> f32 {
        let share = |own: &[Landmark], others: &[Landmark]| {
            let own = self.moved(own);
            // Each is looked for in the other, so a missing landmark counts as a new one does.
            let misfits =
                [(&own[..], others), (others, &own[..])].into_iter().flat_map(|(from, to)| {
                    from.iter().map(move |landmark| Pairing::nearest(landmark, to))
                });
            let (misfit, weight) = misfits.fold((0.0, 0.0), |(misfit, weight), pairing| {
                (misfit + pairing.weight * pairing.misfit, weight + pairing.weight)
            });
            (weight > 0.0).then(|| misfit / weight)
        };
        let walls = share(&saved.walls, &room.walls).unwrap_or(1.0);
        share(&saved.things, &room.things).map_or(walls, |things| things.midpoint(walls))
    }

    /// One step of iterative closest points. A wall pulls only along its normal.
    fn refined(self, saved: &RoomFingerprint, room: &RoomFingerprint) -> Self {
        // A slight pull towards no change keeps the equations solvable.
        let (mut stiffness, mut pull, mut turn) =
            (Mat2::IDENTITY * 0.01, Vec2::ZERO, Vec2::Y * 0.01);
        for wall in self.moved(&saved.walls) {
            let Pairing { offset, turn: own_turn, misfit, weight } =
                Pairing::nearest(&wall, &room.walls);
            let (normal, weight) = (heading(wall.yaw), weight * (1.0 - misfit));
            stiffness += Mat2::from_cols(normal * normal.x, normal * normal.y) * weight;
            pull += normal * normal.dot(offset) * weight;
            turn += vec2(own_turn, 1.0) * weight;
        }
        for thing in self.moved(&saved.things) {
            let Pairing { offset, misfit, .. } = Pairing::nearest(&thing, &room.things);
            stiffness += Mat2::IDENTITY * THING_WEIGHT * (1.0 - misfit);
            pull += offset * THING_WEIGHT * (1.0 - misfit);
        }
        let to = self.to + at_height(stiffness.inverse() * pull, 0.0);
        Self { to, turn: self.turn + turn.x / turn.y, ..self }
    }
}

/// Where each anchor that both layouts have was, and where it is.
pub fn shared_anchors(
    saved: &RoomFingerprint,
    room: &RoomFingerprint,
) -> impl Iterator<Item = [Vec3; 2]> {
    saved.anchors.iter().filter_map(|(uuid, &old)| Some([old, *room.anchors.get(uuid)?]))
}

/// A landmark and the nearest like it in the other layout.
struct Pairing {
    offset: Vec2,
    turn: f32,
    /// From 0 to 1, which means that there is none.
    misfit: f32,
    weight: f32,
}

impl Pairing {
    fn nearest(own: &Landmark, others: &[Landmark]) -> Self {
        let (is_wall, weight) = (own.label.is_wall(), own.weight());
        let pairings = others.iter().filter_map(|other| {
            let offset = own.offset_to(other).filter(|offset| offset.length() < MISSING_M)?;
            let resized = if is_wall { 0.0 } else { own.size_difference(other) };
            let misfit = (offset.length().hypot(resized) / MISSING_M).powi(2).min(1.0);
            Some(Self { offset, turn: turn_between(own.yaw, other.yaw), misfit, weight })
        });
        let missing = Self { offset: Vec2::ZERO, turn: 0.0, misfit: 1.0, weight };
        least_by(pairings, |pairing| pairing.misfit).unwrap_or(missing)
    }
}
