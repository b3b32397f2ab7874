//! What a dragon says to a player who has come back.

use crate::game::household::{Dragon, Find, Stage};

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

/// How it tells where it has been.
const TRAVELS: [&str; 5] = [
    "You'll never guess! I've been\n{}",
    "What an adventure I had\n{}!",
    "My wings ache. I was\n{}",
    "Nobody saw me. But I was\n{}",
    "I got lost, and ended up\n{}",
];

/// `find` is what it is about to bring in.
pub fn greeting(dragon: &Dragon, find: Option<Find>, turn: usize) -> String {
    match dragon.stage {
        Stage::Hatchling => "You're back! I missed you".into(),
        Stage::Youngster => "You're here! Shall we play?".into(),

        _ if let Some(find) = find => {
            TRAVELS[turn % TRAVELS.len()].replace("{}", find.whereabouts())
        }
        Stage::Adolescent | Stage::Grown => {
            let doing = DOINGS[turn % DOINGS.len()];
            format!("While you were out...\n{doing}")
        }
    }
}
