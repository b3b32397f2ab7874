//! What the player has chosen. Until they choose, the tuning's value stands.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize};

use crate::base::tuning::Tuning;

/// The smallest and the largest radius that the player can give the plain floor.
const FLOOR_RADII_M: Range<f32> = 0.75..5.0;
/// How far the player can raise or lower the floor from where the headset has it.
const FARTHEST_FLOOR_CM: i32 = 30;
/// How many steps the brightness and the warmth go each way.
const LIGHT_STEPS: i8 = 5;
/// The share by which a step changes the brightness.
const BRIGHTNESS_STEP: f32 = 0.1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    volume_percent: Option<f32>,
    /// From `--volume`, which lasts for one run.
    #[serde(skip)]
    pub volume_for_now: Option<f32>,
    /// How far the real floor is above where the headset has it.
    #[serde(deserialize_with = "zero_if_null")]
    floor_height_cm: i32,
    /// The radius of the plain floor that stands in for a scan.
    floor_radius_m: Option<f32>,
    /// Whether the simulator's camera keeps to the dragon.
    pub camera_follows: bool,
    /// Whether to do without a headset's live depth.
    pub depth_is_off: bool,
    /// Whether to keep a recording of the player's movements and their home.
    pub is_recording: bool,
    /// Whether the microphone may be used.
    pub is_listening: bool,
    /// The brightness and the warmth of the light on the dragon, in steps from the usual.
    brightness: i8,
    warmth: i8,
}

impl Settings {
    pub fn volume_percent(&self, tuning: &Tuning) -> f32 {
        self.volume_for_now.or(self.volume_percent).unwrap_or(tuning.sound.volume_percent)
    }

    pub fn change_volume(&mut self, percent: f32, tuning: &Tuning) {
        self.volume_percent = Some(self.volume_percent(tuning) + percent);
        self.volume_for_now = None;
        self.clamp();
    }

    /// In metres.
    pub fn floor_height(&self) -> f32 {
        self.floor_height_cm as f32 / 100.0
    }

    pub fn raise_floor(&mut self, centimetres: i32) {
        self.floor_height_cm += centimetres;
        self.clamp();
    }

    pub fn floor_radius(&self, tuning: &Tuning) -> f32 {
        self.floor_radius_m
            .unwrap_or(tuning.headset.floor_radius_m)
            .clamp(FLOOR_RADII_M.start, FLOOR_RADII_M.end)
    }

    pub fn widen_floor(&mut self, metres: f32, tuning: &Tuning) {
        self.floor_radius_m = Some(self.floor_radius(tuning) + metres);
        self.clamp();
    }

    /// A factor on the usual light.
    pub fn brightness(&self) -> f32 {
        1.0 + BRIGHTNESS_STEP * f32::from(self.brightness)
    }

    /// In steps. Negative is cooler.
    pub fn warmth(&self) -> f32 {
        self.warmth.into()
    }

    pub fn brighten(&mut self, steps: i8) {
        self.brightness = self.brightness.saturating_add(steps);
        self.clamp();
    }

    pub fn warm(&mut self, steps: i8) {
        self.warmth = self.warmth.saturating_add(steps);
        self.clamp();
    }

    pub(super) fn clamp(&mut self) {
        self.brightness = self.brightness.clamp(-LIGHT_STEPS, LIGHT_STEPS);
        self.warmth = self.warmth.clamp(-LIGHT_STEPS, LIGHT_STEPS);
        self.volume_percent = self.volume_percent.map(|percent| percent.clamp(0.0, 100.0));
        self.floor_height_cm = self.floor_height_cm.clamp(-FARTHEST_FLOOR_CM, FARTHEST_FLOOR_CM);
        self.floor_radius_m =
            self.floor_radius_m.map(|radius| radius.clamp(FLOOR_RADII_M.start, FLOOR_RADII_M.end));
    }
}

fn zero_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
