//! Hearthling: a small dragon that lives in your room.
//!
//! The modules are layers, and each imports only from those before it: `base`, then `world` and
//! `speech`, `input`, `game`, then `view` and `storage`, then `platform`, `tools` and `app`.
//! `docs/architecture.md` explains them.

#![cfg_attr(
    target_os = "android",
    allow(dead_code, unused_imports, reason = "the desktop's build finds what nothing uses")
)]

mod app;
mod base;
mod game;
mod input;
mod platform;
mod speech;
mod storage;
#[cfg(not(target_os = "android"))]
mod tools;
mod view;
mod world;

#[cfg(not(target_os = "android"))]
pub use app::cli::run;
