//! Asks the runtime for the game's refresh rate and for steady clocks, and logs the frame times.
#![expect(unsafe_code, reason = "the openxr crate does not wrap these calls")]

use std::time::Duration;

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;
use bevy_mod_xr::session::XrPostSessionBegin;
use openxr::{PerfSettingsDomainEXT, PerfSettingsLevelEXT};

use super::check;
use crate::{
    base::step::STEPS_PER_SECOND,
    platform::frame_times::{FrameReport, FrameTimesPlugin},
};

/// How often the frame times are written to the log.
const REPORT_EVERY: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.add_plugins(FrameTimesPlugin(REPORT_EVERY))
        .add_systems(XrPostSessionBegin, (ask_for_refresh_rate, ask_for_steady_clocks))
        .add_systems(Last, log_frame_times);
    #[cfg(target_os = "android")]
    app.add_systems(XrPostSessionBegin, register_thread);
}

/// One frame for each step. Left to itself, a Quest 3 may pick 90 Hz.
fn ask_for_refresh_rate(session: Res<OxrSession>) {
    if session.instance().exts().fb_display_refresh_rate.is_some()
        && let Err(error) = session.request_display_refresh_rate(STEPS_PER_SECOND as f32)
    {
        warn_once!("cannot set the display to {STEPS_PER_SECOND} Hz: {error}");
    }
}

fn ask_for_steady_clocks(session: Res<OxrSession>) {
    let Some(settings) = session.instance().exts().ext_performance_settings else {
        return;
    };
    for domain in [PerfSettingsDomainEXT::CPU, PerfSettingsDomainEXT::GPU] {
        // SAFETY: the extension is enabled, and the session is alive.
        let result = unsafe {
            (settings.perf_settings_set_performance_level)(
                session.as_raw(),
                domain,
                PerfSettingsLevelEXT::SUSTAINED_HIGH,
            )
        };
        if let Err(error) = check(result) {
            warn_once!("cannot set the processors' speed: {error}");
        }
    }
}

/// The runtime gives such a thread a fast core. This one runs both gameplay and rendering.
#[cfg(target_os = "android")]
fn register_thread(
    session: Res<OxrSession>,
    _on_the_games_thread: bevy::ecs::system::NonSendMarker,
) {
    use openxr::sys::AndroidThreadTypeKHR as Role;

    let Some(settings) = session.instance().exts().khr_android_thread_settings else {
        return;
    };
    for role in [Role::APPLICATION_MAIN, Role::RENDERER_MAIN] {
        // SAFETY: the extension is enabled, the session is alive, and `gettid` cannot fail.
        let result = unsafe {
            (settings.set_android_application_thread)(session.as_raw(), role, libc::gettid() as u32)
        };
        if let Err(error) = check(result) {
            warn_once!("cannot give the game's thread priority: {error}");
        }
    }
}

fn log_frame_times(mut reports: MessageReader<FrameReport>) {
    for report in reports.read() {
        report.to_string().lines().for_each(|line| info!("frames: {line}"));
    }
}
