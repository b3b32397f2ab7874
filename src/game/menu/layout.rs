//! The menu's pages: what each cell holds, and where it is. A page is as tall as its rows.

use bevy::prelude::*;
use serde::Deserialize;
use strum::VariantArray;

use crate::{
    base::tuning::Tuning,
    game::household::{Coat, Dragon, DragonId, Household, Life, MOST_DRAGONS, Markings},
    input::Trick,
};

/// The panel's width.
const WIDTH_M: f32 = 0.26;
/// The height of a row of buttons, with the gap between rows. Lower is hard for a fingertip to hit.
const BUTTONS_M: f32 = 0.036;
/// The height of a row with a portrait or a sign.
const PICTURES_M: f32 = 0.056;
/// The height of a row of meters.
const METERS_M: f32 = 0.029;
/// The height of a line of the story.
const FACTS_M: f32 = 0.026;
/// The blank border between the panel's edge and its cells.
const MARGIN_M: f32 = 0.009;
/// The space between neighbouring cells.
const GAP_M: f32 = 0.005;

/// Under these names in scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    NextDragon,
    Name,
    Colour,
    Tricks,
    Hat,
    Story,
    Settings,
    Invite,
    SendHome,
    Ball,
    Rescan,
    Quieter,
    Louder,
    FloorDown,
    FloorUp,
    Light,
    Dimmer,
    Brighter,
    Cooler,
    Warmer,
    Depth,
    Record,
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
    Story,
    Settings,
    Light,
}

#[derive(Default)]
pub struct Layout {
    /// The panel's width and height.
    pub size: Vec2,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub content: Content,
    /// From the panel's middle, with +Y up.
    pub area: Rect,
}

