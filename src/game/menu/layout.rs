//! What a page of the menu is made of, and where each cell goes. A page is as tall as its rows.

use bevy::prelude::*;

use super::buttons::Button;
use crate::game::{
    household::{Coat, Markings, Treasure},
    icon::Icon,
    tricks::Trick,
};

/// The panel's width.
const WIDTH_M: f32 = 0.26;
/// The height of a row of buttons, with the gap between rows. Lower is hard for a fingertip to hit.
const BUTTONS_M: f32 = 0.036;
/// The blank border between the panel's edge and its cells.
const MARGIN_M: f32 = 0.009;
/// The space between neighbouring cells.
const GAP_M: f32 = 0.005;

#[derive(Default)]
pub struct PageLayout {
    /// The panel's width and height.
    pub size: Vec2,
    pub cells: Vec<MenuCell>,
}

pub struct MenuCell {
    pub content: Content,
    /// From the panel's middle, with +Y up.
    pub area: Rect,
}

pub enum Content {
    Button {
        button: Button,
        caption: String,
        is_enabled: bool,
    },
    /// The dragon in this coat and these markings, or else the egg.
    Portrait(Option<(Coat, Markings)>),
    Heading {
        title: String,
        subtitle: String,
    },
    /// A line of the dragon's story.
    Fact {
        topic: &'static str,
        text: String,
    },
    /// A button on which the thing itself stands.
    Treasure {
        number: u32,
        treasure: Treasure,
        name: String,
    },
    /// The place of a find that is still to come, with its shape's name.
    Missing(&'static str),
    Blank,
    Meter {
        icon: Icon,
        caption: &'static str,
        share: f32,
    },
    /// How to ask for a trick, and how well the dragon knows it.
    Sign(Trick, f32),
    Setting {
        icon: Icon,
        title: &'static str,
        value: String,
    },
    /// What has been typed, and the name that stays if nothing is.
    Name {
        typed: String,
        old: String,
    },
}

impl MenuCell {
    /// The button here, if it can be pressed.
    pub fn button(&self) -> Option<Button> {
        match self.content {
            Content::Button { button, is_enabled: true, .. } => Some(button),
            Content::Treasure { number, .. } => Some(Button::Treasure(number)),
            _ => None,
        }
    }
}

pub struct MenuRow {
    pub height: f32,
    /// Each with its share of the width.
    pub cells: Vec<(Content, f32)>,
}

impl MenuRow {
    /// A row of equally wide cells.
    pub fn new(height: f32, cells: impl IntoIterator<Item = Content>) -> Self {
        Self { height, cells: cells.into_iter().map(|content| (content, 1.0)).collect() }
    }

    pub fn of_buttons(cells: impl IntoIterator<Item = Content>) -> Self {
        Self::new(BUTTONS_M, cells)
    }

    /// Adds a cell at the left, as wide as this many of the others.
    pub fn after(mut self, content: Content, share: f32) -> Self {
        self.cells.insert(0, (content, share));
        self
    }
}

impl PageLayout {
    pub fn of(rows: Vec<MenuRow>) -> Self {
        let inside = vec2(WIDTH_M - 2.0 * MARGIN_M, rows.iter().map(|row| row.height).sum());
        let (mut cells, mut top) = (Vec::new(), inside.y / 2.0);
        for row in rows {
            let unit = inside.x / row.cells.iter().map(|(_, share)| share).sum::<f32>();
            let mut left = -inside.x / 2.0;
            for (content, share) in row.cells {
                let tall =
                    if let Content::Button { .. } = content { BUTTONS_M } else { row.height };
                let area = Rect::new(left, top - tall, left + unit * share, top);
                left = area.max.x;
                cells.push(MenuCell { content, area: area.inflate(-GAP_M / 2.0) });
            }
            top -= row.height;
        }
        Self { size: inside + 2.0 * MARGIN_M, cells }
    }
}
