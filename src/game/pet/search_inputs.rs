//! What a search depended on, so that one that failed is not repeated until something changes.

use bevy::prelude::*;

/// Something that has moved less than this is where it was.
const UNMOVED_M: f32 = 0.12;

/// Where some things were. The default differs from any that were really noted.
#[derive(Debug, Clone, Default)]
pub struct SearchInputs(Option<Vec<Vec3>>);

impl SearchInputs {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self(Some(points.into_iter().collect()))
    }

    /// Searches, unless that has failed with the same inputs. `self` keeps those of the last failure.
    pub fn retry<T>(&mut self, now: Self, search: impl FnOnce() -> Option<T>) -> Option<T> {
        let found = now.differ_from(self).then(search)?;
        *self = if found.is_none() { now } else { default() };
        found
    }

    pub fn differ_from(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.0, &other.0) else {
            return true;
        };
        own.len() != others.len() || own.iter().zip(others).any(|(a, b)| a.distance(*b) > UNMOVED_M)
    }
}
