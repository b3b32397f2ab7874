//! What a dragon tells the player: of a gift, a new stage of life, a meal, a trick or a game.

use super::{greetings::greeting, icons::Icon};
use crate::{
    game::{
        events::PetEvent,
        household::{Dragon, FIND_COLOURS, Find, FindSet, GiftSpec, Stage, Treasure},
        item_kinds::{ItemKind, Taste},
        menu::tally,
        tricks::Trick,
        words::Word,
    },
    view::{
        keymap::Control,
        teaching::{HintWording, NOVICE},
    },
};

pub struct NewsCard {
    pub icon: Icon,
    pub text: String,
    pub meter: Option<f32>,
}

impl NewsCard {
    pub fn new(icon: Icon, text: impl Into<String>) -> Self {
        Self { icon, text: text.into(), meter: None }
    }
}

/// What an event does not say for itself.
pub struct NewsContext {
    pub catch: Option<CatchNews>,
    /// In how many voices the dragon knows the word that it has learned.
    pub voices: u8,
    /// It has just missed a few words in a row, for the first time.
    pub is_often_misheard: bool,
    /// It has heard its only word, for the second time.
    pub wants_more_words: bool,
    pub knows_praise: bool,
    pub treasures: u32,
    /// It is the player's own dragon, which speaks for its friends, and has no treasure to tell of.
    pub has_a_greeting: bool,
    /// There is none while it has gifts left, or a show to put on first.
    pub next_find: Option<Find>,
    pub is_find_due: bool,
    pub day_number: usize,
}

/// A toy has been caught in a leap, this far from the player.
pub struct CatchNews {
    pub distance_m: f32,
    /// The farthest before this, or 0.
    pub best_m: f32,
}

pub fn of(
    event: PetEvent,
    dragon: &Dragon,
    NewsContext {
        catch,
        voices,
        is_often_misheard,
        wants_more_words,
        knows_praise,
        treasures,
        has_a_greeting,
        next_find,
        is_find_due,
        day_number,
    }: NewsContext,
    wording: HintWording,
) -> Option<NewsCard> {
    Some(match event {
        PetEvent::Joined => NewsCard::new(Icon::Love, format!("Hello! I'm {}", dragon.label())),
        PetEvent::Greeted if has_a_greeting => {
            NewsCard::new(Icon::Love, greeting(dragon, day_number))
        }
        PetEvent::Gift(gift)
            if let GiftSpec::Hat(title, icon) = gift.spec()
                && dragon.hat == Some(gift) =>
        {
            NewsCard::new(icon, format!("{title}!\nMy very first hat. How do I look?"))
        }
        PetEvent::Gift(gift) => of_gift(gift.spec(), wording)?,
        PetEvent::Hoarded { is_new: true } => {
            let plan = next_find.map_or("They're all mine".into(), |find| {
                let when = if is_find_due { "Next" } else { "Tomorrow" };
                format!("{when} I'll hunt for the {}", find.shape().name())
            });
            NewsCard::new(Icon::Gem, format!("That makes {}!\n{plan}", tally(treasures)))
        }
        PetEvent::ShowedSet(set) => NewsCard::new(Icon::Star, of_set(set)),
        PetEvent::Adorned(treasure) => NewsCard::new(Icon::Gem, of_wearing(treasure, wording)),
        PetEvent::Grew(stage) => NewsCard::new(Icon::Star, of_growth(stage)),
        PetEvent::Ate(food) => of_meal(food.kind, dragon)?,
        PetEvent::Rewarded(trick) | PetEvent::Mastered(trick) => {
            let (name, skill) = (trick.spec().name, dragon.skill(trick));
            let progress = match skill {
                ..0.4 => "Oh, so that's what you meant!",
                0.4..0.7 => "I'm getting better!",
                _ => "I can feel it coming!",
            };
            let text = match wording {
                _ if skill >= 1.0 => format!("{name}: I know it by heart!"),
                HintWording::Hands => format!("{name}: {progress}\nAsk me again"),
                HintWording::Mouse => format!(
                    "{name}: {progress}\nPress {} to ask me again",
                    Control::Sign(trick).key_names().concat()
                ),
            };
            let story = NewsCard::new(trick.into(), text);
            NewsCard { meter: Some(skill), ..story }
        }
        // A lesson speaks for a dragon's very first tries.
        PetEvent::Performed(trick)
            if dragon.skill(trick) < 1.0
                && dragon.tricks.values().any(|&skill| skill >= NOVICE) =>
        {
            let reward = if knows_praise { "Say “Good”" } else { "Pet me" };
            let progress = match dragon.skill(trick) {
                ..0.4 => "I'm still learning",
                0.4..0.7 => "I'm getting the idea",
                _ => "I've nearly got it",
            };
            let story = NewsCard::new(
                trick.into(),
                format!("{}: {progress}\n{reward} after, and I'll improve", trick.spec().name),
            );
            NewsCard { meter: Some(dragon.skill(trick)), ..story }
        }
        PetEvent::Puzzled(trick) => NewsCard::new(
            Icon::Gift,
            format!("{}? I don't know that yet\nI'll dig it up one day soon", trick.spec().name),
        ),
        PetEvent::Misheard if is_often_misheard => {
            invitation("Is that a new word, or a new voice?", wording)
        }
        PetEvent::Heard(_) if wants_more_words => {
            invitation("I heard you! Shall I learn more words?", wording)
        }
        PetEvent::Learned(word) if voices > 1 => NewsCard::new(
            Icon::Love,
            format!("Hello, new friend! I know your voice too\nSay it, and {}", word.promise()),
        ),
        PetEvent::Learned(word) => {
            let known = match word {
                Word::Name(_) => "my name".into(),
                _ => format!("“{}”", word.title()),
            };
            NewsCard::new(word.icon(), format!("I know {known}!\nSay it, and {}", word.promise()))
        }
        PetEvent::Untaught => NewsCard::new(
            Icon::Microphone,
            "Another time, then!\nMy lessons are in the menu, under Words",
        ),
        PetEvent::PickedUp(toy) => {
            let CatchNews { distance_m, best_m } = catch?;
            let boast = match best_m {
                0.0 => "Throw farther, and I'll beat that".into(),
                _ if distance_m > best_m => "My longest today!".into(),
                _ => format!("My longest today is {best_m:.1} m"),
            };
            NewsCard::new(toy.kind.into(), format!("Caught it, {distance_m:.1} m out!\n{boast}"))
        }
        PetEvent::Game { toy, moment } => NewsCard::new(toy.kind.into(), moment.news?),
        _ => return None,
    })
}

