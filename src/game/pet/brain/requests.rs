//! What an activity asks for in one step. `thinking.rs` carries it out.

use super::social::Social;
use crate::{
    game::{
        events::PetEvent,
        household::DragonId,
        item_kinds::{ItemId, Moment},
        items::{ItemAction, ItemRequest},
        pet::{look::Look, movement::Movement},
    },
    input::{Side, Tracking},
};

#[derive(Default)]
pub struct Requests {
    pub intent: Intent,
    pub events: Vec<PetEvent>,
    pub items: Vec<ItemRequest>,
    /// To take this item off its agenda.
    pub done_with: Option<ItemId>,
    /// To take every item off it.
    pub calls_off_errands: bool,
    pub palm: Option<PalmRequest>,
    /// To remember this dragon as an acquaintance.
    pub met: Option<DragonId>,
    /// To burst this bubble.
    pub bites: Option<u32>,
    /// A pastime, or the like, that has just begun. Its cooldown restarts.
    pub restarts_cooldown: Option<&'static str>,
    /// To keep hold of a toy while it is idle.
    pub keeps_toy: bool,
}

/// What an activity wants in one step. Each part goes to a different reader.
#[derive(Default)]
pub struct Intent {
    /// For the body.
    pub movement: Movement,
    /// For the view.
    pub look: Look,
    /// For the other dragons.
    pub social: Social,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PalmRequest {
    Alight(Side),
    HopOff,
}

impl Requests {
    pub fn item(&mut self, item: ItemId, action: ItemAction) {
        self.items.push(ItemRequest { item, action });
    }

    pub fn game_moment(&mut self, toy: ItemId, moment: &'static Moment) {
        self.events.push(PetEvent::Game { toy, moment });
    }

    /// Has the dragon face the player, and look them in the eye.
    pub fn face_player(&mut self, player: &Tracking) {
        self.intent.movement.face = Some(player.feet());
        self.intent.look.gaze = Some(player.head.translation);
    }
}
