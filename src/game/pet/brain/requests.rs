//! What a state asks for in one step. `thinking` carries it out.

use crate::{
    game::{
        events::PetEvent,
        household::DragonId,
        item_kinds::ItemId,
        items::{ItemAction, ItemRequest},
        pet::intent::Intent,
    },
    input::{Side, Tracking},
};

#[derive(Default)]
pub struct Requests {
    /// What the dragon's body should do.
    pub intent: Intent,
    pub events: Vec<PetEvent>,
    pub items: Vec<ItemRequest>,
    /// To take this item off its agenda.
    pub done_with: Option<ItemId>,
    pub palm: Option<PalmRequest>,
    /// To remember this dragon as an acquaintance.
    pub met: Option<DragonId>,
    /// To burst this bubble.
    pub bites: Option<u32>,
    /// The pastime that it has just chosen, by its place in the list.
    pub chose: Option<usize>,
    /// To keep hold of a toy while it is idle.
    pub keeps_toy: bool,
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

    /// Has the dragon face the player, and look them in the eye.
    pub fn face_player(&mut self, player: &Tracking) {
        (self.intent.face, self.intent.look_at) =
            (Some(player.feet()), Some(player.head.translation));
    }
}
