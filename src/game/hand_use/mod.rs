//! Who has which hand, and what a hand does with items and signs.

mod arbiter;
mod holding;
mod pointing;
mod signing;

pub use arbiter::{Gesture, HandArbiter, HandUse};
use bevy::prelude::*;
pub use holding::LastHead;
pub use pointing::{item_in_reach, item_pointed_at};
pub use signing::{Greetings, Signs};

use crate::base::step::GameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<HandArbiter>()
        .init_resource::<Signs>()
        .init_resource::<Greetings>()
        .init_resource::<LastHead>()
        .add_systems(
            FixedUpdate,
            (
                arbiter::arbitrate,
                holding::grab,
                holding::carry_or_release,
                signing::read_signs,
                signing::read_greetings,
            )
                .chain()
                .in_set(GameSystems::UseHands),
        );
}
