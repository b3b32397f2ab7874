//! Entry points, which assemble the game from a source, the view and its files.

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_os = "android"))]
pub mod cli;
