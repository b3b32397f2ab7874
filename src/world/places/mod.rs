//! Places that are found again on another day. A headset's frame of reference differs at each
//! launch, and a new scan differs from the last, so plain coordinates would not do.
//!
//! A [`SavedPlace`] keeps a fingerprint of its room. The room is recognised first, then the place.

mod alignment;
mod fingerprint;
mod format_2;
mod recognition;
mod saved_place;

pub use format_2::PlaceByLandmark;
pub use saved_place::{FoundPlace, SavedPlace};
