//! Plays each cue where it happens, in a variant and at a pitch that differ from the last.

use std::collections::HashMap;

use bevy::{
    audio::{SpatialScale, Volume},
    prelude::*,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::animation::{Cue, Happening};
use crate::{household::Household, player::Tracking, tuning::Tuning};

const VARIANTS: usize = 4;
const PITCH: std::ops::Range<f32> = 0.93..1.08;
/// A sound is at full level within this distance, and falls by 4 dB for each doubling beyond.
const NEAR_M: f32 = 0.7;
const FALL_OFF: f32 = 0.67;
/// Shrinks the room for the mixer, whose own fall-off would silence the far side of it.
const MIXER_SCALE: f32 = 0.02;
/// Longer than any sound. Bevy would never remove one that it has no device to play on.
const LONGEST_S: f32 = 3.0;

macro_rules! variants {
    ($name:literal) => {
        [
            include_bytes!(concat!("../../assets/sounds/", $name, "1.wav")).as_slice(),
            include_bytes!(concat!("../../assets/sounds/", $name, "2.wav")),
            include_bytes!(concat!("../../assets/sounds/", $name, "3.wav")),
            include_bytes!(concat!("../../assets/sounds/", $name, "4.wav")),
        ]
    };
}

static RECORDINGS: [(Happening, [&[u8]; VARIANTS]); 13] = [
    (Happening::Bounce, variants!("bounce")),
    (Happening::Cheer, variants!("cheer")),
    (Happening::Chew, variants!("chew")),
    (Happening::Chirp, variants!("chirp")),
    (Happening::Click, variants!("footstep")),
    (Happening::Footstep, variants!("footstep")),
    (Happening::Landing, variants!("landing")),
    (Happening::Purr, variants!("purr")),
    (Happening::Roar, variants!("roar")),
    (Happening::Snore, variants!("snore")),
    (Happening::Whimper, variants!("whimper")),
    (Happening::Wingbeat, variants!("wingbeat")),
    (Happening::Yawn, variants!("yawn")),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Sounds>()
        .add_systems(Startup, spawn_ears)
        .add_systems(Update, (move_ears, play, remove_finished));
}

#[derive(Resource)]
struct Sounds {
    /// The one that was played last comes first.
    variants: HashMap<Happening, [Handle<AudioSource>; VARIANTS]>,
    rng: ChaCha8Rng,
}

impl FromWorld for Sounds {
    fn from_world(world: &mut World) -> Self {
        let variants = RECORDINGS.iter().map(|(name, files)| {
            (*name, files.map(|file| world.add_asset(AudioSource { bytes: file.into() })))
        });
        Self { variants: variants.collect(), rng: ChaCha8Rng::seed_from_u64(0) }
    }
}

#[derive(Component)]
struct Playing(Timer);

fn spawn_ears(mut commands: Commands) {
    // The ears are crossed, because rodio 0.22 makes a sound louder in the farther one.
    let ears =
        SpatialListener { left_ear_offset: Vec3::X * 0.09, right_ear_offset: Vec3::NEG_X * 0.09 };
    commands.spawn((Name::new("Ears"), ears, Transform::default()));
}

fn move_ears(player: Res<Tracking>, mut ears: Single<&mut Transform, With<SpatialListener>>) {
    **ears = player.head;
}

fn play(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    sounds: ResMut<Sounds>,
    (player, tuning, household): (Res<Tracking>, Res<Tuning>, Res<Household>),
) {
    let Sounds { variants, rng } = sounds.into_inner();
    // Squared, so that equal steps of the setting sound about equal.
    let volume = (household.settings.volume_percent(&tuning) / 100.0).powi(2);
    let mut started = Vec::new();
    for cue in cues.read().filter(|_| volume > 0.0) {
        // A slow frame brings several of a kind at once, which would add up and clip.
        let Some(variants) = variants.get_mut(&cue.name).filter(|_| !started.contains(&cue.name))
        else {
            continue;
        };
        started.push(cue.name);
        variants.swap(0, rng.random_range(1..VARIANTS));
        let nearness = (NEAR_M / cue.at.distance(player.head.translation)).min(1.0).powf(FALL_OFF);
        let settings = PlaybackSettings::ONCE
            .with_volume(Volume::Linear(volume * cue.strength * nearness))
            .with_speed(rng.random_range(PITCH))
            .with_spatial(true)
            .with_spatial_scale(SpatialScale::new(MIXER_SCALE));
        commands.spawn((
            Playing(Timer::from_seconds(LONGEST_S, TimerMode::Once)),
            AudioPlayer(variants[0].clone()),
            settings,
            Transform::from_translation(cue.at),
        ));
    }
}

fn remove_finished(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut sounds: Query<(Entity, &mut Playing)>,
) {
    for (entity, mut playing) in &mut sounds {
        if playing.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
