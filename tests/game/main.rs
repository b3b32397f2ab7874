//! Tests that play the built game as a user does: through its command line, scripts and window.

mod animation;
mod bad_input;
mod calling;
mod carrying;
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
mod meetings;
mod menu;
mod model;
mod needs;
mod petting;
mod playing;
mod poor_tracking;
mod random_play;
mod real_hands;
mod recording;
mod replays;
mod rivals;
mod rooms;
mod saves;
mod seated;
mod soak;
mod sounds;
mod support;
mod tricks;
#[cfg(target_os = "linux")]
mod window;
