//! What a dragon does in each trick. `states/performing.rs` brings it to its place, and runs the routine.

mod fire;
mod high_five;
mod roll_over;
mod routine;
mod sit;
mod spin;

use crate::game::tricks::Trick;

pub use routine::{Attempt, Routine};

pub fn routine(trick: Trick) -> &'static Routine {
    match trick {
        Trick::Sit => &sit::ROUTINE,
        Trick::Spin => &spin::ROUTINE,
        Trick::Fire => &fire::ROUTINE,
        Trick::RollOver => &roll_over::ROUTINE,
        Trick::HighFive => &high_five::ROUTINE,
    }
}
