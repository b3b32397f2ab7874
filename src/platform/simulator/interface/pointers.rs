//! Marks that help a player on a flat screen: the cursor's dot, an arrow to a dragon that is out of
//! view, and the arc of an aimed throw.

use super::status::name_of;
use crate::{
    base::geometry::ring,
    platform::simulator::{
        camera_follow::CameraFollow,
        prelude::*,
        throwing::{aimed_velocity, path_of},
    },
    view::Icon,
};

/// The least distance between two dots of a throw's arc.
const DOTS_APART_M: f32 = 0.11;
/// The radius of the ring where it lands, and how many dots that has.
const LANDING_M: f32 = 0.13;
const LANDING_DOTS: u8 = 18;
/// The opacity of a cursor that has been left alone, or is on a dragon.
const FAINT_OPACITY: f32 = 0.6;
/// From the cursor to a picture of what it would do there, in ems.
const BADGE: Vec2 = vec2(-1.3, -1.3);

pub fn draw_cursor(cursor: Res<Cursor>, aim: Res<Aim>, mut screen: Screen) {
    if !cursor.present {
        return;
    }
    let at = cursor.position * screen.area().height();
    let mut board = screen.board();
    // It must not hide the dragon's face.
    let is_faint = cursor.is_parked() || matches!(*aim, Aim::Pet { .. });
    let (opacity, size) = if is_faint { (FAINT_OPACITY, 0.9) } else { (1.0, 1.3) };
    board.disc(at, 0.52 * size * EM, theme::PANEL.with_alpha(opacity));
    board.disc(at, 0.36 * size * EM, theme::INK.with_alpha(opacity));
}

/// Shows beside the cursor what it would do there.
pub fn draw_action(
    (cursor, aim, hand): (Res<Cursor>, Res<Aim>, Res<MouseHand>),
    sight: Sight,
    mut screen: Screen,
) {
    let held = sight.held_in(hand.side()).map(|(item, _)| item.kind);
    let action = match (*aim, held) {
        _ if cursor.is_resting() || sight.is_seeking() => None,
        (Aim::Item(_) | Aim::Trinket(_), _) if !hand.is_full() => Some(Icon::Pinch),
        (Aim::Pet { .. }, Some(food)) if food.spec().edible.is_some() && !hand.offer => {
            Some(food.into())
        }
        (Aim::Pet { is_rubbed: false, .. }, None) if !hand.is_full() => Some(Icon::Love),
        _ => None,
    };
    let badge = cursor.position * screen.area().height() + BADGE * EM;
    if let Some(icon) = action
        && screen.is_free(Rect::from_center_half_size(badge, Vec2::splat(EM)))
    {
        let mut board = screen.board();
        board.disc(badge, 1.05 * EM, theme::PANEL);
        board.icon(icon, badge, 1.4 * EM, Srgba::WHITE);
    }
}

/// Points to a dragon that is outside the window.
pub fn draw_signpost(
    (household, following, sight): (Res<Household>, Res<CameraFollow>, Sight),
    mut screen: Screen,
) {
    let dragon = sight.first_pet().filter(|_| !sight.is_seeking() && sight.menu.panel.is_none());
    let Some(at) = dragon.map(|(body, _)| screen.project(body.middle())) else {
        return;
    };
    let window = screen.area();
    if window.contains(at) {
        return;
    }
    let key = (!following.is_on(&household)).then_some(Control::Follow.into());
    let (name, em) = (name_of(&household, 0), 0.9 * EM);
    let size = screen.board().signpost_size(key, &name, em);
    let place = screen.place(size, at / (at.abs() / window.half_size()).max_element());
    screen.board().signpost(key, &name, place, at.normalize(), em);
}

pub fn draw_throw_arc(
    (head, cursor, hand, aim): (Res<Head>, Res<Cursor>, Res<MouseHand>, Res<Aim>),
    sight: Sight,
    mut screen: Screen,
) {
    let is_pointed =
        !cursor.is_parked() && matches!(*aim, Aim::Air | Aim::Item(_)) && hand.is_full();
    if hand.charge.is_none() && !(is_pointed && hand.points_a_throw) {
        return;
    }
    let velocity = aimed_velocity(head.ray(&cursor), &hand, &sight);
    let (mut from, mut dots) = (hand.release_point(velocity), Vec::new());
    for to in path_of(velocity, &hand, &sight) {
        if to.distance(from) < DOTS_APART_M {
            continue;
        }
        if let Some(hit) = sight.baked_home.solid.cast(std::mem::replace(&mut from, to), to) {
            let lying = Quat::from_rotation_arc(Vec3::Z, hit.normal);
            dots.extend(
                ring(LANDING_M, LANDING_DOTS).map(|dot| hit.point + lying * dot.extend(0.0)),
            );
            break;
        }
        dots.extend(hand.charge.map(|_| to));
    }
    screen.dots(dots);
}
