//! Makes the body do what the intent asks: plans routes, walks, flies and jumps.

mod crowd;
mod flight;
mod locomotion;
mod navigation;
mod posture;

pub use crowd::{Crowd, Others, gather};
pub use flight::{Flight, fly};
pub use locomotion::walk;
pub use navigation::{Navigator, plan_route};
pub use posture::pose;
