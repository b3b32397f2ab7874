//! Hearthling: a small dragon that lives in your room.
//!
//! Data flows one way. A source in `platform` supplies the head, the hand joints and the room.
//! `playground`, `player`, `items` and `pet` play the game from those alone, in the order that
//! `game` sets, and `view` draws the result.

#[cfg(not(target_os = "android"))]
mod bench;
mod checkpoint;
mod cli;
mod events;
mod files;
mod game;
mod geometry;
mod household;
mod items;
mod lessons;
mod lettering;
mod menu;
mod nav;
mod notices;
mod pet;
mod platform;
mod player;
mod playground;
mod recording;
mod room;
mod save;
mod soak;
mod studio;
mod survey;
mod trace;
mod tuning;
mod view;

pub use cli::run;
