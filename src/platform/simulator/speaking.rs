//! The key that turns listening on, and the one that says a word for a player with no microphone.

use super::prelude::*;
use crate::{
    game::{hearing::Hearing, household::OWN_DRAGON, words::Word},
    input::Heard,
};

pub fn by_keys(
    (controls, household, hearing): (Controls, Res<Household>, Res<Hearing>),
    (mut commands, mut toast): (ResMut<SourceCommands>, ResMut<Toast>),
    mut chosen: Local<usize>,
) {
    if controls.just_pressed(Control::Listen) {
        let (is_on, name) = (!household.settings.is_listening, Word::Name(OWN_DRAGON));
        commands.push(PlayerCommand::Listen(is_on));
        toast.show(if is_on {
            "Listening is on. No sound is kept or sent"
        } else {
            "Listening is off"
        });
        // A dragon with no name yet asks to hear it once it has one.
        if is_on && !household.awaits_name && !hearing.taught.contains_key(&name) {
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
