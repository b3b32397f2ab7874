//! The rows and the buttons that pages are made of.

use super::{
    buttons::Button,
    layout::{Content, MenuRow},
};
use crate::game::household::Dragon;

/// The height of a row with a portrait or a sign.
pub const PICTURES_M: f32 = 0.056;

pub fn header(dragon: Option<&Dragon>, title: &str, subtitle: &str, corner: &[Button]) -> MenuRow {
    let heading = Content::Heading { title: title.into(), subtitle: subtitle.into() };
    MenuRow::new(PICTURES_M, corner.iter().copied().map(button))
        .after(heading, 5.2 - corner.len() as f32)
        .after(Content::Portrait(dragon.map(Dragon::looks)), 1.6)
}

pub fn buttons(all: impl IntoIterator<Item = Button>) -> MenuRow {
    MenuRow::of_buttons(all.into_iter().map(button))
}

pub fn button(button: Button) -> Content {
    button_if(true, button)
}

pub fn button_if(is_enabled: bool, button: Button) -> Content {
    Content::Button { button, caption: button.spec().caption.into(), is_enabled }
}

pub fn captioned(button: Button, caption: &str) -> Content {
    Content::Button { button, caption: caption.into(), is_enabled: true }
}
