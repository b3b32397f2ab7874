//! The key that holds out a palm: for as long as it is down or, after a tap, until the dragon has come.

use super::prelude::*;

/// A press shorter than this is a tap.
const TAP_S: f32 = 0.35;
/// After a tap, the palm waits this long for a dragon to land on it.
const WAITING_S: f32 = 8.0;

/// It stays out for this long under a dragon that has just been named.
const REJOICING_S: f32 = 7.0;
/// That time is drawn out while the dragon is petted, so that this much is left afterwards.
const AFTER_PETTING_S: f32 = 1.5;

#[derive(Default)]
pub struct Call {
    /// Seconds since the key went down, unless that press ended a call.
    pressed_for: Option<f32>,
    is_tapped: bool,
    /// Seconds for which the palm stays out by itself.
    stays_for: f32,
}

pub fn hold_out_palm(
    (controls, time, household): (Controls, Res<Time>, Res<Household>),
    (sight, aim, cursor): (Sight, Res<Aim>, Res<Cursor>),
    mut hand: ResMut<MouseHand>,
    mut call: Local<Call>,
) {
    call.pressed_for = call.pressed_for.map(|seconds| seconds + time.delta_secs());
    if controls.just_pressed(Control::OfferPalm) {
        call.pressed_for = (!call.is_tapped).then_some(0.0);
    }
    let is_within = |limit| call.pressed_for.is_some_and(|seconds| seconds < limit);
    let has_dragon = sight.carried_in(hand.side()).is_some();
    let is_petted = matches!(*aim, Aim::Pet { .. }) && !cursor.is_resting();
    let taps = controls.just_released(Control::OfferPalm) && is_within(TAP_S);
    // A palm that has been brought a toy would stay out, where the dragon stands to beg.
    let has_toy = sight.held_in(hand.side()).is_some_and(|(it, _)| it.kind.spec().edible.is_none());
    let lasts = call.is_tapped && !has_toy && (has_dragon || is_within(WAITING_S));
    let turns_away =
        [Control::OfferPalm, Control::Grab, Control::Throw, Control::Tray, Control::Menu]
            .into_iter()
            .any(|control| controls.just_pressed(control));
    // Nobody can hold a key and type, so the palm stays out under a dragon that is to be named.
    let is_naming = household.awaits_name
        || sight.menu.panel.as_ref().is_some_and(|panel| panel.typed().is_some());
    call.stays_for = match is_naming {
        true => REJOICING_S,
        false if turns_away => 0.0,
        false if is_petted && call.stays_for > 0.0 => {
            AFTER_PETTING_S.max(call.stays_for - time.delta_secs())
        }
        false => call.stays_for - time.delta_secs(),
    };
    call.is_tapped = taps || (lasts && !turns_away && !(is_naming && has_dragon));
    hand.offer = controls.pressed(Control::OfferPalm)
        || call.is_tapped
        || (hand.offer && call.stays_for > 0.0 && has_dragon);
}
