//! Reads the keyboard and the mouse by [`Control`], so that no other code names a key.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use super::keyboard_layout::KeyboardLayout;
use crate::view::{Binding, Control};

/// How much of a touchpad's scrolling counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(SystemParam)]
pub struct Controls<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    layout: Res<'w, KeyboardLayout>,
}

/// A run condition.
pub fn just_pressed(control: Control) -> impl Fn(Controls) -> bool + Clone {
    move |controls| controls.just_pressed(control)
}

impl Controls<'_> {
    pub fn pressed(&self, control: Control) -> bool {
        self.test(control, ButtonInput::pressed, ButtonInput::pressed)
    }

    pub fn just_pressed(&self, control: Control) -> bool {
        self.test(control, ButtonInput::just_pressed, ButtonInput::just_pressed)
    }

    pub fn just_released(&self, control: Control) -> bool {
        self.test(control, ButtonInput::just_released, ButtonInput::just_released)
    }

    /// Where a pad's keys point, with +Y up. An axis or the wheel gives only Y. A key counts while
    /// it is down, or if it was tapped within this frame.
    pub fn direction(&self, control: Control) -> Vec2 {
        self.sum(control, |key| self.keys.pressed(key) || self.keys.just_pressed(key))
    }

    /// Like [`Self::direction`], but a key counts only in the frame in which it goes down.
    pub fn nudge(&self, control: Control) -> Vec2 {
        self.sum(control, |key| self.keys.just_pressed(key))
    }

    /// What the player's keyboard calls the control's keys.
    pub fn name(&self, control: Control) -> String {
        control.spec().binding.keys().into_iter().map(|key| self.layout.name_of(key)).collect()
    }

    fn test(
        &self,
        control: Control,
        key_test: fn(&ButtonInput<KeyCode>, KeyCode) -> bool,
        button_test: fn(&ButtonInput<MouseButton>, MouseButton) -> bool,
    ) -> bool {
        let spec = control.spec();
        let passes = match spec.binding {
            Binding::Key(key) => key_test(&self.keys, self.layout.position_of(key)),
            Binding::Button(button) => button_test(&self.buttons, button),
            _ => panic!("{control:?} is not bound to one key or button"),
        };
        // A quick modifier may be up again by the end of the frame in which its key went down.
        let is_down = |&key: &KeyCode| self.keys.pressed(key) || self.keys.just_released(key);
        passes
            && (spec.with.is_empty() || spec.with.iter().any(is_down))
            && !spec.without.iter().any(is_down)
    }

    fn sum(&self, control: Control, counts: impl Fn(KeyCode) -> bool) -> Vec2 {
        let value = |key| f32::from(counts(self.layout.position_of(key)));
        match control.spec().binding {
            Binding::Axis { less, more } => Vec2::Y * (value(more) - value(less)),
            Binding::Pad { up, left, down, right } => {
                vec2(value(right) - value(left), value(up) - value(down))
            }
            Binding::Wheel => match self.scroll.unit {
                MouseScrollUnit::Line => Vec2::Y * self.scroll.delta.y,
                MouseScrollUnit::Pixel => Vec2::Y * self.scroll.delta.y / PIXELS_PER_NOTCH,
            },
            _ => panic!("{control:?} has no direction"),
        }
    }
}
