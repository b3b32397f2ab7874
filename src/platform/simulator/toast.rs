//! A brief message, which takes the place of the prompts.

use bevy::prelude::*;

use super::{
    screen::{EM, Screen},
    tray::Tray,
};
use crate::view::wrap;

/// How long a message stays.
const TOAST_S: f32 = 4.0;
/// A frame counts for no more than this, or a stall would use up a message that nobody has seen.
const LONGEST_FRAME_S: f32 = 0.25;
/// A message wraps at this many characters.
const TOAST_COLUMNS: usize = 84;

#[derive(Resource, Default)]
pub struct Toast {
    message: String,
    seconds_left: f32,
    /// An error that stays until it is mended, whenever there is no other message.
    pub error: Option<String>,
}

impl Toast {
    pub fn current(&self) -> Option<&str> {
        (self.seconds_left > 0.0).then_some(self.message.as_str()).or(self.error.as_deref())
    }

    pub fn show(&mut self, message: impl Into<String>) {
        (self.message, self.seconds_left) = (message.into(), TOAST_S);
    }

    pub fn dismiss(&mut self) {
        self.seconds_left = 0.0;
    }
}

pub fn draw(mut toast: ResMut<Toast>, tray: Res<Tray>, time: Res<Time<Real>>, mut screen: Screen) {
    toast.seconds_left -= time.delta_secs().min(LONGEST_FRAME_S);
    if let Some(message) = toast.current().filter(|_| !tray.is_open()) {
        let bottom = (Vec2::Y * screen.inside_margins().min.y, vec2(0.0, -0.5));
        let area = screen.board().card(None, &wrap(message, TOAST_COLUMNS), bottom, EM);
        screen.reserve(area);
    }
}
