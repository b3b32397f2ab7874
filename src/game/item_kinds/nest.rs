//! The dragon's nest, which the player can move.

use bevy::prelude::*;

use super::spec::{Feature, ItemSpec, Knock, Site};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A nest",
    icon: Icon::Nest,
    advice: "Put it anywhere, and I'll sleep there",
    invitation: "Move the nest",
    model: include_bytes!("../../../assets/nest.glb"),
    radius: 0.035,
    friction: 1.2,
    bounce: |_| 0.0,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Nest,
    shapes: Feature::Belly,
    held: Some(Transform::from_xyz(0.0, 0.085, -0.12)),
    game: None,
    fetchable: None,
    edible: None,
    glides: None,
};
