//! Chooses the prompts for what can be done right now.

use super::prompt_bar::{Prompt, PromptBar, Prompts};
use crate::{
    game::{
        cards::{Card, Cards},
        handiwork::Handiwork,
        hearing::Hearing,
        household::{Lesson, OWN_DRAGON, Stage},
        item_kinds::Game,
        menu::Button,
        pet::{Expression, Hold},
        trinkets::TrinketPlace,
        words::Word,
    },
    platform::simulator::{
        prelude::*,
        throwing::{click_swaps, click_throws},
    },
    view::{Icon, Symbol},
};

/// These keep their places. The last is left out when a hint gives its key another meaning.
const USUAL_KEYS: [Control; 4] =
    [Control::Menu, Control::KeyList, Control::Tray, Control::OfferPalm];

/// How long one launch offers to teach the name, to a player who has not turned listening on.
const OFFERING_NAME_S: f32 = 12.0;

fn usual(control: Control) -> Prompt {
    (control.into(), control.spec().prompt.expect("it has a prompt"))
}

/// What the prompts depend on.
#[derive(Clone, Copy)]
enum Situation {
    Naming {
        is_unasked: bool,
    },
    InMenu {
        is_main_page: bool,
    },
    /// The hand grips the dragon or the nest.
    Gripping,
    OnPalm,
    WithHat {
        is_on_dragon: bool,
    },
    WithTreasure {
        is_on_dragon: bool,
    },
    WithHandiwork {
        is_mischief: bool,
    },
    AtTheHoard,
    /// A dragon is holding out a treasure.
    ShownATreasure,
    /// Nothing is under the cursor, and a dragon is standing by its handiwork.
    ShownHandiwork(Handiwork),
    Holding {
        is_food: bool,
        /// Whether a click would throw it.
        is_far: bool,
    },
    Feeding,
    AimingAThrow,
    /// With a toy that has a game of its own.
    Playing(Game),
    Seeking,
    Newborn,
    /// A dragon is waiting to hear a word.
    Teaching,
    /// Nothing is under the cursor, and a young dragon has yet to hear its name.
    NameUnheard,
    /// Nothing is under the cursor, and the game would listen but cannot.
    Deaf,
    /// Nothing is under the cursor, and the game is listening.
    Listening,
    Fetching,
    /// Nothing is under the cursor, and a dragon is asking to be petted.
    Invited,
    /// The cursor is on a dragon that is showing a gift, or has yet to be named.
    OnlyToPet,
    /// A dragon is holding out a new hat.
    ShownAHat,
    Aiming(Aim),
    /// A hatchling is about to ask for its name.
    Waiting,
}

impl Situation {
    fn of(aim: Aim, ray: Ray3d, hand: &MouseHand, sight: &Sight, awaits_name: bool) -> Self {
        let held = sight.held_in(hand.side()).map(|(item, _)| item.kind.spec());
        let is_on_dragon = matches!(aim, Aim::Pet { .. });
        let is_busy = |id| sight.pet(id).is_some_and(|(_, pet)| pet.refuses_lifting);
        match (&sight.menu.panel, sight.carried_in(hand.side()), held, aim) {
            (Some(panel), ..) if panel.typed().is_some() => {
                Self::Naming { is_unasked: panel.is_unasked }
            }
            (Some(panel), ..) => Self::InMenu { is_main_page: panel.find(Button::Close).is_some() },
            _ if sight.is_seeking() => Self::Seeking,
            _ if hand.charge.is_some() => Self::AimingAThrow,
            (_, Some((_, Hold::Grip(_), _)), ..) => Self::Gripping,
            (_, Some(_), ..) if awaits_name => Self::Waiting,
            (_, Some(_), ..) => Self::OnPalm,
            _ if sight.held_trinkets.treasure().is_some() => Self::WithTreasure { is_on_dragon },
            _ if let Some(it) = sight.held_trinkets.handiwork_in(hand.side()) => {
                Self::WithHandiwork { is_mischief: it.spec().is_mischief }
            }
            _ if sight.held_trinkets[hand.side()].is_some() => Self::WithHat { is_on_dragon },
            _ if sight.nest_in(hand.side()).is_some() => Self::Gripping,
            (_, _, Some(spec), _) if spec.edible.is_some() && hand.offer => Self::Feeding,
            (_, _, Some(_), Aim::Item(_)) if click_swaps(ray, hand, sight) => Self::Aiming(aim),
            (_, _, Some(spec), _) => {
                let is_far = click_throws(ray, hand, sight);
                spec.game
                    .map_or(Self::Holding { is_food: spec.edible.is_some(), is_far }, Self::Playing)
            }
            _ if sight.pets().any(|(.., it)| it.offers.is_some()) => Self::ShownATreasure,
            (.., Aim::Pet { .. } | Aim::Air) if sight.hat_on_offer().is_some() => Self::ShownAHat,
            (.., Aim::Pet { id, .. }) if sight.gift_shown_by(id).is_some() => Self::OnlyToPet,
            (.., Aim::Air)
                if sight.pets().any(|(.., it)| {
                    it.state.is_fetching()
                        && it.item.is_some_and(|item| item.kind.spec().edible.is_none())
                }) =>
            {
                Self::Fetching
            }
            (.., Aim::Air)
                if sight.pets().any(|(.., it)| it.look.expression == Expression::Inviting) =>
            {
                Self::Invited
            }
            (.., Aim::Air) if let Some(it) = sight.pets().find_map(|(.., it)| it.points_out) => {
                Self::ShownHandiwork(it)
            }
            (.., Aim::Pet { id, .. }) if is_busy(id) && awaits_name => Self::Waiting,
            (.., Aim::Pet { id, .. }) if is_busy(id) => Self::Aiming(Aim::Air),
            (.., Aim::Pet { .. }) if awaits_name => Self::OnlyToPet,
            _ if sight.is_in_its_nest(0) && !is_busy(0) => Self::Newborn,
            (.., Aim::Air) if awaits_name && is_busy(0) => Self::Waiting,
            _ => Self::Aiming(aim),
        }
    }

