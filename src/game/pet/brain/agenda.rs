//! The items that the dragon still has to deal with, so that no interruption loses a fetch.

use bevy::prelude::*;

use crate::{
    base::geometry::least_by,
    game::{
        events::{GameEvent, PetEvent},
        hearing::Hearing,
        item_kinds::{Edible, Fetchable, ItemId},
        items::{Holder, Item},
        pet::identity::Pet,
        words::Word,
    },
    input::Tracking,
};

/// An item is here from the player's grab until it is delivered, eaten, given up, put away or
/// taken by another dragon.
#[derive(Component, Default)]
pub struct Agenda {
    /// Most urgent first.
    items: Vec<AgendaEntry>,
    /// Counts the times that the player has taken or released something.
    revision: u32,
    /// The toy that the player has set down, until it is picked up or they take or release anything else.
    set_down: Option<ItemId>,
}

struct AgendaEntry {
    item: ItemId,
    in_hand: bool,
}

impl Agenda {
    pub fn current(&self) -> Option<ItemId> {
        self.items.first().map(|entry| entry.item)
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn remove(&mut self, item: ItemId) {
        self.items.retain(|entry| entry.item != item);
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
    }

    /// Whatever the player has just picked up comes first.
    pub(super) fn grabbed(&mut self, item: ItemId) {
        self.revision += 1;
        self.remove(item);
        self.items.insert(0, AgendaEntry { item, in_hand: true });
    }

    /// A released item goes ahead of one that is still held, but not of a fetch under way.
    pub(super) fn released(&mut self, item: ItemId) {
        self.revision += 1;
        let fetching_another =
            self.items.first().is_some_and(|first| first.item != item && !first.in_hand);
        self.remove(item);
        self.items.insert(usize::from(fetching_another), AgendaEntry { item, in_hand: false });
    }
}

pub fn update_agendas(
    mut events: MessageReader<GameEvent>,
    tempting: Query<&Item, Or<(With<Fetchable>, With<Edible>)>>,
    mut pets: Query<(&mut Agenda, &mut Pet)>,
) {
    let tempts = |id| tempting.iter().any(|item| item.id == id);
    let is_set_down = |id| {
        tempting
            .iter()
            .any(|item| item.id == id && item.spec().edible.is_none() && !item.was_thrown())
    };
    for event in events.read() {
        for (mut agenda, mut pet) in &mut pets {
            match *event {
                GameEvent::Grabbed { item, .. } => {
                    let swapped = agenda.set_down.take().filter(|&toy| is_swap(toy, item));
                    swapped.into_iter().for_each(|toy| agenda.remove(toy));
                }
                GameEvent::Released { item, .. } => {
                    agenda.set_down = is_set_down(item).then_some(item)
                }
                GameEvent::Pet(_, PetEvent::PickedUp(item)) if agenda.set_down == Some(item) => {
                    agenda.set_down = None
                }
                _ => {}
            }
            match *event {
                GameEvent::Grabbed { item, hand } if tempts(item) => {
                    agenda.grabbed(item);
                    // That hand was coming for the item, not for the dragon. The other may be petting it.
                    if !pet.touch.is_petted_by(hand.other()) {
                        pet.touch = default();
                    }
                }
                GameEvent::Released { item, .. } if tempts(item) => agenda.released(item),
                GameEvent::Respawned(item) | GameEvent::Served(item) | GameEvent::Stowed(item) => {
                    agenda.remove(item)
                }
                _ => {}
            }
        }
    }
}

/// Whether a toy was set down only to free the hand for something else, which its fetch would hold up.
fn is_swap(set_down: ItemId, taken: ItemId) -> bool {
    let [old, new] = [set_down, taken].map(|item| item.kind.spec());
    old.game.is_some() || ((new.is_toy() || new.edible.is_some()) && set_down.kind != taken.kind)
}

/// "Fetch" is for the loose toy nearest to the player's gaze.
pub fn heed_fetch(
    (hearing, player): (Res<Hearing>, Res<Tracking>),
    toys: Query<(&Item, &Transform), With<Fetchable>>,
    mut pets: Query<(&mut Agenda, &Pet)>,
) {
    for (mut agenda, pet) in &mut pets {
        if hearing.is_told(pet.id, Word::Fetch) && agenda.items.is_empty() {
            let in_turn = toys.iter().sort_by_key::<&Item, _>(|toy| toy.id.index);
            let loose =
                in_turn.filter(|(toy, _)| toy.holder == Holder::Nobody && toy.back_in.is_none());
            if let Some((toy, _)) = least_by(loose, |(_, pose)| player.off_gaze(pose.translation)) {
                agenda.released(toy.id);
            }
        }
    }
}
