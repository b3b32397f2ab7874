//! Where the dragon can walk and fly, and routes there. Only this module names
//! `oxidized_navigation`.

mod airspace;
mod detour;
mod ground;
mod mesh;
mod route;
mod tile;

pub use airspace::{Airspace, Region};
pub use mesh::{Island, NavMesh, Place};
pub use route::Route;
