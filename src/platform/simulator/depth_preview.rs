//! Gives the preview of a headset's view its depth, from the simulated depth camera.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::cameras::HeadsetView;
use crate::{
    input::Tracking,
    platform::{live_room::LiveRoom, simulated_depth::TrueRoom},
    view::render::{DepthMap, Gpu, ShownDepth},
    world::depth::{DepthImage, Trust},
};

/// Half of a Quest's, as each pixel is a ray cast on the CPU.
const SIDE_PX: u32 = 160;

pub fn show(
    (room, live, player): (If<Res<TrueRoom>>, Res<LiveRoom>, Res<Tracking>),
    preview: Single<&Camera, With<HeadsetView>>,
    (map, gpu, mut shown): (Res<DepthMap>, Res<Gpu>, ResMut<ShownDepth>),
    (mut taking, mut images): (Local<Option<Task<DepthImage>>>, Local<u64>),
) {
    // Over the drawn room, a hidden dragon would be a hole in the picture.
    if !preview.is_active || live.trust != Trust::Trusted {
        *taking = None;
        shown.0 = None;
        return;
    }
    if let Some(image) = taking.as_mut().and_then(check_ready) {
        (*shown, *taking) = (map.fill(&gpu, [&image; 2]), None);
    }
    if taking.is_none() {
        *images += 1;
        let (scene, head, seed) = (room.as_drawn(), player.head, *images);
        let image = async move { scene.photograph(head, SIDE_PX, seed) };
        *taking = Some(AsyncComputeTaskPool::get().spawn(image));
    }
}
