//! The sign that the game is listening, and the cards of a word's lesson or of trouble.

use bevy::prelude::*;

use super::{
    board::Boards,
    floating::{EM_M, Floating, FloatingCard},
    gauge::Gauge,
    icons::Icon,
    layout::CardLayout,
    theme::{ACCENT, GREYED, INK, PANEL, RIM, ROSE},
    widgets::Symbol,
};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        hearing::{Hearing, WordLesson},
        household::Household,
        pet::{Body, Pet},
        words::Word,
    },
    input::{EarState, TAKES, Take, Tracking},
    view::{NEAR_PLANE_M, teaching::HintWording},
};

/// How long a card tells of trouble.
const TROUBLE_S: f32 = 7.0;
/// Speech lights the next tick, but not this soon after the take that it has become.
const LIT_AFTER_S: f32 = 0.9;
/// The radius of the sign, 1 m from the eyes.
const SIGN_M: f32 = 0.034;
/// In a headset the sign is this far from the eyes, and this share of the way to the view's corner.
const HEADSET_DEPTH_M: f32 = 0.5;
const HEADSET_SHARE: f32 = 0.7;
/// The radius of a sphere that holds a dragon and its thought bubble.
const DRAGON_M: f32 = 0.3;

/// It lights up at speech, and is struck through while the game cannot hear.
pub fn draw_microphone(
    (hearing, household, player): (Res<Hearing>, Res<Household>, Res<Tracking>),
    (mut boards, mut layout, wording): (
        ResMut<Boards>,
        ResMut<CardLayout>,
        Option<Res<HintWording>>,
    ),
) {
    if !household.settings.is_listening {
        return;
    }
    let (depth, share) = match wording.as_deref() {
        Some(HintWording::Mouse) => (1.2 * NEAR_PLANE_M, 1.0),
        _ => (HEADSET_DEPTH_M, HEADSET_SHARE),
    };
    let corner = layout.bounds.max * share;
    let at = layout.place(Vec2::splat(2.0 * SIGN_M), corner, Vec2::ZERO);
    let mut board = boards.at(layout.board_pose(player.head, at, depth));
    let (fill, ink) = match hearing.ear {
        EarState::Listening if hearing.has_speech() => (ACCENT, PANEL),
        EarState::Listening => (PANEL, INK),
        _ => (PANEL, GREYED),
    };
    board.disc(Vec2::ZERO, 1.08 * SIGN_M, RIM);
    board.disc(Vec2::ZERO, SIGN_M, fill);
    board.icon(Icon::Microphone, Vec2::ZERO, 1.3 * SIGN_M, ink);
    if hearing.ear.has_failed() || hearing.ear == EarState::Muted {
        board.turned_icon(Icon::Minus, Vec2::ZERO, 2.2 * SIGN_M, Vec2::ONE.normalize(), ROSE);
    }
}

/// What the card needs from earlier frames.
#[derive(Default)]
pub struct HearingCard {
    ear: EarState,
    /// Seconds for which the ear's state has been on show.
    told_for: f32,
    /// A microphone that gives silence between words would otherwise be reported again and again.
    has_told_of_muting: bool,
    shown_for: f32,
}

