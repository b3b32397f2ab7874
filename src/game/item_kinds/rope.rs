//! The rope, for a tug of war. The item is one of its two knots.

use bevy::prelude::*;

use super::{
    Game,
    game_spec::{GameSpec, Moment},
    spec::{Feature, Fetchable, ItemSpec, Knock, Site},
};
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
    game: Some(Game::Tugging),
    fetchable: Some(Fetchable),
    edible: None,
    glides: None,
};

pub static GAME: GameSpec = GameSpec {
    title: "Tug of war",
    caption: "is tugging",
    moving_prompt: Some("Shake on green"),
    clicking_prompt: "Let go",
    tug_length: Some(0.24),
    moments: &[BITTEN, TUMBLED, WON, LOST],
};

pub const BITTEN: Moment = Moment { bonds: true, shaping: 1.0, ..Moment::named("tugged") };
/// The tug of war is over, and the dragon goes over backwards.
pub const TUMBLED: Moment = Moment::named("tumbled");
/// The dragon has the rope, as the player has let go or has not pulled.
pub const WON: Moment =
    Moment { news: Some("I won!\nWait until I pant, and then pull"), ..Moment::named("won_tug") };
pub const LOST: Moment = Moment {
    news: Some("You won round {n}!\nNow pull only while I pant"),
    is_triumph: true,
    ..Moment::named("lost_tug")
};
