//! A desktop's default audio device.

use bevy::prelude::*;
use rodio::DeviceSinkBuilder;

use crate::view::Speakers;

pub fn plugin(app: &mut App) {
    match DeviceSinkBuilder::open_default_sink() {
        Ok(mut device) => {
            device.log_on_drop(false);
            app.insert_resource(Speakers(device.mixer().clone())).insert_non_send(device);
        }
        Err(error) => warn!("there is no sound: {error}"),
    }
}
