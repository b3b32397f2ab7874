//! Decides what the dragon does. A state reads [`Senses`](senses::Senses) and fills in
//! [`Requests`](requests::Requests), in plain Rust, and `behaviour` picks the state.

mod activity;
mod agenda;
mod behaviour;
mod calling;
mod learning;
mod needs;
mod pastimes;
mod peer;
mod player_view;
mod requests;
mod scan;
mod senses;
mod state;
mod states;
mod tactics;
#[cfg(test)]
mod tests;
mod thinking;
mod urges;
mod wishes;

pub use activity::Pause;
pub use agenda::{Agenda, follow_the_player};
pub use behaviour::{Behaviour, StateName};
pub use calling::{PlayerCall, listen};
pub use learning::learn_tricks;
pub use needs::update_needs;
pub use player_view::{PlayerView, time_unseen, update_view};
pub use scan::{PickupScan, Probe, scan_for_pickup};
pub use thinking::think;
pub use urges::{Entrance, Urges, miss_the_player, update_urges};
pub use wishes::grant_wishes;
