//! What a test and the layer say to each other, as lines of JSON over a socket. At each frame the
//! layer sends a [`Report`], and waits for the [`World`] to show.

use std::path::PathBuf;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

pub const SOCKET_VARIABLE: &str = "QUEST_TEST_SOCKET";
/// The app's clock advances by this much each frame, however slowly it renders.
pub const FRAMES_PER_SECOND: i64 = 24;
pub const EYE_PIXELS: u32 = 320;
/// Each eye sees this far to every side.
pub const HALF_FOV_RAD: f32 = 0.75;
pub const EYE_SPACING_M: f32 = 0.064;

/// Poses are in the room file's frame.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct World {
    pub head: Affine3A,
    /// Left, then right.
    pub hands: [Input; 2],
    pub happenings: Vec<Happening>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Absent,
    /// An untracked hand still has valid poses, as a Quest's does just after it is lost.
    Hand { joints: Vec<Affine3A>, tracked: bool, system_gesture: bool },
    Controller {
        grip: Affine3A,
        trigger: f32,
        squeeze: f32,
        /// The face button that is down, such as "a".
        button: Option<char>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Happening {
    /// Replaces the scanned rooms with these IWER captures, each moved by an offset.
    Rooms(Vec<(PathBuf, Vec3)>),
    DenyScene(bool),
    /// Puts the tracking origin here at once, for the first frame.
    Origin(Affine3A),
    /// Moves the tracking origin a little later, and announces it with or without the pose.
    Recentre {
        origin: Affine3A,
        pose_valid: bool,
    },
    Focus(bool),
    /// Stops the session for a moment, and starts it again.
    Sleep,
    Exit,
    LoseSession,
    FinishCapture,
    /// Saves this frame's RGBA pixels: the left eye's, then the right's.
    Photograph(PathBuf),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    pub focused: bool,
    pub capturing: bool,
    /// Whether the latest frame was submitted over running passthrough.
    pub passthrough: bool,
    pub live_anchors: usize,
    /// The app's breaches of the specification.
    pub faults: Vec<String>,
}
