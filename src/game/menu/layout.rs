//! The menu's pages: each button, with its caption and its place.

use bevy::prelude::*;
use serde::Deserialize;
use strum::VariantArray;

use crate::{
    base::tuning::Tuning,
    game::household::{Dragon, DragonId, Household, MOST_DRAGONS},
    input::Trick,
};

/// The panel's width (x) and height (y).
pub const SIZE_M: Vec2 = vec2(0.27, 0.27);
/// How many rows the panel's height is divided into. No page may have more.
const ROWS: usize = 7;
/// The blank border between the panel's edge and its cells.
const MARGIN_M: f32 = 0.008;
/// The space between neighbouring cells.
const GAP_M: f32 = 0.004;

/// Under these names in scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    NextDragon,
    Name,
    Colour,
    Tricks,
    Invite,
    SendHome,
    Ball,
    Rescan,
    Quieter,
    Louder,
    FloorDown,
    FloorUp,
    Close,
    Erase,
    Done,
    Back,
    #[serde(untagged)]
    Letter(char),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Main,
    /// With what has been typed.
    Naming(String),
    Tricks,
}

#[derive(Clone)]
pub struct Cell {
    /// A cell without a button is only text.
    pub button: Option<Button>,
    pub caption: String,
    /// From the panel's middle, with +Y up.
    pub area: Rect,
}

/// A cell before it is placed, with its share of the row.
type Entry = (Option<Button>, String, f32);

impl Page {
    pub fn cells(&self, household: &Household, chosen: DragonId, tuning: &Tuning) -> Vec<Cell> {
        let dragon = &household.dragons[chosen];
        let rows = match self {
            Self::Main => main(household, chosen, tuning),
            Self::Naming(typed) => naming(typed, dragon),
            Self::Tricks => tricks(dragon),
        };
        debug_assert!(rows.len() <= ROWS, "a page of the menu has too many rows");
        rows.into_iter().enumerate().flat_map(|(row, entries)| place(row, entries)).collect()
    }
}

fn main(household: &Household, chosen: DragonId, tuning: &Tuning) -> Vec<Vec<Entry>> {
    use self::Button::{
        Ball, Close, Colour, FloorDown, FloorUp, Invite, Louder, Name, NextDragon, Quieter, Rescan,
        SendHome, Tricks,
    };
    let (dragon, settings, present) =
        (&household.dragons[chosen], &household.settings, household.present().count());
    let only_if = |possible: bool, (button, caption, share): Entry| {
        (button.filter(|_| possible), caption, share)
    };
    let setting =
        |caption, less, more| vec![text(caption, 2.0), button(less, "-"), button(more, "+")];
    let title = text(format!("{} the {}", dragon.label(), dragon.personality.word()), 4.5);
    let at_home = household.dragons.iter().find(|friend| !friend.present);
    let invitation =
        at_home.map_or("Invite friend".into(), |friend| format!("Invite {}", friend.label()));
    vec![
        [title].into_iter().chain((present > 1).then(|| button(NextDragon, "Next"))).collect(),
        vec![button(Name, "Name"), button(Colour, "Colour"), button(Tricks, "Tricks")],
        vec![
            only_if(present < MOST_DRAGONS, button(Invite, &invitation)),
            only_if(chosen > 0, button(SendHome, "Send home")),
        ],
        vec![button(Ball, "Bring ball"), button(Rescan, "Rescan room")],
        setting(format!("Volume {:.0}%", settings.volume_percent(tuning)), Quieter, Louder),
        setting(format!("Floor {:+.0} cm", 100.0 * settings.floor_height()), FloorDown, FloorUp),
        vec![button(Close, "Close")],
    ]
}

fn naming(typed: &str, dragon: &Dragon) -> Vec<Vec<Entry>> {
    let keys = ["abcdefg", "hijklmn", "opqrstu", "vwxyz- "].map(|row| {
        row.chars()
            .map(|letter| button(Button::Letter(letter), &letter.to_uppercase().to_string()))
            .collect()
    });
    let heading = [format!("A new name for {}", dragon.label()), format!("{typed}_")]
        .map(|line| vec![text(line, 1.0)]);
    let ending = vec![
        button(Button::Back, "Cancel"),
        button(Button::Erase, "Erase"),
        button(Button::Done, "Done"),
    ];
    heading.into_iter().chain(keys).chain([ending]).collect()
}

fn tricks(dragon: &Dragon) -> Vec<Vec<Entry>> {
    let lines = Trick::VARIANTS.iter().flat_map(|&trick| {
        let (name, sign) = match trick {
            Trick::Sit => ("Sit", "Hold up one finger"),
            Trick::Spin => ("Spin", "Circle one finger"),
            Trick::Fire => ("Fire", "Hold up two fingers"),
        };
        let progress = match dragon.skill(trick) {
            0.0 => "not tried",
            ..0.5 => "learning",
            ..1.0 => "nearly there",
            _ => "known",
        };
        [format!("{name}: {progress}"), sign.into()]
    });
    lines.map(|line| vec![text(line, 1.0)]).chain([vec![button(Button::Back, "Back")]]).collect()
}

fn button(button: Button, caption: &str) -> Entry {
    (Some(button), caption.into(), 1.0)
}

fn text(caption: String, share: f32) -> Entry {
    (None, caption, share)
}

fn place(row: usize, entries: Vec<Entry>) -> impl Iterator<Item = Cell> {
    let inside = SIZE_M - 2.0 * MARGIN_M;
    let unit = inside / vec2(entries.iter().map(|(.., share)| share).sum(), ROWS as f32);
    let mut corner = vec2(-inside.x / 2.0, inside.y / 2.0 - (row + 1) as f32 * unit.y);
    entries.into_iter().map(move |(button, caption, share)| {
        let area = Rect::from_corners(corner, corner + unit * vec2(share, 1.0));
        corner.x = area.max.x;
        Cell { button, caption, area: area.inflate(-GAP_M / 2.0) }
    })
}
