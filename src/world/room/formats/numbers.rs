//! Numbers that may be broken, and must then invalidate only their own piece of the room.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

/// Tools write a non-finite number as `null`, `"NaN"` or `"Infinity"`. Each is read as infinity,
/// which, unlike NaN, survives a `min` and a `max`.
#[derive(Default, Clone, Copy)]
pub struct Number(pub f32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = match Value::deserialize(deserializer)? {
            Value::Number(number) => number.as_f64(),
            Value::String(text) => text.trim().parse().ok(),
            Value::Null => Some(f64::INFINITY),
            _ => None,
        };
        let number = number.ok_or_else(|| D::Error::custom("expected a number"))?;
        Ok(Self(if number.is_nan() { f32::INFINITY } else { number as f32 }))
    }
}

impl Number {
    /// A number that cannot be an index becomes an index that no mesh has.
    pub fn index(self) -> u32 {
        if self.0 >= 0.0 && self.0.fract() == 0.0 { self.0 as u32 } else { u32::MAX }
    }
}

/// A vector that is written as a list.
#[derive(Deserialize, Clone, Copy)]
pub struct Pair(Number, Number);

#[derive(Deserialize, Clone, Copy)]
pub struct Triple(Number, Number, Number);

impl From<Pair> for Vec2 {
    fn from(Pair(Number(x), Number(y)): Pair) -> Self {
        vec2(x, y)
    }
}

impl From<Triple> for Vec3 {
    fn from(Triple(Number(x), Number(y), Number(z)): Triple) -> Self {
        vec3(x, y, z)
    }
}
