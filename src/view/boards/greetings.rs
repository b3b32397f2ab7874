//! What a dragon says to a player who has come back.

use crate::game::household::{Dragon, Stage};

/// Once it is old enough to have a life of its own, it tells of that. Their number is prime, so
/// they do not fall in step with the days of the week.
const DOINGS: [&str; 23] = [
    "I chased a moth, and the moth won",
    "I sat in your place, to keep it warm",
    "I practised my roar. The lamp fell over",
    "I counted my treasures. Twice",
    "I raced a raindrop down the window",
    "I met a spider. We don't talk now",
    "I flew upside down, nearly on purpose",
    "I had hiccups. Sorry about the ceiling",
    "I guarded the door. Nobody dared",
    "I dreamed that I was ten metres long",
    "I found a sunbeam, and followed it",
    "I argued with the dragon in the mirror",
    "I hid for hours. Nobody was seeking",
    "I told a pigeon all about you",
    "I tried to sit on a cloud",
    "I caught my tail! Then what?",
    "I made up a song. It has one note",
    "I was very, very good. Honestly",
    "I blew a smoke ring, and flew through it",
    "I watched the kettle. It never boiled",
    "I taught a beetle to fetch",
    "I slid across the floor on my belly",
    "I missed you, and then had a snack",
];

pub fn greeting(dragon: &Dragon, turn: usize) -> String {
    match dragon.stage {
        Stage::Hatchling => "You're back! I missed you".into(),
        Stage::Youngster => "You're here! Throw me something!".into(),
        Stage::Adolescent | Stage::Grown => {
            format!("While you were out...\n{}", DOINGS[turn % DOINGS.len()])
        }
    }
}
