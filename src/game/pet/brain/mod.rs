//! Decides what the dragon does. A state reads [`Senses`](senses::Senses) and fills in
//! [`Requests`](requests::Requests), in plain Rust, and `behaviour` picks the state.

mod activity;
mod agenda;
mod audience;
mod behaviour;
mod calling;
mod needs;
mod pastimes;
mod peer;
mod requests;
mod scan;
mod senses;
mod state;
mod states;
mod tactics;
#[cfg(test)]
mod tests;
mod thinking;
mod wishes;

pub use activity::Pause;
pub use agenda::{Agenda, follow_the_player};
pub use audience::{Foreground, notice_the_foreground, notice_the_gaze};
pub use behaviour::{Behaviour, StateName};
pub use calling::{PlayerCall, listen};
pub use needs::{Entrance, Urges, miss_the_player, update_needs};
pub use scan::{PickupScan, Probe, scan_for_pickup};
pub use thinking::think;
pub use wishes::grant_wishes;
