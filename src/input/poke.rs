//! Fingertips that press the buttons of a panel in the air.

use bevy::prelude::*;

use super::{Finger, PerHand, Side, Tracking};

/// A fingertip hovers over a button within this distance in front of the panel.
const HOVERING_M: f32 = 0.1;
/// A fingertip must first hover beyond this distance, so that one poke presses once.
const ARMING_M: f32 = 0.02;
/// An armed fingertip presses when it comes this near the panel.
const PRESSING_M: f32 = 0.005;
/// A hand with a smaller pinch gap presses nothing, as it may be throwing through the panel.
const PINCHING_M: f32 = 0.03;

/// For each hand, the area of the button that it is about to press.
#[derive(Default)]
pub struct Poke(PerHand<Option<Rect>>);

impl Poke {
    /// The panel faces its own +Z, and each button has its area on it. Returns what was pressed.
    /// Only a hand that `may_press` counts.
    pub fn update<Button>(
        &mut self,
        player: &Tracking,
        may_press: impl Fn(Side) -> bool,
        panel: Transform,
        buttons: impl IntoIterator<Item = (Button, Rect)> + Clone,
    ) -> Option<(Button, Side)> {
        Side::BOTH.into_iter().find_map(|side| {
            let was_armed = self.0[side].take().is_some();
            let hand = player.hands[side].filter(|hand| {
                may_press(side) && !player.reserved[side] && hand.pinch_gap() > PINCHING_M
            })?;
            let tip = panel.to_isometry().inverse_transform_point(hand.tip(Finger::Index));
            let is_under = |area: &Rect| area.contains(tip.xy()) && tip.z < HOVERING_M;
            let (button, area) = buttons.clone().into_iter().find(|(_, area)| is_under(area))?;
            self.0[side] = (tip.z > if was_armed { PRESSING_M } else { ARMING_M }).then_some(area);
            (was_armed && tip.z <= PRESSING_M).then_some((button, side))
        })
    }

    pub fn is_over(&self, button: Rect) -> bool {
        Side::BOTH.into_iter().any(|side| self.0[side] == Some(button))
    }
}
