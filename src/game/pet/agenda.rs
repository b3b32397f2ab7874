//! The items that the dragon still has to deal with, so that no interruption loses a fetch.

use bevy::prelude::*;

use super::Pet;
use crate::game::{
    events::{EventName, GameEvent},
    items::ItemKind,
};

/// An item is here from the player's grab until it is delivered, eaten or given up.
#[derive(Component, Default)]
pub struct Agenda {
    /// Most urgent first.
    items: Vec<Entry>,
}

struct Entry {
    kind: ItemKind,
    in_hand: bool,
}

impl Agenda {
    pub fn current(&self) -> Option<ItemKind> {
        self.items.first().map(|entry| entry.kind)
    }

    pub fn remove(&mut self, kind: ItemKind) {
        self.items.retain(|entry| entry.kind != kind);
    }

    /// Whatever the player has just picked up comes first.
    fn grabbed(&mut self, kind: ItemKind) {
        self.remove(kind);
        self.items.insert(0, Entry { kind, in_hand: true });
    }

    /// A released item goes ahead of one that is still held, but not of a fetch under way.
    fn released(&mut self, kind: ItemKind) {
        let fetching_another =
            self.items.first().is_some_and(|first| first.kind != kind && !first.in_hand);
        self.remove(kind);
        self.items.insert(usize::from(fetching_another), Entry { kind, in_hand: false });
    }
}

pub fn follow_the_player(
    mut events: MessageReader<GameEvent>,
    mut pets: Query<(&mut Agenda, &mut Pet)>,
) {
    for event in events.read() {
        for (mut agenda, mut pet) in &mut pets {
            match (event.name, event.item) {
                (EventName::Grabbed, Some(kind)) => {
                    agenda.grabbed(kind);
                    // That hand was coming for the item, not for the dragon.
                    pet.touch = default();
                }
                (EventName::Released, Some(kind)) => agenda.released(kind),
                (EventName::Respawned | EventName::Served, Some(kind)) => agenda.remove(kind),
                _ => {}
            }
        }
    }
}
