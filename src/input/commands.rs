//! What the player asks of the game with a button, a key or their voice.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::heard::Heard;
use crate::base::local_time::LocalTime;

/// In typed text, erases a letter.
pub const BACKSPACE: char = '\u{8}';
/// In typed text, accepts the name.
pub const ENTER: char = '\n';
/// In typed text, keeps the old name.
pub const ESCAPE: char = '\u{1b}';

/// Dragons are named by their place in the household.
#[derive(Message, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerCommand {
    ChangeVolume {
        percent: f32,
    },
    /// Changes the radius of the plain floor that stands in for a scan.
    WidenFloor {
        metres: f32,
    },
    /// Brings the toys back near the player.
    RecallToys,
    Rescan,
    Invite,
    SendHome(usize),
    ChangeColour(usize),
    ChangeHat(usize),
    Rename(usize, String),
    /// Has the dragon bring the treasure with this number.
    FetchTreasure(u32),
    /// Has it show off the set of finds with this number.
    ShowSet(u32),
    /// Text from a keyboard, for the page that asks for a name. It may hold [`BACKSPACE`],
    /// [`ENTER`] and [`ESCAPE`].
    Type(String),
    /// The date and time, in seconds since 1970. The game counts on from there by its steps.
    SetClock(i64),
    /// Whether the simulator's camera keeps to the dragon.
    FollowWithCamera(bool),
    /// How many seconds local time is ahead of UTC.
    SetTimeZone(i32),
    UseDepth(bool),
    /// Where the player once put the nest on this plain floor, which only a headset can recognise.
    RestoreNest(Vec3),
    /// For a display that shows less than a headset does. See `FieldOfView`.
    SetFieldOfView(Vec2),
    /// The player can type, and needs no letters on the menu.
    UseKeyboard,
    /// Turns listening on or off.
    Listen(bool),
    /// Begins the lesson of the word with this label, or else ends any lesson.
    TeachWord(Option<String>),
    /// Forgets the word with this label, or else every word.
    ForgetWords(Option<String>),
    Hear(Heard),
    /// Live depth has seen someone walking, at this velocity along the floor.
    SeePasserBy {
        feet: Vec3,
        velocity: Vec2,
    },
}

/// Commands from a source's own controls, such as keys. They are an input like the hand joints,
/// and are recorded with them. Those of the wrist menu come again from the recorded joints.
#[derive(Resource, Default)]
pub struct SourceCommands {
    waiting: Vec<PlayerCommand>,
    this_step: Vec<PlayerCommand>,
}

impl SourceCommands {
    /// The game obeys it in its next step.
    pub fn push(&mut self, command: PlayerCommand) {
        self.waiting.push(command);
    }

    pub fn set_clock(&mut self, now: LocalTime) {
        self.push(PlayerCommand::SetClock(now.seconds));
        self.push(PlayerCommand::SetTimeZone(now.zone_s));
    }

    pub fn of_this_step(&self) -> &[PlayerCommand] {
        &self.this_step
    }
}

pub fn issue(mut source: ResMut<SourceCommands>, mut commands: MessageWriter<PlayerCommand>) {
    source.this_step = std::mem::take(&mut source.waiting);
    commands.write_batch(source.this_step.iter().cloned());
}
