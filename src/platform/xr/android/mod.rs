//! The Android app's entry point.
#![expect(unsafe_code, reason = "the entry point, the log and JNI are C interfaces")]

mod activity;
pub mod permission;

use std::{ffi::CString, time::Duration};

use android_log_sys::{__android_log_write, LogPriority};
use bevy::android::{ANDROID_APP, android_activity::AndroidApp};

use crate::{
    game::GamePlugin, platform::Records, recording::Recorder, save::Saver, tuning::Tuning,
};

// SAFETY: android-activity calls this name with this signature, and nothing else defines it.
#[unsafe(no_mangle)]
fn android_main(android: AndroidApp) {
    // Standard error reaches logcat through a thread, which an abort does not wait for.
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    // `adb pull` and `adb push` can reach this folder.
    let files = android.external_data_path();
    let private_files = android.internal_data_path();
    if ANDROID_APP.set(android).is_err() {
        log_error("the activity was started twice in one process, which winit cannot do");
        end_process(1);
    }
    // A paused app gets no updates, and winit ignores its end. Android would wait on it for ever.
    std::thread::spawn(|| {
        while !activity::is_destroyed() {
            std::thread::sleep(Duration::from_millis(200));
        }
        end_process(0);
    });

    let tuning_file =
        files.as_ref().map(|files| files.join("tuning.toml")).filter(|file| file.exists());
    let tuning = tuning_file.and_then(|file| {
        Tuning::load(&file).inspect_err(|error| log_error(&error.to_string())).ok()
    });
    // So that the dragon takes a different walk at each launch.
    let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    let mut game = GamePlugin::new(None, seed, tuning.unwrap_or_default());
    let (saver, household) = files
        .as_ref()
        .or(private_files.as_ref())
        .map(|files| Saver::open_or_explain(&files.join("save")))
        .unzip();
    game.household = household.flatten().unwrap_or(game.household);
    let recorder = files.as_ref().and_then(|files| {
        Recorder::following_on(&files.join("recording.jsonl"), seed)
            .inspect_err(|error| log_error(&error.to_string()))
            .ok()
    });
    let outcome = super::run(
        game,
        Records { trace: None, recorder, saver },
        files.map(|files| files.join("room.json")),
    );
    if let Err(failure) = &outcome {
        log_error(&failure.to_string());
    }
    // Android would keep the process for the next launch.
    end_process(outcome.is_err().into());
}

/// Skips the runtime's and the driver's static destructors, which a live session may not survive.
pub fn end_process(status: i32) -> ! {
    // SAFETY: this is always sound, and the game keeps nothing buffered between frames.
    unsafe { libc::_exit(status) }
}

fn log_error(message: &str) {
    let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
    // SAFETY: both strings end in NUL, and outlive the call.
    unsafe {
        __android_log_write(LogPriority::ERROR as _, c"Hearthling".as_ptr(), message.as_ptr())
    };
}
