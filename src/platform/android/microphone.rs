//! A headset's microphone, through AAudio, and the speech model in the APK.

use std::ops::ControlFlow;

use bevy::{android::ANDROID_APP, prelude::*};
use ndk::audio::{
    AudioCallbackResult, AudioDirection, AudioError, AudioFormat, AudioInputPreset,
    AudioStreamBuilder,
};

use super::{audio::StoppedOnDrop, permission};
use crate::{
    game::household::Household,
    input::EarState,
    platform::hearing::{self, Deafness, HearingDevices, MicrophoneFeed, MicrophoneStream},
};

pub fn plugin(app: &mut App) {
    hearing::add_to(app, HearingDevices { load_model, open_microphone });
    app.add_systems(PreUpdate, ask_permission);
}

/// Only when the player turns listening on, and so never at a launch.
fn ask_permission(household: Res<Household>, mut was_on: Local<Option<bool>>) {
    let is_on = household.settings.is_listening;
    if was_on.replace(is_on) == Some(false) && is_on && !permission::MICROPHONE.is_granted() {
        permission::MICROPHONE.request();
    }
}

fn load_model(_: &mut dyn FnMut(u8) -> ControlFlow<()>) -> Result<Vec<u8>, Deafness> {
    let asset =
        ANDROID_APP.get().and_then(|android| android.asset_manager().open(c"whisper-tiny.cut"));
    let cut = asset.and_then(|mut asset| asset.buffer().ok().map(Vec::from));
    cut.ok_or(Deafness(EarState::NoModel, "this APK was built without the speech model".into()))
}

fn open_microphone(feed: MicrophoneFeed) -> Result<MicrophoneStream, Deafness> {
    if !permission::MICROPHONE.is_granted() {
        return Err(Deafness(
            EarState::NotAllowed,
            "the player has not allowed the microphone".into(),
        ));
    }
    open_stream(feed).map_err(|error| {
        Deafness(EarState::NoMicrophone, format!("there is no microphone: {error}"))
    })
}

/// A stream whose device has gone gives no more sound, and is opened again for that.
fn open_stream(mut feed: MicrophoneFeed) -> Result<MicrophoneStream, AudioError> {
    let stream = AudioStreamBuilder::new()?
        .direction(AudioDirection::Input)
        .input_preset(AudioInputPreset::VoiceRecognition)
        .format(AudioFormat::PCM_Float)
        .channel_count(1)
        .data_callback(Box::new(move |_, buffer, frames| {
            // SAFETY: AAudio lends this many frames, in the format that was asked for above.
            let samples = unsafe { std::slice::from_raw_parts(buffer.cast(), frames as usize) };
            feed.send(samples.iter().copied());
            AudioCallbackResult::Continue
        }))
        .open_stream()?;
    stream.request_start()?;
    let rate = stream.sample_rate() as u32;
    info!("the microphone listens at {rate} Hz");
    Ok(MicrophoneStream { _handle: Box::new(StoppedOnDrop(stream)), rate })
}
