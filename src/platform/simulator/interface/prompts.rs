//! A few prompts along the bottom of the window, for what can be done right now.

use crate::{
    game::{
        handiwork::Handiwork,
        hearing::Hearing,
        household::{GiftKind, OWN_DRAGON, Stage},
        item_kinds::Game,
        menu::Button,
        pet::{Expression, Hold},
        trinkets::TrinketPlace,
        words::Word,
    },
    platform::simulator::{
        prelude::*,
        prompt_buttons::PromptButtons,
        screen::KEY_BAR,
        throwing::{click_throws, holds_missile},
    },
    view::{Icon, Symbol},
};

/// The space between two prompts.
const GAP: f32 = 1.4 * EM;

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
    WithHat,
    WithTreasure,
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
    /// Nothing is under the cursor, and the game is listening.
    Listening,
    Fetching,
    /// Nothing is under the cursor, and a dragon is asking to be petted.
    Invited,
    /// The cursor is on a dragon that is showing a gift.
    ShownAGift {
        is_hat: bool,
    },
    Aiming(Aim),
    /// Waiting for the egg, or for a dragon that nothing can interrupt.
    Waiting,
}

impl Situation {
    fn of(aim: Aim, ray: Ray3d, hand: &MouseHand, sight: &Sight) -> Self {
        let held = sight.held_in(hand.side()).map(|(item, _)| item.kind.spec());
        let is_busy = |id| sight.pet(id).is_some_and(|(_, pet)| pet.refuses_lifting);
        match (&sight.menu.panel, sight.carried_in(hand.side()), held, aim) {
            (Some(panel), ..) if panel.typed().is_some() => {
                Self::Naming { is_unasked: panel.is_unasked }
            }
            (Some(panel), ..) => Self::InMenu { is_main_page: panel.find(Button::Close).is_some() },
            _ if sight.is_seeking() => Self::Seeking,
            _ if hand.charge.is_some() => Self::AimingAThrow,
            (_, Some((_, Hold::Grip(_), _)), ..) => Self::Gripping,
            (_, Some(_), ..) => Self::OnPalm,
            _ if sight.held_trinkets.treasure().is_some() => Self::WithTreasure,
            _ if let Some(it) = sight.held_trinkets.handiwork_in(hand.side()) => {
                Self::WithHandiwork { is_mischief: it.spec().is_mischief }
            }
            _ if sight.held_trinkets[hand.side()].is_some() => Self::WithHat,
            _ if sight.nest_in(hand.side()).is_some() => Self::Gripping,
            (_, _, Some(spec), _) if spec.edible.is_some() && hand.offer => Self::Feeding,
            (_, _, Some(_), Aim::Item(_)) if holds_missile(hand, sight) => Self::Aiming(aim),
            (_, _, Some(spec), _) => {
                let is_far = click_throws(ray, hand, sight);
                spec.game
                    .map_or(Self::Holding { is_food: spec.edible.is_some(), is_far }, Self::Playing)
            }
            _ if sight.pets().any(|(.., it)| it.offers.is_some()) => Self::ShownATreasure,
            (.., Aim::Pet { id, .. }) if let Some(gift) = sight.gift_shown_by(id) => {
                Self::ShownAGift { is_hat: gift.kind() == GiftKind::Hat }
            }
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
            (.., Aim::Pet { id, .. }) if is_busy(id) => Self::Waiting,
            _ if sight.is_in_its_nest(0) && !is_busy(0) => Self::Newborn,
            (.., Aim::Air) if sight.first_pet().is_none_or(|_| is_busy(0)) => Self::Waiting,
            _ => Self::Aiming(aim),
        }
    }

