//! What a dragon tells the player: of a gift, a new stage of life, a meal, a trick or a game.

use super::icons::Icon;
use crate::{
    game::{
        events::PetEvent,
        household::{Dragon, Gift, GiftKind, Stage},
    },
    input::Trick,
    view::teaching::{HintWording, NOVICE},
};

pub const FOUND: &str = "You found me!";

pub struct Story {
    pub icon: Icon,
    pub text: String,
    pub meter: Option<f32>,
}

impl Story {
    pub fn new(icon: Icon, text: impl Into<String>) -> Self {
        Self { icon, text: text.into(), meter: None }
    }
}

pub fn of(
    event: PetEvent,
    dragon: &Dragon,
    is_leaping: bool,
    wording: HintWording,
) -> Option<Story> {
    Some(match event {
        PetEvent::Joined => of_name(dragon),
        PetEvent::Greeted => Story::new(Icon::Love, greeting(dragon.stage)),
        PetEvent::Gift(gift) => {
            Story::new(icon_of(gift), format!("{}!\n{}", name_of(gift), advice_on(gift, wording)))
        }
        PetEvent::Grew(stage) => Story::new(Icon::Star, of_growth(stage)),
        PetEvent::ShowedFavourite(food) => Story::new(
            food.kind.into(),
            format!("{}!\nThat's my favourite", food.kind.spec().called),
        ),
        PetEvent::Ate(food)
            if !dragon.has_shown_favourite && food.kind != dragon.favourite_food() =>
        {
            let text = format!("{}: tasty!\nBut not my favourite", food.kind.spec().called);
            Story::new(food.kind.into(), text)
        }
        PetEvent::Rewarded(trick) => {
            let (name, skill) = (name_of_trick(trick), dragon.skill(trick));
            let progress = if skill < 1.0 { "I'm getting better" } else { "I know it by heart" };
            Story { meter: Some(skill), ..Story::new(trick.into(), format!("{name}: {progress}!")) }
        }
        PetEvent::Performed(trick) if (NOVICE..1.0).contains(&dragon.skill(trick)) => {
            let story = Story::new(trick.into(), format!("{}: practising", name_of_trick(trick)));
            Story { meter: Some(dragon.skill(trick)), ..story }
        }
        PetEvent::PickedUp(toy) if is_leaping => Story::new(toy.kind.into(), "Caught it!"),
        PetEvent::Found => Story::new(Icon::Love, FOUND),
        PetEvent::WonTug(_) => Story::new(Icon::Rope, "I won!"),
        PetEvent::LostTug(_) => Story::new(Icon::Star, "You won!"),
        _ => return None,
    })
}

pub fn of_name(dragon: &Dragon) -> Story {
    Story::new(Icon::Love, dragon.label())
}

pub fn name_of_trick(trick: Trick) -> &'static str {
    match trick {
        Trick::Sit => "Sit",
        Trick::Spin => "Spin",
        Trick::Fire => "Fire",
        Trick::RollOver => "Roll over",
        Trick::HighFive => "High five",
    }
}

fn greeting(stage: Stage) -> &'static str {
    match stage {
        Stage::Hatchling => "You're back! I missed you",
        Stage::Youngster => "You're here! Shall we play?",
        Stage::Adolescent => "There you are! Watch me today",
        Stage::Grown => "Welcome home, old friend",
    }
}

fn of_growth(stage: Stage) -> &'static str {
    match stage {
        Stage::Hatchling | Stage::Youngster => "I'm a youngster now!",
        Stage::Adolescent => "I'm an adolescent now!",
        Stage::Grown => "I'm all grown up!",
    }
}

fn icon_of(gift: Gift) -> Icon {
    match gift.kind() {
        GiftKind::Item(kind) => kind.into(),
        GiftKind::Trick(trick) => trick.into(),
        GiftKind::Hat => Icon::Hat,
        GiftKind::Keepsake => Icon::Gift,
    }
}

fn name_of(gift: Gift) -> &'static str {
    match gift {
        Gift::Disc => "A flying disc",
        Gift::Berry => "Strawberries",
        Gift::Flower => "A flower to wear",
        Gift::Rope => "A rope",
        Gift::HighFive => "A new trick: high five",
        Gift::Wand => "A bubble wand",
        Gift::Pebble => "A smooth pebble",
        Gift::Blindfold => "A blindfold",
        Gift::Fish => "A fish",
        Gift::PartyHat => "A party hat",
        Gift::RollOver => "A new trick: roll over",
        Gift::Shell => "A seashell",
        Gift::Bow => "A bow",
        Gift::Beanie => "A woolly hat",
        Gift::Feather => "A feather",
        Gift::AcornCap => "An acorn cap",
        Gift::TopHat => "A top hat",
        Gift::Button => "A lost button",
        Gift::WizardHat => "A wizard's hat",
        Gift::Crown => "A crown",
        Gift::Marble => "A glass marble",
        Gift::Coin => "A gold coin",
    }
}

fn advice_on(gift: Gift, wording: HintWording) -> &'static str {
    match (gift, wording) {
        (Gift::Disc, _) => "Throw it for me. It lives in the toy chest",
        (Gift::Rope, _) => "Hold it out, and I'll tug",
        (Gift::Wand, _) => "Take it, and wave it about",
        (Gift::Blindfold, _) => "Take it, and I'll hide",
        (Gift::Berry | Gift::Fish, _) => "Feed it to me. More will come to the chest",
        (Gift::HighFive, HintWording::Hands) => "Hold up your palm, and keep it still",
        (Gift::HighFive, HintWording::Mouse) => "Press 7",
        (Gift::RollOver, HintWording::Hands) => "Circle two fingers",
        (Gift::RollOver, HintWording::Mouse) => "Press 6",
        _ if gift.kind() == GiftKind::Hat => "Dress me with the hats on the chest",
        _ => "I'll keep it in my nest",
    }
}
