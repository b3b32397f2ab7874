//! A depth camera with a headset's faults: noise, holes, and flying pixels at edges.

use bevy::{math::Affine3A, prelude::*};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::{
    base::geometry::least_by,
    world::{
        depth::{DepthImage, DepthView},
        solid::Solid,
    },
};

/// The tangents of the camera's angles, which are about a Quest 3's.
const TANGENTS: Rect = Rect { min: vec2(-1.2, -1.35), max: vec2(1.2, 1.0) };
/// The camera has no answer beyond this depth.
const RANGE_M: f32 = 8.0;
/// The standard deviation of its noise, as a share of the depth.
const NOISE: f32 = 0.01;
/// How many holes an image has.
const HOLES: u8 = 10;
/// The widest hole, as a share of the image's side.
const WIDEST_HOLE: f32 = 0.06;
/// A step in depth of more than this share is an edge.
const EDGE: f32 = 0.2;
/// The probability that a pixel at an edge floats between its two sides.
const FLYING_ODDS: f64 = 0.3;

/// Everything that is really there, each part with its pose. It is cheap to clone.
#[derive(Clone, Deref, DerefMut)]
pub struct DepthScene(pub Vec<(Solid, Affine3A)>);

impl DepthScene {
    /// Where a line first meets anything.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let hits = self.iter().filter_map(|(solid, pose)| {
            let [from, to] = [from, to].map(|point| pose.inverse().transform_point3(point));
            Some(pose.transform_point3(solid.cast(from, to)?.point))
        });
        least_by(hits, |hit| hit.distance(from))
    }

    /// The distance to the nearest surface, up to `limit`, if no part is scaled.
    pub fn clearance(&self, point: Vec3, limit: f32) -> f32 {
        self.iter().fold(limit, |least, (solid, pose)| {
            solid.clearance(pose.inverse().transform_point3(point), least)
        })
    }

    /// The depth camera looks as `pose` does. One seed always gives the same faults.
    pub fn photograph(&self, pose: Transform, side: u32, seed: u64) -> DepthImage {
        let (view, mut rng) =
            (DepthView { pose, tangents: TANGENTS }, ChaCha8Rng::seed_from_u64(seed));
        let parts: Vec<_> = self.iter().map(|(solid, pose)| (solid, pose.inverse())).collect();
        let holes: Vec<Rect> = (0..HOLES)
            .map(|_| {
                let [middle, size] =
                    [1.0, WIDEST_HOLE].map(|most| vec2(rng.random(), rng.random()) * most);
                Rect::from_center_size(middle * side as f32, size * side as f32)
            })
            .collect();
        let mut previous = 0.0;
        DepthImage::new(view, side, |pixel| {
            let exact = parts.iter().fold(RANGE_M, |nearest, (solid, to_own)| {
                let ends = [pose.translation, view.point(pixel, side, nearest)];
                let [from, to] = ends.map(|point| to_own.transform_point3(point));
                solid
                    .cast(from, to)
                    .map_or(nearest, |hit| nearest * from.distance(hit.point) / from.distance(to))
            });
            let beside = std::mem::replace(&mut previous, exact);
            if exact == RANGE_M || holes.iter().any(|hole| hole.contains(pixel.as_vec2())) {
                return 0.0;
            }
            let flies = pixel.x > 0
                && (exact - beside).abs() > EDGE * exact
                && rng.random_bool(FLYING_ODDS);
            // Three of these add up to nearly a normal distribution, with a deviation of 1.
            let error: f32 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
            exact.lerp(beside, if flies { rng.random() } else { 0.0 }) * (1.0 + NOISE * error)
        })
    }
}
