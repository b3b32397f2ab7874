//! Tests that play the built game as a user does: through its command line, scripts and window.

mod animation;
mod bad_input;
mod changing_rooms;
mod feeding;
mod fetching;
mod flight;
mod hands;
#[cfg(target_os = "linux")]
mod headset;
mod idling;
mod interruptions;
mod items;
mod model;
mod petting;
mod playing;
mod poor_tracking;
mod random_play;
mod recording;
mod replays;
mod rooms;
mod seated;
mod soak;
mod sounds;
mod support;
#[cfg(target_os = "linux")]
mod window;
