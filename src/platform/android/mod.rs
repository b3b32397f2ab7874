//! What Android supplies beside OpenXR: the activity's lifecycle, the log, sound and permissions.
#![expect(unsafe_code, reason = "the log, AAudio and JNI are C interfaces")]

pub mod audio;
mod java;
pub mod lifecycle;
pub mod log;
pub mod microphone;
pub mod permission;

/// Android would keep the process for the next launch, but a game can start only once in it. This
/// skips the runtime's and the driver's static destructors, which a live session may not survive.
pub fn end_process(status: i32) -> ! {
    // SAFETY: this is always sound. The game's files are written out before it is called.
    unsafe { libc::_exit(status) }
}

/// How far local time is ahead of UTC at this moment.
#[expect(unsafe_code, reason = "only Android's C library knows its time zones")]
pub fn time_zone_s(now: i64) -> Option<i32> {
    let mut local = std::mem::MaybeUninit::uninit();
    // SAFETY: both pointers are valid, and the result is null or points to the filled-in `local`.
    let local = unsafe { libc::localtime_r(&now, local.as_mut_ptr()).as_ref() }?;
    local.tm_gmtoff.try_into().ok()
}
