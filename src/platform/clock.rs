//! Tells the game the date and time, at the start and whenever its own count has strayed.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

#[cfg(target_os = "android")]
use super::android::time_zone_s;
use crate::{
    base::step::GameSystems,
    game::calendar::Calendar,
    input::{PlayerCommand, SourceCommands},
};

/// The game's time may be this far off, as after a stall, before it is set again.
const SLACK_S: u64 = 60;

/// The system's clock, put forward by this many seconds.
#[derive(Resource, Default, Clone, Copy)]
pub struct WallClock(i64);

impl WallClock {
    #[cfg(not(target_os = "android"))]
    pub fn starting_at(now: i64) -> Self {
        Self(now - Self::default().now())
    }

    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self)
            .add_systems(FixedUpdate, tell_the_time.in_set(GameSystems::Track));
    }

    fn now(self) -> i64 {
        self.0 + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
    }
}

fn tell_the_time(
    clock: Res<WallClock>,
    calendar: Res<Calendar>,
    mut commands: ResMut<SourceCommands>,
) {
    let now = clock.now();
    if calendar.now().is_none_or(|own| own.abs_diff(now) > SLACK_S) {
        commands.push(PlayerCommand::SetClock(now));
        // A time that was given on the command line is taken as local.
        if let Some(seconds) =
            time_zone_s(now).filter(|&zone| clock.0 == 0 && zone != calendar.time_zone_s)
        {
            commands.push(PlayerCommand::SetTimeZone(seconds));
        }
    }
}

/// How far local time is ahead of UTC at this moment.
#[cfg(not(target_os = "android"))]
fn time_zone_s(now: i64) -> Option<i32> {
    Some(jiff::tz::TimeZone::system().to_offset(jiff::Timestamp::from_second(now).ok()?).seconds())
}
