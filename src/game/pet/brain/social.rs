//! What one dragon tells the others in one step.

use bevy::prelude::*;

use crate::{game::household::DragonId, world::baked_home::Destination};

#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Social {
    /// The dragon that this one is playing with, and at what.
    pub playmate: Option<(DragonId, Romp)>,
    /// It is only now asking that dragon to play.
    pub invites: bool,
    /// It has begun to pull on the rope between them.
    pub is_hauling: bool,
    /// It is making its entrance, and the others stop to watch.
    pub is_arriving: bool,
    /// It has something for the player to watch, so the others hold back.
    pub has_the_stage: bool,
    /// The meeting that it is the host of.
    pub meeting: Option<MeetingStatus>,
}

/// What two friends do together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Romp {
    Chase,
    Nuzzle,
    Tug,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MeetingStage {
    /// Up to someone who faces away, and has not noticed.
    Coming,
    Tapping,
    /// The host has the other's attention.
    Hailing,
    Closing,
    /// The host has come its part of the way, and waits for the player to come theirs.
    Waiting,
    /// For this many seconds.
    Talking(f32),
    Parting,
}

/// The host's view of a meeting, from the moment that the host has the guest's attention.
#[derive(Debug, Clone, Copy)]
pub struct MeetingStatus {
    pub stage: MeetingStage,
    pub seconds: f32,
    pub guests_spot: Option<Destination>,
}
