//! What nearly every activity needs: `use crate::game::pet::brain::prelude::*`.

pub use bevy::prelude::*;
pub use rand::RngExt;

pub use super::{
    activity::{Activity, Bid, Mood, Next, Priority},
    peer::Peer,
    requests::{Intent, Requests},
    senses::{Senses, Whereabouts},
    social::Romp,
    tactics::{Approach, Presenting, Staging, StallTimer, Walk, errand, stance},
};
pub use crate::{
    base::{
        geometry::{Disc, at_height, heading, least_by, yaw_of},
        random::GameRng,
        step::STEP,
    },
    game::{
        events::{Agent, PetEvent},
        household::DragonId,
        item_kinds::{Game, ItemId},
        items::ItemAction,
        pet::{
            body::{STOOP_S, Support},
            look::{Expression, GameCard, GameMeter, ShownProp, Thought},
            movement::Go,
            search_inputs::SearchInputs,
            status::{CameraPriority, PetState, PetStatus},
        },
    },
    world::{
        baked_home::{BakedHome, Destination, FloorSpot},
        room::{Label, RoomSurface},
    },
};
