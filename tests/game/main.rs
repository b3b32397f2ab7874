//! Tests that play the built game as a user does: through its command line, scripts and window.

mod bad_input;
mod feeding;
mod fetching;
mod hands;
#[cfg(target_os = "linux")]
mod headset;
mod idling;
mod interruptions;
mod items;
mod playing;
mod replays;
mod rooms;
mod support;
#[cfg(target_os = "linux")]
mod window;
