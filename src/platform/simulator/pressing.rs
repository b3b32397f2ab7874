//! Tells a press that picks the dragon up from one that strokes it with the button down.

use bevy::prelude::*;

/// A press that stays still for this long picks the dragon up.
const HOLDING_S: f32 = 0.35;
/// A press that moves this far, in window heights, is a lift if it goes up, and else a stroke.
const MOVED: f32 = 0.015;

/// A press that began on a dragon.
#[derive(Debug, Clone, Copy)]
pub struct Press {
    pub pet: usize,
    from: Vec2,
    seconds: f32,
    is_stroke: bool,
}

impl Press {
    pub fn new(pet: usize, from: Vec2) -> Self {
        Self { pet, from, seconds: 0.0, is_stroke: false }
    }

    /// Call once a frame. Returns whether to pick the dragon up now.
    pub fn lifts(&mut self, cursor: Vec2, is_down: bool, seconds: f32) -> bool {
        let travel = cursor - self.from;
        let has_moved = travel.length() > MOVED;
        self.is_stroke |= has_moved && travel.y < travel.x.abs();
        self.seconds += seconds;
        !self.is_stroke && (has_moved || !is_down || self.seconds > HOLDING_S)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The button is let go after these frames.
    fn lifts(path: &[Vec2]) -> bool {
        let mut press = Press::new(0, Vec2::ZERO);
        path.iter().any(|&at| press.lifts(at, true, 0.1)) || press.lifts(Vec2::ZERO, false, 0.1)
    }

    #[test]
    fn a_click_a_hold_and_a_drag_upwards_lift_and_a_rub_does_not() {
        assert!(lifts(&[]) && lifts(&[Vec2::ZERO; 9]) && lifts(&[vec2(0.01, 0.05)]));
        assert!(!lifts(&[vec2(0.04, 0.0), Vec2::ZERO, vec2(-0.04, 0.05)].repeat(9)));
    }
}
