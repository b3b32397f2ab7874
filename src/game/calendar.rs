//! The date and time, as the source has told them. Gameplay reads no clock, so replays repeat.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::household::Household;
use crate::{
    base::{
        local_time::LocalTime,
        step::{GameSystems, STEPS_PER_SECOND},
    },
    input::PlayerCommand,
};

/// A shorter absence than this is no reason for a greeting.
const SHORTEST_ABSENCE_S: i64 = 600;

pub fn plugin(app: &mut App) {
    app.init_resource::<Calendar>().add_systems(FixedUpdate, keep_time.in_set(GameSystems::Obey));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Calendar {
    set_to: Option<i64>,
    steps_since: u32,
    /// How many seconds local time is ahead of UTC.
    pub time_zone_s: i32,
    /// In the step in which the player comes back, the hours that they were away.
    #[serde(skip)]
    pub absence_h: Option<f32>,
}

impl Calendar {
    /// In seconds since 1970. A source may have no calendar.
    pub fn now(&self) -> Option<i64> {
        Some(self.set_to?.saturating_add((self.steps_since / STEPS_PER_SECOND).into()))
    }

    pub fn local_time(&self) -> Option<LocalTime> {
        Some(LocalTime { seconds: self.now()?, zone_s: self.time_zone_s })
    }

    /// Goes up by one on each local date, played or not. What comes in turn from day to day follows it.
    pub fn day_number(&self) -> usize {
        self.local_time().map_or(0, |now| now.date().unsigned_abs() as usize)
    }

    /// The local time of day, from 0 to 24.
    pub fn hour(&self) -> Option<f32> {
        self.local_time().map(LocalTime::hour)
    }
}

pub fn keep_time(
    mut calendar: ResMut<Calendar>,
    mut household: ResMut<Household>,
    mut commands: MessageReader<PlayerCommand>,
) {
    calendar.steps_since = calendar.steps_since.saturating_add(1);
    for command in commands.read() {
        match *command {
            PlayerCommand::SetClock(now) => {
                (calendar.set_to, calendar.steps_since) = (Some(now), 0)
            }
            PlayerCommand::SetTimeZone(seconds) => calendar.time_zone_s = seconds,
            _ => {}
        }
    }
    let (now, last_seen) = (calendar.now(), &mut household.life.last_seen_at);
    let absence = now.zip(*last_seen).map(|(now, then)| now.saturating_sub(then));
    calendar.absence_h = absence
        .filter(|&seconds| seconds > SHORTEST_ABSENCE_S)
        .map(|seconds| seconds as f32 / 3600.0);
    *last_seen = now.or(*last_seen);
}
