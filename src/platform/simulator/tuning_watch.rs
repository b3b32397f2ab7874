//! Reloads the `--tuning` file when it changes. A broken edit leaves the last good values in use.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::time::common_conditions::on_real_timer;

use super::prelude::*;
use crate::base::{files, tuning::Tuning};

/// How often the tuning file is checked for changes.
const CHECK_EVERY: Duration = Duration::from_millis(400);

pub fn watch(app: &mut App, path: PathBuf) {
    let mut seen = stamp(&path);
    let reload = move |mut tuning: ResMut<Tuning>, mut toast: ResMut<Toast>| {
        let now = stamp(&path);
        if std::mem::replace(&mut seen, now) == now {
            return;
        }
        match Tuning::load(&path) {
            Ok(loaded) => {
                tuning.update(loaded);
                toast.error = None;
                toast.show("Tuning reloaded.");
            }
            Err(error) => {
                files::complain(format_args!("tuning not reloaded: {error}"));
                toast.error = Some(format!("Tuning not reloaded: {error}"));
                toast.dismiss();
            }
        }
    };
    app.add_systems(PreUpdate, reload.run_if(on_real_timer(CHECK_EVERY)));
}

/// When the file was modified, and its length.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
