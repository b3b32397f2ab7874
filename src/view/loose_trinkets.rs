//! Where the hats that no dragon wears are drawn, and the dragon's handiwork.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        handiwork::{Handiwork, LeftOut},
        household::{Gift, Household},
        items::Chest,
        trinkets::{HAT_M, HeldTrinkets, TrinketPlace, TrinketPlaces, on_the_lid},
    },
    input::{Hands, Side, Tracking},
};

/// The hat that a closing hand would take is drawn this many times its size.
const IN_REACH: f32 = 1.35;

/// Handiwork is this many times its size on the floor, and tipped by this much in a hand, to show its top.
const ON_FLOOR: f32 = 1.3;
const TIPPED_RAD: f32 = -0.6;

#[derive(SystemParam)]
pub struct LooseTrinkets<'w, 's> {
    household: Res<'w, Household>,
    chest: Res<'w, Chest>,
    left_out: Res<'w, LeftOut>,
    places: TrinketPlaces<'w, 's>,
    held: Res<'w, HeldTrinkets>,
    player: Res<'w, Tracking>,
    hands: Res<'w, Hands>,
}

impl LooseTrinkets<'_, '_> {
    /// On the floor or in a hand, with its front to the player.
    pub fn handiwork(&self) -> Option<(Handiwork, Transform)> {
        let held = Side::BOTH.into_iter().find_map(|side| {
            let base = self.player.hands[self.hands.label(side)]?.pinch_point();
            let facing =
                Transform::from_translation(base).looking_at(self.player.head.translation, Vec3::Y);
            Some((
                self.held.handiwork_in(side)?,
                facing * Transform::from_rotation(Quat::from_rotation_x(TIPPED_RAD)),
            ))
        });
        let Some((handiwork, at)) = self.left_out.0.filter(|_| held.is_none()) else { return held };
        let eyes = self.player.head.translation.with_y(at.y);
        Some((
            handiwork,
            Transform::from_translation(at)
                .looking_at(eyes, Vec3::Y)
                .with_scale(Vec3::splat(ON_FLOOR)),
        ))
    }

    pub fn hats(&self) -> impl Iterator<Item = (Gift, Transform)> {
        let fingertips = |side| Some(self.player.hands[self.hands.label(side)]?.pinch_point());
        let in_reach = Side::BOTH.map(|side| self.places.in_reach(fingertips(side)?));
        let is_out = |hat| Side::BOTH.into_iter().any(|side| self.held.hat_in(side) == Some(hat));
        let on_lid = on_the_lid(&self.household, &self.chest).filter(move |&(hat, _)| !is_out(hat));
        let on_lid = on_lid.map(move |(hat, pose)| {
            let size =
                if in_reach.contains(&Some(TrinketPlace::Lid(hat))) { IN_REACH } else { 1.0 };
            (hat, pose.with_scale(pose.scale * size))
        });
        // It stays upright, with its front to the player.
        let held = Side::BOTH.into_iter().filter_map(move |side| {
            let base = fingertips(side)? - Vec3::Y * HAT_M / 2.0;
            let eyes = self.player.head.translation.with_y(base.y);
            Some((
                self.held.hat_in(side)?,
                Transform::from_translation(base).looking_at(eyes, Vec3::Y),
            ))
        });
        on_lid.chain(held)
    }
}
