//! The shapes of a hand that points or signs.

use serde::{Deserialize, Serialize};

use super::fingers::Fingers;

/// A finger is straight if it curls by fewer degrees than this. A real pointing one curls up to 88,
/// and jitter adds to that.
const STRAIGHT_DEG: f32 = 105.0;
/// A sign's folded fingers are curled by this many degrees more than its index finger.
const CONTRAST_DEG: f32 = 45.0;
/// A thumb this near the index fingertip is pinching, however the other fingers lie.
const PINCH_M: f32 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HandShape {
    OneFinger,
    TwoFingers,
}

impl HandShape {
    pub fn of(fingers: &Fingers) -> Option<Self> {
        let [index, middle, ring, little] = fingers.curls;
        let folded = STRAIGHT_DEG.max(index + CONTRAST_DEG);
        match middle {
            _ if index > STRAIGHT_DEG || ring.min(little) < folded || fingers.gap < PINCH_M => None,
            curl if curl > folded => Some(Self::OneFinger),
            curl if curl < STRAIGHT_DEG => Some(Self::TwoFingers),
            _ => None,
        }
    }
}
