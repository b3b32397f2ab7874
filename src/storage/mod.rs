//! Saves, recordings and traces. They read the game and never change it.

mod migration;
pub mod recording;
pub mod save;
pub mod trace;
pub mod words;
