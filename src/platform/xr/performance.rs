//! Asks the runtime for the game's refresh rate and for steady clocks, and logs the frame times.
#![expect(unsafe_code, reason = "the openxr crate does not wrap these calls")]

use std::{ptr, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_mod_openxr::session::OxrSession;
use bevy_mod_xr::session::XrPostSessionBegin;
use openxr::{
    PerfSettingsDomainEXT, PerfSettingsLevelEXT,
    sys::{
        self, PerformanceMetricsCounterFlagsMETA as Flags,
        PerformanceMetricsCounterUnitMETA as Unit,
    },
};

use super::check;
use crate::{
    base::step::STEPS_PER_SECOND,
    platform::frame_times::{FrameReport, FrameTimesPlugin, Spread},
};

/// How often the frame times are written to the log.
const REPORT_EVERY: Duration = Duration::from_secs(10);
/// How often the runtime is asked how long the GPU took over the game's last frame.
const GPU_TIME_EVERY: Duration = Duration::from_millis(250);
/// That counter's path.
const GPU_TIME: &str = "/perfmetrics_meta/app/gpu_frametime";

pub fn plugin(app: &mut App) {
    let requests = (ask_for_refresh_rate, ask_for_steady_clocks, ask_for_gpu_times);
    let reports = (read_gpu_time.run_if(on_timer(GPU_TIME_EVERY)), log_frame_times).chain();
    app.add_plugins(FrameTimesPlugin(REPORT_EVERY))
        .add_systems(XrPostSessionBegin, requests)
        .add_systems(Last, reports);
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
    let level = PerfSettingsLevelEXT::SUSTAINED_HIGH;
    for domain in [PerfSettingsDomainEXT::CPU, PerfSettingsDomainEXT::GPU] {
        // SAFETY: the extension is enabled, and the session is alive.
        let result = unsafe {
            (settings.perf_settings_set_performance_level)(session.as_raw(), domain, level)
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

/// This resource exists while the runtime measures GPU times.
#[derive(Resource)]
struct GpuTimes {
    counter: openxr::Path,
    /// Since the last report.
    times: Vec<Duration>,
}

fn ask_for_gpu_times(mut commands: Commands, session: Res<OxrSession>) {
    let Some(metrics) = session.instance().exts().meta_performance_metrics else {
        return;
    };
    let ty = sys::PerformanceMetricsStateMETA::TYPE;
    let state = sys::PerformanceMetricsStateMETA { ty, next: ptr::null(), enabled: sys::TRUE };
    // SAFETY: the extension is enabled, the session is alive, and the structure has its type.
    let enabled =
        check(unsafe { (metrics.set_performance_metrics_state)(session.as_raw(), &state) });
    match enabled.and_then(|()| session.instance().string_to_path(GPU_TIME)) {
        Ok(counter) => commands.insert_resource(GpuTimes { counter, times: Vec::new() }),
        Err(error) => warn_of_no_gpu_time(error),
    }
}

fn read_gpu_time(session: If<Res<OxrSession>>, mut gpu: If<ResMut<GpuTimes>>) {
    let Some(metrics) = session.instance().exts().meta_performance_metrics else {
        return;
    };
    let mut reading = sys::PerformanceMetricsCounterMETA {
        ty: sys::PerformanceMetricsCounterMETA::TYPE,
        next: ptr::null(),
        counter_flags: Flags::EMPTY,
        counter_unit: Unit::GENERIC,
        uint_value: 0,
        float_value: 0.0,
    };
    // SAFETY: as in `ask_for_gpu_times`, which has turned the counters on.
    let result = unsafe {
        (metrics.query_performance_metrics_counter)(session.as_raw(), gpu.counter, &mut reading)
    };
    if let Err(error) = check(result) {
        warn_of_no_gpu_time(error);
    } else if reading.counter_flags.contains(Flags::FLOAT_VALUE_VALID)
        && reading.counter_unit == Unit::MILLISECONDS
    {
        gpu.times.extend(Duration::try_from_secs_f32(reading.float_value / 1000.0).ok());
    }
}

fn warn_of_no_gpu_time(error: sys::Result) {
    warn_once!("the log will have no GPU times: {error}");
}

fn log_frame_times(mut reports: MessageReader<FrameReport>, mut gpu: Option<ResMut<GpuTimes>>) {
    for report in reports.read() {
        report.to_string().lines().for_each(|line| info!("frames: {line}"));
        if let Some(gpu) = gpu.as_mut().filter(|gpu| !gpu.times.is_empty()) {
            info!("frames: {}", Spread::of(gpu.times.drain(..)).row("gpu"));
        }
    }
}
