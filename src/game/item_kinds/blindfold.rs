//! The blindfold. Taking it starts a game of hide and seek.

use bevy::prelude::*;

use super::spec::{Feature, Game, ItemSpec, Knock, Site};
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
    game: Some(Game::HideAndSeek),
    fetchable: None,
    edible: None,
    glides: None,
};
