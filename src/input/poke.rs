//! Fingertips that press the buttons of a panel in the air.

use bevy::prelude::*;

use super::{Finger, PerHand, Side, Tracking};

/// A fingertip is over a button within the first distance. It presses when it comes from beyond the
/// second to within the third.
const HOVERING_M: f32 = 0.1;
const ARMING_M: f32 = 0.02;
const PRESSING_M: f32 = 0.005;
/// A hand that throws the ball through a panel has its thumb nearer than this, and presses nothing.
const PINCHING_M: f32 = 0.03;

/// For each hand, the area of the button that it is about to press.
#[derive(Default)]
pub struct Poke(PerHand<Option<Rect>>);

impl Poke {
    /// The panel faces its own +Z, and each button has its area on it. Returns what was pressed.
    pub fn update<Button>(
        &mut self,
        player: &Tracking,
        panel: Transform,
        buttons: impl IntoIterator<Item = (Button, Rect)> + Clone,
    ) -> Option<(Button, Side)> {
        Side::BOTH.into_iter().find_map(|side| {
            let was_armed = self.0[side].take().is_some();
            let hand = player.hands[side]
                .filter(|hand| !player.reserved[side] && hand.pinch_gap() > PINCHING_M)?;
            let tip = panel.to_isometry().inverse_transform_point(hand.tip(Finger::Index));
            let (button, area) = buttons
                .clone()
                .into_iter()
                .find(|(_, area)| area.contains(tip.xy()) && tip.z < HOVERING_M)?;
            self.0[side] = (tip.z > if was_armed { PRESSING_M } else { ARMING_M }).then_some(area);
            (was_armed && tip.z <= PRESSING_M).then_some((button, side))
        })
    }

    pub fn is_over(&self, button: Rect) -> bool {
        Side::BOTH.into_iter().any(|side| self.0[side] == Some(button))
    }
}
