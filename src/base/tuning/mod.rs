//! The values that set how the game feels. `assets/tuning.toml` holds and explains them.

mod overlay;

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::files::{self, FileError, Warnings};

/// The text of the default tuning file, compiled in so that the game needs no file to start.
const DEFAULTS: &str = include_str!("../../../assets/tuning.toml");

#[derive(Resource, Debug, Clone, Serialize, Deserialize)]
pub struct Tuning {
    pub dragon: DragonTuning,
    pub hands: HandTuning,
    pub stroke: StrokeTuning,
    pub items: ItemTuning,
    pub movement: MovementTuning,
    pub idle: IdleTuning,
    pub play: PlayTuning,
    pub fetch: FetchTuning,
    pub eating: EatingTuning,
    pub meeting: MeetingTuning,
    pub needs: NeedTuning,
    pub tricks: TrickTuning,
    pub save: SaveTuning,
    pub sound: SoundTuning,
    pub headset: HeadsetTuning,
    pub recording: RecordingTuning,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DragonTuning {
    pub size: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HandTuning {
    pub pinch_close_m: f32,
    pub pinch_open_m: f32,
    pub loose_pinch_m: f32,
    pub wrap_close_deg: f32,
    pub fist_close_deg: f32,
    pub fist_open_deg: f32,
    pub grab_reach_m: f32,
    pub pointing_deg: f32,
    pub offer_s: f32,
    pub lost_hold_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StrokeTuning {
    pub touch_m: f32,
    pub slowest_m_s: f32,
    pub fastest_m_s: f32,
    pub begin_s: f32,
    pub rest_s: f32,
    pub end_s: f32,
    pub notice_m: f32,
    pub wait_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ItemTuning {
    pub ball_count: f32,
    pub food_count: f32,
    pub ball_bounce: f32,
    pub rolling_friction_m_s2: f32,
    pub rolling_drag_per_s: f32,
    pub appear_m: f32,
    pub respawn_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MovementTuning {
    pub walk_m_s: f32,
    pub run_m_s: f32,
    pub acceleration_m_s2: f32,
    pub turn_deg_s: f32,
    pub turn_acceleration_deg_s2: f32,
    pub fly_m_s: f32,
    pub flight_acceleration_m_s2: f32,
    pub replan_s: f32,
    pub pass_player_m: f32,
    pub avoid_player_m: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IdleTuning {
    pub shortest_pause_s: f32,
    pub longest_pause_s: f32,
    pub at_ease_after_s: f32,
    pub perch_percent: f32,
    pub nap_after_s: f32,
    pub nap_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PlayTuning {
    pub follow_m: f32,
    pub patience_s: f32,
    pub impatience_repeat_s: f32,
    pub jump_m: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FetchTuning {
    pub stop_short_m: f32,
    pub scan_radius_m: f32,
    pub scan_distance_m: f32,
    pub scan_pause_s: f32,
    pub return_to_m: f32,
    pub deliver_within_m: f32,
    pub catch_percent: f32,
    pub try_s: f32,
    pub stalled_s: f32,
    pub longest_chase_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct EatingTuning {
    pub meal_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MeetingTuning {
    pub friend_after_s: f32,
    pub player_after_s: f32,
    pub shortest_talk_s: f32,
    pub longest_talk_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NeedTuning {
    pub hungry_after_s: f32,
    pub bond_percent: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TrickTuning {
    pub first_try_percent: f32,
    pub practice_percent: f32,
    pub reward_percent: f32,
    pub reward_within_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SaveTuning {
    pub every_s: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SoundTuning {
    pub volume_percent: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HeadsetTuning {
    pub floor_radius_m: f32,
    pub antialias_samples: f32,
    pub render_scale: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordingTuning {
    pub size_mib: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::parse("", &mut Warnings::new()).expect("the embedded tuning is valid")
    }
}

impl Tuning {
    /// The defaults, with the values in `path` laid over them.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        files::read(path, files::FileKind::Tuning, Self::parse)
    }

    pub fn parse(overrides: &str, warnings: &mut Warnings) -> Result<Self, String> {
        let values = overlay::lay_over(DEFAULTS, overrides, warnings)?;
        values.try_into().map_err(|error| error.to_string())
    }

    /// Applies new values to a running game, except those that only take effect at its start.
    pub fn update(&mut self, mut new: Self) {
        new.dragon.size = self.dragon.size;
        new.items.ball_count = self.items.ball_count;
        new.items.food_count = self.items.food_count;
        *self = new;
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a tuning is tables of numbers")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_value_has_a_field() {
        let keys = |text: &str| -> Vec<String> {
            let sections = text.parse::<toml::Table>().unwrap().into_iter();
            sections
                .flat_map(|(_, section)| section.as_table().unwrap().clone())
                .map(|(key, _)| key)
                .collect()
        };
        let [mut defaults, mut fields] = [keys(DEFAULTS), keys(&Tuning::default().to_toml())];
        defaults.sort();
        fields.sort();
        assert_eq!(defaults, fields);
    }
}
