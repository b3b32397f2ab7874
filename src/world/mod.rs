//! The home and its rooms, and what is baked from it so that a dragon can move through it.

pub mod baked_home;
pub mod depth;
#[cfg(test)]
pub mod fixtures;
pub mod home;
pub mod nav;
pub mod physique;
pub mod places;
pub mod room;
pub mod solid;
#[cfg(test)]
mod tests;