#[derive(Clone)]
pub enum Content {
    /// With its caption.
    Button(Button, String),
    /// A button that cannot be pressed now.
    Greyed(Button, String),
    /// The dragon in this coat and these markings, or else the egg.
    Portrait(Option<(Coat, Markings)>),
    /// A title, and a line under it.
    Heading(String, String),
    /// What a line of the story is about, and what it says.
    Fact(&'static str, String),
    Bond(f32),
    Skill(Trick, f32),
    /// How to ask for a trick, and how well the dragon knows it.
    Sign(Trick, f32),
    Volume {
        percent: f32,
    },
    Floor {
        centimetres: f32,
    },
    Brightness {
        percent: f32,
    },
    Warmth {
        steps: f32,
    },
    /// What has been typed, and the name that stays if nothing is.
    Name {
        typed: String,
        old: String,
    },
}

impl Button {
    /// Whether it is on the page of settings.
    pub fn is_a_setting(self) -> bool {
        use self::Button::*;
        matches!(self, Quieter | Louder | FloorDown | FloorUp | Rescan | Light | Record)
    }
}

impl Cell {
    pub fn button(&self) -> Option<Button> {
        if let Content::Button(button, _) = self.content { Some(button) } else { None }
    }
}

/// A row's height, and each of its cells with its share of the width.
type Row = (f32, Vec<(Content, f32)>);

impl Page {
    pub fn lay_out(&self, household: &Household, chosen: DragonId, tuning: &Tuning) -> Layout {
        let dragon = &household.dragons[chosen];
        let rows = match self {
            Self::Main if household.egg.is_some() => egg(),
            Self::Main => about(household, chosen),
            Self::Settings => settings(household, tuning),
            Self::Naming(typed) => naming(typed, dragon, household.awaits_name),
            Self::Tricks => tricks(dragon, &household.life),
            Self::Story => story(dragon, &household.life),
            Self::Light => light(household),
        };
        let inside = vec2(WIDTH_M - 2.0 * MARGIN_M, rows.iter().map(|(height, _)| height).sum());
        let (mut cells, mut top) = (Vec::new(), inside.y / 2.0);
        for (height, entries) in rows {
            let unit = inside.x / entries.iter().map(|(_, share)| share).sum::<f32>();
            let mut left = -inside.x / 2.0;
            for (content, share) in entries {
                let tall = if let Content::Button(..) = content { BUTTONS_M } else { height };
                let area = Rect::new(left, top - tall, left + unit * share, top);
                left = area.max.x;
                cells.push(Cell { content, area: area.inflate(-GAP_M / 2.0) });
            }
            top -= height;
        }
        Layout { size: inside + 2.0 * MARGIN_M, cells }
    }
}

fn egg() -> Vec<Row> {
    vec![
        header(None, "Your egg", "It is about to hatch", &[Button::Close]),
        (BUTTONS_M, vec![button(Button::Ball, "Get toys"), button(Button::Settings, "Settings")]),
    ]
}

fn about(household: &Household, chosen: DragonId) -> Vec<Row> {
    use self::Button::{Ball, Close, Colour, Invite, Name, NextDragon, SendHome, Story, Tricks};
    let (dragon, present) = (&household.dragons[chosen], household.present().count());
    let at_home = household.dragons.iter().find(|friend| !friend.present);
    let invitation =
        at_home.map_or("Invite friend".into(), |friend| format!("Invite {}", friend.label()));
    let nature = format!("is {} and {}", dragon.personality.word(), dragon.mood());
    let corner: &[Button] = if present > 1 { &[NextDragon, Close] } else { &[Close] };
    let skills = [Trick::Sit, Trick::Spin, Trick::Fire]
        .map(|trick| Content::Skill(trick, dragon.skill(trick)));
    let meters = [Content::Bond(dragon.bond)].into_iter().chain(skills);
    vec![
        header(Some(dragon), &dragon.label(), &nature, corner),
        (METERS_M, meters.map(|meter| (meter, 1.0)).collect()),
        (BUTTONS_M, vec![button(Story, "Story"), button(Tricks, "Tricks")]),
        (BUTTONS_M, vec![button(Name, "Name"), button(Colour, "Colour")]),
        (
            BUTTONS_M,
            vec![
                only_if(present < MOST_DRAGONS, Invite, &invitation),
                only_if(chosen > 0, SendHome, "Send home"),
            ],
        ),
        (BUTTONS_M, vec![button(Ball, "Get toys"), button(Button::Settings, "Settings")]),
    ]
}

fn settings(household: &Household, tuning: &Tuning) -> Vec<Row> {
    use self::Button::{Back, Close, FloorDown, FloorUp, Light, Louder, Quieter, Record, Rescan};
    let Household { settings, egg, dragons, .. } = household;
    let record = if settings.is_recording { "Stop recording" } else { "Record play" };
    vec![
        header(egg.is_none().then(|| &dragons[0]), "Settings", "For your room", &[Close]),
        setting(Content::Volume { percent: settings.volume_percent(tuning) }, Quieter, Louder),
        setting(
            Content::Floor { centimetres: 100.0 * settings.floor_height() },
            FloorDown,
            FloorUp,
        ),
        (BUTTONS_M, vec![button(Light, "Light and depth"), button(Rescan, "Rescan")]),
        (BUTTONS_M, vec![button(Back, "Back"), button(Record, record)]),
    ]
}

fn light(Household { settings, egg, dragons, .. }: &Household) -> Vec<Row> {
    use self::Button::{Back, Brighter, Cooler, Depth, Dimmer, Warmer};
    let dragon = egg.is_none().then_some(&dragons[0]);
    let depth = if settings.depth_is_off { "Turn live depth on" } else { "Turn live depth off" };
    vec![
        header(dragon, "Light and depth", "Match me to your room", &[]),
        setting(Content::Brightness { percent: 100.0 * settings.brightness() }, Dimmer, Brighter),
        setting(Content::Warmth { steps: settings.warmth() }, Cooler, Warmer),
        (BUTTONS_M, vec![button(Depth, depth)]),
        (BUTTONS_M, vec![button(Back, "Back")]),
    ]
}

fn setting(value: Content, less: Button, more: Button) -> Row {
    let has_long_name = matches!(value, Content::Brightness { .. } | Content::Warmth { .. });
    (
        BUTTONS_M,
        vec![(value, if has_long_name { 3.8 } else { 3.0 }), button(less, ""), button(more, "")],
    )
}

fn naming(typed: &str, dragon: &Dragon, is_first: bool) -> Vec<Row> {
    let keys = ["abcdefg", "hijklmn", "opqrstu", "vwxyz- "].map(|row| {
        let key = |letter: char| button(Button::Letter(letter), &letter.to_uppercase().to_string());
        (BUTTONS_M, row.chars().map(key).collect())
    });
    let (title, line, way_out) = if is_first {
        ("Hello!", "What is my name?".into(), "Later")
    } else {
        ("A new name", format!("for {}", dragon.label()), "Cancel")
    };
    let field = Content::Name { typed: typed.into(), old: dragon.label() };
    let ending = vec![
        button(Button::Back, way_out),
        button(Button::Erase, "Erase"),
        button(Button::Done, "Done"),
    ];
    let top = [header(Some(dragon), title, &line, &[]), (BUTTONS_M, vec![(field, 1.0)])];
    top.into_iter().chain(keys).chain([(BUTTONS_M, ending)]).collect()
}

fn story(dragon: &Dragon, life: &Life) -> Vec<Row> {
    let top = header(Some(dragon), &dragon.label(), "Our story so far", &[]);
    let facts = super::story::facts(dragon, life)
        .map(|(about, fact)| (FACTS_M, vec![(Content::Fact(about, fact), 1.0)]));
    let ending = vec![
        button(Button::Back, "Back"),
        only_if(life.hats().next().is_some(), Button::Hat, "Change hat"),
    ];
    [top].into_iter().chain(facts).chain([(BUTTONS_M, ending)]).collect()
}

fn tricks(dragon: &Dragon, life: &Life) -> Vec<Row> {
    let signs = (Trick::VARIANTS.iter().filter(|&&trick| life.has_trick(trick)))
        .map(|&trick| (PICTURES_M, vec![(Content::Sign(trick, dragon.skill(trick)), 1.0)]));
    let top = header(Some(dragon), "Tricks", "Pet or feed me after a try", &[]);
    let ending = (BUTTONS_M, vec![button(Button::Back, "Back")]);
    [top].into_iter().chain(signs).chain([ending]).collect()
}

fn header(dragon: Option<&Dragon>, title: &str, line: &str, corner: &[Button]) -> Row {
    let looks = dragon.map(|dragon| (dragon.colour, dragon.markings));
    let heading = (Content::Heading(title.into(), line.into()), 5.2 - corner.len() as f32);
    let buttons = corner.iter().map(|&which| button(which, ""));
    (PICTURES_M, [(Content::Portrait(looks), 1.6), heading].into_iter().chain(buttons).collect())
}

fn only_if(is_possible: bool, which: Button, caption: &str) -> (Content, f32) {
    if is_possible { button(which, caption) } else { (Content::Greyed(which, caption.into()), 1.0) }
}

fn button(button: Button, caption: &str) -> (Content, f32) {
    (Content::Button(button, caption.into()), 1.0)
}
