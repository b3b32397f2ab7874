//! What is on each page of the menu.

use strum::VariantArray;

use super::{
    buttons::Button,
    hoard,
    layout::{Content, MenuRow, PageLayout},
    rows::{PICTURES_M, button, button_if, buttons, captioned, header},
    settings::{Setting, SettingButton, SettingSpec, SettingWidget},
    state::{MenuState, Page},
    story, words,
};
use crate::{
    base::tuning::Tuning,
    game::{
        hearing::Hearing,
        household::{Dragon, DragonId, Household, Life, MOST_DRAGONS, OWN_DRAGON},
        icon::Icon,
        tricks::Trick,
    },
};

/// The most that the rows of tricks take together, or the page would not fit in view.
const ALL_TRICKS_M: f32 = 0.3;
/// The height of a row of meters.
const METERS_M: f32 = 0.029;
/// The height of a line of the story.
const FACTS_M: f32 = 0.026;

pub fn lay_out(
    menu: &MenuState,
    household: &Household,
    hearing: &Hearing,
    tuning: &Tuning,
) -> PageLayout {
    let dragon = &household.dragons[menu.chosen];
    let own = household.egg.is_none().then(|| &household.dragons[OWN_DRAGON]);
    PageLayout::of(match &menu.page {
        Page::Main if household.egg.is_some() => vec![
            header(None, "Your egg", "It is about to hatch", &[Button::Close]),
            buttons([Button::GetToys, Button::Settings]),
        ],
        Page::Main => about(household, menu.chosen),
        Page::Settings => {
            let top = header(own, "Settings", "For your room", &[Button::Close]);
            let links = buttons([Button::Light, Button::Rescan]);
            settings(&menu.page, top, Some(links), household, tuning)
        }
        Page::Light => {
            let top = header(own, "Light and depth", "Match me to your room", &[]);
            settings(&menu.page, top, None, household, tuning)
        }
        Page::Naming(typed) => naming(typed, dragon, household.awaits_name, menu.has_keyboard),
        Page::Tricks => tricks(dragon, &household.life),
        Page::Story => story(dragon, household),
        &Page::Hoard(page) => hoard::list(page, household),
        Page::Words => words::list(menu.chosen, household, hearing),
        &Page::Word(word) => words::about(word, dragon, hearing),
        &Page::Forgetting(word) => words::forgetting(word, dragon),
    })
}

fn about(household: &Household, chosen: DragonId) -> Vec<MenuRow> {
    let (dragon, present) = (&household.dragons[chosen], household.present().count());
    let at_home = household.dragons.iter().find(|friend| !friend.present);
    let invite = Content::Button {
        button: Button::Invite,
        caption: at_home.map_or(Button::Invite.spec().caption.into(), |friend| {
            format!("Invite {}", friend.label())
        }),
        is_enabled: present < MOST_DRAGONS,
    };
    let send_home = match household.guest_for(chosen) {
        Some(guest) => {
            captioned(Button::SendHome, &format!("Bye, {}", household.dragons[guest].label()))
        }
        None => button_if(false, Button::SendHome),
    };
    let nature = format!("is {} and {}", dragon.personality.word(), dragon.mood());
    let corner: &[Button] =
        if present > 1 { &[Button::NextDragon, Button::Close] } else { &[Button::Close] };
    let needs = [
        (Icon::Love, "Bond", dragon.bond),
        (Icon::Food, "Fed", 1.0 - dragon.hunger),
        (Icon::Sleep, "Rested", dragon.energy),
    ]
    .map(|(icon, caption, share)| Content::Meter { icon, caption, share });
    vec![
        header(Some(dragon), &dragon.label(), &nature, corner),
        MenuRow::new(METERS_M, needs),
        buttons([Button::Story, Button::Words, Button::Tricks]),
        buttons([Button::Name, Button::Colour]),
        MenuRow::of_buttons([invite, send_home]),
        buttons([Button::GetToys, Button::Settings]),
    ]
}

fn settings(
    page: &Page,
    top: MenuRow,
    links: Option<MenuRow>,
    household: &Household,
    tuning: &Tuning,
) -> Vec<MenuRow> {
    let (mut rows, mut last_row) = (vec![top], vec![button(Button::Back)]);
    // A value is as wide as this many of its buttons. The light's titles are longer.
    let value_share = if *page == Page::Light { 3.8 } else { 3.0 };
    for &setting in Setting::VARIANTS.iter().filter(|setting| setting.spec().page == *page) {
        let SettingSpec { icon, widget, .. } = setting.spec();
        let stepping = |step| Button::Setting(SettingButton { setting, step });
        match widget {
            SettingWidget::Stepper { title, value, .. } => {
                let value =
                    Content::Setting { icon, title, value: value(&household.settings, tuning) };
                rows.push(buttons([-1, 1].map(stepping)).after(value, value_share));
            }
            SettingWidget::Switch { caption, is_beside_back, .. } => {
                let switch = captioned(stepping(0), caption(&household.settings));
                if is_beside_back {
                    last_row.push(switch);
                } else {
                    rows.push(MenuRow::of_buttons([switch]));
                }
            }
        }
    }
    rows.into_iter().chain(links).chain([MenuRow::of_buttons(last_row)]).collect()
}

fn naming(typed: &str, dragon: &Dragon, is_first: bool, has_keyboard: bool) -> Vec<MenuRow> {
    let key =
        |letter: char| captioned(Button::Letter(letter), letter.to_uppercase().to_string().trim());
    let keys = ["abcdefg", "hijklmn", "opqrstu", "vwxyz- "]
        .map(|row| MenuRow::of_buttons(row.chars().map(key)));
    let (title, subtitle, way_out) = if is_first {
        ("Hello!", "What is my name?".into(), "Later")
    } else {
        ("A new name", format!("for {}", dragon.label()), "Cancel")
    };
    let field = Content::Name { typed: typed.into(), old: dragon.label() };
    let top = [header(Some(dragon), title, &subtitle, &[]), MenuRow::of_buttons([field])];
    let ending =
        buttons([Button::Erase, Button::Done]).after(captioned(Button::Back, way_out), 1.0);
    top.into_iter().chain(keys.into_iter().filter(|_| !has_keyboard)).chain([ending]).collect()
}

fn story(dragon: &Dragon, household: &Household) -> Vec<MenuRow> {
    let top = header(Some(dragon), &dragon.label(), "Our story so far", &[]);
    let facts = story::facts(dragon, household)
        .map(|(topic, text)| MenuRow::new(FACTS_M, [Content::Fact { topic, text }]));
    let links = [
        button_if(household.treasure_count() > 0, Button::Hoard),
        button_if(household.life.hats().next().is_some(), Button::Hat),
    ];
    [top]
        .into_iter()
        .chain(facts)
        .chain([MenuRow::of_buttons(links), buttons([Button::Back])])
        .collect()
}

fn tricks(dragon: &Dragon, life: &Life) -> Vec<MenuRow> {
    let known: Vec<Trick> =
        Trick::VARIANTS.iter().copied().filter(|&it| life.has_trick(it)).collect();
    let height = PICTURES_M.min(ALL_TRICKS_M / known.len() as f32);
    let signs = known
        .iter()
        .map(|&trick| MenuRow::new(height, [Content::Sign(trick, dragon.skill(trick))]));
    let top = header(Some(dragon), "Tricks", "Pet or feed me after a try", &[]);
    [top].into_iter().chain(signs).chain([buttons([Button::Back])]).collect()
}
