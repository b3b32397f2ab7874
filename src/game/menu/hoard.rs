//! The pages that show the hoard: the sets of finds, the newest first, and then the keepsakes.

use super::{
    buttons::Button,
    layout::{Content, MenuRow},
    rows::{PICTURES_M, button, button_if, captioned, header},
};
use crate::game::household::{FindSet, Household, OWN_DRAGON, PER_SET};

/// A shelf has a label, and holds a set.
const SHELVES_PER_PAGE: u32 = 3;

/// `page` counts from 0.
pub fn list(page: u32, household: &Household) -> Vec<MenuRow> {
    let sets = household.complete_sets() + u32::from(household.life.next_gift().is_none());
    let shelves = sets + household.dug_up().div_ceil(PER_SET);
    let first = page.saturating_mul(SHELVES_PER_PAGE);
    let end = first.saturating_add(SHELVES_PER_PAGE).min(shelves);
    let rows = (first..end).flat_map(|shelf| match shelf < sets {
        true => of_finds(household.set(sets - 1 - shelf), household),
        false => of_keepsakes((shelves - 1 - shelf) * PER_SET, household),
    });
    let subtitle = format!("{}. Choose one!", tally(household.treasure_count()));
    let top = header(Some(&household.dragons[OWN_DRAGON]), "My hoard", &subtitle, &[]);
    let ending = [
        button(Button::Back),
        button_if(page > 0, Button::Newer),
        button_if(end < shelves, Button::Older),
    ];
    [top].into_iter().chain(rows).chain([MenuRow::of_buttons(ending)]).collect()
}

fn of_finds(set: FindSet, household: &Household) -> [MenuRow; 2] {
    let label = match set.found_of(household.life.finds) {
        PER_SET => captioned(Button::Set(set.number()), &format!("{}: see the show", set.title())),
        found => {
            let progress = set
                .reward()
                .map_or(format!(": {found} of {PER_SET}"), |reward| format!(", for my {reward}"));
            Content::Fact { topic: "Finding", text: set.title() + &progress }
        }
    };
    let places = set.finds().map(|find| match find.number() < household.life.finds {
        true => treasure(household.dug_up().saturating_add(find.number()), household),
        false => Content::Missing(find.shape().name()),
    });
    [MenuRow::of_buttons([label]), MenuRow::new(PICTURES_M, places)]
}

fn of_keepsakes(first: u32, household: &Household) -> [MenuRow; 2] {
    let label = Content::Fact { topic: "Dug up", text: "Keepsakes".into() };
    let places = (0..PER_SET).map(|place| match first + place < household.dug_up() {
        true => treasure(first + place, household),
        false => Content::Blank,
    });
    [MenuRow::of_buttons([label]), MenuRow::new(PICTURES_M, places)]
}

fn treasure(number: u32, household: &Household) -> Content {
    let treasure = household.treasure(number);
    Content::Treasure { number, treasure, name: treasure.name() }
}

pub fn tally(treasures: u32) -> String {
    format!("{treasures} treasure{}", if treasures == 1 { "" } else { "s" })
}
