//! The ball.

use super::spec::{Feature, Fetchable, ItemSpec, Knock, Site};
use crate::game::icon::Icon;

pub static SPEC: ItemSpec = ItemSpec {
    called: "A ball",
    icon: Icon::Toy,
    advice: "Throw it, and I'll fetch it",
    invitation: "Take the ball",
    model: include_bytes!("../../../assets/ball.glb"),
    radius: 0.04,
    friction: 0.6,
    bounce: |tuning| tuning.items.ball_bounce,
    rolls: true,
    knock: Knock::Springy,
    count: |tuning| tuning.items.ball_count as usize,
    site: Site::Floor,
    shapes: Feature::Tail,
    held: None,
    game: None,
    fetchable: Some(Fetchable),
    edible: None,
    glides: None,
};