    fn prompts(self) -> Prompts {
        let hint = self.hint();
        let is_modal = matches!(
            self,
            Self::Naming { .. }
                | Self::InMenu { .. }
                | Self::Seeking
                | Self::Teaching
                | Self::AtTheHoard
                | Self::Waiting
        );
        if is_modal {
            return Prompts { keys: hint, is_modal, ..default() };
        }
        let keys =
            USUAL_KEYS.map(usual).into_iter().filter(|key| hint.iter().all(|own| own.0 != key.0));
        Prompts { keys: keys.collect(), hint, is_modal }
    }

    fn hint(self) -> Vec<Prompt> {
        use Control::*;
        let say = |control: Control, words| (control.into(), words);
        match self {
            Self::Naming { is_unasked } => vec![
                (Symbol::Icon(Icon::Pencil), "Type a name"),
                usual(AcceptName),
                if is_unasked { say(CancelName, "Later") } else { usual(CancelName) },
            ],
            Self::InMenu { is_main_page } => {
                let way_out = if is_main_page { "Close" } else { "Back" };
                vec![say(Grab, "Press a button"), say(Menu, way_out)]
            }
            Self::Gripping => {
                vec![say(Grab, "Put down on the ring"), usual(DragToLook)]
            }
            Self::OnPalm => vec![usual(Rub), say(OfferPalm, "Put down"), usual(Photo)],
            Self::WithHat { is_on_dragon: true } | Self::WithTreasure { is_on_dragon: true } => {
                vec![say(Grab, "Put it on")]
            }
            Self::WithHat { .. } => vec![say(Rub, "Point at the dragon"), say(Grab, "Put away")],
            Self::WithTreasure { .. } => {
                vec![say(Rub, "Point at the dragon"), say(Grab, "Give back")]
            }
            Self::Holding { is_food: true, is_far } => vec![
                say(Rub, "Point at the dragon"),
                say(Grab, if is_far { "Throw" } else { "Drop" }),
            ],
            Self::Holding { is_far: true, .. } => vec![say(Grab, "Throw there")],
            Self::Holding { .. } => vec![say(Rub, "Point farther to throw"), say(Grab, "Drop")],
            Self::AtTheHoard => {
                vec![say(Grab, "Try anything"), say(Menu, "Album"), say(Pause, "Leave")]
            }
            Self::WithHandiwork { is_mischief } => vec![
                say(Grab, if is_mischief { "Tidy it away" } else { "Put it back" }),
                usual(Photo),
            ],
            Self::Aiming(Aim::Trinket(TrinketPlace::Floor(it))) => vec![say(Grab, it.invitation())],
            Self::ShownATreasure => vec![say(Grab, "Take the treasure")],
            Self::ShownHandiwork(it) => vec![say(Grab, it.invitation())],
            Self::Aiming(Aim::Trinket(TrinketPlace::Hoard(_) | TrinketPlace::Mouth(_))) => {
                vec![say(Grab, "Look at this treasure")]
            }
            Self::Feeding => vec![say(Rub, "Keep still while it eats")],
            Self::AimingAThrow => {
                vec![say(Rub, "Point to aim"), say(Throw, "Let go")]
            }
            Self::Playing(game) => {
                let moving = game.spec().moving_prompt.map(|words| say(Rub, words));
                moving.into_iter().chain([say(Grab, game.spec().clicking_prompt)]).collect()
            }
            Self::Seeking => vec![
                say(Grab, "Look behind something"),
                usual(DragToLook),
                usual(Walk),
                say(OfferPalm, "Give up"),
            ],
            Self::Invited => vec![say(Rub, "Rub the dragon to pet it")],
            Self::Fetching => vec![say(OfferPalm, "Have it brought to your hand")],
            Self::ShownAHat => vec![say(Grab, "Try it on")],
            Self::OnlyToPet => vec![usual(Rub)],
            Self::Aiming(Aim::Item(item)) => vec![say(Grab, item.kind.spec().invitation)],
            Self::Aiming(Aim::Trinket(TrinketPlace::Den(_))) => vec![say(Grab, "Play with this")],
            Self::Aiming(Aim::Trinket(TrinketPlace::Lid(_))) => vec![say(Grab, "Take this hat")],
            Self::Aiming(Aim::Trinket(TrinketPlace::Head(_))) => {
                vec![usual(Rub), say(Grab, "Take the hat off")]
            }
            Self::Aiming(Aim::Pet { .. }) => vec![usual(Rub), say(Grab, "Pick up")],
            Self::Aiming(Aim::Egg { .. }) => vec![say(Grab, "Tap"), say(Rub, "Rub to warm")],
            Self::Aiming(Aim::Air | Aim::Menu(_) | Aim::Tray(_) | Aim::Prompt) => vec![],
            Self::Teaching => vec![
                (Symbol::Icon(Icon::Microphone), "Speak, with a pause after each"),
                say(Menu, "Stop, and open the menu"),
            ],
            Self::Deaf => vec![say(SayWord, "Call its name")],
            Self::NameUnheard => vec![usual(Listen)],
            Self::Listening => vec![say(Listen, "Teach words")],
            // A lesson says what to do.
            Self::Newborn => vec![],
            Self::Waiting => vec![usual(DragToLook), usual(KeyList)],
        }
    }
}

