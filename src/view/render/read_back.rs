//! Brings what a camera has drawn back from the GPU, for a photo or a picture.

use std::{error::Error, sync::mpsc, time::Duration};

use bevy::prelude::*;
use tiny_skia::{IntSize, Pixmap};

use super::Gpu;

/// How often the GPU is asked whether it has finished.
const ASKING_EVERY: Duration = Duration::from_millis(2);

/// Waits for the GPU. The image must allow `COPY_SRC`.
pub fn read_back(gpu: &Gpu, image: &wgpu::TextureView) -> Result<Pixmap, Box<dyn Error>> {
    let texture = image.texture();
    let row = 4 * texture.width();
    let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let bytes = (padded_row * texture.height()) as usize;
    let buffer = gpu.buffer("picture", bytes, wgpu::BufferUsages::MAP_READ);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..default() };
    let mut encoder = gpu.device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    wait_until_mapped(gpu, &buffer)?;

    let padded = buffer.get_mapped_range(..);
    let rows: Vec<&[u8]> =
        padded.chunks(padded_row as usize).map(|padded| &padded[..row as usize]).collect();
    let mut pixels = rows.concat();
    if texture.format() == wgpu::TextureFormat::Bgra8UnormSrgb {
        pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
    }
    let size = IntSize::from_wh(texture.width(), texture.height());
    Ok(size.and_then(|size| Pixmap::from_vec(pixels, size)).ok_or("the picture is too large")?)
}

fn wait_until_mapped(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<(), Box<dyn Error>> {
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
    loop {
        // This delivers the outcome. `Device::poll` would too, but it panics if the GPU is lost.
        gpu.queue.submit([]);
        match (mapped.recv_timeout(ASKING_EVERY), gpu.fault()) {
            (_, Some(fault)) => return Err(fault.into()),
            (Ok(outcome), None) => return Ok(outcome?),
            (Err(_), None) => {}
        }
    }
}
