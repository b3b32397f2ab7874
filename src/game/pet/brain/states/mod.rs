//! What the dragon does within each state. A state never picks the next: `behaviour` does.

mod agent_interact;
mod carried;
mod contest;
mod eating;
mod go_pickup;
mod hiding;
mod idle;
mod impatience;
mod on_patting;
mod performing;
mod ready_to_play;
mod return_pickup;
mod snapping;
mod tugging;

pub use agent_interact::{AgentInteract, MeetingStatus};
pub use carried::Carried;
pub use eating::Eating;
pub use go_pickup::GoPickup;
pub use hiding::Hiding;
pub use idle::Idle;
pub use on_patting::OnPatting;
pub use performing::Performing;
pub use ready_to_play::ReadyToPlay;
pub use return_pickup::ReturnPickup;
pub use snapping::Snapping;
pub use tugging::Tugging;
