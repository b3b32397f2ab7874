//! Builds the room's meshes, with light and soft shade baked into their vertex colours.

use std::collections::HashMap;

use bevy::{mesh::PrimitiveTopology, prelude::*};

use super::{clutter, furniture, shell};
use crate::{
    base::geometry::{area_vector, clip, fan, split},
    view::light::SUN,
    world::{
        home::{Doorway, Home},
        room::{Pieces, Room, Volume},
        solid::Solid,
    },
};

/// The edge length that triangles are split to. Smaller carries finer shade, with more vertices.
const DETAIL_M: f32 = 0.16;
/// The coarser edge length for all but the floor. More vertices would be slow without a GPU.
const SCENERY_DETAIL_M: f32 = 0.42;
/// The spacing of the grid that walls are cut along.
const WALL_DETAIL_M: f32 = 0.28;
/// The distance over which the floorboard texture repeats.
const FLOORBOARDS_M: f32 = 1.3;
/// The range of the baked ambient occlusion: surfaces farther apart do not shade each other.
const SHADE_RANGE_M: f32 = 0.7;
/// Ambient occlusion rays for each vertex of a small face. Fewer bake faster, but look blotchy.
const SMALL_FACE_RAYS: u8 = 14;
/// Ambient occlusion rays for each vertex of a large face.
const LARGE_FACE_RAYS: u8 = 96;
/// A face of more than this area is large. A wall's always count as large.
const LARGE_M2: f32 = 0.015;
/// How far off a surface its shade is measured. Rounded corners lie inside the square ones that
/// cast the built-in room's shade.
const CLEARANCE_M: f32 = 0.042;

/// Faces whose normals have a dot product below this keep a hard edge between them.
const CREASE: f32 = 0.6;
/// The colour of the floorboards.
const FLOOR: Srgba = Srgba::rgb(0.84, 0.7, 0.53);

/// The colour of what a recording's depth saw.
const OBSTACLE: Srgba = Srgba::rgb(0.78, 0.74, 0.8);

pub struct RoomMeshes {
    pub floor: Mesh,
    pub rest: Mesh,
}

/// A triangle, with its colour unless it is floor.
type PaintedTriangle = (Triangle3d, Option<Srgba>);

/// A corner of a triangle, with its lit colour.
type LitVertex = (Vec3, LinearRgba);

pub fn build(home: &Home, solid: &Solid) -> RoomMeshes {
    let (mut floor, mut rest) = (Vec::new(), Vec::new());
    for (index, room) in home.rooms.iter().enumerate() {
        let doorways: Vec<Doorway> =
            home.doorways.iter().filter_map(|doorway| doorway.seen_from(index)).collect();
        let faces = faces(room, &doorways, solid);
        // A model is shaded by itself, as the scan's lumps would blotch it.
        let own = (!room.is_built_in())
            .then(|| Solid::of_triangles(faces.iter().map(|&(triangle, _)| triangle)));
        shade(room, faces, own.flatten().as_ref().unwrap_or(solid), &mut floor, &mut rest);
    }
    RoomMeshes { floor: mesh(&floor), rest: mesh(&rest) }
}

/// The mesh of a movable thing. It is lit by the sun, with no ambient occlusion.
pub fn thing(faces: &[(Triangle3d, Srgba)]) -> Mesh {
    let corners = faces.iter().flat_map(|(triangle, colour)| {
        let light = 0.7 + 0.3 * area_vector(triangle).normalize_or_zero().dot(SUN);
        let lit = (LinearRgba::from(*colour) * light).with_alpha(1.0);
        triangle.vertices.map(|corner| (corner, lit))
    });
    mesh(&corners.collect::<Vec<_>>())
}

fn faces(room: &Room, doorways: &[Doorway], solid: &Solid) -> Vec<PaintedTriangle> {
    let mut model = Pieces { scenery: room.scenery.clone(), ..default() };
    let floor: Vec<Triangle3d> = if room.is_built_in() {
        room.floor.triangles().to_vec()
    } else {
        shell::build(room, doorways, &mut model);
        let drawn = furniture::build(room, solid, &mut model);
        clutter::build(room, &drawn, &mut model);
        room.underlay().chain(room.thresholds.iter().chain(&room.stairs).copied()).collect()
    };
    let obstacles = room.obstacles.iter().flat_map(Volume::triangles);
    model.scenery.extend(obstacles.map(|triangle| (triangle, OBSTACLE)));
    let scenery = model.scenery.into_iter().map(|(triangle, colour)| (triangle, Some(colour)));
    scenery.chain(floor.into_iter().map(|triangle| (triangle, None))).collect()
}

