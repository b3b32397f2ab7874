//! Joins the navmesh's triangles: along the edges that they share, and through doorways.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::world::home::Doorway;

/// An edge this near the middle of a doorway's wall was cut there.
const ON_SEAM_M: f32 = 0.002;
/// How far from a doorway's sills the two sides of its seam may be.
const SILL_M: f32 = 0.3;

/// A way from a triangle into a neighbour.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub to: usize,
    /// Which of the triangle's edges it crosses.
    pub edge: usize,
    /// The stretch of that edge that the neighbour has too, in the triangle's own order.
    pub portal: [Vec3; 2],
}

pub fn edge_of(triangle: &Triangle3d, edge: usize) -> [Vec3; 2] {
    [triangle.vertices[edge], triangle.vertices[(edge + 1) % 3]]
}

/// Each triangle's links.
pub fn between(triangles: &[Triangle3d], doorways: &[Doorway]) -> Vec<Vec<Link>> {
    let key = |ends: [Vec3; 2]| ends.map(|end| end.to_array().map(f32::to_bits));
    let edges = || {
        (0..triangles.len()).flat_map(|index| {
            (0..3).map(move |edge| (index, edge, edge_of(&triangles[index], edge)))
        })
    };
    let owners: HashMap<_, usize> = edges().map(|(index, _, ends)| (key(ends), index)).collect();
    let (mut links, mut open) = (vec![Vec::new(); triangles.len()], Vec::new());
    for (index, edge, [from, to]) in edges() {
        match owners.get(&key([to, from])) {
            Some(&other) => links[index].push(Link { to: other, edge, portal: [from, to] }),
            None => open.push((index, edge, [from, to])),
        }
    }
    for doorway in doorways.iter().filter(|doorway| doorway.is_level()) {
        let sill = doorway.sills[0];
        let seam = doorway.section(-ON_SEAM_M..ON_SEAM_M, sill - SILL_M..sill + SILL_M);
        let cut =
            || open.iter().filter(|(.., ends)| ends.iter().all(|&end| seam.contains(end, 0.0)));
        for (&(index, edge, own), &(to, _, other)) in
            cut().flat_map(|own| cut().map(move |other| (own, other)))
        {
            links[index].extend(shared(own, other).map(|portal| Link { to, edge, portal }));
        }
    }
    links
}

/// The stretch of an edge that one on the same line, running the other way, lies beside.
fn shared([from, to]: [Vec3; 2], other: [Vec3; 2]) -> Option<[Vec3; 2]> {
    let along = (to - from).xz();
    let [end, start] = other
        .map(|point| ((point - from).xz().dot(along) / along.length_squared()).clamp(0.0, 1.0));
    ((end - start) * along.length() > ON_SEAM_M).then(|| [from.lerp(to, start), from.lerp(to, end)])
}
