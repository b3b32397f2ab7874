//! Magnifies a dragon that is far off, and whatever the player turns the wheel at. It draws back from
//! one that is too near to fit.

use std::ops::Range;

use super::{camera_follow::CameraFollow, dead_zone::DeadZone, prelude::*};
use crate::{
    game::{hearing::Hearing, item_kinds::Game},
    input::Zoom,
};

/// The dragon looks as if it were no farther off than this...
const USUAL_M: f32 = 1.1;
/// ...or than this, while it has something to show...
const SHOWING_M: f32 = 0.9;
/// ...or than this, while it eats or learns a word.
const CLOSE_M: f32 = 0.7;
/// The most that the camera magnifies by itself, and by the wheel.
const MOST_BY_ITSELF: f32 = 3.2;
const MOST: f32 = 4.0;
/// The least that it magnifies. Any wider, and the room looks bent.
const LEAST: f32 = 0.76;
/// The most while the wand is waved, which would otherwise leave the view.
const MOST_WITH_WAND: f32 = 1.4;
/// It keeps its zoom until the one that it wants is outside these shares of that.
const KEPT: Range<f32> = 0.82..1.25;
/// It is slower to change for a dragon that is only amusing itself.
const KEPT_AT_LEISURE: Range<f32> = 0.72..1.6;
/// It then zooms until that is within these.
const REACHED: Range<f32> = 0.98..1.02;
/// The factor by which one notch of the wheel zooms.
const PER_NOTCH: f32 = 1.15;
/// The decay rates at which the camera closes in, and draws back.
const IN_PER_S: f32 = 2.2;
const OUT_PER_S: f32 = 5.0;

pub fn zoom(
    (controls, cursor, time): (Controls, Res<Cursor>, Res<Time>),
    (household, hand, sight, hearing): (Res<Household>, Res<MouseHand>, Sight, Res<Hearing>),
    (mut head, following, mut shown): (ResMut<Head>, Res<CameraFollow>, ResMut<Zoom>),
    (spotlight, mut is_by_wheel, mut dead_zone): (Res<Spotlight>, Local<bool>, Local<DeadZone>),
) {
    let is_tugging = sight.has_rope_in(hand.side()) && hand.charge.is_none();
    let has_wand = sight.has_toy_for(Game::Snapping, hand.side());
    let state = spotlight.star(&sight).map(|(_, status)| status.state);
    let (is_fetching, is_eating) =
        (state.is_some_and(PetState::is_fetching), state == Some(PetState::Eating));
    // A hand with something in it, and the menu, are near the edge of the view.
    let needs_room = (hand.is_full() && !is_tugging && !has_wand && !is_eating)
        || (hand.offer && !is_fetching && !is_eating)
        || hand.is_palm_raised()
        || sight.menu.panel.is_some();
    let notches = controls.direction(Control::Zoom).y;
    let is_reset = needs_room || controls.just_pressed(Control::Follow) || head.glance.is_some();
    *is_by_wheel = (*is_by_wheel || notches != 0.0) && !is_reset;
    let mut zoom = head.zoom;
    if *is_by_wheel {
        zoom = (zoom * PER_NOTCH.powf(notches)).clamp(LEAST, MOST);
    } else {
        let is_free = following.is_on(&household) && !needs_room && head.glance.is_none();
        let wanted = spotlight.star(&sight).filter(|_| is_free).map_or(1.0, |(body, status)| {
            let framed = match status.is_worth_watching {
                true if is_eating || hearing.lesson_under_way().is_some() => CLOSE_M,
                true => SHOWING_M,
                false => USUAL_M,
            };
            // A hatchling is magnified more, but still looks smaller than a grown dragon.
            let zoom = head.pose().translation.distance(body.middle())
                / (framed * body.scaled(1.0).sqrt());
            zoom.clamp(1.0, if has_wand { MOST_WITH_WAND } else { MOST_BY_ITSELF })
                .min(following.most_zoom)
        });
        // Like a turn, a zoom waits while the player aims. Petting brings the eyes close, and so cannot wait.
        let is_petting = sight.pets().any(|(.., status)| status.state == PetState::OnPatting);
        // Nor can a dragon that is being cropped. Petting is a close-up, which may crop its feet.
        let uncropped = following.uncropped_zoom.filter(|_| !is_petting).unwrap_or(MOST).max(LEAST);
        let wanted = wanted.max(if is_petting { 1.0 } else { LEAST }).min(uncropped);
        let change = wanted / zoom;
        let is_at_leisure = spotlight
            .star(&sight)
            .is_some_and(|(_, it)| !it.is_worth_watching && it.company.is_none());
        let kept = if is_at_leisure { KEPT_AT_LEISURE } else { KEPT };
        let is_due = !kept.contains(&change) || !is_free || following.most_zoom < zoom.min(1.0);
        let wanted =
            if dead_zone.allows(is_due, REACHED.contains(&change)) { wanted } else { zoom };
        if wanted < zoom && (following.is_turning || !is_free || is_petting || sight.is_seeking()) {
            zoom.smooth_nudge(&wanted, OUT_PER_S, time.delta_secs());
        } else if uncropped < zoom {
            zoom.smooth_nudge(&uncropped, OUT_PER_S, time.delta_secs());
        } else if following.is_turning || !is_free {
            zoom.smooth_nudge(&wanted, IN_PER_S, time.delta_secs());
        }
    }
    // What the player is aiming at must not slide away.
    if notches != 0.0
        || !(following.is_turning || needs_room || hand.is_gesturing() || cursor.is_parked())
    {
        head.zoom_at(&cursor, zoom);
    }
    (head.zoom, *shown) = (zoom, Zoom(zoom));
}
