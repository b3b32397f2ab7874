//! The pages that turn listening on, and teach and forget words.

use super::{
    buttons::Button,
    layout::{Content, MenuRow},
    rows::{button, button_if, buttons, captioned, header},
    settings::{Setting, SettingButton, SettingWidget},
};
use crate::{
    game::{
        hearing::Hearing,
        household::{Dragon, DragonId, Household},
        icon::Icon,
        words::Word,
    },
    input::EarState,
};

/// The height of the download's bar.
const PROGRESS_M: f32 = 0.029;

pub fn list(chosen: DragonId, household: &Household, hearing: &Hearing) -> Vec<MenuRow> {
    let is_on = household.settings.is_listening;
    let subtitle = match hearing.ear {
        _ if !is_on => "No sound is kept or sent",
        EarState::Off | EarState::Fetching(_) => "Getting my ears ready",
        EarState::Listening if !hearing.taught.is_empty() => "Press a green word for more",
        EarState::Listening => "Choose a word to teach me",
        EarState::Muted => "Is the microphone muted?",
        EarState::NoMicrophone => "There is no microphone",
        EarState::NotAllowed => "Allow the microphone first",
        EarState::NotFetched => "The download failed",
        EarState::NoModel => "My speech model is unusable",
    };
    let mut rows = vec![header(Some(&household.dragons[chosen]), "Words", subtitle, &[])];
    if let SettingWidget::Switch { caption, .. } = Setting::Listen.spec().widget {
        let switch = Button::Setting(SettingButton { setting: Setting::Listen, step: 0 });
        rows.push(MenuRow::of_buttons([captioned(switch, caption(&household.settings))]));
    }
    let is_listed = |word: &Word| match *word {
        Word::Trick(trick) => household.life.has_trick(trick) || hearing.taught.contains_key(word),
        _ => true,
    };
    let entry = |&word: &Word| match hearing.taught.contains_key(&word) {
        true => captioned(
            Button::Word(word),
            &match hearing.taught[&word] {
                1 => word.called(household),
                voices => format!("{}: {voices} voices", word.called(household)),
            },
        ),
        false => Content::Button {
            button: Button::Teach(word),
            caption: format!("Teach {}", word.called(household)),
            is_enabled: is_on && !hearing.ear.has_failed(),
        },
    };
    let words: Vec<Word> = Word::all_for(chosen).filter(is_listed).collect();
    rows.extend(words.chunks(2).map(|pair| MenuRow::of_buttons(pair.iter().map(entry))));
    rows.push(MenuRow::of_buttons([
        button(Button::Back),
        button_if(!hearing.taught.is_empty(), Button::ForgetAll),
    ]));
    if let EarState::Fetching(percent) = hearing.ear {
        rows.push(MenuRow::new(
            PROGRESS_M,
            [Content::Meter {
                icon: Icon::Microphone,
                caption: "Fetching the speech model, once",
                share: f32::from(percent) / 100.0,
            }],
        ));
    }
    rows
}

pub fn about(word: Word, dragon: &Dragon, hearing: &Hearing) -> Vec<MenuRow> {
    let subtitle = match hearing.taught.get(&word) {
        Some(voices @ 2..) => format!("I know it in {voices} voices"),
        _ => "I know it in one voice".into(),
    };
    let teach = Content::Button {
        button: Button::Teach(word),
        caption: "Add another voice".into(),
        is_enabled: hearing.ear.is_open(),
    };
    vec![
        header(Some(dragon), word.title(), &subtitle, &[]),
        MenuRow::of_buttons([teach]),
        buttons([Button::Back, Button::Forget]),
    ]
}

pub fn forgetting(word: Option<Word>, dragon: &Dragon) -> Vec<MenuRow> {
    let (title, subtitle) = match word {
        Some(word) => (word.title(), "Forget it, in every voice?"),
        None => ("Every word", "Forget them all, and my name?"),
    };
    // The buttons that lead here are on the right, so a double press forgets nothing.
    let answers = [button(Button::Yes), captioned(Button::Back, "No, keep")];
    vec![header(Some(dragon), title, subtitle, &[]), MenuRow::of_buttons(answers)]
}
