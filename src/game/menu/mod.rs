//! The wrist menu. It is part of gameplay, worked by hand joints and typed text, so replays can
//! press it.

mod buttons;
mod hoard;
mod layout;
mod pages;
mod panel;
mod placement;
mod rows;
mod settings;
mod state;
mod story;
mod watch;
mod words;

pub use buttons::Button;
pub use hoard::tally;
pub use layout::Content;
pub use panel::Panel;
pub use watch::WristWatch;

use self::state::{MenuState, Page};
use super::{
    cards::{Card, Cards},
    events::GameEvent,
    hand_use::{HandAction, HandArbiter, HandUse},
    hearing::Hearing,
    household::{Household, OWN_DRAGON},
    items::Item,
    pet::{Body, Hold, Pet, PetStatus, PlayerView},
};
use crate::{
    game::prelude::*,
    input::{HasKeyboard, PlayerCommand, Posture, SourceCommands},
};

/// The panel closes when the player's head is this far from it.
const LEFT_BEHIND_M: f32 = 1.0;
/// The panel closes after this long without a press.
const UNUSED_S: f32 = 30.0;
/// A hatchling asks for its name after this long with nothing to do, or on a palm.
const ASKING_S: f32 = 2.5;
const ON_PALM_S: f32 = 2.2;
/// A hatchling in its nest waits this long for a palm before it asks.
const IN_NEST_S: f32 = 11.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(FixedUpdate, (open, press, close).chain().in_set(GameSystems::Menu));
}

#[derive(Resource, Default)]
pub struct Menu {
    pub watch: Option<WristWatch>,
    pub panel: Option<Panel>,
    /// The wrist that opened the menu is still in view, and must not open the menu again.
    spent: bool,
    /// Seconds for which it has been a good moment to ask for the hatchling's name.
    lull: f32,
}

impl Menu {
    /// Whether the menu is in the same state as at the start of a game.
    pub fn is_unused(&self) -> bool {
        self.panel.is_none() && self.watch.is_none() && !self.spent && self.lull == 0.0
    }
}

fn open(
    mut menu: ResMut<Menu>,
    (posture, baked_home, keyboard): (Res<Posture>, Res<BakedHome>, Res<HasKeyboard>),
    (household, hearing, tuning): (Res<Household>, Res<Hearing>, Res<Tuning>),
    (hands, mut arbiter): (Res<Hands>, ResMut<HandArbiter>),
    pets: Query<(&Pet, &Body, &PetStatus)>,
    mut events: MessageWriter<GameEvent>,
) {
    let watch = WristWatch::follow(menu.watch, &posture, &hands, &arbiter);
    if let Some(watch) = watch {
        arbiter.claim(watch.side, HandUse::ShowingWatch);
    }
    menu.spent &= watch.is_some();
    menu.watch = watch.filter(|_| menu.panel.is_none() && !menu.spent);

    let own = pets.iter().find(|(pet, ..)| pet.id == OWN_DRAGON);
    let is_lull = household.awaits_name
        && menu.panel.is_none()
        && own.is_some_and(|(pet, _, status)| {
            matches!(pet.hold, Some(Hold::Palm(_)))
                || (status.company.is_none()
                    && !status.refuses_lifting
                    && !pet.touch.is_being_rubbed())
        });
    let is_in_nest = own.is_some_and(|(.., status)| status.is_in_nest);
    let is_called =
        is_in_nest && Side::BOTH.into_iter().any(|side| hands.offer(side, &tuning.hands).is_some());
    menu.lull = if is_lull && !is_called { menu.lull + STEP } else { 0.0 };

    let asks_after = match own.and_then(|(pet, ..)| pet.hold) {
        _ if is_in_nest => IN_NEST_S,
        Some(_) => ON_PALM_S,
        None => ASKING_S,
    };

    let open = |page: Page, wrist, is_unasked| {
        let state = MenuState { page, has_keyboard: keyboard.0, ..default() };
        let (layout, dragon) =
            (pages::lay_out(&state, &household, &hearing, &tuning), own.map(|own| own.1.middle()));
        let pose = placement::place(posture.head, wrist, layout.size, dragon, &baked_home.solid);
        Some(Panel { pose, state, layout, is_unasked, ..default() })
    };
    if let Some(watch) = menu.watch.take_if(|watch| watch.progress >= 1.0) {
        (menu.panel, menu.spent) = (open(Page::Main, Some(watch.point), false), true);
        events.write(GameEvent::MenuOpened(watch.side));
    } else if menu.lull > asks_after && menu.watch.is_none() {
        menu.panel = open(Page::Naming(String::new()), None, true);
    }
    if menu.panel.is_some() || menu.watch.is_some() {
        Side::BOTH.into_iter().for_each(|side| arbiter.claim(side, HandUse::AtMenu));
    }
}

fn press(
    mut menu: ResMut<Menu>,
    (player, hands, typing): (Res<Tracking>, Res<Hands>, Res<SourceCommands>),
    hearing: Res<Hearing>,
    (mut household, arbiter, tuning): (ResMut<Household>, Res<HandArbiter>, Res<Tuning>),
    mut events: MessageWriter<GameEvent>,
    mut commands: MessageWriter<PlayerCommand>,
) {
    let Some(panel) = &mut menu.panel else {
        return;
    };
    panel.unused_for += STEP;
    panel.layout = pages::lay_out(&panel.state, &household, &hearing, &tuning);
    let buttons = panel.layout.cells.iter().filter_map(|cell| Some((cell.button()?, cell.area)));
    let may_press = |side| arbiter.allows(hands.label(side), HandAction::WorkMenu);
    if let Some((button, side)) = panel.poke.update(&player, may_press, panel.pose, buttons) {
        events.write(GameEvent::Pressed(hands.label(side)));
        commands.write_batch(panel.press(button, &mut household, &tuning));
    }
    for command in typing.of_this_step() {
        if let PlayerCommand::Type(text) = command {
            commands.write_batch(
                text.chars().filter_map(|key| panel.type_key(key, &mut household, &tuning)),
            );
        }
    }
}

fn close(
    (mut menu, mut player_view, mut cards): (ResMut<Menu>, ResMut<PlayerView>, ResMut<Cards>),
    (player, mut household, hearing): (Res<Tracking>, ResMut<Household>, Res<Hearing>),
    items: Query<&Item>,
    mut commands: MessageReader<PlayerCommand>,
    mut last_lesson: Local<u32>,
) {
    // A menu that opens during a lesson ends that, so only a new lesson closes the menu.
    let lesson = hearing.lesson.as_ref().filter(|lesson| !lesson.is_offer);
    let is_teaching = lesson
        .is_some_and(|lesson| std::mem::replace(&mut *last_lesson, lesson.number) != lesson.number);
    let closed = menu.panel.take_if(|panel| {
        // A player who would rather play is not kept at a question.
        let is_ignored = panel.is_unasked && items.iter().any(|item| item.hand().is_some());

        panel.state.is_closing
            || is_ignored
            || is_teaching
            || panel.unused_for > UNUSED_S
            || panel.pose.translation.distance(player.head.translation) > LEFT_BEHIND_M
    });
    let renames = commands.read().filter(|command| matches!(command, PlayerCommand::Rename(0, _)));
    if renames.count() > 0 || closed.is_some_and(|panel| panel.is_unasked) {
        household.awaits_name = false;
    }
    cards.ask(Card::Menu, menu.panel.is_some());
    player_view.menu = menu.panel.as_ref().map(|panel| (panel.pose, panel.layout.size));
}
