//! Numbers go into a recording as their exact bits.

use base64::{Engine, engine::general_purpose::STANDARD};

/// A packed number of this size or more marks a pose or a room as corrupt.
const FARTHEST_M: f32 = 2000.0;

pub fn pack(numbers: impl Iterator<Item = f32>) -> String {
    STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}

pub fn unpack(text: &str) -> Option<Vec<f32>> {
    let bytes = STANDARD.decode(text).ok()?;
    let numbers = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    numbers.map(|number| (number.abs() < FARTHEST_M).then_some(number)).collect()
}
