//! A strawberry.

use bevy::prelude::*;

use super::spec::{Edible, Feature, ItemSpec, Knock, Site, Taste};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "Strawberries",
    icon: Icon::Berry,
    advice: "Feed it to me. More will come to the chest",
    invitation: "Take a strawberry",
    model: include_bytes!("../../../assets/berry.glb"),
    radius: 0.032,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Blaze,
    held: None,
    game: None,
    fetchable: None,
    edible: Some(Edible { eaten: 0.0, crumbs: Srgba::rgb(0.9, 0.14, 0.2), taste: Taste::Tart }),
    glides: None,
};
