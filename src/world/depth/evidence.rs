//! How much has to be seen, and for how long, before it is believed.

/// Nothing farther than this counts as evidence.
pub const FARTHEST_M: f32 = 3.5;
/// A thing has come or gone once it has been seen so for this long. A passer-by takes less.
pub const STAYING_S: f32 = 2.0;
/// A change must be seen in this many images, as two glances could each catch a passer-by.
const FEWEST_SIGHTINGS: u8 = 5;
/// A run of sightings ends after this long without one.
const LONGEST_GAP_S: f32 = 2.5;
/// How far depth may be from the scan and still agree with it.
const TOLERANCE_M: f32 = 0.06;
/// The share of the distance that is added to the tolerance.
const TOLERANCE_SHARE: f32 = 0.02;

pub fn tolerance(depth: f32) -> f32 {
    TOLERANCE_M + TOLERANCE_SHARE * depth
}

/// A run of sightings that all say the same. Times are in seconds of play.
#[derive(Clone, Copy, Default)]
pub struct Streak {
    pub first: f64,
    pub last: f64,
    count: u8,
}

impl Streak {
    /// An image counts once, however many of its pixels say so.
    pub fn extend(&mut self, now: f64) {
        if self.has_lapsed(now) {
            *self = Self { first: now, last: now, count: 1 };
        } else if now > self.last {
            (self.last, self.count) = (now, self.count.saturating_add(1));
        }
    }

    pub fn has_lapsed(&self, now: f64) -> bool {
        self.count == 0 || now - self.last > LONGEST_GAP_S.into()
    }

    pub fn has_lasted(&self, seconds: f32) -> bool {
        self.count >= FEWEST_SIGHTINGS && self.last - self.first >= seconds.into()
    }
}
