//! How the states that are about an item begin and end.

use crate::game::{
    events::PetEvent,
    item_kinds::ItemId,
    items::ItemAction,
    pet::{
        brain::{
            activity::{Mood, Next},
            requests::Requests,
            senses::{Senses, Whereabouts},
        },
        status::{PetState, PetStatus},
    },
};

/// Empties a mouth that holds the wrong thing. What it drops stays on the agenda, for afterwards.
pub fn drop_the_unwanted(status: &PetStatus, senses: &Senses, requests: &mut Requests) {
    let is_unwanted = |held: ItemId| match status.item {
        Some(item) => item != held,
        None => {
            status.state == PetState::Idle
                && !requests.keeps_toy
                && senses.agenda.current() != Some(held)
        }
    };
    if let Some(held) =
        senses.find_item(|item| item.whereabouts == Whereabouts::InMouth && is_unwanted(item.id))
    {
        requests.item(held.id, ItemAction::Drop);
    }
}

pub fn succeed(item: ItemId, event: PetEvent, requests: &mut Requests) {
    requests.events.push(event);
    requests.done_with = Some(item);
}

pub fn give_up(item: ItemId, senses: &Senses, requests: &mut Requests) -> Next {
    requests.done_with = Some(item);
    // The dragon leaves the item to those who are still trying.
    if senses
        .peers()
        .any(|peer| peer.status.state == PetState::GoPickup && peer.status.item == Some(item))
    {
        return Next::DONE;
    }
    requests.item(item, ItemAction::Drop);
    requests.item(item, ItemAction::GiveUp);
    requests.events.push(PetEvent::GaveUp(item));
    Next::Finished(Mood::Dejected)
}
