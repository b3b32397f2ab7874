//! Where the hats are drawn that no dragon wears: on the chest's lid, and in the player's hands.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        household::{Gift, Household},
        items::Chest,
        trinkets::{HAT_M, HeldTrinkets, TrinketPlace, TrinketPlaces, on_the_lid},
    },
    input::{Hands, Side, Tracking},
};

/// The hat that a closing hand would take is drawn this many times its size.
const IN_REACH: f32 = 1.35;

#[derive(SystemParam)]
pub struct LooseHats<'w, 's> {
    household: Res<'w, Household>,
    chest: Res<'w, Chest>,
    places: TrinketPlaces<'w, 's>,
    held: Res<'w, HeldTrinkets>,
    player: Res<'w, Tracking>,
    hands: Res<'w, Hands>,
}

impl LooseHats<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = (Gift, Transform)> {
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
