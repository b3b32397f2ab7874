//! The volume keys.

use super::prelude::*;
use crate::base::tuning::Tuning;

const PERCENT_PER_PRESS: f32 = 10.0;

pub fn adjust(
    (controls, household, tuning): (Controls, Res<Household>, Res<Tuning>),
    (mut commands, mut toast): (ResMut<SourceCommands>, ResMut<Toast>),
) {
    let percent = controls.nudge(Control::Volume).y * PERCENT_PER_PRESS;
    if percent != 0.0 {
        commands.push(PlayerCommand::ChangeVolume { percent });
        let volume = (household.settings.volume_percent(&tuning) + percent).clamp(0.0, 100.0);
        toast.show(format!("Volume {volume:.0}%"));
    }
}
