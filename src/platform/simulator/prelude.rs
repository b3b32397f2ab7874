//! What most of the simulator's systems need. The modules named here cannot import it, as that
//! would make a circle.

pub use bevy::prelude::*;

pub use super::{
    aim::Aim,
    controls::Controls,
    cursor::Cursor,
    hand::{MouseHand, Order},
    head::Head,
    screen::{EM, Screen},
    spotlight::Spotlight,
    toast::Toast,
    tray::{Tile, Tray},
};
pub use crate::{
    base::geometry::{at_height, heading, yaw_of},
    game::{
        events::{GameEvent, PetEvent},
        household::Household,
        pet::{Body, PetState, PetStatus},
    },
    input::{PlayerCommand, SourceCommands},
    platform::sight::Sight,
    view::{Control, theme},
    world::baked_home::BakedHome,
};
