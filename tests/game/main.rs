//! Tests that play the built game as a user does: through its command line, scripts and window.

mod animation;
mod bad_input;
mod calling;
mod carrying;
mod changing_rooms;
mod days;
#[cfg(target_os = "linux")]
mod depth;
mod doors;
mod drawing;
mod edited_saves;
mod evidence;
mod feeding;
mod fetching;
mod first_run;
mod flight;
mod furniture;
#[cfg(target_os = "linux")]
mod fuzz;
mod gestures;
mod hands;
mod hats;
#[cfg(target_os = "linux")]
mod headset;
mod hearing;
mod hearing_trouble;
mod hoard;
mod homes;
mod idling;
mod interruptions;
mod items;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod meetings;
mod menu;
mod model;
#[cfg(target_os = "linux")]
mod names;
mod needs;
mod pastimes;
mod petting;
mod places;
mod playing;
mod poor_tracking;
mod random_play;
mod real_hands;
mod real_wrists;
mod rebakes;
mod recognition;
mod recording;
mod replays;
mod rivals;
mod rooms;
mod saves;
mod seated;
mod several_items;
mod sizes;
mod soak;
mod sounds;
mod staging;
mod step_order;
mod support;
mod system_gesture;
mod tight_rooms;
mod toys;
mod tricks;
mod typed_files;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_staging;
mod words;
