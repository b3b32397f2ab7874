//! Hearthling: a small dragon that lives in your room.
//!
//! Data flows one way. A source in `platform` supplies the head, the hand joints and the room.
//! `playground`, `player`, `items` and `pet` play the game from those alone, in the order that
//! `game` sets, and `view` draws the result.

#![cfg_attr(
    target_os = "android",
    allow(dead_code, unused_imports, reason = "the desktop's build finds what nothing uses")
)]

mod app;
#[cfg(not(target_os = "android"))]
mod bench;
mod checkpoint;
#[cfg(not(target_os = "android"))]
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
#[cfg(not(target_os = "android"))]
mod soak;
#[cfg(not(target_os = "android"))]
mod studio;
#[cfg(not(target_os = "android"))]
mod survey;
mod trace;
mod tuning;
mod view;

#[cfg(not(target_os = "android"))]
pub use cli::run;