    fn prompts(self) -> Vec<(Symbol, &'static str)> {
        use Control::*;
        let usual =
            |control: Control| (control.into(), control.spec().prompt.expect("it has a prompt"));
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
                vec![say(Grab, "Put down on the ring"), usual(DragToLook), usual(Walk)]
            }
            Self::OnPalm => vec![say(OfferPalm, "Put down"), usual(Photo)],
            Self::WithHat => {
                vec![say(Grab, "On the dragon to put it on, or elsewhere to put it away")]
            }
            Self::Holding { is_food: true, is_far } => vec![
                say(Rub, "Bring it to a dragon to feed it"),
                say(Grab, if is_far { "Throw there" } else { "Drop" }),
            ],
            Self::Holding { is_far: true, .. } => vec![say(Grab, "Throw there"), usual(Tray)],
            Self::Holding { .. } => vec![say(Rub, "Point farther to throw"), say(Grab, "Drop")],
            Self::AtTheHoard => {
                vec![say(Grab, "Take a treasure"), say(Menu, "Album"), say(Pause, "Leave")]
            }
            Self::WithHandiwork { is_mischief } => vec![
                say(Grab, if is_mischief { "Tidy it away" } else { "Put it back" }),
                usual(Photo),
            ],
            Self::Aiming(Aim::Trinket(TrinketPlace::Floor(it))) => vec![say(Grab, it.invitation())],
            Self::WithTreasure => {
                vec![say(Grab, "On a dragon to wear it, or elsewhere to give it back")]
            }
            Self::ShownATreasure => vec![say(Grab, "Take the treasure")],
            Self::ShownHandiwork(it) => vec![say(Grab, it.invitation()), usual(Tray)],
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
            Self::Invited => vec![say(Rub, "Rub the dragon to pet it"), usual(Tray)],
            Self::Fetching => vec![say(OfferPalm, "Have it brought to your hand")],
            Self::ShownAGift { is_hat: true } => vec![say(Grab, "Try it on"), usual(Rub)],
            Self::ShownAGift { is_hat: false } => vec![usual(Rub)],
            Self::Aiming(Aim::Item(item)) => vec![say(Grab, item.kind.spec().invitation)],
            Self::Aiming(Aim::Trinket(TrinketPlace::Lid(_))) => vec![say(Grab, "Take this hat")],
            Self::Aiming(Aim::Trinket(TrinketPlace::Head(_))) => {
                vec![usual(Rub), say(Grab, "Take the hat off")]
            }
            Self::Aiming(Aim::Pet { .. }) => vec![usual(Rub), say(Grab, "Pick up")],
            Self::Aiming(Aim::Egg { .. }) => vec![say(Grab, "Tap"), say(Rub, "Rub to warm")],
            Self::Aiming(Aim::Air | Aim::Menu(_) | Aim::Tray(_) | Aim::Prompt) => {
                [OfferPalm, Tray, Menu, KeyList].map(usual).into()
            }
            Self::Teaching => vec![
                (Symbol::Icon(Icon::Microphone), "Speak, with a pause after each"),
                say(Menu, "Stop, and open the menu"),
            ],
            Self::NameUnheard => [OfferPalm, Tray, Listen, Menu, KeyList].map(usual).into(),
            Self::Listening => vec![
                usual(OfferPalm),
                usual(Tray),
                say(Listen, "Teach words"),
                usual(Menu),
                usual(KeyList),
            ],
            Self::Newborn => vec![say(OfferPalm, "Hold out your palm"), usual(Rub)],
            Self::Waiting => vec![usual(DragToLook), usual(KeyList)],
        }
    }
}

pub fn draw(
    (aim, cursor, hand, head): (Res<Aim>, Res<Cursor>, Res<MouseHand>, Res<Head>),
    (sight, toast, tray): (Sight, Res<Toast>, Res<Tray>),
    (hearing, household): (Res<Hearing>, Res<Household>),
    (mut screen, mut buttons): (Screen, ResMut<PromptButtons>),
) {
    let pointed_at = buttons.under(&cursor);
    buttons.clear();
    if toast.current().is_some() || tray.is_open() {
        return;
    }
    // What passes under a parked cursor would make the prompts flicker.
    let aim = match *aim {
        Aim::Egg { .. } => *aim,
        Aim::Prompt => Aim::Air,
        _ if cursor.is_parked() => Aim::Air,
        aim => aim,
    };
    let is_name_unheard = !household.awaits_name
        && !hearing.taught.contains_key(&Word::Name(OWN_DRAGON))
        && (household.settings.is_listening
            || household.dragons[OWN_DRAGON].stage == Stage::Hatchling);
    let situation = match Situation::of(aim, head.ray(&cursor), &hand, &sight) {
        Situation::Aiming(_) if hearing.lesson_under_way().is_some() => Situation::Teaching,
        Situation::Aiming(Aim::Air) | Situation::Invited | Situation::ShownHandiwork(_)
            if head.is_at_hoard() =>
        {
            Situation::AtTheHoard
        }
        Situation::OnPalm if household.awaits_name => Situation::Waiting,
        Situation::Aiming(Aim::Air) if is_name_unheard => Situation::NameUnheard,
        Situation::Aiming(Aim::Air) if household.settings.is_listening => Situation::Listening,
        situation => situation,
    };
    let (prompts, inside) = (situation.prompts(), screen.inside_margins());
    let mut board = screen.board();
    let widths: Vec<f32> =
        prompts.iter().map(|&(symbol, text)| board.label_width(symbol, text, EM) + GAP).collect();
    // It keeps its place, and leaves out the last prompts if they would cover a face.
    let mut bars = (1..=prompts.len()).rev().map(|count| {
        let size = vec2(widths[..count].iter().sum::<f32>() + 0.2 * EM, KEY_BAR);
        (count, Rect::from_corners(inside.min, inside.min + size))
    });
    let Some((count, area)) =
        bars.find(|&(_, area)| screen.is_free(area) || sight.menu.panel.is_some())
    else {
        return;
    };
    let height = screen.area().height();
    let mut board = screen.board();
    board.panel(area, EM);
    let mut start = area.center().with_x(area.min.x + GAP / 2.0);
    for ((symbol, text), width) in prompts.into_iter().zip(widths).take(count) {
        if let Symbol::Keys(control) = symbol
            && PromptButtons::can_work(control)
        {
            let cell = Rect::new(start.x, area.min.y, start.x + width - GAP, area.max.y)
                .inflate(0.3 * GAP);
            if pointed_at == Some(control) {
                board.plate(cell.intersect(area.inflate(-0.15 * EM)), 0.8 * EM, theme::HOVERED);
            }
            buttons.push((control, Rect { min: cell.min / height, max: cell.max / height }));
        }
        board.label(symbol, text, start, EM);
        start.x += width;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_item_is_offered_to_be_thrown() {
        let offers_a_throw = |situation: Situation| {
            situation.prompts().iter().any(|(_, text)| text.contains("throw"))
        };
        assert!(offers_a_throw(Situation::Holding { is_food: false, is_far: false }));
        assert!(!offers_a_throw(Situation::Gripping) && !offers_a_throw(Situation::OnPalm));
    }
}
