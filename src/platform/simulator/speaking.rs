//! The keys that teach words and stop listening, and those that say a word with no microphone.

use super::{hand::MouseAction, prelude::*};
use crate::{
    game::{hearing::Hearing, household::OWN_DRAGON, menu::Button, words::Word},
    input::Heard,
};

pub fn by_keys(
    (controls, household, hearing): (Controls, Res<Household>, Res<Hearing>),
    (mut commands, mut toast): (ResMut<SourceCommands>, ResMut<Toast>),
    (mut hand, mut chosen): (ResMut<MouseHand>, Local<usize>),
) {
    if controls.just_pressed(Control::StopListening) {
        commands.push(PlayerCommand::Listen(false));
        toast.show("Listening is off");
    } else if controls.just_pressed(Control::Listen) {
        if !household.settings.is_listening {
            commands.push(PlayerCommand::Listen(true));
            toast.show(format!(
                "Listening is on, and no sound is kept or sent. Shift+{} turns it off",
                controls.name(Control::Listen)
            ));
        }
        let name = Word::Name(OWN_DRAGON);
        if hearing.taught.contains_key(&name) || hearing.ear.has_failed() {
            let to_words = [
                MouseAction::CloseMenu,
                MouseAction::ToggleMenu,
                MouseAction::PressButton(Button::Words),
            ];
            to_words.into_iter().for_each(|action| hand.order(Order::Act(action)));
        // A dragon with no name yet asks to hear it once it has one.
        } else if !household.awaits_name {
            commands.push(PlayerCommand::TeachWord(Some(name.into())));
        }
    }
    let is_choosing = controls.just_pressed(Control::ChooseWord);
    if !is_choosing && !controls.just_pressed(Control::SayWord) {
        return;
    }
    // The tricks have keys of their own.
    let names = household.present().map(Word::Name);
    let words: Vec<Word> = names.chain([Word::Come, Word::Fetch, Word::Good, Word::No]).collect();
    *chosen = (*chosen + usize::from(is_choosing)) % words.len();
    let said = words[*chosen].called(&household);
    if is_choosing {
        toast.show(format!("{} now says “{said}”", controls.name(Control::SayWord)));
    } else {
        toast.show(format!(
            "“{said}!”  Shift+{} chooses another word",
            controls.name(Control::SayWord)
        ));
        commands.push(PlayerCommand::Hear(Heard::Word(words[*chosen].into())));
    }
}