pub fn choose(
    (aim, cursor, hand, head): (Res<Aim>, Res<Cursor>, Res<MouseHand>, Res<Head>),
    (sight, time): (Sight, Res<Time<Real>>),
    (hearing, household, cards): (Res<Hearing>, Res<Household>, Res<Cards>),
    (mut bar, mut offered_name_for): (ResMut<PromptBar>, Local<f32>),
) {
    // What passes under a parked cursor would make the prompts flicker.
    let aim = match *aim {
        Aim::Egg { .. } => *aim,
        Aim::Prompt => Aim::Air,
        _ if cursor.is_parked() => Aim::Air,
        aim => aim,
    };
    // The first lessons come before any more about the microphone.
    let is_name_unheard = !household.awaits_name
        && (household.settings.is_listening || household.lessons_done.contains(&Lesson::Menu))
        && !hearing.taught.contains_key(&Word::Name(OWN_DRAGON))
        && (household.settings.is_listening
            || (household.dragons[OWN_DRAGON].stage == Stage::Hatchling
                && *offered_name_for < OFFERING_NAME_S));
    let situation =
        match Situation::of(aim, head.ray(&cursor), &hand, &sight, household.awaits_name) {
            Situation::Aiming(_) if hearing.lesson_under_way().is_some() => Situation::Teaching,
            Situation::Aiming(Aim::Air) | Situation::Invited | Situation::ShownHandiwork(_)
                if head.is_at_hoard() =>
            {
                Situation::AtTheHoard
            }
            Situation::Aiming(Aim::Air)
                if household.settings.is_listening && hearing.ear.has_failed() =>
            {
                Situation::Deaf
            }
            Situation::Aiming(Aim::Air) if is_name_unheard => Situation::NameUnheard,
            Situation::Aiming(Aim::Air) if household.settings.is_listening => Situation::Listening,
            // A lesson's card says the same.
            Situation::Invited | Situation::Holding { .. } if cards.is_showing(Card::Lesson) => {
                Situation::Aiming(Aim::Air)
            }
            situation => situation,
        };
    if matches!(situation, Situation::NameUnheard) {
        *offered_name_for += time.delta_secs();
    }
    bar.want(situation.prompts(), time.delta_secs());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_item_is_offered_to_be_thrown() {
        let offers_a_throw =
            |situation: Situation| situation.hint().iter().any(|(_, text)| text.contains("throw"));
        assert!(offers_a_throw(Situation::Holding { is_food: false, is_far: false }));
        assert!(!offers_a_throw(Situation::Gripping) && !offers_a_throw(Situation::OnPalm));
    }
}
