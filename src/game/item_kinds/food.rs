//! The food: meat on a bone.

use bevy::prelude::*;

use super::spec::{Edible, Feature, ItemSpec, Knock, Site, Taste};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "Meat",
    icon: Icon::Food,
    advice: "Feed it to me",
    invitation: "Take the meat",
    model: include_bytes!("../../../assets/food.glb"),
    radius: 0.045,
    friction: 1.2,
    bounce: |_| 0.1,
    rolls: false,
    knock: Knock::Dull,
    count: |tuning| tuning.items.food_count as usize,
    site: Site::Table,
    shapes: Feature::Horns,
    held: None,
    game: None,
    fetchable: None,
    edible: Some(Edible { eaten: 0.0, crumbs: Srgba::rgb(0.7, 0.36, 0.14), taste: Taste::Smoky }),
    glides: None,
};
