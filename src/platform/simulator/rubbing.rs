//! Tells a cursor that rubs the dragon from one that passes over it, or has been left on it.

use bevy::prelude::*;

use super::cursor::Cursor;

/// A stroke in one direction is rubbing once it has stayed on the dragon for this long.
const STROKING_S: f32 = 0.45;
/// Rubbing ends when the cursor has been still, or off the dragon, for this long.
const PAUSE_S: f32 = 0.6;

#[derive(Default)]
pub struct Rubbing {
    direction: Vec2,
    moved_for: f32,
    has_turned: bool,
    paused_for: f32,
}

impl Rubbing {
    /// Call once a frame.
    pub fn update(&mut self, cursor: &Cursor, is_on_dragon: bool, seconds: f32) -> bool {
        if is_on_dragon && cursor.travel != Vec2::ZERO {
            self.has_turned |= self.direction.dot(cursor.travel) < 0.0;
            (self.direction, self.paused_for) = (cursor.travel, 0.0);
            self.moved_for += seconds;
        } else if self.paused_for > PAUSE_S {
            *self = Self { paused_for: self.paused_for, ..default() };
        } else {
            self.paused_for += seconds;
        }
        self.has_turned || self.moved_for > STROKING_S
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In how many frames of a sixtieth of a second the cursor rubs.
    fn frames_rubbed(moves: impl Iterator<Item = f32>) -> usize {
        let (mut rubbing, mut cursor) = (Rubbing::default(), Cursor::default());
        let rubs = moves.filter(|&travel| {
            cursor.travel = Vec2::X * travel;
            rubbing.update(&cursor, true, 1.0 / 60.0)
        });
        rubs.count()
    }

    #[test]
    fn a_flick_that_ends_on_it_is_no_rub_and_a_rub_ends_when_the_cursor_stops() {
        let still = || [0.0; 600].into_iter();
        assert_eq!(frames_rubbed([0.02; 10].into_iter().chain(still())), 0);
        let to_and_fro = [[0.01; 10], [-0.01; 10]].concat();
        assert!((40..50).contains(&frames_rubbed(to_and_fro.into_iter().chain(still()))));
    }
}
