//! Saves a picture of the window, without the simulator's own interface.

use std::path::{Path, PathBuf};

use tiny_skia::Pixmap;

use super::{
    controls::just_pressed,
    prelude::*,
    window::{WindowCamera, drawn_size},
};
use crate::{
    base::files::{self, FileError},
    view::render::{DrawTarget, Gpu, Pipelines, RenderSystems, read_back},
};

/// The folder that photos are saved in.
#[derive(Resource, Deref)]
pub struct PhotoFolder(pub PathBuf);

pub fn plugin(app: &mut App) {
    let stages = (lend_image.in_set(RenderSystems::Acquire), keep.in_set(RenderSystems::Present));
    app.add_systems(PostUpdate, stages.run_if(just_pressed(Control::Photo)));
}

fn lend_image(
    (gpu, pipelines, window): (Res<Gpu>, If<Res<Pipelines>>, Single<&Window>),
    mut target: Single<&mut DrawTarget, With<WindowCamera>>,
) {
    let (size, readable) = (drawn_size(&window), wgpu::TextureUsages::COPY_SRC);
    target.0 = Some(gpu.attachment("photo", size, pipelines.format, 1, readable));
}

fn keep(
    (gpu, folder, mut toast): (Res<Gpu>, Res<PhotoFolder>, ResMut<Toast>),
    mut target: Single<&mut DrawTarget, With<WindowCamera>>,
) {
    let Some(image) = target.0.take() else {
        return;
    };
    let photo = read_back(&gpu, &image);
    toast.show(match photo.and_then(|photo| Ok(save(&photo, &folder)?)) {
        Ok(path) => format!("Saved {}", path.display()),
        Err(error) => format!("The photo was not saved. {error}"),
    });
}

fn save(photo: &Pixmap, folder: &Path) -> Result<PathBuf, FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::unwritable(folder, error))?;
    let mut paths = (1..=u32::MAX).map(|number| folder.join(format!("hearthling-{number}.png")));
    let path = paths.find(|path| !path.exists()).ok_or(FileError::new(folder, "it is full"))?;
    files::save_png(photo, &path)?;
    Ok(path)
}
