//! What an app may ask of the display and the processors.

use openxr_sys as xr;

use crate::layer;

const QUEST_3_RATES: [f32; 4] = [72.0, 80.0, 90.0, 120.0];

pub unsafe extern "system" fn set_level(
    _: xr::Session,
    _: xr::PerfSettingsDomainEXT,
    _: xr::PerfSettingsLevelEXT,
) -> xr::Result {
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn request_refresh_rate(_: xr::Session, rate: f32) -> xr::Result {
    if !QUEST_3_RATES.contains(&rate) {
        return xr::Result::ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB;
    }
    layer().report.refresh_rate = Some(rate);
    xr::Result::SUCCESS
}

pub unsafe extern "system" fn register_thread(
    _: xr::Session,
    role: xr::AndroidThreadTypeKHR,
    thread: u32,
) -> xr::Result {
    layer().session.threads.push((thread, role.into_raw()));
    xr::Result::SUCCESS
}

/// The kernel's number for this thread.
pub fn thread_id() -> u32 {
    unsafe extern "C" {
        safe fn gettid() -> u32;
    }
    gettid()
}
