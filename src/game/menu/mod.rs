//! The wrist menu. It is part of gameplay, worked by hand joints alone, so replays can press it.

mod layout;
mod watch;

use bevy::prelude::*;
pub use layout::{Button, Cell, SIZE_M};
pub use watch::Watch;

use self::layout::Page;
use crate::{
    base::{
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    game::{
        events::{EventName, GameEvent},
        household::{DragonId, Household, LONGEST_NAME},
        items::{ItemKind, ItemRequest},
    },
    input::{Hands, Poke, Side, Tracking},
    world::playground::Playground,
};

/// The panel stays where it opens, this far along the gaze, so that either hand can press it.
const DISTANCE_M: f32 = 0.43;
/// It closes when the player goes this far from it, or leaves it alone for this long.
const LEFT_BEHIND_M: f32 = 1.0;
const UNUSED_S: f32 = 30.0;
const VOLUME_STEP_PERCENT: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(FixedUpdate, (open_or_close, press).chain().in_set(GameSystems::Menu));
}

#[derive(Resource, Default)]
pub struct Menu {
    pub watch: Option<Watch>,
    pub panel: Option<Panel>,
    /// The wrist has stayed in view since it opened the menu, and must not open it again.
    spent: bool,
}

pub struct Panel {
    /// It faces its own +Z.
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
    (player, playground): (Res<Tracking>, Res<Playground>),
    mut hands: ResMut<Hands>,
    mut events: MessageWriter<GameEvent>,
) {
    let (head, watch) = (player.head, Watch::follow(menu.watch, &player, &hands));
    menu.spent &= watch.is_some();
    menu.panel.take_if(|panel| {
        panel.unused_for > UNUSED_S
            || panel.pose.translation.distance(head.translation) > LEFT_BEHIND_M
    });
    menu.watch = watch.filter(|_| menu.panel.is_none() && !menu.spent);
    if let Some(watch) = menu.watch.take_if(|watch| watch.progress >= 1.0) {
        // Inside a table or a wall it would be hidden.
        let wanted = head.translation + head.forward() * DISTANCE_M;
        let place = playground.solid.free_position(head.translation, wanted, SIZE_M.y / 2.0);
        let pose =
            Transform::from_translation(place).looking_to(place - head.translation, head.up());
        menu.panel = Some(Panel {
            pose,
            cells: Vec::new(),
            poke: default(),
            chosen: 0,
            page: default(),
            unused_for: 0.0,
        });
        menu.spent = true;
        events.write(GameEvent::new(EventName::MenuOpened).by_hand(watch.side));
    }
    for side in Side::BOTH {
        hands[side].at_menu = menu.panel.is_some() || menu.watch.is_some();
    }
}

fn press(
    mut menu: ResMut<Menu>,
    (player, tuning): (Res<Tracking>, Res<Tuning>),
    mut household: ResMut<Household>,
    mut events: MessageWriter<GameEvent>,
    mut requests: MessageWriter<ItemRequest>,
) {
    let Some(panel) = &mut menu.panel else {
        return;
    };
    panel.unused_for += STEP;
    panel.cells = panel.page.cells(&household, panel.chosen, &tuning);
    let buttons = panel.cells.iter().filter_map(|cell| Some((cell.button?, cell.area)));
    let Some((button, side)) = panel.poke.update(&player, panel.pose, buttons) else {
        return;
    };
    panel.unused_for = 0.0;
    events.write(GameEvent::new(EventName::Pressed).by_hand(side));
    let (chosen, settings) = (panel.chosen, &mut household.settings);
    match button {
        Button::Quieter => settings.change_volume(-VOLUME_STEP_PERCENT, &tuning),
        Button::Louder => settings.change_volume(VOLUME_STEP_PERCENT, &tuning),
        Button::FloorDown => settings.raise_floor(-1),
        Button::FloorUp => settings.raise_floor(1),
        Button::NextDragon => {
            panel.chosen = household.present().find(|&id| id > chosen).unwrap_or(0)
        }
        Button::Colour => {
            household.dragons[chosen].colour = household.dragons[chosen].colour.next()
        }
        Button::Invite => panel.chosen = household.invite().unwrap_or(chosen),
        Button::SendHome => (household.dragons[chosen].present, panel.chosen) = (false, 0),
        Button::Name => panel.page = Page::Naming(String::new()),
        Button::Tricks => panel.page = Page::Tricks,
        Button::Back => panel.page = Page::Main,
        Button::Letter(_) | Button::Erase | Button::Done => {
            panel.spell(button, &mut household.dragons[chosen].name)
        }
        Button::Ball => {
            requests.write(ItemRequest::Recall(ItemKind::Ball));
            menu.panel = None;
        }
        Button::Rescan => {
            events.write(GameEvent::new(EventName::Rescan));
            menu.panel = None;
        }
        Button::Close => menu.panel = None,
    }
}

impl Panel {
    /// The middle of a button, in the room.
    pub fn find(&self, button: Button) -> Option<Vec3> {
        let cell = self.cells.iter().find(|cell| cell.button == Some(button))?;
        Some(self.pose * cell.area.center().extend(0.0))
    }

    fn spell(&mut self, key: Button, name: &mut String) {
        let Page::Naming(typed) = &mut self.page else {
            return;
        };
        match key {
            Button::Letter(_) if typed.len() == LONGEST_NAME => {}
            Button::Letter(letter) if typed.ends_with(char::is_alphabetic) => typed.push(letter),
            Button::Letter(letter) => typed.push(letter.to_ascii_uppercase()),
            Button::Erase => {
                typed.pop();
            }
            _ => {
                if !typed.trim().is_empty() {
                    *name = typed.trim().into();
                }
                self.page = Page::Main;
            }
        }
    }
}
