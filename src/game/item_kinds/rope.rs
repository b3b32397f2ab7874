//! The rope, for a tug of war. The item is one of its two knots.

use bevy::prelude::*;

use super::spec::{Feature, Fetchable, Game, ItemSpec, Knock, Site};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A rope",
    icon: Icon::Rope,
    advice: "Hold it out, and I'll tug",
    invitation: "Play tug of war",
    model: include_bytes!("../../../assets/rope.glb"),
    radius: 0.025,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Belly,
    held: Some(Transform::IDENTITY),
    game: Some(Game::Tug { length: 0.24 }),
    fetchable: Some(Fetchable),
    edible: None,
    glides: None,
};
