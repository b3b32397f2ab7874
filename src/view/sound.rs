//! Plays each cue where it happens, in a variant and at a pitch that differ from the last.

use std::{collections::HashMap, io::Cursor};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rodio::{Decoder, Source, mixer::Mixer};

use super::{
    cue::{Cue, CueKind},
    panning::Pan,
};
use crate::{
    base::tuning::Tuning,
    game::{hearing::Hearing, household::Household},
    input::Tracking,
};

/// How many recordings each sound has. At least two, as none plays twice running.
const VARIANTS: usize = 4;
/// The range of a sound's random playback speed, which keeps repeats from sounding alike.
const PITCH: std::ops::Range<f32> = 0.93..1.08;
/// A sound is at full level within this distance of the head.
const NEAR_M: f32 = 0.7;
/// The exponent of a sound's fall with distance: 4 dB for each doubling beyond [`NEAR_M`].
const FALL_OFF: f32 = 0.67;
/// From the middle of the head to an ear.
const EAR_M: f32 = 0.09;

macro_rules! recordings {
    ($($name:literal),* $(,)?) => {
        &[$(($name, [
            include_bytes!(concat!("../../assets/sounds/", $name, "1.wav")),
            include_bytes!(concat!("../../assets/sounds/", $name, "2.wav")),
            include_bytes!(concat!("../../assets/sounds/", $name, "3.wav")),
            include_bytes!(concat!("../../assets/sounds/", $name, "4.wav")),
        ])),*]
    };
}

/// Each sound has the name of the cue that plays it. Any other cue is silent.
static RECORDINGS: &[(&str, [&[u8]; VARIANTS])] = recordings![
    "boop", "bounce", "cheer", "chew", "chirp", "click", "coo", "crack", "dig", "fanfare",
    "firework", "footstep", "giggle", "groan", "growl", "grumble", "huff", "hum", "landing",
    "lick", "pant", "peep", "plead", "pop", "puff", "purr", "roar", "rustle", "scratch", "sigh",
    "slap", "snap", "sneeze", "sniff", "snore", "squeak", "thump", "whimper", "whoosh", "wingbeat",
    "yawn", "yip", "yum"
];

pub fn plugin(app: &mut App) {
    let cue = |name: &str| name.parse().expect("each sound is named for a cue");
    let variants = RECORDINGS.iter().map(|&(name, all)| (cue(name), all)).collect();
    let sounds = Sounds { variants, rng: ChaCha8Rng::seed_from_u64(0), playing: Vec::new() };
    app.insert_resource(sounds).add_systems(Update, (move_ears, play).chain());
}

/// The audio output. A platform supplies this resource while there is an audio device.
#[derive(Resource)]
pub struct Speakers(pub Mixer);

#[derive(Resource)]
pub struct Sounds {
    /// The one that was played last comes first.
    variants: HashMap<CueKind, [&'static [u8]; VARIANTS]>,
    rng: ChaCha8Rng,
    /// Each with its place in the room.
    playing: Vec<(Pan, Vec3)>,
}

impl Sounds {
    pub fn is_playing(&self) -> bool {
        !self.playing.is_empty()
    }
}

/// From -1 to 1, by how much nearer a place is to the right ear than to the left.
fn rightwards(head: Transform, place: Vec3) -> f32 {
    let [left, right] = [-EAR_M, EAR_M].map(|ear| place.distance(head * (Vec3::X * ear)));
    (left - right) / (2.0 * EAR_M)
}

fn move_ears(speakers: If<Res<Speakers>>, player: Res<Tracking>, mut sounds: ResMut<Sounds>) {
    // What was playing on the last device will never finish.
    sounds.playing.retain(|(pan, _)| pan.is_playing() && !speakers.is_changed());
    sounds.playing.iter().for_each(|(pan, place)| pan.set(rightwards(player.head, *place)));
}

fn play(
    speakers: If<Res<Speakers>>,
    mut cues: MessageReader<Cue>,
    sounds: ResMut<Sounds>,
    (player, tuning, household): (Res<Tracking>, Res<Tuning>, Res<Household>),
    hearing: Res<Hearing>,
) -> Result {
    let Sounds { variants, rng, playing } = sounds.into_inner();
    // Squared, so that equal steps of the setting sound about equal.
    let volume = (household.settings.volume_percent(&tuning) / 100.0).powi(2);
    let mut started = Vec::new();
    // The room hushes for a lesson, or its sounds would be in the takes. A yip answers each take.
    let is_hushed = |cue: &Cue| hearing.lesson_under_way().is_some() && cue.name != CueKind::Yip;
    for cue in cues.read().filter(|cue| volume > 0.0 && !is_hushed(cue)) {
        // A slow frame brings several of a kind at once, which would add up and clip.
        let Some(variants) = variants.get_mut(&cue.name).filter(|_| !started.contains(&cue.name))
        else {
            continue;
        };
        started.push(cue.name);
        variants.swap(0, rng.random_range(1..VARIANTS));
        let nearness = (NEAR_M / cue.at.distance(player.head.translation)).min(1.0).powf(FALL_OFF);
        let sound = Decoder::new_wav(Cursor::new(variants[0]))?
            .amplify(volume * cue.strength * nearness)
            .speed(cue.pitch * rng.random_range(PITCH));
        let (Speakers(mixer), pan) = (&**speakers, Pan::default());
        pan.set(rightwards(player.head, cue.at));
        mixer.add(pan.apply_to(sound));
        playing.push((pan, cue.at));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_sound_is_named_for_a_cue() {
        assert!(super::RECORDINGS.iter().all(|(name, _)| name.parse::<super::CueKind>().is_ok()));
    }
}
