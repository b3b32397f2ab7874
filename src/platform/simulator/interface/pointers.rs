//! Marks that help a player on a flat screen: the cursor's dot, an arrow to a dragon that is out of
//! view, and the arc of a charged throw.

use super::{lines::RoomLines, status::name_of};
use crate::{
    game::{item_kinds::ItemKind, items::flight_path},
    platform::simulator::{
        camera_follow::CameraFollow,
        prelude::*,
        throwing::{charged_velocity, holds_glider},
    },
};

/// The colour of the arc that previews a charged throw.
const ARC: Color = Color::srgb(1.0, 0.85, 0.2);
/// The steps of flight that each segment of the arc covers. More makes the arc angular.
const ARC_STEPS: usize = 3;
/// Enough segments for the longest glide.
const ARC_SEGMENTS: usize = 120;
/// The opacity of a cursor that has been left alone.
const PARKED_OPACITY: f32 = 0.25;

pub fn draw_cursor(cursor: Res<Cursor>, mut screen: Screen) {
    let at = cursor.position * screen.area().height();
    let mut board = screen.board();
    if cursor.present {
        // The cursor may have been left on the dragon's face.
        let opacity = if cursor.is_parked() { PARKED_OPACITY } else { 1.0 };
        board.disc(at, 0.36 * EM, theme::PANEL.with_alpha(opacity));
        board.disc(at, 0.22 * EM, theme::INK.with_alpha(opacity));
    }
}

/// Points to a dragon that is outside the window.
pub fn draw_signpost(
    (household, following, head, sight): (Res<Household>, Res<CameraFollow>, Res<Head>, Sight),
    mut screen: Screen,
) {
    let dragon = sight.star().and(sight.first_pet()).filter(|_| sight.menu.panel.is_none());
    let Some(at) = dragon.map(|(body, _)| screen.project(body.middle())) else {
        return;
    };
    let window = screen.area();
    if window.contains(at) {
        return;
    }
    let key =
        (!following.is_on(&household) || head.is_at_a_thing()).then_some(Control::Follow.into());
    let (name, em) = (name_of(&household, 0), 0.9 * EM);
    let size = screen.board().signpost_size(key, &name, em);
    let place = screen.place(size, at / (at.abs() / window.half_size()).max_element());
    screen.board().signpost(key, &name, place, at.normalize(), em);
}

pub fn draw_throw_arc(
    (head, cursor, hand): (Res<Head>, Res<Cursor>, Res<MouseHand>),
    sight: Sight,
    mut gizmos: ResMut<RoomLines>,
) {
    let Some(charge) = hand.charge else {
        return;
    };
    let baked_home = &sight.baked_home;
    let kind = sight.held_in(hand.side()).map_or(ItemKind::Ball, |(item, _)| item.kind);
    let velocity = charged_velocity(head.ray(&cursor), charge, holds_glider(&hand, &sight));
    let start =
        baked_home.solid.free_position(head.pose().translation, hand.release_point(velocity), 0.04);
    let mut from = start;
    for to in flight_path(kind.spec(), start, velocity, 0.0).step_by(ARC_STEPS).take(ARC_SEGMENTS) {
        let hit = baked_home.solid.cast(from, to);
        gizmos.line(std::mem::replace(&mut from, to), hit.map_or(to, |hit| hit.point), ARC);
        if let Some(hit) = hit {
            let facing = Quat::from_rotation_arc(Vec3::Z, hit.normal);
            for radius in [0.05, 0.12] {
                gizmos.circle(Isometry3d::new(hit.point + hit.normal * 0.02, facing), radius, ARC);
            }
            break;
        }
    }
}
