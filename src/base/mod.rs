//! What every layer shares: the fixed step, geometry, files and tuning.

pub mod files;
pub mod geometry;
pub mod local_time;
pub mod random;
pub mod step;
pub mod tuning;
