//! A desktop's default microphone, and its speech model.

use std::{error::Error, ops::ControlFlow};

use bevy::prelude::*;
use rodio::cpal::{
    self,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::hearing::{self, Deafness, HearingDevices, MicrophoneFeed, MicrophoneStream};
use crate::{
    input::EarState,
    speech::model_folder::{self, ModelError},
};

pub fn plugin(app: &mut App) {
    let open_microphone = |feed| {
        open(feed).map_err(|error| {
            Deafness(EarState::NoMicrophone, format!("there is no microphone: {error}"))
        })
    };
    hearing::add_to(app, HearingDevices { load_model, open_microphone });
}

pub fn load_model(progress: &mut dyn FnMut(u8) -> ControlFlow<()>) -> Result<Vec<u8>, Deafness> {
    model_folder::load(progress).map_err(|error| match error {
        ModelError::NotFetched(..) => Deafness(EarState::NotFetched, error.to_string()),
        ModelError::Unusable(..) => Deafness(EarState::NoModel, error.to_string()),
    })
}

fn open(mut feed: MicrophoneFeed) -> Result<MicrophoneStream, Box<dyn Error>> {
    let device = cpal::default_host().default_input_device().ok_or("the system names none")?;
    let config = device.default_input_config()?.config();
    let channels = usize::from(config.channels.max(1));
    let hear = move |samples: &[f32], _: &_| {
        feed.send(samples.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32))
    };
    // A stream that has failed gives no more sound, and is opened again for that.
    let stream = device.build_input_stream(&config, hear, |_| {}, None)?;
    stream.play()?;
    Ok(MicrophoneStream { _handle: Box::new(stream), rate: config.sample_rate })
}
