//! The disc, which floats long enough for the dragon to race under it.

use bevy::prelude::*;

use super::spec::{Feature, Fetchable, Glides, ItemSpec, Knock, Site};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A flying disc",
    icon: Icon::FlyingDisc,
    advice: "Throw it for me. It lives in the toy chest",
    invitation: "Take the disc",
    model: include_bytes!("../../../assets/disc.glb"),
    radius: 0.025,
    friction: 1.2,
    bounce: |_| 0.3,
    rolls: false,
    knock: Knock::Dull,
    count: |_| 1,
    site: Site::Chest,
    shapes: Feature::Wings,
    held: Some(Transform::from_xyz(0.0, 0.02, -0.045)),
    game: None,
    fetchable: Some(Fetchable),
    edible: None,
    glides: Some(Glides { lift_per_s: 25.0, drag_per_s: 1.1, curve: 0.04 }),
};
