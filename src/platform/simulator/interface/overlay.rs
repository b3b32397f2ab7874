//! The debugging overlay: the navmesh, depth's changes, routes, pickup scans, states and frame times.

use std::time::Duration;

use bevy::color::palettes::css;

use super::lines::RoomLines;
use crate::{
    base::tuning::Tuning,
    game::pet::{Navigator, Probe},
    platform::{
        frame_times::{FrameReport, FrameTimesPlugin},
        simulator::{controls::just_pressed, prelude::*},
    },
    world::home::changes::Block,
};

/// How far the overlay's lines are lifted, so that the floor does not hide them.
const LIFT_M: f32 = 0.03;

pub fn plugin(app: &mut App) {
    let shown = |overlay: Res<OverlayText>| overlay.is_some();
    let draw = (draw_navmesh, draw_pets).run_if(resource_exists::<BakedHome>).run_if(shown);
    app.add_plugins(FrameTimesPlugin(Duration::from_secs(2)))
        .init_resource::<OverlayText>()
        .add_systems(Update, (toggle.run_if(just_pressed(Control::Overlay)), draw).chain());
}

/// The overlay's text, while it is shown.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct OverlayText(Option<String>);

fn toggle(mut overlay: ResMut<OverlayText>) {
    **overlay = overlay.is_none().then(String::new);
}

pub fn draw_text(overlay: Res<OverlayText>, mut screen: Screen) {
    if let Some(text) = &**overlay {
        let corner = screen.inside_margins().max;
        screen.board().card(None, text, (corner, Vec2::splat(0.5)), 0.85 * EM);
    }
}

fn draw_navmesh(baked_home: Res<BakedHome>, mut gizmos: ResMut<RoomLines>) {
    for (triangle, _) in
        (0..baked_home.home.rooms.len()).flat_map(|room| baked_home.nav.triangles(room))
    {
        gizmos.lineloop(triangle.vertices.map(|vertex| vertex + Vec3::Y * LIFT_M), css::TEAL);
    }
    let changes = &baked_home.home.changes;
    for (blocks, colour) in [(&changes.added, css::ORANGE), (&changes.cleared, css::VIOLET)] {
        for block in blocks.iter().map(Block::volume) {
            gizmos.cube(Transform::from_translation(block.centre).with_scale(block.size), colour);
        }
    }
}

fn draw_pets(
    pets: Query<(&Body, &PetStatus, &Navigator)>,
    tuning: Res<Tuning>,
    hand: Res<MouseHand>,
    (mut reports, mut frame_times): (MessageReader<FrameReport>, Local<Option<String>>),
    mut overlay: ResMut<OverlayText>,
    mut gizmos: ResMut<RoomLines>,
) {
    let mut lines = Vec::new();
    for (body, status, navigator) in &pets {
        let height = body.place.point.y + 2.0 * LIFT_M;
        let route = navigator.route.points().iter().map(|&point| at_height(point, height));
        let flight = navigator.flight.iter().flat_map(|flight| flight.points.clone());
        gizmos.linestrip(route, css::RED);
        gizmos.linestrip(flight, css::RED);

        let colour = |probe| match (status.state, status.scan) {
            (_, Some(find)) if find.by == probe => css::LIME,
            (PetState::GoPickup, _) => css::BLUE,
            _ => css::GRAY.with_alpha(0.5),
        };
        let radius = body.scaled(tuning.fetch.scan_radius_m);
        let sweep = body.forward() * body.scaled(tuning.fetch.scan_distance_m);
        gizmos.sphere(body.chest(), radius, colour(Probe::Overlap));
        gizmos.sphere(body.mouth() + sweep, radius, colour(Probe::Cast));
        gizmos.ray(body.mouth(), sweep, colour(Probe::Cast));

        let found =
            status.scan.map_or("-".into(), |find| format!("{:?} {:.2} s", find.by, find.seconds));
        let (state, speed) = (status.state.name(), body.speed);
        lines.push(format!("state {state}\nspeed {speed:.1} m/s\nscan {found}"));
    }
    lines.push(format!("hand {}, {:.2} m", hand.side().name(), hand.reach));
    *frame_times = reports.read().last().map(FrameReport::to_string).or(frame_times.take());
    lines.extend(frame_times.clone());
    **overlay = Some(lines.join("\n"));
}
