//! A small bubble by a dragon's head, with what it has in mind.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{board::Boards, icons::Icon, layout::CardLayout, theme::PANEL};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        hearing::Hearing,
        household::{DragonId, Household},
        pet::Thought,
        tricks::Trick,
        words::Word,
    },
    input::{TAKES, Take, Tracking},
    view::{animation::Figure, model::DragonModel},
};

const PAPER: Srgba = Srgba::new(1.0, 0.99, 0.96, 0.96);
/// The colour of a bubble's rim, which keeps it visible against a pale room.
const OUTLINE: Srgba = Srgba::new(0.25, 0.22, 0.3, 0.8);
/// The colour of a picture that has none of its own, such as a trick's sign.
const SIGN_INK: Srgba = Srgba::rgb(0.85, 0.5, 0.12);
/// A bubble's discs, in metres: (offset from the head, radius). The last holds the picture.
const PUFFS: [(Vec2, f32); 3] =
    [(vec2(0.075, 0.09), 0.008), (vec2(0.093, 0.114), 0.013), (vec2(0.13, 0.17), 0.052)];
/// The farthest that it moves to be whole in the view.
const FARTHEST_M: f32 = 0.09;
/// The size of the text of a word.
const WORD_M: f32 = 0.042;
/// How long a bubble answers a take that was no good.
const REACTING_S: f32 = 1.8;
/// Beyond this distance a bubble grows, so that it can still be read.
const READABLE_M: f32 = 1.6;

pub fn draw(
    (figures, cards): (Query<&Figure>, Res<Cards>),
    (model, steps): (Res<DragonModel>, Res<Time<Fixed>>),
    (player, hearing, household): (Res<Tracking>, Res<Hearing>, Res<Household>),
    (mut boards, mut layout): (ResMut<Boards>, ResMut<CardLayout>),
) {
    for figure in &figures {
        let Some((thought, growth)) = figure.thought else { continue };
        // Words say it better.
        if thought == Thought::Love
            && [Card::Game, Card::Speech, Card::News].map(|it| cards.is_showing(it)).contains(&true)
        {
            continue;
        }
        let head = figure.joint(model.rig.head, steps.overstep_fraction()).translation;
        let distance = head.distance(player.head.translation) / layout.zoom();
        let scale = (distance / READABLE_M).clamp(1.0, 2.0);
        // In front of the dragon, so that its wings do not cut through.
        let origin = head.move_towards(player.head.translation, 0.1);
        let (start, radius) = PUFFS[2];
        let puff = Ball {
            centre: origin + player.head.rotation * (start * scale).extend(0.0),
            radius: radius * scale,
        };
        let origin =
            origin + layout.way_into_view(player.head, puff).clamp_length_max(FARTHEST_M * scale);
        let mut board = boards.facing(origin, player.head, scale);
        let size = EaseFunction::BackOut.sample_clamped(growth);
        let text = if let Thought::Word(word) = thought {
            Some(attempt_at(word, figure.id, &hearing, &household))
        } else {
            None
        };
        let width =
            text.as_ref().map_or(0.0, |text| board.width_of(text, WORD_M) - radius).max(0.0) * size;
        let middle = start + Vec2::X * width / 2.0;
        for (rim, ink) in [(0.003, OUTLINE), (0.0, PAPER)] {
            for (middle, radius) in &PUFFS[..2] {
                board.disc(*middle, (radius + rim) * size, ink);
            }
            let half_size = (radius + rim) * size + vec2(width / 2.0, 0.0);
            board.plate(Rect::from_center_half_size(middle, half_size), f32::MAX, ink);
        }
        let centre = origin + player.head.rotation * (middle * scale).extend(0.0);
        layout.spare(player.head, Ball { centre, radius: (radius + width / 2.0) * scale });
        if let Some(text) = text {
            board.write_centred(&text, middle, WORD_M * size, PANEL);
        } else {
            let icon = Icon::from(thought);
            let ink = if icon.has_colours() { Srgba::WHITE } else { SIGN_INK };
            board.icon(icon, middle, 1.36 * radius * size, ink);
        }
    }
}

/// A dragon that is learning a word guesses at it, and gets further through a name with each take.
fn attempt_at(word: Word, dragon: DragonId, hearing: &Hearing, household: &Household) -> String {
    // The bubble of a lesson that has been given up takes a moment to fade.
    let is_known = hearing.taught.contains_key(&word) || hearing.latest_for(dragon).is_some();
    let takes = if is_known { TAKES } else { 0 };
    let lesson = hearing.lesson_under_way().filter(|lesson| lesson.word == word);
    match lesson.and_then(|lesson| lesson.take_within(REACTING_S)) {
        Some(Take::Unlike | Take::TooLong | Take::TooLike(_)) => "Huh?!".into(),
        Some(Take::TooLoud) => "Ow!".into(),
        _ if let Some(guess) = lesson.and_then(|lesson| guess_at(word, lesson.takes, hearing)) => {
            guess.into()
        }
        _ => stammer(&word.called(household), lesson.map_or(takes, |lesson| lesson.takes)),
    }
}

/// These go with what `learning_a_word.rs` has the dragon do.
fn guess_at(word: Word, takes: u8, hearing: &Hearing) -> Option<&'static str> {
    let guesses: &[&str] = match word {
        _ if hearing.taught.contains_key(&word) => &["Who's that?", "A friend?"],
        Word::Name(_) => return None,
        Word::Come => &["A bow?", "A hop?"],
        Word::Fetch => &["Sniff it?", "Catch it?"],
        Word::Good => &["Uh-oh…", "Who, me?"],
        Word::No => &["Dance?!", "Oh. Stop?"],
        Word::Trick(Trick::Sit) => &["Bottom down?", "Whoa… nearly!"],
        Word::Trick(Trick::Spin) => &["Round and… ooh", "Wheee?"],
        Word::Trick(Trick::Fire) => &["Cough!", "Getting warmer!"],
        Word::Trick(_) => &["Like… this?", "Nearly!"],
    };
    guesses.get(usize::from(takes.checked_sub(1)?)).copied()
}

fn stammer(word: &str, takes: u8) -> String {
    let letters: Vec<&str> = word.graphemes(true).collect();
    let (first, most) = (
        letters[..letters.len().min(1)].concat(),
        letters[..(2 * letters.len()).div_ceil(3)].concat(),
    );
    match takes {
        0 => "…?".into(),
        1 => format!("{first}… {first}…?"),
        TAKES.. => format!("{word}!"),
        _ => format!("{most}…!"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fading_bubble_of_an_abandoned_lesson_does_not_claim_the_word() {
        let (mut hearing, household) = (Hearing::default(), Household::new(0));
        assert_eq!(attempt_at(Word::Come, 0, &hearing, &household), "…?");
        hearing.taught.insert(Word::Come, 1);
        assert_eq!(attempt_at(Word::Come, 0, &hearing, &household), "Come!");
    }

    #[test]
    fn a_word_grows_with_each_take_and_no_letter_is_split() {
        let attempts = [0, 1, 2, 3].map(|takes| stammer("E\u{301}mber", takes));
        assert_eq!(attempts, ["…?", "E\u{301}… E\u{301}…?", "E\u{301}mbe…!", "E\u{301}mber!"]);
    }
}
