//! A cue is a moment that plays a sound, emits particles, or both.

use bevy::prelude::*;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CueKind {
    Chirp,
    Cheer,
    Whimper,
    Roar,
    Flame,
    Yawn,
    Purr,
    Snore,
    Chew,
    Footstep,
    Landing,
    Wingbeat,
    Bounce,
    Fireball,
    Sparkle,
    Poof,
    Click,
    Peep,
    Crack,
    Shards,
    Sneeze,
    Lick,
    Scratch,
    Groan,
    Yip,
    Snap,
    Coo,
    Sigh,
    Sniff,
    Boop,
    Plead,
    Rustle,
    Hum,
    Puff,
    Pant,
    Dig,
    Growl,
    Giggle,
    Pop,
    Slap,
    Whoosh,
    Fanfare,
    Smoke,
    Hearts,
    Confetti,
    Straw,
    Thump,
    Huff,
    Steam,
    Grumble,
    Yum,
    Squeak,
    Glitter,
    Firework,
    Twinkle,
    Wisp,
    Froth,
    Fondness,
    Moths,
}

#[derive(Message, Debug, Clone, Copy, Serialize)]
pub struct Cue {
    pub name: CueKind,
    pub at: Vec3,
    /// The direction that the cue's source faces.
    pub towards: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// A factor on the sound's pitch, which falls as a dragon grows.
    pub pitch: f32,
}

impl Cue {
    pub fn at(name: CueKind, at: Vec3) -> Self {
        Self { name, at, towards: Vec3::Y, strength: 1.0, pitch: 1.0 }
    }
}
