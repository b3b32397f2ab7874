//! Chooses what a launch finds the dragon doing, and what it says.

use crate::game::{
    handiwork::Handiwork,
    household::{OWN_DRAGON, SetTheme},
    pet::brain::{
        pastimes::enjoying_its_den::way_to_enjoy, prelude::*, reactions::welcoming::long_missed,
    },
};

/// When the morning ends, and the evening begins.
const NOON_H: f32 = 11.0;
const EVENING_H: f32 = 17.0;

/// What it says on seeing the player, on one day after another.
const ON_WAKING: [&str; 7] = [
    "Mmm... is that you? It's so late",
    "I wasn't asleep. I was guarding",
    "Five more minutes...",
    "I was dreaming of you. And fish",
    "Oh! A midnight visitor",
    "Shh. The treasures are sleeping",
    "I only shut one eye. Then the other",
];
const AT_THE_WINDOW: [&str; 7] = [
    "Good morning! I was counting birds",
    "Morning! The sun and I just got up",
    "You're up! I beat the sun today",
    "Good morning! Those birds owe me a race",
    "Morning! I've been on watch since dawn",
    "The hills are still there. I checked",
    "Good morning! Is it breakfast yet?",
];
const WITH_A_TOY: [&str; 7] = [
    "At last! I've brought our favourite",
    "I've been holding this for hours",
    "Evening! One game before bed?",
    "Guess what I want to play",
    "You look like you need a game",
    "I got it out all by myself",
    "Home! Now, about that rematch...",
];
const AT_WORK: [&str; 7] = [
    "There! Finished just in time",
    "You're here! The paint's still wet",
    "Phew. That took all four paws",
    "Oh! It was meant to be a surprise",
    "Guess what I've been making",
    "One last touch... Done!",
    "Careful! Genius at work",
];
const CAUGHT_OUT: [&str; 7] = [
    "Oh! You're early",
    "This isn't what it looks like",
    "Ah. How long have you been there?",
    "I can explain",
    "Before you look down...",
    "Hello! Nothing happened",
    "Remember how much you love me",
];
/// What it may be caught at by day.
const CAPERS: [(Expression, &str, &str); 7] = [
    (Expression::Dancing, "dancing", "Oh! You weren't meant to see that"),
    (Expression::BlowingSmoke, "blowing_smoke_rings", "Smoke? What smoke?"),
    (Expression::Sniffing, "sniffing", "The toys? They got out by themselves"),
    (Expression::Grooming, "grooming", "You're early! I'm not ready"),
    (Expression::Digging, "digging", "There's gold under here. I'm sure"),
    (Expression::Stretching, "stretching", "And reach! Oh, hello"),
    (Expression::Swatting, "chasing_a_moth", "I nearly had it! You saw, didn't you?"),
];
const SLEEPLESS: [&str; 7] = [
    "I couldn't sleep. The moon was staring",
    "Shh! I'm counting stars. Now I've lost count",
    "Did you hear that? It was only me",
    "You can't sleep either?",
    "An owl and I were just talking",
    "I made a wish, and here you are",
    "I'm on night watch. All is well",
];
const ON_THE_HOARD: [&str; 7] = [
    "...eleven, twelve... Oh! Where was I?",
    "Just fluffing up the gold for bedtime",
    "They're all here. I checked three times",
    "I'm saying good night to each one",
    "I've sorted them by how much I love them",
    "One was missing. I was sitting on it",
    "Good evening! Come and see them shine",
];
/// What a friend does meanwhile, and whispers to the player.
const ASIDES: [(Expression, &str); 7] = [
    (Expression::Laughing, "Shh! Let's see how long\nit takes to be noticed"),
    (Expression::Waving, "You're back! I was in charge.\nIt went badly"),
    (Expression::Sitting, "Whatever you are told,\nit wasn't my idea"),
    (Expression::Dancing, "We played all day.\nI won. Don't ask for proof"),
    (Expression::Yawning, "Somebody snored all night.\nI name no names"),
    (Expression::Bowing, "Welcome home! We tidied.\nThen we untidied"),
    (Expression::Eager, "Psst! You were talked about.\nAll of it was good"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Habit {
    Sleeping,
    Sleepless,
    AtTheWindow,
    Exploring,
    Capering,
    AtItsHandiwork(Handiwork, Vec3),
    InItsDen(SetTheme),
    CountingItsHoard,
    Waiting(ItemId),
    /// A friend keeps the player's own dragon company.
    TaggingAlong,
}

#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub activity: &'static str,
    pub expression: Expression,
    pub lasts_s: f32,
    pub card: GameCard,
}

impl Habit {
    /// Each time of day has three, which come in turn. The first also stands in for any that cannot be.
    pub fn at(hour: f32, senses: &Senses) -> Option<Self> {
        let (is_abed, turn) = (senses.dragon.is_abed_at(hour), senses.day_number);
        if senses.pet.id != OWN_DRAGON {
            return Some(if is_abed { Self::Sleeping } else { Self::TaggingAlong });
        }
        let exploring = senses.find_due.map(|_| Self::Exploring);
        let handiwork = senses.handiwork.map(|(it, at)| Self::AtItsHandiwork(it, at));
        let mut built = senses.den.furnishings();
        let den = built.nth(turn / 3 % built.len().max(1)).map(Self::InItsDen);
        let habits = match hour {
            _ if is_abed => [Some(Self::Sleeping), None, Some(Self::Sleepless)],
            ..NOON_H => [Some(Self::AtTheWindow), handiwork.or(den), exploring],
            NOON_H..EVENING_H => [exploring, handiwork, den].map(|it| it.or(Some(Self::Capering))),
            _ => {
                let toy = senses.find_item(|item| item.id.kind == senses.life.favourite_toy());
                [
                    toy.map(|toy| Self::Waiting(toy.id)),
                    den.or(handiwork),
                    Some(Self::CountingItsHoard),
                ]
            }
        };
        habits[turn % habits.len()].or(habits[0])
    }

    pub fn scene(self, senses: &Senses) -> Scene {
        use Expression::*;
        let turn = (senses.day_number + senses.pet.id) % CAPERS.len();
        let (activity, expression, lasts_s, words) = match self {
            Self::Sleeping => ("sleeping", Asleep, 9.0, ON_WAKING[turn]),
            Self::Sleepless => ("watching_the_night_sky", Gazing, 6.0, SLEEPLESS[turn]),
            Self::AtTheWindow => ("watching_at_the_window", Gazing, 6.0, AT_THE_WINDOW[turn]),
            Self::Capering | Self::Exploring => {
                (CAPERS[turn].1, CAPERS[turn].0, 6.0, CAPERS[turn].2)
            }
            Self::AtItsHandiwork(it, _) if it.spec().is_mischief => {
                ("up_to_mischief", Digging, 4.0, CAUGHT_OUT[turn])
            }
            Self::AtItsHandiwork(..) => ("hard_at_work", Kneading, 4.0, AT_WORK[turn]),
            Self::InItsDen(theme) => {
                let way = way_to_enjoy(theme);
                (way.activity, way.expression, 6.0, way.when_found)
            }
            Self::CountingItsHoard => ("counting_its_hoard", Kneading, 6.0, ON_THE_HOARD[turn]),
            Self::Waiting(_) => ("waiting_with_a_toy", Sitting, 1.0, WITH_A_TOY[turn]),
            Self::TaggingAlong => ("keeping_a_friend_company", ASIDES[turn].0, 4.5, ASIDES[turn].1),
        };
        let card = long_missed(senses).unwrap_or(GameCard::saying(words));
        Scene { activity, expression, lasts_s, card }
    }
}
