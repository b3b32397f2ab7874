//! The room, and what is baked from it so that a dragon can move through it.

#[cfg(test)]
pub mod fixtures;
pub mod nav;
pub mod physique;
pub mod playground;
pub mod room;
#[cfg(test)]
mod tests;
