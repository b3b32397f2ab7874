//! Left and right.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Mirrors a right-hand offset onto this side.
    pub fn mirror(self, offset: Vec3) -> Vec3 {
        match self {
            Self::Left => offset.with_x(-offset.x),
            Self::Right => offset,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// One `T` for each hand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PerHand<T>([T; 2]);

impl<T> PerHand<T> {
    pub fn new(for_side: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(for_side))
    }

    pub fn swap(&mut self) {
        self.0.swap(0, 1);
    }
}

impl<T> From<[T; 2]> for PerHand<T> {
    fn from(left_and_right: [T; 2]) -> Self {
        Self(left_and_right)
    }
}

impl<T> Index<Side> for PerHand<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerHand<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
