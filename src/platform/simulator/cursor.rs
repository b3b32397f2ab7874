//! Where the cursor is, whether it is in the window, and how fast it was last moving.

use std::collections::VecDeque;

use bevy::{prelude::*, window::WindowFocused};

use super::controls::Controls;
use crate::view::Control;

/// The shortest time over which the cursor's speed is measured. Shorter is noisier.
const MEASURE_OVER_S: f64 = 0.04;
/// How long a flick still counts after the cursor slows, so that a late release throws.
const FLICK_LASTS_S: f64 = 0.07;
/// How many cursor positions are kept. Too few would miss flicks at a high frame rate.
const HISTORY_FRAMES: usize = 64;
/// A cursor that has been still for this long is resting, and asks for nothing.
const RESTING_S: f32 = 0.7;
/// After this long it is parked, and no longer keeps the camera still for a click.
const PARKED_S: f32 = 2.0;
/// Where the cursor counts as being until it enters the window: clear of the egg and the dragon.
const AT_REST: Vec2 = vec2(0.35, -0.25);

#[derive(Resource)]
pub struct Cursor {
    /// From the window's middle, in window heights, with +Y up. It stays where it left the window.
    pub position: Vec2,
    /// How far it moved in this frame.
    pub travel: Vec2,
    /// False once it is outside the window, and for the frame in which the window loses focus.
    pub present: bool,
    /// The fastest that it has just moved, in window heights a second.
    pub flick: Vec2,
    /// Seconds since it moved, or a button went down or up.
    still_for: f32,
    /// Times and positions, newest first.
    history: VecDeque<(f64, Vec2)>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            position: AT_REST,
            travel: Vec2::ZERO,
            present: false,
            flick: Vec2::ZERO,
            still_for: PARKED_S,
            history: default(),
        }
    }
}

impl Cursor {
    pub fn is_resting(&self) -> bool {
        self.still_for >= RESTING_S
    }

    pub fn still_for(&self) -> f32 {
        self.still_for
    }

    pub fn is_parked(&self) -> bool {
        self.still_for >= PARKED_S
    }

    fn record(&mut self, now: f64, position: Option<Vec2>) {
        self.present = position.is_some();
        let Some(position) = position else {
            (self.travel, self.flick) = default();
            return self.history.clear();
        };
        self.travel = self.history.front().map_or(Vec2::ZERO, |(_, last)| position - last);
        self.position = position;
        self.history.push_front((now, position));
        self.history.truncate(HISTORY_FRAMES);

        // The previous frame always counts, as on a slow machine a flick may end in it.
        let frames = self.history.iter().enumerate();
        let recent = frames.take_while(|(age, (time, _))| *age < 2 || now - time < FLICK_LASTS_S);
        let velocities = recent.filter_map(|(_, &(time, position))| {
            let (earlier, from) =
                self.history.iter().find(|(earlier, _)| time - earlier >= MEASURE_OVER_S)?;
            Some((position - from) / (time - earlier) as f32)
        });
        self.flick =
            velocities.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    }
}

pub fn follow(
    window: Single<&Window>,
    (time, controls): (Res<Time<Real>>, Controls),
    mut focus: MessageReader<WindowFocused>,
    mut cursor: ResMut<Cursor>,
) {
    // Losing focus releases every key and button, which must not read as a throw.
    let lost_focus = focus.read().filter(|event| !event.focused).count() > 0;
    let pixel = window.cursor_position().filter(|_| !lost_focus);
    let position =
        pixel.map(|pixel| (pixel - window.size() / 2.0) * vec2(1.0, -1.0) / window.height());
    // A window that opens under the cursor has not been pointed at.
    let has_moved = cursor.present && position.is_some_and(|position| position != cursor.position);
    let clicks = controls.just_pressed(Control::Grab) || controls.just_released(Control::Grab);
    cursor.still_for = if has_moved || clicks { 0.0 } else { cursor.still_for + time.delta_secs() };
    cursor.record(time.elapsed_secs_f64(), position);
}
