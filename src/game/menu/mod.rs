//! The wrist menu. It is part of gameplay, worked by hand joints alone, so replays can press it.

mod layout;
mod placement;
mod watch;

use bevy::prelude::*;
pub use layout::{Button, Cell, SIZE_M};
pub use watch::WristWatch;

use self::layout::Page;
use crate::{
    base::{
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    game::{
        events::GameEvent,
        hand_use::{Gesture, HandArbiter, HandUse},
        household::{DragonId, Household, LONGEST_NAME},
    },
    input::{Hands, PlayerCommand, Poke, Posture, Side, Tracking},
    world::playground::Playground,
};

/// The panel closes when the player's head is this far from it.
const LEFT_BEHIND_M: f32 = 1.0;
/// The panel closes after this long without a press.
const UNUSED_S: f32 = 30.0;
/// How much one press of a volume button changes the volume.
const VOLUME_STEP_PERCENT: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(FixedUpdate, (open_or_close, press).chain().in_set(GameSystems::Menu));
}

#[derive(Resource, Default)]
pub struct Menu {
    pub watch: Option<WristWatch>,
    pub panel: Option<Panel>,
    /// The wrist that opened the menu is still in view, and must not open the menu again.
    spent: bool,
}

pub struct Panel {
    /// The panel faces its own +Z.
    pub pose: Transform,
    pub cells: Vec<Cell>,
    pub poke: Poke,
    /// The dragon that the buttons are about.
    pub chosen: DragonId,
    page: Page,
    unused_for: f32,
}

fn open_or_close(
    mut menu: ResMut<Menu>,
    (posture, playground): (Res<Posture>, Res<Playground>),
    (hands, mut arbiter): (Res<Hands>, ResMut<HandArbiter>),
    mut events: MessageWriter<GameEvent>,
) {
    let (head, watch) = (posture.head, WristWatch::follow(menu.watch, &posture, &hands, &arbiter));
    if let Some(watch) = watch {
        arbiter.claim(watch.side, HandUse::ShowingWatch);
    }
    menu.spent &= watch.is_some();
    menu.panel.take_if(|panel| {
        panel.unused_for > UNUSED_S
            || panel.pose.translation.distance(head.translation) > LEFT_BEHIND_M
    });
    menu.watch = watch.filter(|_| menu.panel.is_none() && !menu.spent);
    if let Some(watch) = menu.watch.take_if(|watch| watch.progress >= 1.0) {
        menu.panel = Some(Panel {
            pose: placement::place(head, watch.point, &playground.solid),
            cells: Vec::new(),
            poke: default(),
            chosen: 0,
            page: default(),
            unused_for: 0.0,
        });
        menu.spent = true;
        events.write(GameEvent::MenuOpened(watch.side));
    }
    if menu.panel.is_some() || menu.watch.is_some() {
        Side::BOTH.into_iter().for_each(|side| arbiter.claim(side, HandUse::AtMenu));
    }
}

fn press(
    mut menu: ResMut<Menu>,
    (player, hands, tuning): (Res<Tracking>, Res<Hands>, Res<Tuning>),
    (household, arbiter): (Res<Household>, Res<HandArbiter>),
    mut events: MessageWriter<GameEvent>,
    mut commands: MessageWriter<PlayerCommand>,
) {
    let Some(panel) = &mut menu.panel else {
        return;
    };
    panel.unused_for += STEP;
    panel.cells = panel.page.cells(&household, panel.chosen, &tuning);
    let buttons = panel.cells.iter().filter_map(|cell| Some((cell.button?, cell.area)));
    let may_press = |side| arbiter.allows(hands.label(side), Gesture::WorkMenu);
    let Some((button, side)) = panel.poke.update(&player, may_press, panel.pose, buttons) else {
        return;
    };
    panel.unused_for = 0.0;
    events.write(GameEvent::Pressed(hands.label(side)));
    commands.write_batch(panel.press(button, &household));
    menu.panel.take_if(|_| matches!(button, Button::Ball | Button::Rescan | Button::Close));
}

impl Menu {
    /// Whether the menu is in the same state as at the start of a game.
    pub fn is_unused(&self) -> bool {
        self.panel.is_none() && self.watch.is_none() && !self.spent
    }
}

impl Panel {
    /// The middle of a button, in the room.
    pub fn find(&self, button: Button) -> Option<Vec3> {
        let cell = self.cells.iter().find(|cell| cell.button == Some(button))?;
        Some(self.pose * cell.area.center().extend(0.0))
    }

    /// A button turns the page, gives a command, or both.
    fn press(&mut self, button: Button, household: &Household) -> Option<PlayerCommand> {
        let chosen = self.chosen;
        match button {
            Button::Quieter => {
                return Some(PlayerCommand::ChangeVolume { percent: -VOLUME_STEP_PERCENT });
            }
            Button::Louder => {
                return Some(PlayerCommand::ChangeVolume { percent: VOLUME_STEP_PERCENT });
            }
            Button::FloorDown => return Some(PlayerCommand::RaiseFloor { centimetres: -1 }),
            Button::FloorUp => return Some(PlayerCommand::RaiseFloor { centimetres: 1 }),
            Button::Colour => return Some(PlayerCommand::ChangeColour(chosen)),
            Button::Ball => return Some(PlayerCommand::RecallToys),
            Button::Rescan => return Some(PlayerCommand::Rescan),
            Button::Invite => {
                self.chosen = household.next_guest()?;
                return Some(PlayerCommand::Invite);
            }
            Button::SendHome => {
                self.chosen = 0;
                return Some(PlayerCommand::SendHome(chosen));
            }
            Button::Done => {
                if let Page::Naming(typed) = std::mem::take(&mut self.page) {
                    return Some(PlayerCommand::Rename(chosen, typed));
                }
            }
            Button::NextDragon => {
                self.chosen = household.present().find(|&id| id > chosen).unwrap_or(0)
            }
            Button::Name => self.page = Page::Naming(String::new()),
            Button::Tricks => self.page = Page::Tricks,
            Button::Back => self.page = Page::Main,
            Button::Letter(letter) => self.spell(Some(letter)),
            Button::Erase => self.spell(None),
            Button::Close => {}
        }
        None
    }

    /// Adds a letter to the name, or else erases one.
    fn spell(&mut self, letter: Option<char>) {
        let Page::Naming(typed) = &mut self.page else {
            return;
        };
        match letter {
            Some(_) if typed.len() == LONGEST_NAME => {}
            Some(letter) if typed.ends_with(char::is_alphabetic) => typed.push(letter),
            Some(letter) => typed.push(letter.to_ascii_uppercase()),
            None => _ = typed.pop(),
        }
    }
}
