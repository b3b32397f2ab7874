//! Each of the menu's buttons: how it looks, and what it does. `pages.rs` says where it is.

use serde::Deserialize;

use super::{
    settings::SettingButton,
    state::{MenuState, Page},
};
use crate::{
    game::{household::Household, icon::Icon, words::Word},
    input::PlayerCommand,
};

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
    Hoard,
    /// The one with this number, from 0.
    Treasure(u32),
    /// The show of the set with this number, from 0.
    Set(u32),
    Newer,
    Older,
    Settings,
    Invite,
    SendHome,
    #[serde(rename = "ball")]
    GetToys,
    Rescan,
    Light,
    Close,
    Erase,
    Done,
    Back,
    Words,
    /// Opens the page of a word that has been taught.
    Word(Word),
    Teach(Word),
    /// Forgets the word whose page this is.
    Forget,
    ForgetAll,
    /// Answers the question that those two ask.
    Yes,
    #[serde(untagged)]
    Setting(SettingButton),
    #[serde(untagged)]
    Letter(char),
}

pub struct ButtonSpec {
    pub icon: Option<Icon>,
    /// A page may give it another.
    pub caption: &'static str,
    pub(super) action: ButtonAction,
}

pub(super) enum ButtonAction {
    Open(Page),
    /// Gives this command, if any, and closes the menu.
    Close(Option<PlayerCommand>),
    /// Gives this command about the chosen dragon.
    Order(fn(usize) -> PlayerCommand),
    Adjust(SettingButton),
    Spell(char),
    Run(fn(&mut MenuState, &Household) -> Option<PlayerCommand>),
}

impl Button {
    pub fn spec(self) -> ButtonSpec {
        use ButtonAction::*;
        let spec = |icon, caption, action| ButtonSpec { icon: Some(icon), caption, action };
        match self {
            Self::Name => spec(Icon::Pencil, "Name", Open(Page::Naming(String::new()))),
            Self::Tricks => spec(Icon::Star, "Tricks", Open(Page::Tricks)),
            Self::Story => spec(Icon::Book, "Story", Open(Page::Story)),
            Self::Hoard => spec(Icon::Gem, "Hoard", Open(Page::Hoard(0))),
            Self::Treasure(number) => ButtonSpec {
                icon: None,
                caption: "",
                action: Close(Some(PlayerCommand::FetchTreasure(number))),
            },
            Self::Set(number) => spec(Icon::Star, "", Close(Some(PlayerCommand::ShowSet(number)))),
            Self::Newer => spec(Icon::Minus, "Newer", Run(|menu, _| turn_page(menu, -1))),
            Self::Older => spec(Icon::Plus, "Older", Run(|menu, _| turn_page(menu, 1))),
            Self::Settings => spec(Icon::Floor, "Settings", Open(Page::Settings)),
            Self::Light => spec(Icon::Sun, "Light and depth", Open(Page::Light)),
            Self::Words => spec(Icon::Microphone, "Words", Open(Page::Words)),
            Self::Word(word) => spec(Icon::Tick, word.title(), Open(Page::Word(word))),
            Self::Teach(word) => spec(
                word.icon(),
                word.title(),
                Close(Some(PlayerCommand::TeachWord(Some(word.into())))),
            ),
            Self::Forget => spec(Icon::Erase, "Forget it", Run(ask_to_forget)),
            Self::ForgetAll => spec(Icon::Erase, "Forget all", Run(ask_to_forget)),
            Self::Yes => spec(Icon::Erase, "Yes, forget", Run(forget)),
            Self::Back => spec(Icon::BackArrow, "Back", Run(go_back)),
            Self::Close => spec(Icon::Cross, "", Close(None)),
            Self::GetToys => spec(Icon::Ball, "Get toys", Close(Some(PlayerCommand::RecallToys))),
            Self::Rescan => spec(Icon::Scan, "Rescan", Close(Some(PlayerCommand::Rescan))),
            Self::NextDragon => spec(Icon::Arrow, "", Run(choose_next_dragon)),
            Self::Colour => spec(Icon::Paint, "Colour", Order(PlayerCommand::ChangeColour)),
            Self::Hat => spec(Icon::Hat, "Change hat", Order(PlayerCommand::ChangeHat)),
            Self::Invite => spec(Icon::Plus, "Invite friend", Run(invite)),
            Self::SendHome => spec(Icon::Home, "Send home", Run(send_home)),
            Self::Erase => spec(Icon::Erase, "Erase", Run(erase)),
            Self::Done => spec(Icon::Tick, "Done", Run(accept_name)),
            Self::Setting(button) => spec(button.icon(), "", Adjust(button)),
            Self::Letter(' ') => spec(Icon::Space, "", Spell(' ')),
            Self::Letter(letter) => ButtonSpec { icon: None, caption: "", action: Spell(letter) },
        }
    }
}

fn go_back(menu: &mut MenuState, _: &Household) -> Option<PlayerCommand> {
    menu.page = match menu.page {
        Page::Light => Page::Settings,
        Page::Hoard(_) => Page::Story,
        Page::Word(_) | Page::Forgetting(_) => Page::Words,
        _ => Page::Main,
    };
    None
}

fn turn_page(menu: &mut MenuState, by: i32) -> Option<PlayerCommand> {
    if let Page::Hoard(page) = &mut menu.page {
        *page = page.saturating_add_signed(by);
    }
    None
}

fn ask_to_forget(menu: &mut MenuState, _: &Household) -> Option<PlayerCommand> {
    menu.page = Page::Forgetting(if let Page::Word(word) = menu.page { Some(word) } else { None });
    None
}

fn forget(menu: &mut MenuState, _: &Household) -> Option<PlayerCommand> {
    let Page::Forgetting(word) = std::mem::replace(&mut menu.page, Page::Words) else {
        return None;
    };
    Some(PlayerCommand::ForgetWords(word.map(String::from)))
}

fn choose_next_dragon(menu: &mut MenuState, household: &Household) -> Option<PlayerCommand> {
    menu.chosen = household.present().find(|&id| id > menu.chosen).unwrap_or(0);
    None
}

fn invite(menu: &mut MenuState, household: &Household) -> Option<PlayerCommand> {
    menu.chosen = household.next_guest()?;
    Some(PlayerCommand::Invite)
}

fn send_home(menu: &mut MenuState, household: &Household) -> Option<PlayerCommand> {
    household.guest_for(std::mem::take(&mut menu.chosen)).map(PlayerCommand::SendHome)
}

fn erase(menu: &mut MenuState, _: &Household) -> Option<PlayerCommand> {
    menu.erase();
    None
}

fn accept_name(menu: &mut MenuState, _: &Household) -> Option<PlayerCommand> {
    let Page::Naming(typed) = std::mem::take(&mut menu.page) else { return None };
    Some(PlayerCommand::Rename(menu.chosen, typed))
}
