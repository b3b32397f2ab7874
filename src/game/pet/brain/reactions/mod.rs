//! What an idle dragon does about what has happened, or about a need. Most have a bid, and the rest
//! follow from a [`Mood`].

mod answering;
mod arriving;
mod asking_for_food;
mod awaiting_a_word;
mod being_found;
mod building;
mod cheering;
mod coming_to_palm;
mod dancing_along;
mod discovering;
mod dressing_up;
mod following;
mod foraging;
mod giving;
mod growing_up;
mod hatching;
mod heeding;
mod hoping;
mod inviting;
mod joining_in;
mod landing;
mod learning_a_word;
mod making_way;
mod minding_the_nest;
mod nestling;
mod noticing;
mod owning_up;
mod parading;
mod pausing;
mod pointing_out;
mod savouring;
mod showing_its_hoard;
mod showing_itself;
mod showing_mood;
mod sleeping;
mod treasuring;
mod welcoming;

pub use hoping::Hoping;
pub use pausing::{Pause, Settling, pause};

use super::{pastimes::enjoying_its_den, prelude::*};

/// Of two that bid at one priority, the earlier wins.
pub const BIDS: &[Bid] = &[
    hatching::BID,
    heeding::STOPPING,
    heeding::BID,
    learning_a_word::BID,
    dressing_up::BID,
    treasuring::BID,
    owning_up::BID,
    parading::ASKED,
    enjoying_its_den::ASKED,
    noticing::BID,
    minding_the_nest::BID,
    coming_to_palm::BID,
    answering::ROUSED,
    being_found::BID,
    welcoming::BID,
    growing_up::BID,
    showing_its_hoard::BID,
    arriving::BID,
    answering::GENTLY,
    showing_itself::BID,
    joining_in::BID,
    making_way::BID,
    cheering::STANDING_BACK,
    dancing_along::BID,
    following::BID,
    arriving::WATCHING,
    cheering::BID,
    cheering::STEPPING_BACK,
    discovering::BID,
    parading::BID,
    building::BID,
    giving::BID,
    foraging::BID,
    pointing_out::BID,
    sleeping::BID,
    inviting::BID,
    asking_for_food::BID,
];

/// The activity that shows a mood.
pub fn show(mood: Mood) -> Box<dyn Activity> {
    match mood {
        Mood::Calm => Box::new(Settling),
        Mood::Pleased | Mood::Hopeful(_) | Mood::Dejected | Mood::Outrun => {
            Box::new(showing_mood::ShowingMood::new(mood))
        }
        Mood::Fed { food, is_favourite } => Box::new(savouring::Savouring::new(food, is_favourite)),
        Mood::Merry => Box::new(welcoming::Welcoming::after_a_game()),
        Mood::Deserving => Box::new(inviting::Inviting::after_a_trick()),
        Mood::Dropped => Box::new(landing::Landing::from_a_hand()),
        Mood::Aloft => Box::new(landing::Landing::default()),
    }
}
