//! What a dragon does in each trick. `states/performing.rs` brings it to its place, and runs the routine.

mod fire;
mod high_five;
mod roll_over;
mod routine;
mod sit;
mod spin;

use crate::game::{pet::brain::prelude::*, tricks::Trick};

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

/// Runs one step of a trick that nobody has asked for, where the dragon stands. Returns whether it is over.
pub fn rehearse(trick: Trick, attempt: &mut Attempt, senses: &Senses, intent: &mut Intent) -> bool {
    attempt.seconds += STEP;
    attempt.turned_rad += senses.body.turn_rate * STEP;
    (intent.movement.go, intent.look.clumsiness) = (None, attempt.clumsiness);
    (routine(trick).act)(attempt, senses, intent)
}
