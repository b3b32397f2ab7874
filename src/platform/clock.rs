//! Tells the game the date and time, at the start and whenever its own count has strayed.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

#[cfg(target_os = "android")]
use super::android::time_zone_s;
use crate::{
    base::{local_time::LocalTime, step::GameSystems},
    game::calendar::Calendar,
    input::SourceCommands,
};

/// The game's time may be this far off, as after a stall, before it is set again.
const SLACK_S: u64 = 60;

/// The system's clock, or one that runs on from a given time.
#[derive(Resource, Default, Clone, Copy)]
pub struct WallClock {
    ahead_s: i64,
    /// Without one, the system's time zone applies.
    zone_s: Option<i32>,
}

impl WallClock {
    #[cfg(not(target_os = "android"))]
    pub fn starting_at(now: LocalTime) -> Self {
        Self { ahead_s: now.seconds - Self::default().now(), zone_s: Some(now.zone_s) }
    }

    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self)
            .add_systems(FixedUpdate, tell_the_time.in_set(GameSystems::Track));
    }

    fn now(self) -> i64 {
        let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.ahead_s + since_1970.as_secs() as i64
    }
}

fn tell_the_time(
    clock: Res<WallClock>,
    calendar: Res<Calendar>,
    mut commands: ResMut<SourceCommands>,
) {
    let seconds = clock.now();
    if calendar.now().is_none_or(|own| own.abs_diff(seconds) > SLACK_S) {
        let zone_s = clock.zone_s.or_else(|| time_zone_s(seconds)).unwrap_or(calendar.time_zone_s);
        commands.set_clock(LocalTime { seconds, zone_s });
    }
}

/// How far local time is ahead of UTC at this moment.
#[cfg(not(target_os = "android"))]
fn time_zone_s(now: i64) -> Option<i32> {
    Some(jiff::tz::TimeZone::system().to_offset(jiff::Timestamp::from_second(now).ok()?).seconds())
}
