//! Saves a picture of the window, without the simulator's own interface.

use std::path::{Path, PathBuf};

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::prelude::*;
use crate::base::files::FileError;

/// The folder that photos are saved in.
#[derive(Resource, Deref)]
pub struct PhotoFolder(pub PathBuf);

pub fn take(mut commands: Commands) {
    commands.spawn(Screenshot::primary_window()).observe(
        |photo: On<ScreenshotCaptured>, folder: Res<PhotoFolder>, mut toast: ResMut<Toast>| {
            toast.show(match save(photo.image.clone(), &folder) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("The photo was not saved. {error}"),
            });
        },
    );
}

fn save(photo: Image, folder: &Path) -> Result<PathBuf, FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::unwritable(folder, error))?;
    let mut paths = (1..=u32::MAX).map(|number| folder.join(format!("hearthling-{number}.png")));
    let path = paths.find(|path| !path.exists()).ok_or(FileError::new(folder, "it is full"))?;
    let pixels = photo.try_into_dynamic().map_err(|error| FileError::unwritable(&path, error))?;
    pixels.to_rgb8().save(&path).map_err(|error| FileError::unwritable(&path, error))?;
    Ok(path)
}
