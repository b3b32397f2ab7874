//! The pages that list the hoard, the newest treasure first.

use super::{
    buttons::Button,
    layout::{Content, MenuRow},
    rows::{button, button_if, captioned, header},
};
use crate::game::household::{Household, OWN_DRAGON};

/// How many treasures a page lists.
const PER_PAGE: u32 = 6;

/// `page` counts from 0.
pub fn list(page: u32, household: &Household) -> Vec<MenuRow> {
    let count = household.treasure_count();
    let newest = count.saturating_sub(page.saturating_mul(PER_PAGE));
    let oldest = newest.saturating_sub(PER_PAGE);
    let entries = (oldest..newest).rev().map(|number| {
        let treasure = household.treasure(number);
        MenuRow::of_buttons([captioned(Button::Treasure(number), &treasure.name())])
            .after(Content::Treasure(treasure), 0.18)
    });
    let top = header(
        Some(&household.dragons[OWN_DRAGON]),
        "My hoard",
        &format!("{}. Choose one!", tally(count)),
        &[],
    );
    let ending = [
        button(Button::Back),
        button_if(page > 0, Button::Newer),
        button_if(oldest > 0, Button::Older),
    ];
    [top].into_iter().chain(entries).chain([MenuRow::of_buttons(ending)]).collect()
}

pub fn tally(treasures: u32) -> String {
    format!("{treasures} treasure{}", if treasures == 1 { "" } else { "s" })
}
