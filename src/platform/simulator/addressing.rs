//! Of several dragons, the game answers the one that is looked at. So the eyes turn to the one that the
//! mouse means, until the game has chosen.

use super::prelude::*;
use crate::game::household::DragonId;

/// The decay rate of the turn. The hand is not read until it is still, and it turns with the eyes.
const TURNING_PER_S: f32 = 14.0;
/// The game has chosen by this time, if it ever will.
const LONGEST_S: f32 = 2.0;

#[derive(Resource, Default)]
pub struct Addressing {
    /// The dragon that food has been brought to.
    pub fed: Option<DragonId>,
    /// Whom the eyes are for, and for how long they have been.
    meant: Option<(DragonId, f32)>,
    pub has_the_eyes: bool,
}

pub fn look_at_the_one_meant(
    (sight, time, spotlight): (Sight, Res<Time>, Res<Spotlight>),
    (aim, hand): (Res<Aim>, Res<MouseHand>),
    (mut addressing, mut head): (ResMut<Addressing>, ResMut<Head>),
) {
    let greeted = if let Aim::Pet { id, .. } = *aim { id } else { spotlight.dragon() };
    let meant = addressing.fed.or(hand.is_palm_raised().then_some(greeted));
    let before = addressing.meant.map(|(id, seconds)| (id, seconds + time.delta_secs()));
    addressing.meant = meant.map(|id| before.unwrap_or((id, 0.0)));
    let is_answered =
        sight.pets().any(|(.., it)| matches!(it.state, PetState::Eating | PetState::Performing));
    let pending = (addressing.meant)
        .filter(|&(_, seconds)| seconds < LONGEST_S && !is_answered && sight.pets().count() > 1)
        .and_then(|(id, _)| sight.pet(id));
    addressing.has_the_eyes = pending.is_some();
    if let Some((body, _)) = pending {
        // A raised palm lifts the view.
        let turn = head.turn_to(body.chest()) * vec2(1.0, f32::from(addressing.fed.is_some()));
        head.turn_by(turn * (1.0 - (-TURNING_PER_S * time.delta_secs()).exp()));
    }
}
