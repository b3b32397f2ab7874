//! Makes the body follow the brain's `Movement`: plans routes, walks, flies and jumps.

mod avoidance;
mod crowd;
mod flight;
mod flying;
mod headway;
mod locomotion;
mod navigation;
mod planner;
mod posture;
mod trail;
mod walking_route;

pub use crowd::{Crowd, Others, update_crowd};
pub use flight::Flight;
pub use flying::fly;
pub use locomotion::walk;
pub use navigation::{Navigator, plan_route};
pub use posture::pose;
pub use trail::{Trail, leave_trail};
