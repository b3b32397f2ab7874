//! A fish.

use bevy::prelude::*;

use super::spec::{Edible, Feature, ItemSpec, Knock, Site, Taste};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "Fish",
    icon: Icon::Fish,
    advice: "Feed it to me. More will come to the chest",
    invitation: "Take a fish",
    model: include_bytes!("../../../assets/fish.glb"),
    radius: 0.032,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Stripes,
    held: None,
    game: None,
    fetchable: None,
    edible: Some(Edible { eaten: 0.0, crumbs: Srgba::rgb(0.45, 0.7, 0.86), taste: Taste::Oily }),
    glides: None,
};
