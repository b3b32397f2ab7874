//! Marks that help a player on a flat screen: the cursor's dot, signs to what is out of view, and
//! the arc of a charged throw.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    controls::{Controls, charged_velocity},
    cursor::Cursor,
    hand::MouseHand,
    head::Head,
    screen::{EM, FOV_RAD, Screen},
};
use crate::{
    base::step::GRAVITY,
    game::{
        household::Household,
        item_kinds::{ItemKind, Site},
        items::{Chest, Holder},
    },
    platform::sight::Sight,
    view::{Symbol, Teaching, theme},
    world::playground::Playground,
};

/// The colour of the arc that previews a charged throw.
const ARC: Color = Color::srgb(1.0, 0.85, 0.2);
/// The flight time that each segment of the arc covers. Larger makes the arc angular.
const ARC_STEP_S: f32 = 0.03;
/// The space that signposts leave at the (bottom, top) of the window, for the rest of the interface.
const CLEAR: (f32, f32) = (3.2 * EM, 3.4 * EM);
/// The least distance between two signposts.
const APART: f32 = 2.8 * EM;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_throw_arc.run_if(resource_exists::<Playground>));
}

pub fn draw_cursor(cursor: Res<Cursor>, mut screen: Screen) {
    let at = cursor.position * screen.area().height();
    let mut board = screen.board();
    if cursor.present {
        board.disc(at, 0.36 * EM, theme::PANEL);
        board.disc(at, 0.22 * EM, theme::INK);
    }
}

/// A lesson points to its own subject.
pub fn draw_signposts(
    (head, household, teaching): (Res<Head>, Res<Household>, Res<Teaching>),
    (sight, chest): (Sight, Res<Chest>),
    mut screen: Screen,
) {
    if sight.menu.panel.is_some() || household.egg.is_some() || household.awaits_name {
        return;
    }
    let key = (!household.settings.camera_follows).then_some(Symbol::Keys("T"));
    let dragon =
        sight.first_pet().map(|(body, _)| (key, household.dragons[0].label(), body.middle()));
    let items = ItemKind::VARIANTS
        .iter()
        .filter(|kind| kind.spec().site != Site::Perch)
        .filter_map(|&kind| {
            let (_, centre) =
                sight.first_of(kind).filter(|(item, _)| item.holder == Holder::Nobody)?;
            Some((None, kind.name().to_owned(), centre))
        });
    let chest = chest.pose().map(|pose| (None, "toy chest".into(), pose.translation));
    let (head, window, area) = (head.pose(), screen.area(), screen.inside_margins());
    let (lowest, highest) = (area.min + Vec2::Y * CLEAR.0, area.max - Vec2::Y * CLEAR.1);
    let half_view = window.size() / window.height() * (FOV_RAD / 2.0).tan();
    let (mut board, mut tips) = (screen.board(), Vec::<Vec2>::new());
    for (key, name, point) in dragon.into_iter().chain(items).chain(chest) {
        let seen = head.rotation.inverse() * (point - head.translation);
        let across = seen.xy() / half_view;
        let farthest = across.abs().max_element();
        if farthest < -seen.z
            || teaching.current().is_some_and(|(subject, _)| subject.centre.distance(point) < 0.01)
        {
            continue;
        }
        let edge = across / farthest.max(1e-6);
        let mut tip = (edge * window.half_size()).clamp(lowest, highest);
        while tips.iter().any(|other| (other - tip).abs().cmplt(vec2(2.5, 1.0) * APART).all()) {
            tip.y -= APART.copysign(edge.y);
        }
        tips.push(tip);
        board.signpost(key, &name, tip, (edge * window.size()).normalize_or(Vec2::X), 0.85 * EM);
    }
}

fn draw_throw_arc(
    (controls, head, cursor, hand): (Res<Controls>, Res<Head>, Res<Cursor>, Res<MouseHand>),
    playground: Res<Playground>,
    mut gizmos: Gizmos,
) {
    let Some(charge) = controls.charge else {
        return;
    };
    let velocity = charged_velocity(head.ray(&cursor), charge);
    let start =
        playground.solid.free_position(head.pose().translation, hand.release_point(velocity), 0.04);
    let at = |step: u8| {
        let seconds = f32::from(step) * ARC_STEP_S;
        start + velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds / 2.0
    };
    for step in 0..80 {
        let hit = playground.solid.cast(at(step), at(step + 1));
        gizmos.line(at(step), hit.map_or(at(step + 1), |hit| hit.point), ARC);
        if let Some(hit) = hit {
            for radius in [0.05, 0.12] {
                gizmos.circle(
                    Isometry3d::new(
                        hit.point + hit.normal * 0.02,
                        Quat::from_rotation_arc(Vec3::Z, hit.normal),
                    ),
                    radius,
                    ARC,
                );
            }
            break;
        }
    }
}