fn shade(
    room: &Room,
    whole: Vec<PaintedTriangle>,
    solid: &Solid,
    floor: &mut Vec<LitVertex>,
    rest: &mut Vec<LitVertex>,
) {
    let detail = DETAIL_M.max(room.floor.bounds().size().max_element() / 50.0);
    let mut faces = Vec::new();
    for (triangle, colour) in whole {
        let is_wall = room.walls.iter().any(|wall| wall.triangles.contains(&triangle));
        if is_wall {
            let pieces = dice(triangle, WALL_DETAIL_M.max(detail));
            faces.extend(pieces.into_iter().map(|piece| (piece, colour, LARGE_FACE_RAYS)));
        } else {
            let detail = if colour.is_some() { SCENERY_DETAIL_M.max(detail) } else { detail };
            split(triangle, detail, &mut |piece| {
                let rays = if piece.area() > LARGE_M2 { LARGE_FACE_RAYS } else { SMALL_FACE_RAYS };
                faces.push((piece, colour, rays));
            });
        }
    }
    let mut normals_at: HashMap<IVec3, Vec<Vec3>> = HashMap::new();
    for (triangle, ..) in &faces {
        for vertex in triangle.vertices {
            normals_at.entry(weld(vertex)).or_default().push(area_vector(triangle));
        }
    }

    let mut light_at = HashMap::new();
    for (triangle, colour, rays) in faces {
        let facing = area_vector(&triangle).normalize_or(Vec3::Y);
        for vertex in triangle.vertices {
            let smooth = normals_at[&weld(vertex)]
                .iter()
                .filter(|other| other.normalize_or_zero().dot(facing) > CREASE);
            let normal = smooth.sum::<Vec3>().normalize_or(facing);
            let light = *light_at
                .entry((weld(vertex), (normal * 4.0).round().as_ivec3()))
                .or_insert_with(|| light(solid, vertex + normal * CLEARANCE_M, normal, rays));
            let lit = (LinearRgba::from(colour.unwrap_or(FLOOR)) * light).with_alpha(1.0);
            if colour.is_none() { &mut *floor } else { &mut *rest }.push((vertex, lit));
        }
    }
}

/// Cuts a wall's triangle along a level grid. A doorway leaves long slivers, and halving those
/// would put the vertices, and so the shade, in a zigzag.
fn dice(triangle: Triangle3d, spacing: f32) -> Vec<Triangle3d> {
    let along = Vec3::Y.cross(area_vector(&triangle)).normalize_or(Vec3::X);
    let mut cells = vec![triangle.vertices.to_vec()];
    for axis in [Vec3::Y, along] {
        let [least, most] = [f32::min, f32::max].map(|pick| {
            let [a, b, c] = triangle.vertices.map(|corner| corner.dot(axis) / spacing);
            pick(a, pick(b, c)).floor() as i32
        });
        let strips = cells.iter().flat_map(|cell| {
            (least..=most).map(move |strip| {
                let beyond = |corner: Vec3| corner.dot(axis) - strip as f32 * spacing;
                clip(&clip(cell, beyond), |corner| spacing - beyond(corner))
            })
        });
        cells = strips.filter(|cell| cell.len() >= 3).collect();
    }
    cells.iter().flat_map(|cell| fan(cell)).filter(|piece| piece.area() > 1e-7).collect()
}

fn weld(vertex: Vec3) -> IVec3 {
    (vertex * 1000.0).round().as_ivec3()
}

fn light(solid: &Solid, origin: Vec3, normal: Vec3, rays: u8) -> f32 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let frame = Quat::from_rotation_arc(Vec3::Z, normal);
    let openness = (0..rays).map(|ray| {
        let spread = (f32::from(ray) + 0.5) / f32::from(rays);
        let direction = (Vec2::from_angle(f32::from(ray) * GOLDEN_ANGLE) * spread.sqrt())
            .extend((1.0 - spread).sqrt());
        solid
            .cast(origin, origin + frame * direction * SHADE_RANGE_M)
            .map_or(1.0, |hit| hit.point.distance(origin) / SHADE_RANGE_M)
    });
    let openness = openness.sum::<f32>() / f32::from(rays);
    (0.82 + 0.2 * normal.dot(SUN)) * (0.3 + 0.7 * openness * openness)
}

fn mesh(vertices: &[LitVertex]) -> Mesh {
    let (positions, colours): (Vec<Vec3>, Vec<Vec4>) =
        vertices.iter().map(|&(position, colour)| (position, colour.to_vec4())).unzip();
    let uvs: Vec<Vec2> = positions.iter().map(|position| position.xz() / FLOORBOARDS_M).collect();
    Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}
