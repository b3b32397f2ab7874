//! The bubble wand. The item is the end of its handle.

use bevy::prelude::*;

use super::{
    Game,
    game_spec::{GameSpec, Moment},
    spec::{Feature, ItemSpec, Knock, Site},
};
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
    game: Some(Game::Snapping),
    fetchable: None,
    edible: None,
    glides: None,
};

pub static GAME: GameSpec = GameSpec {
    title: "Bubbles",
    caption: "is after the bubbles",
    moving_prompt: Some("Wave to blow bubbles"),
    clicking_prompt: "Put away",
    tug_length: None,
    moments: &[SNAPPED, SNAPPED_TEN],
};

pub const SNAPPED: Moment = Moment { shaping: 0.15, snaps: true, ..Moment::named("snapped") };
pub const SNAPPED_TEN: Moment = Moment { is_triumph: true, ..Moment::named("snapped_ten") };
