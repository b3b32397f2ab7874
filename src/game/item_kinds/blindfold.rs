//! The blindfold. Taking it starts a game of hide and seek.

use bevy::prelude::*;

use super::{
    Game,
    game_spec::{GameSpec, Moment},
    spec::{Feature, ItemSpec, Knock, Site},
};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A blindfold",
    icon: Icon::Blindfold,
    advice: "Take it, and I'll hide",
    invitation: "Play hide and seek",
    model: include_bytes!("../../../assets/blindfold.glb"),
    radius: 0.022,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Ears,
    held: Some(Transform::IDENTITY),
    game: Some(Game::Hiding),
    fetchable: None,
    edible: None,
    glides: None,
};

pub static GAME: GameSpec = GameSpec {
    title: "Hide & seek",
    caption: "plays hide and seek",
    moving_prompt: None,
    clicking_prompt: "Put away",
    tug_length: None,
    moments: &[HID, FOUND, CAME_OUT],
};

pub const HID: Moment = Moment { shaping: 1.0, ..Moment::named("hid") };
pub const FOUND: Moment = Moment { bonds: true, ends_game: true, ..Moment::named("found") };
/// It is back in front of the player.
pub const CAME_OUT: Moment = Moment { is_triumph: true, ..Moment::named("came_out") };
