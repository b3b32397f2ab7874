//! The session's life: focus, sleep, exit and loss, and the clock that it gives the game.

#[cfg(not(target_os = "android"))]
use std::process::exit as end_process;
use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mod_openxr::{
    poll_events::{OxrEventHandlerExt, OxrEventIn},
    resources::OxrFrameState,
    session::OxrSession,
};
use bevy_mod_xr::session::{XrFirst, XrHandleEvents, XrPostSessionBegin, XrState};
use openxr::{Event, PerfSettingsDomainEXT, PerfSettingsLevelEXT, SessionState};

#[cfg(target_os = "android")]
use super::android::end_process;
use super::check;
use crate::{
    household::Household,
    platform::{
        Failure,
        frame_times::{FrameReport, FrameTimesPlugin},
    },
    playground::BakeFailed,
    save::Saver,
    trace::Trace,
};

/// With no frames to wait for, the app polls at this interval instead of spinning.
const DOZE: Duration = Duration::from_millis(20);

const REPORT_EVERY: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.init_resource::<Focused>()
        .add_plugins(FrameTimesPlugin(REPORT_EVERY))
        .add_oxr_event_handler(follow_session)
        .add_systems(XrFirst, keep_time.after(XrHandleEvents::FrameLoop))
        .add_systems(XrPostSessionBegin, ask_for_steady_clocks)
        .add_systems(Last, (flush_trace, log_failed_bakes, log_frame_times));
}

/// Whether the game has the player's input. `XrState::Running` does not tell.
#[derive(Resource, Default, PartialEq, Deref)]
pub struct Focused(bool);

/// Checks for a runtime before a window opens, so that its absence is the first thing reported.
#[cfg(not(any(windows, target_os = "android")))]
#[expect(unsafe_code, reason = "loads the OpenXR loader")]
pub fn require_runtime() -> Result<(), Failure> {
    // SAFETY: a library of this name conforms to the OpenXR specification.
    let entry = unsafe { openxr::Entry::load() };
    let found = entry.is_ok_and(|entry| entry.enumerate_extensions().is_ok());
    found.then_some(()).ok_or(Failure::Run(super::NO_RUNTIME.into()))
}

/// Here the loader is part of the app, and only bevy_oxr may start it.
#[cfg(any(windows, target_os = "android"))]
pub fn require_runtime() -> Result<(), Failure> {
    Ok(())
}

fn follow_session(
    event: OxrEventIn,
    mut focused: ResMut<Focused>,
    saver: Option<ResMut<Saver>>,
    household: Res<Household>,
) {
    let state = match *event {
        Event::SessionStateChanged(change) => change.state(),
        Event::InstanceLossPending(_) => SessionState::LOSS_PENDING,
        _ => return,
    };
    let lost_focus = focused.set_if_neq(Focused(state == SessionState::FOCUSED)) && !**focused;
    let is_ending = matches!(state, SessionState::EXITING | SessionState::LOSS_PENDING);
    if let Some(mut saver) = saver.filter(|_| lost_focus || is_ending) {
        let _ = saver.save_now(&household);
    }
    // The process must end here: bevy_oxr sends no `AppExit` and would panic on a lost session's
    // next frame, and winit cannot start twice in one process. Everything is already written out.
    match state {
        SessionState::EXITING => end_process(0),
        SessionState::LOSS_PENDING => {
            error!("the OpenXR runtime lost the session; start Hearthling again");
            end_process(1)
        }
        _ => {}
    }
}

/// Poses are for the moment that a frame is displayed, so the game's clock follows those moments.
/// It stands still without focus.
fn keep_time(
    state: Res<XrState>,
    frame: Option<Res<OxrFrameState>>,
    focused: Res<Focused>,
    mut clock: ResMut<TimeUpdateStrategy>,
    mut game_time: ResMut<Time<Virtual>>,
    mut last_display: Local<Option<i64>>,
) {
    let display = frame
        .filter(DetectChanges::is_changed)
        .map(|frame| frame.predicted_display_time.as_nanos());
    let elapsed = display
        .zip(*last_display)
        .map(|(now, then)| Duration::from_nanos((now - then).max(0) as u64));
    *last_display = display;
    *clock = TimeUpdateStrategy::ManualDuration(elapsed.unwrap_or(DOZE));
    if display.is_none() && *state != XrState::Running {
        std::thread::sleep(DOZE);
    }
    if **focused { game_time.unpause() } else { game_time.pause() }
}

#[expect(unsafe_code, reason = "the openxr crate does not wrap this call")]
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
            warn!("cannot set the {domain:?} level: {error}");
        }
    }
}

/// Every frame, as a headset can stop the app at any time.
fn flush_trace(mut commands: Commands, trace: Option<ResMut<Trace>>) {
    if let Some(Err(error)) = trace.map(|mut trace| trace.flush()) {
        error!("{error}");
        commands.remove_resource::<Trace>();
    }
}

fn log_failed_bakes(mut failures: MessageReader<BakeFailed>) {
    failures.read().for_each(|BakeFailed(error)| error!("{error}"));
}

fn log_frame_times(mut reports: MessageReader<FrameReport>) {
    for report in reports.read() {
        report.to_string().lines().for_each(|line| info!("frames: {line}"));
    }
}
