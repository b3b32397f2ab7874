//! Where the dragon can walk and fly, and routes there. Only this module names
//! `oxidized_navigation`.

mod air_grid;
mod airspace;
mod detour;
mod graph;
mod hops;
mod layers;
mod links;
mod mesh;
mod roadmap;
mod route;
mod search;
mod terrain;
mod tile;

pub use airspace::Airspace;
pub use layers::NavLayers;
pub use mesh::{Hop, Island, NavMesh, NavPoint};
pub use roadmap::Region;
pub use route::Route;
pub use terrain::{FURNITURE_HEIGHTS_M, is_walkable};
