//! The bubble wand. The item is the end of its handle.

use bevy::prelude::*;

use super::spec::{Feature, Game, ItemSpec, Knock, Site};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A bubble wand",
    icon: Icon::Bubbles,
    advice: "Take it, and wave it about",
    invitation: "Blow bubbles",
    model: include_bytes!("../../../assets/wand.glb"),
    radius: 0.02,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Wings,
    held: Some(Transform::from_xyz(0.0, 0.02, 0.0)),
    game: Some(Game::Bubbles { length: 0.15 }),
    fetchable: None,
    edible: None,
    glides: None,
};
