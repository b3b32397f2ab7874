//! Answers the runtime's notices that the headset is hot, or that frames are late, by doing less.

use bevy::prelude::*;
use bevy_mod_openxr::poll_events::OxrEventIn;
use openxr::{
    Event, PerfSettingsDomainEXT as Domain, PerfSettingsNotificationLevelEXT as Level,
    PerfSettingsSubDomainEXT as Cause,
};

use super::events::AddEventHandler;
use crate::game::notices::Notices;

/// The share of each eye's width and height that is drawn after a warning.
const WARNED_SHARE: f32 = 0.85;
/// The share that is drawn once the runtime says that it is impaired.
const IMPAIRED_SHARE: f32 = 0.7;
/// Throttling goes on for this long after its notice ends, or the notice would come straight back.
const RECOVERY_S: f32 = 30.0;
/// The most notices that are logged. A level may come and go for as long as the game runs.
const MOST_LOGGED: u32 = 100;

pub fn plugin(app: &mut App) {
    app.init_resource::<Throttling>().add_event_handler(note).add_systems(Update, answer);
}

#[derive(Resource, Default)]
pub struct Throttling {
    /// The latest notice about each processor, for each cause.
    notices: Vec<((Domain, Cause), Level)>,
    /// The seconds left of each kind of throttling.
    draw_less_for: f32,
    draw_least_for: f32,
    rest_depth_for: f32,
    /// Seconds until the player may be told again that the headset is hot.
    has_told_for: f32,
}

impl Throttling {
    pub fn drawn_share(&self) -> f32 {
        match (self.draw_less_for > 0.0, self.draw_least_for > 0.0) {
            (_, true) => IMPAIRED_SHARE,
            (true, _) => WARNED_SHARE,
            _ => 1.0,
        }
    }

    /// Live depth is the only large load on the processor that play can do without.
    pub fn rests_depth(&self) -> bool {
        self.rest_depth_for > 0.0
    }
}

fn note(event: OxrEventIn, mut throttling: ResMut<Throttling>, mut logged: Local<u32>) {
    match *event {
        Event::PerfSettingsEXT(notice) => {
            let (domain, cause, level) = (notice.domain(), notice.sub_domain(), notice.to_level());
            if *logged < MOST_LOGGED {
                info!("the runtime's {cause:?} notice for the {domain:?} is now {level:?}");
                *logged += 1;
            }
            throttling.notices.retain(|(about, _)| *about != (domain, cause));
            throttling.notices.push(((domain, cause), level));
        }
        // A runtime need not say that a notice has ended during a sleep.
        Event::SessionStateChanged(change) if change.state() == openxr::SessionState::STOPPING => {
            throttling.notices.clear()
        }
        // This is the only sign that a Quest gives an app of its battery saver.
        Event::DisplayRefreshRateChangedFB(change) => {
            info!("the display now runs at {} Hz", change.to_display_refresh_rate());
        }
        _ => {}
    }
}

fn answer(throttling: ResMut<Throttling>, time: Res<Time>, mut cards: ResMut<Notices>) {
    let Throttling { notices, draw_less_for, draw_least_for, rest_depth_for, has_told_for } =
        throttling.into_inner();
    let is_hot = notices
        .iter()
        .any(|&((_, cause), level)| (cause, level) == (Cause::THERMAL, Level::IMPAIRED));
    if is_hot && *has_told_for <= 0.0 {
        cards.post("The headset is hot, so the game is drawing less. Let it cool soon.".into());
    }
    let is_at = |domain, level| {
        let bears_on = |&(own, cause): &(Domain, Cause)| own == domain || cause == Cause::THERMAL;
        notices.iter().any(|(about, own)| bears_on(about) && *own == level)
    };
    for (seconds, is_needed) in [
        (draw_less_for, is_at(Domain::GPU, Level::WARNING)),
        (draw_least_for, is_at(Domain::GPU, Level::IMPAIRED)),
        (rest_depth_for, is_at(Domain::CPU, Level::IMPAIRED)),
        (has_told_for, is_hot),
    ] {
        *seconds = if is_needed { RECOVERY_S } else { *seconds - time.delta_secs() };
    }
}
