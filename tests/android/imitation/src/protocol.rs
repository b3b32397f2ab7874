//! What a scenario and the imitation say to each other, as lines of JSON over a socket. Each
//! [`Command`] is answered with the [`Status`] after it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Holds a [`Device`].
pub const DEVICE_VARIABLE: &str = "IMITATED_DEVICE";
pub const MICROPHONE_HZ: i32 = 48_000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Device {
    pub model: Model,
    pub socket: PathBuf,
    /// The APK's unpacked libraries and assets.
    pub libraries: PathBuf,
    pub external_files: PathBuf,
    pub internal_files: PathBuf,
    pub logcat: PathBuf,
    /// What [`Command::Speak`] says, as little-endian floats at [`MICROPHONE_HZ`].
    pub speech: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Model {
    /// An Adreno 650, with Vulkan 1.1, and no live depth.
    Quest2,
    /// An Adreno 740, with Vulkan 1.3.
    Quest3,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Command {
    Activity(Call),
    PressKey,
    /// To read the room.
    GrantPermission,
    GrantMicrophone,
    /// Plugs the microphone in, or takes it away.
    Microphone(bool),
    Speak,
    /// Takes the audio device away, and puts one with this rate in its place.
    AudioDevice(Option<i32>),
    /// The audio device runs dry once.
    Underrun,
    /// From now on, the GPU's compiler crashes on any shader that tests depth.
    CrashOnDepthShaders,
    /// Render passes other than depth copies are skipped until this is set, as emulating them is slow.
    Draw(bool),
    LoseGpu,
    Report,
}

/// A call from Android to the activity.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Call {
    Create,
    Start,
    Resume,
    Pause,
    SaveState,
    Stop,
    Destroy,
    /// Each of these is given, or taken away.
    Focus(bool),
    Window(bool),
    InputQueue(bool),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Status {
    pub is_permitted: bool,
    pub may_record: bool,
    /// Whether a stream from the microphone is running.
    pub is_recording: bool,
    /// The permissions that the app has asked for, once for each time.
    pub requests: Vec<String>,
    /// Input events that the app has not finished with.
    pub unanswered_input: u32,
    /// The audio stream, while one is playing.
    pub audio: Option<Audio>,
    /// On a real device, the callback may then run after it has been freed.
    pub streams_closed_while_playing: u32,
    pub render_passes: u32,
    /// Those of the render passes whose only target is `R32_SFLOAT` with one sample.
    pub depth_copies: u32,
    /// Render passes that drew nothing, and had samples to resolve. An Adreno would not resolve them.
    pub empty_resolves: u32,
    pub compute_dispatches: u32,
    /// The most samples that a render pass has had.
    pub samples: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Audio {
    pub rate: i32,
    /// From the app's callback to the device.
    pub buffer_ms: f32,
    /// The loudest sample that it has been given.
    pub peak: f32,
}
