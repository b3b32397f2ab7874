//! Who has which hand, and what a hand does with items and signs.

mod arbiter;
mod holding;
mod pointing;
mod signing;

pub use arbiter::{HandAction, HandArbiter, HandUse, arbitrate};
use bevy::prelude::*;
pub use holding::{LastHead, grab};
pub use pointing::{item_in_reach, item_pointed_at, miss_by_pointing};
pub use signing::Signs;

use crate::{base::step::GameSystems, input::GestureDetectors};

pub fn plugin(app: &mut App) {
    app.init_resource::<HandArbiter>()
        .init_resource::<Signs>()
        .init_resource::<GestureDetectors>()
        .init_resource::<LastHead>()
        .add_systems(
            FixedUpdate,
            (arbitrate, grab, holding::carry_or_release, signing::read_signs)
                .chain()
                .in_set(GameSystems::UseHands),
        );
}
