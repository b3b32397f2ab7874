//! A dragon's size, and the room that it takes up.

use std::ops::Mul;

use bevy::prelude::*;

/// Every length of a dragon is written for size 1, and goes through [`Physique::scaled`].
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub struct Physique {
    /// 1 is the model as it was made.
    pub size: f32,
}

impl Default for Physique {
    fn default() -> Self {
        Self { size: 1.0 }
    }
}

impl Physique {
    /// A length or an offset of this dragon, from the same at size 1.
    pub fn scaled<T: Mul<f32, Output = T>>(self, at_size_one: T) -> T {
        at_size_one * self.size
    }

    /// How far its middle keeps from walls as it walks.
    pub fn walking_radius(self) -> f32 {
        self.scaled(0.15)
    }

    /// The headroom that it needs to stand.
    pub fn height(self) -> f32 {
        self.scaled(0.35)
    }

    /// In the air the dragon is a sphere of this radius.
    pub fn flight_radius(self) -> f32 {
        self.scaled(0.12)
    }

    /// From between its feet to the centre of that sphere.
    pub fn middle(self) -> Vec3 {
        self.scaled(vec3(0.0, 0.18, 0.0))
    }

    /// Two dragons' middles never come nearer than this.
    pub fn least_gap(self) -> f32 {
        self.scaled(0.33)
    }

    /// Dragons choose places at least this far from each other.
    pub fn elbow_room(self) -> f32 {
        self.scaled(0.44)
    }

    /// The size to measure the gap between two dragons by.
    pub fn mean_with(self, other: Self) -> Self {
        Self { size: self.size.midpoint(other.size) }
    }
}
