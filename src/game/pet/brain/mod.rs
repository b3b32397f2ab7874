//! Decides what the dragon does. Start at `activity.rs` for the scheme, and `machine.rs` for the state
//! machine. An activity is plain Rust, which reads `Senses` and fills in `Requests`.

mod activity;
mod agenda;
mod calling;
mod games;
mod learning;
mod listening;
mod machine;
mod needs;
mod pastimes;
mod peer;
mod player_view;
mod prelude;
mod reactions;
mod requests;
mod scan;
mod senses;
mod social;
mod states;
mod tactics;
#[cfg(test)]
mod tests;
mod thinking;
mod tricks;
mod urges;
mod wishes;

pub use agenda::{Agenda, heed_fetch, update_agendas};
pub use calling::{PlayerCall, read_player_call};
pub use learning::learn_tricks;
pub use machine::{CalmActivity, StateMachine};
pub use needs::update_needs;
pub use player_view::{PlayerView, time_unseen, update_view};

pub use scan::{PickupScan, scan_for_pickup};
pub use social::Social;
pub use thinking::think;
pub use urges::{Entrance, Urges, note_absence, update_urges};
pub use wishes::grant_wishes;
