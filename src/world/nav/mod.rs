//! Where the dragon can walk and fly, and routes there. Only this module names
//! `oxidized_navigation`.

mod airspace;
mod detour;
mod ground;
mod mesh;
mod route;
mod tile;

pub use airspace::{Airspace, FLIGHT_MIDDLE, FLIGHT_RADIUS, Region};
pub use mesh::{Island, NavMesh, Place};
pub use route::Route;

/// The radius and height of the space that a walking dragon needs, in metres.
pub const AGENT_RADIUS: f32 = 0.15;
pub const AGENT_HEIGHT: f32 = 0.35;