fn of_meal(food: ItemKind, dragon: &Dragon) -> Option<NewsCard> {
    let word_for = |taste| match taste {
        Taste::Smoky => "smoky",
        Taste::Tart => "tangy",
        Taste::Oily => "slippery",
    };
    let taste = word_for(food.spec().edible?.taste);
    let verdict = match dragon.favourite_food() {
        favourite if favourite == food => "That's my favourite".into(),
        favourite if dragon.has_shown_favourite => {
            format!("Nearly as good as {}", favourite.spec().called.to_lowercase())
        }
        favourite => {
            format!("I dream of something {}, too", word_for(favourite.spec().edible?.taste))
        }
    };
    Some(NewsCard::new(food.into(), format!("Mmm, {taste}!\n{verdict}")))
}

fn of_set(set: FindSet) -> String {
    format!("{}: all four!\n{}", set.title(), set.theme().spec().boast)
}

fn of_wearing(treasure: Treasure, wording: HintWording) -> String {
    let Treasure::Find(find) = treasure else { return "Does it suit me?".into() };
    let how = match wording {
        HintWording::Hands => Trick::Fire.instruction().1.into(),
        HintWording::Mouse => format!("Press {}", Control::Sign(Trick::Fire).key_names().concat()),
    };
    format!("Ooh! My fire has turned {}!\n{how} to see", FIND_COLOURS[find.colour()].0)
}

fn invitation(question: &str, wording: HintWording) -> NewsCard {
    let how = match wording {
        HintWording::Hands => "Teach me in the menu, under Words".into(),
        HintWording::Mouse => format!("Press {} to teach me", Control::Listen.key_names().concat()),
    };
    NewsCard::new(Icon::Microphone, format!("{question}\n{how}"))
}

/// For a dragon that has just been named while listening is off.
pub fn of_naming(dragon: &Dragon, wording: HintWording) -> NewsCard {
    let how = match wording {
        HintWording::Hands => "To call me aloud, choose Words in the menu".into(),
        HintWording::Mouse => {
            format!(
                "Have a microphone? Press {} to call me aloud",
                Control::Listen.key_names().concat()
            )
        }
    };
    NewsCard::new(Icon::Love, format!("{}! I love it\n{how}", dragon.label()))
}

fn of_growth(stage: Stage) -> &'static str {
    match stage {
        Stage::Hatchling | Stage::Youngster => "I'm a youngster now!",
        Stage::Adolescent => "I'm an adolescent now!",
        Stage::Grown => "I'm all grown up!",
    }
}

fn of_gift(gift: GiftSpec, wording: HintWording) -> Option<NewsCard> {
    let card = |icon, title: &str, advice: &str| NewsCard::new(icon, format!("{title}!\n{advice}"));
    Some(match gift {
        GiftSpec::Item(kind) => card(kind.spec().icon, kind.spec().called, kind.spec().advice),
        GiftSpec::Trick(trick) => {
            let (name, (icon, sign)) = (trick.spec().name, trick.instruction());
            let advice = match wording {
                HintWording::Hands => sign,
                HintWording::Mouse => {
                    &format!("Press {}", Control::Sign(trick).key_names().concat())
                }
            };
            card(icon, &format!("A new trick: {}", name.to_lowercase()), advice)
        }
        GiftSpec::Hat(title, icon) => card(
            icon,
            title,
            &match wording {
                HintWording::Hands => "Dress me with the hats on the chest".into(),
                HintWording::Mouse => format!(
                    "Click it to try it on. {} has all my hats",
                    Control::Tray.key_names().concat()
                ),
            },
        ),
        // A treasure has a card of its own.
        GiftSpec::Keepsake(_) => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::VariantArray;

    use super::*;
    use crate::game::household::Gift;

    #[test]
    fn any_item_or_trick_that_is_made_a_gift_is_announced_as_itself() {
        let card = |gift| of_gift(gift, HintWording::Hands).unwrap();
        for &kind in ItemKind::VARIANTS {
            let (spec, NewsCard { icon, text, .. }) = (kind.spec(), card(GiftSpec::Item(kind)));
            assert!(text.starts_with(spec.called) && text.ends_with(spec.advice), "{text}");
            assert!(icon == spec.icon && icon != Icon::Gift, "{kind:?}");
        }
        for &trick in Trick::VARIANTS {
            assert!(card(GiftSpec::Trick(trick)).text.ends_with(trick.instruction().1));
        }
    }

    #[test]
    fn no_two_gifts_have_the_same_card() {
        let cards = Gift::VARIANTS.iter().map(|gift| {
            let card = of_gift(gift.spec(), HintWording::Mouse);
            card.map_or(Treasure::Keepsake(*gift).name(), |card| card.text)
        });
        assert_eq!(cards.collect::<BTreeSet<_>>().len(), Gift::VARIANTS.len());
    }
}
