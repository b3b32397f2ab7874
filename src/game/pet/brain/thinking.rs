//! Gives each dragon's state machine its senses, and carries out its requests.

use std::cell::Cell;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{
    agenda::Agenda,
    behaviour::Behaviour,
    calling::PlayerCall,
    peer::Peer,
    player_view::PlayerView,
    requests::PalmRequest,
    scan::PickupScan,
    senses::{SeenItem, Senses, Whereabouts},
    urges::Urges,
};
use crate::{
    base::{step::GameRng, tuning::Tuning},
    game::{
        bubbles::Bubbles,
        events::{GameEvent, PetEvent},
        household::{Household, Lesson},
        item_kinds::{Edible, ItemId},
        items::{Chest, Holder, Item, ItemAction, ItemRequest},
        pet::{
            body::Body,
            identity::{Hold, Pet},
            intent::Intent,
            motion::Navigator,
        },
    },
    input::Tracking,
    world::baked_home::BakedHome,
};

pub fn think(
    (player, call, player_view): (Res<Tracking>, Res<PlayerCall>, Res<PlayerView>),
    (baked_home, tuning): (Res<BakedHome>, Res<Tuning>),
    (mut rng, mut household): (ResMut<GameRng>, ResMut<Household>),
    (mut bubbles, chest): (ResMut<Bubbles>, Res<Chest>),
    items: Query<(&Item, &Transform, &Velocity, Option<&Edible>)>,
    mut pets: Query<(
        Entity,
        &mut Pet,
        &Body,
        (&PickupScan, &Navigator, &mut Urges),
        &mut Agenda,
        &mut Behaviour,
        &mut Intent,
    )>,
    mut events: MessageWriter<GameEvent>,
    mut item_requests: MessageWriter<ItemRequest>,
) {
    let items: Vec<_> = items.iter().sort_by_key::<&Item, _>(|item| item.id.index).collect();
    // Each dragon sees what the earlier ones have just decided, so no two take one item or guest.
    let mut dragons: Vec<Peer> = pets
        .iter()
        .sort_by_key::<&Pet, _>(|pet| pet.index)
        .map(|(_, pet, body, _, _, behaviour, intent)| Peer::see(pet, body, behaviour, intent))
        .collect();
    let (mut taken, has_searched) = (Vec::new(), Cell::new(false));
    for (
        entity,
        mut pet,
        body,
        (scan, navigator, mut urges),
        mut agenda,
        mut behaviour,
        mut intent,
    ) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.index)
    {
        let items: Vec<SeenItem> = items.iter().map(|&item| see(item, entity, &taken)).collect();
        // Whoever loses a race has nothing more to do about that item.
        for lost in items.iter().filter(|item| item.whereabouts == Whereabouts::WithRival) {
            agenda.remove(lost.id);
        }
        let has_learnt = |lesson| household.lessons_done.contains(&lesson);
        let senses = Senses {
            entity,
            pet: &pet,
            body,
            dragon: &household.dragons[pet.id],
            life: &household.life,
            is_settled_in: !household.awaits_name
                && (!urges.is_newborn() || has_learnt(Lesson::Throw))
                && !household.awaits_first_meal(),
            teaches_petting: pet.id == 0
                && has_learnt(Lesson::Throw)
                && !has_learnt(Lesson::Stroke),
            bubbles: &bubbles.all,
            chest: *chest,
            urges: &urges,
            agenda: &agenda,
            scan,
            navigator,
            call: call.as_heard_by(&pet),
            player: &player,
            player_view: &player_view,
            baked_home: &baked_home,
            tuning: &tuning,
            dragons: &dragons,
            items: &items,
            has_searched: &has_searched,
        };
        let mut requests = behaviour.step(&senses, &mut rng);

        match requests.palm {
            Some(PalmRequest::Alight(side)) => {
                pet.hold = Some(Hold::Palm(side));
                requests.events.push(PetEvent::Lifted(Some(side)));
            }
            Some(PalmRequest::HopOff) => {
                requests.events.extend(pet.hold.take().map(|hold| PetEvent::LetGo(hold.side())))
            }
            None => {}
        }
        requests.done_with.into_iter().for_each(|item| agenda.remove(item));
        requests.bites.into_iter().for_each(|bubble| bubbles.bite(bubble));
        requests.chose.into_iter().for_each(|pastime| urges.note_pastime(pastime));
        household.dragons[pet.id].acquaintances.extend(requests.met);
        let takes =
            requests.items.iter().filter(|request| request.action == ItemAction::Take(entity));
        taken.extend(takes.map(|request| request.item));
        item_requests.write_batch(requests.items);
        events
            .write_batch(requests.events.into_iter().map(|event| GameEvent::Pet(pet.index, event)));
        *intent = requests.intent;
        dragons[pet.index] = Peer::see(&pet, body, &behaviour, &intent);
    }
}

fn see(
    (item, pose, velocity, edible): (&Item, &Transform, &Velocity, Option<&Edible>),
    own: Entity,
    taken: &[ItemId],
) -> SeenItem {
    let whereabouts = match item.holder {
        Holder::Hand { .. } => Whereabouts::InHand,
        Holder::Chest => Whereabouts::InChest,
        Holder::Pet(pet) if pet == own => Whereabouts::InMouth,
        Holder::Pet(_) => Whereabouts::WithRival,
        Holder::Nobody if taken.contains(&item.id) => Whereabouts::WithRival,
        Holder::Nobody if item.back_in.is_some() => Whereabouts::Lost,
        Holder::Nobody => Whereabouts::Loose,
    };
    SeenItem {
        id: item.id,
        position: pose.translation,
        velocity: velocity.linear,
        spin: item.spin,
        edible: edible.copied(),
        whereabouts,
    }
}
