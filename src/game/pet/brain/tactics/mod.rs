//! Ways of getting somewhere and doing things there, which several states share.

mod approach;
mod by_palm;
mod catching;
mod close_up;
mod collecting;
pub mod errand;
pub mod giving_way;
mod indicating;
pub mod onlooker;
pub mod pairing;
mod presenting;
mod sightlines;
pub mod staging;
mod stall_timer;
pub mod stance;
mod walk;
mod way_out;

pub use approach::{Approach, place_within_reach, retry_within_reach};
pub use by_palm::ByPalm;
pub use catching::Catch;
pub use close_up::CloseUp;
pub use collecting::{Collecting, toy_left_for, toy_on_the_floor};
pub use indicating::Indicating;
pub use onlooker::Onlooker;
pub use presenting::Presenting;
pub use staging::Staging;
pub use stall_timer::StallTimer;
pub use walk::Walk;
pub use way_out::WayOut;
