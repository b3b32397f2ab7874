//! The shapes of a hand that points or signs.

use serde::{Deserialize, Serialize};

use super::{fingers::Fingers, joints::Finger};

/// A finger is straight if it curls by fewer degrees than this. A real pointing one curls up to 88,
/// and jitter adds to that.
const STRAIGHT_DEG: f32 = 105.0;
/// A sign's folded fingers are curled by this many degrees more than its index finger.
const CONTRAST_DEG: f32 = 45.0;
/// A thumb this near the index fingertip is pinching, however the other fingers lie.
const PINCH_M: f32 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum HandShape {
    OneFinger,
    TwoFingers,
    ThreeFingers,
}

impl HandShape {
    pub fn of(fingers: &Fingers) -> Option<Self> {
        let [index, middle, ring, little] = fingers.curls;
        let folded = STRAIGHT_DEG.max(index + CONTRAST_DEG);
        match (middle, ring) {
            _ if index > STRAIGHT_DEG || little < folded || fingers.gap < PINCH_M => None,
            _ if middle > folded && ring >= folded => Some(Self::OneFinger),
            (..STRAIGHT_DEG, _) if ring >= folded => Some(Self::TwoFingers),
            (..STRAIGHT_DEG, ..STRAIGHT_DEG) => Some(Self::ThreeFingers),
            _ => None,
        }
    }

    pub fn raised(self) -> &'static [Finger] {
        &Finger::WITHOUT_THUMB[..=self as usize]
    }
}
