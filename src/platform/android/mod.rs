//! What Android supplies beside OpenXR: the activity's lifecycle, the log, sound and a permission.
#![expect(unsafe_code, reason = "the log, AAudio and JNI are C interfaces")]

pub mod audio;
mod java;
pub mod lifecycle;
pub mod log;
pub mod permission;

/// Android would keep the process for the next launch, but a game can start only once in it. This
/// skips the runtime's and the driver's static destructors, which a live session may not survive.
pub fn end_process(status: i32) -> ! {
    // SAFETY: this is always sound. The game's files are written out before it is called.
    unsafe { libc::_exit(status) }
}
