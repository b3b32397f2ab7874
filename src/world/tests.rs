//! Reading anchors, and routes on foot and by air, in rooms whose right answers are plain.

use bevy::prelude::*;

use super::{
    baked_home::BakedHome,
    fixtures::floor_with,
    home::Home,
    physique::Physique,
    room::{SceneAnchor, anchors_to_json},
};
use crate::base::geometry::{Capsule, Disc, path_length};

const WEST: Vec3 = vec3(-1.0, 0.5, 0.0);
const EAST: Vec3 = vec3(1.0, 0.5, 0.0);
const NOBODY: Capsule = Capsule { start: Vec3::splat(99.0), end: Vec3::splat(99.0), radius: 0.0 };

/// A wall from north to south, with a gap of this width in its middle.
fn divided(height: f32, gap: f32, size: f32) -> BakedHome {
    let half = |side: f32| (vec2(0.0, side * (1.25 + gap / 2.0)), vec3(0.2, height, 2.5));
    floor_with(&[half(-1.0), half(1.0)], Physique { size })
}

fn walk(baked_home: &BakedHome) -> Option<f32> {
    let nav = &baked_home.nav;
    nav.route(nav.nearest(WEST), nav.nearest(EAST), None).map(|route| route.length())
}

fn flight(baked_home: &BakedHome, shun: Capsule) -> Option<Vec<Vec3>> {
    baked_home.air.route(&baked_home.solid, WEST, EAST, shun)
}

#[test]
fn a_walk_goes_round_a_box_and_not_much_farther() {
    let length = walk(&floor_with(&[(Vec2::ZERO, Vec3::splat(0.6))], default())).unwrap();
    assert!((2.25..2.5).contains(&length), "{length}");
}

#[test]
fn a_gap_lets_a_small_dragon_walk_through_and_not_a_large_one() {
    assert!(walk(&divided(1.0, 0.38, 0.75)).is_some_and(|length| length < 2.05));
    assert_eq!(walk(&divided(1.0, 0.38, 1.4)), None);
}

#[test]
fn a_step_into_a_wall_slides_along_it() {
    let nav = divided(1.0, 0.0, 1.0).nav;
    let from = nav.nearest(vec3(-0.15, 0.5, 0.0));
    let to = nav.slide(from, from.xz() + Vec2::splat(0.05));
    assert!(to.xz().abs_diff_eq(from.xz() + Vec2::Y * 0.05, 0.01), "{from:?} to {to:?}");
}

#[test]
fn a_detour_keeps_out_of_the_disc() {
    let (nav, disc) = (floor_with(&[], default()).nav, Disc { centre: Vec2::ZERO, radius: 0.4 });
    let start = nav.nearest(WEST);
    let straight = nav.route(start, nav.nearest(EAST), None).unwrap();
    let detour = nav.skirt(&straight, start, disc).unwrap();
    let points = (0..30).filter_map(|tenths| detour.point_at(tenths as f32 / 10.0));
    assert!(points.into_iter().all(|point| point.length() > 0.38) && detour.length() < 2.6);
}

#[test]
fn a_flight_clears_a_low_wall_by_a_short_way() {
    let baked_home = divided(1.0, 0.0, 1.0);
    let route = flight(&baked_home, NOBODY).unwrap();
    let clears = |leg: &[Vec3]| baked_home.solid.fits_sphere(leg[0], leg[1], 0.11, 0.11);
    assert!(route.windows(2).all(clears) && path_length(&route) < 2.9, "{route:?}");
}

#[test]
fn there_is_no_flight_through_a_wall_to_the_ceiling() {
    assert_eq!(flight(&divided(4.0, 0.0, 1.0), NOBODY), None);
}

#[test]
fn a_flight_goes_round_the_player() {
    let player = Capsule { start: Vec3::Y * 3.0, end: Vec3::NEG_Y, radius: 0.4 };
    let route = flight(&floor_with(&[], default()), player).unwrap();
    assert!(route.len() > 2 && route.iter().all(|&corner| player.distance(corner) > -0.02));
}

#[test]
fn a_headsets_broken_pieces_are_dropped_with_warnings() {
    let level = Transform::from_rotation(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
    let anchor = |labels: &str| SceneAnchor { labels: labels.into(), pose: level, ..default() };
    let anchors = vec![
        SceneAnchor { plane: Some(Rect::new(-2.0, -2.0, 2.0, 2.0)), ..anchor("FLOOR") },
        SceneAnchor { volume: Some((Vec3::ZERO, Vec3::ONE)), ..anchor("BED") },
        SceneAnchor { volume: Some((Vec3::ZERO, Vec3::NAN)), ..anchor("COUCH") },
        SceneAnchor {
            volume: Some((Vec3::ZERO, Vec3::ONE)),
            pose: level.with_translation(Vec3::NAN),
            ..anchor("LAMP")
        },
        SceneAnchor {
            plane: Some(Rect { min: Vec2::ZERO, max: Vec2::NAN }),
            ..anchor("WALL_FACE")
        },
        SceneAnchor { boundary: vec![Vec2::ZERO, Vec2::X, Vec2::NAN], ..anchor("TABLE") },
        SceneAnchor {
            vertices: vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::INFINITY],
            indices: vec![0, 1, 2, 0, 1, 3, 0, 1, 9],
            ..anchor("GLOBAL_MESH")
        },
    ];
    let mut warnings = Vec::new();
    let json = anchors_to_json(&[anchors]);
    let home = Home::from_json("".as_ref(), &json, Vec3::Y, &mut warnings).unwrap();
    let room = home.first();
    assert_eq!((room.volumes.len(), room.planes.len(), room.scan.len()), (1, 0, 1));
    assert_eq!(
        warnings,
        [
            "dropped 1 triangle(s) with a bad index",
            "dropped 5 piece(s) with impossible coordinates"
        ]
    );
}
