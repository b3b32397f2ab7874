//! What a dragon does in each toy's game. A game is an activity with a bid, like any state.

mod contest;
mod hiding;
mod snapping;
mod tugging;

use strum::VariantArray;

use super::prelude::*;

pub fn bids() -> impl Iterator<Item = &'static Bid> {
    Game::VARIANTS.iter().map(|game| match game {
        Game::Tugging => &tugging::BID,
        Game::Snapping => &snapping::BID,
        Game::Hiding => &hiding::BID,
    })
}