pub fn draw_card(
    (hearing, household, time): (Res<Hearing>, Res<Household>, Res<Time>),
    pets: Query<(&Pet, &Body)>,
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    mut card: Local<HearingCard>,
) {
    if std::mem::replace(&mut card.ear, hearing.ear) != hearing.ear {
        let is_muted = hearing.ear == EarState::Muted;
        card.told_for = if is_muted && card.has_told_of_muting { TROUBLE_S } else { 0.0 };
        card.has_told_of_muting |= is_muted;
    }
    let lesson = hearing.lesson.as_ref().filter(|_| hearing.ear.is_open());
    let pupil = lesson.and_then(|lesson| pets.iter().find(|(pet, _)| pet.id == lesson.pupil));
    let is_offer = lesson.is_some_and(|lesson| lesson.is_offer);
    let wanted = match (hearing.ear, lesson) {
        (EarState::Fetching(percent), _) => Some((
            "Fetching my speech model\n151 MB, only this once".into(),
            Some(Gauge::Bar(f32::from(percent) / 100.0)),
        )),
        (_, Some(lesson)) => Some((
            request(lesson, &hearing, &household),
            Some(Gauge::Ticks {
                done: lesson.takes,
                all: TAKES,
                is_next_lit: hearing.has_speech() && lesson.waited_s > LIT_AFTER_S,
            }),
        )),
        (ear, None) => {
            trouble(ear).filter(|_| card.told_for < TROUBLE_S).map(|text| (text.into(), None))
        }
    };
    let turns = [
        cards.ask(Card::Hearing, wanted.is_some() && !is_offer),
        cards.ask(Card::WordOffer, is_offer),
    ];
    let Some((text, meter)) = wanted.filter(|_| turns.contains(&true)) else {
        card.shown_for = 0.0;
        return;
    };
    card.shown_for += time.delta_secs();
    card.told_for += time.delta_secs();
    let subject = pupil.map_or(floating.ahead(), |(_, body)| Ball {
        centre: body.middle(),
        radius: body.scaled(DRAGON_M),
    });
    let shown =
        FloatingCard::new(Some(Symbol::Icon(Icon::Microphone)), &text, subject, card.shown_for);
    let shown = FloatingCard { meter, em: 1.15 * EM_M, ..shown };
    match pupil {
        Some((pet, _)) => floating.say(pet.id, shown),
        None => floating.show(shown),
    }
}

fn request(lesson: &WordLesson, hearing: &Hearing, household: &Household) -> String {
    let called = |word: Word| word.called(household);
    let say = match lesson.word {
        Word::Name(_) => format!("Say “{}”", called(lesson.word)),
        word => format!("Say “{}”, or your own word for it,", word.title()),
    };
    let again = match lesson.word {
        Word::Name(_) => say.clone(),
        word => format!("Say your word for “{}”", word.title()),
    };
    let (ear, is_known) = (hearing.ear, hearing.taught.contains_key(&lesson.word));
    match &lesson.last_take {
        _ if lesson.is_offer => format!("{say}\nthree times, and I'll learn it"),
        _ if lesson.is_met_with_silence() && ear == EarState::Muted => {
            format!("Is the microphone muted?\n{say} out loud")
        }
        _ if lesson.is_met_with_silence() => {
            format!("I'm all ears, but I hear nothing\n{say} out loud")
        }
        None if is_known => format!("A new voice! {say}\nthree times, and I'll know you too"),
        None => format!("{say}\nout loud, three times"),
        Some(Take::Good(1)) => format!("Ooh! What was that?\n{again} again"),
        Some(Take::Good(_) | Take::Learned) => format!("I've nearly got it!\n{again} once more"),
        Some(Take::Unlike) if lesson.misses > 2 => format!("Let's start afresh\n{say} three times"),
        Some(Take::Unlike) if lesson.misses == 2 => {
            "That's different again!\nSay one word, the same way each time".into()
        }
        Some(Take::Unlike) => format!("Hm, that sounded different\n{again} again"),
        Some(Take::TooLoud) => format!("Ow, my ears!\n{again} more softly"),
        Some(Take::TooLong) => "That's too much for me!\nSay just the one word".into(),
        Some(Take::TooLike(other)) => {
            format!(
                "That sounds like “{}”\nTry another word",
                other.parse().map(called).unwrap_or_default()
            )
        }
    }
}

fn trouble(ear: EarState) -> Option<&'static str> {
    Some(match ear {
        EarState::Off | EarState::Fetching(_) | EarState::Listening => return None,
        EarState::Muted => "I hear nothing at all\nIs the microphone muted?",
        EarState::NoMicrophone => "I can't hear you\nThere is no microphone",
        EarState::NotAllowed => {
            "I may not use the microphone. Turn\nlistening off and on to be asked again,\nor allow it in the headset's settings"
        }
        EarState::NotFetched => {
            "My speech model couldn't be fetched\nTurn listening off and on to try again"
        }
        EarState::NoModel => "I can't hear you. My speech\nmodel is missing or damaged",
    })
}
