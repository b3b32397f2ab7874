//! Takes the camera up to the hoard, so that the player can look through it.

use super::{glancing::viewpoint, head::Glance, prelude::*};
use crate::game::{hoard::Hoard, pet::ShownProp};

/// The eyes come to this distance along the floor from the hoard, and this height above it.
const BROWSING_M: Vec2 = vec2(0.62, 0.42);
/// They look at a point this far above its base.
const TOP_M: f32 = 0.17;
/// They leave once the cursor has been still for this long.
const STAYING_S: f32 = 15.0;

pub fn visit_hoard(
    (controls, cursor, aim): (Controls, Res<Cursor>, Res<Aim>),
    (hoard, sight, hand): (Hoard, Sight, Res<MouseHand>),
    mut head: ResMut<Head>,
) {
    if controls.just_pressed(Control::Grab) && matches!(*aim, Aim::Tray(Tile::Hoard)) {
        let (eyes, Some(pose)) = (head.pose().translation - head.lean, hoard.pose()) else {
            return;
        };
        let at = pose.translation + Vec3::Y * TOP_M;
        let from = viewpoint(
            &sight.baked_home.solid,
            eyes,
            at,
            pose.forward().xz(),
            BROWSING_M * pose.scale.x,
        );
        head.glance = Some(Glance::Hoard { at, lean: from.unwrap_or(eyes) - eyes });
    }
    let ways_out = [Control::Tray, Control::Pause, Control::OfferPalm, Control::Follow];
    let is_over = ways_out.into_iter().any(|control| controls.just_pressed(control))
        || cursor.still_for() > STAYING_S
        || sight.pets().any(|(.., it)| {
            it.state == PetState::Performing || matches!(it.look.prop, Some(ShownProp::Set(_)))
        })
        || (hand.is_full()
            && (sight.load_in(hand.side()).is_some() || sight.held_in(hand.side()).is_some()));
    if is_over && head.is_at_hoard() {
        head.glance = None;
    }
}
