//! The Android app's entry point. The thread that Android supplies answers its calls, and the game
//! runs on another, so neither ever waits for the other.

use std::path::{Path, PathBuf};

use android_activity::AndroidApp;
use bevy::{android::ANDROID_APP, prelude::*};

use crate::{
    base::{files::FileError, tuning::Tuning},
    game::{GamePlugin, household::Household},
    platform::{
        Failure, Records,
        android::{audio, end_process, lifecycle, log, microphone},
        clock::WallClock,
        xr,
    },
    storage::{recording::Recorder, save::Saver, trace::Trace},
};

#[expect(unsafe_code, reason = "the entry point is found by its name")]
// SAFETY: android-activity calls this name with this signature, and nothing else defines it.
#[unsafe(no_mangle)]
fn android_main(android: AndroidApp) {
    if ANDROID_APP.set(android.clone()).is_err() {
        error!("the activity was started twice in one process");
        end_process(1);
    }
    // `adb pull` and `adb push` can reach the external folder.
    let files = android.external_data_path().or_else(|| android.internal_data_path());
    log::start(files.as_deref());
    lifecycle::run(&android, move |activity| {
        let files = files.ok_or(Failure::Run("Android gave the game no folder".into()))?;
        play(&files, activity)
    });
}

fn play(files: &Path, activity: lifecycle::ActivityLink) -> Result<(), Failure> {
    let if_present = |name| Some(files.join(name)).filter(|file: &PathBuf| file.exists());
    let tuning = if_present("tuning.toml").and_then(|file| or_log(Tuning::load(&file)));
    // So that the dragon takes a different walk at each launch.
    let seed = super::fresh_seed();
    let mut game = GamePlugin::new(None, seed, tuning.unwrap_or_default());
    let (saver, household) = Saver::open_or_explain(&files.join("save"));
    game.household = household.unwrap_or_else(|| Household::with_egg(seed));
    let records = Records {
        trace: if_present("trace.jsonl").and_then(|file| or_log(Trace::create(&file))),
        recorder: Some(Recorder::when_switched_on(&files.join(Recorder::FILE), seed)),
        saver: Some(saver),
    };
    xr::run(game, records, Some(files.join("room.json")), |app| {
        activity.add_to(app);
        WallClock::default().add_to(app);
        app.add_plugins((audio::plugin, microphone::plugin));
    })
}

/// The game goes on without a file that it cannot use.
fn or_log<T>(outcome: Result<T, FileError>) -> Option<T> {
    outcome.inspect_err(|error| error!("{error}")).ok()
}
