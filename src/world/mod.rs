//! The room, and what is baked from it so that a dragon can move through it.

pub mod nav;
pub mod physique;
pub mod playground;
pub mod room;
