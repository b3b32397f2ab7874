//! Gives each dragon's state machine its senses, carries out its requests, and publishes its status.

use std::cell::Cell;

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::Velocity;

use super::{
    agenda::Agenda,
    calling::PlayerCall,
    listening,
    machine::StateMachine,
    peer::Peer,
    player_view::PlayerView,
    requests::{Intent, PalmRequest},
    scan::PickupScan,
    senses::{SeenItem, Senses, Whereabouts},
    social::Social,
    urges::Urges,
};
use crate::{
    base::{random::RandomStreams, tuning::Tuning},
    game::{
        bubbles::Bubbles,
        calendar::Calendar,
        events::{GameEvent, PetEvent},
        handiwork::LeftOut,
        hearing::Hearing,
        household::{DragonId, Household, Lesson, OWN_DRAGON},
        item_kinds::{Edible, ItemId},
        items::{Chest, Holder, Item, ItemAction, ItemRequest},
        passer_by::PasserBy,
        pet::{
            body::Body,
            identity::{Hold, Pet},
            motion::Navigator,
            movement::Movement,
            status::PetStatus,
        },
    },
    input::Tracking,
    world::baked_home::BakedHome,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mind {
    pet: &'static mut Pet,
    body: &'static Body,
    scan: &'static PickupScan,
    navigator: &'static Navigator,
    urges: &'static mut Urges,
    agenda: &'static mut Agenda,
    machine: &'static mut StateMachine,
    movement: &'static mut Movement,
    social: &'static mut Social,
    status: &'static mut PetStatus,
}

pub fn think(
    (player, call, player_view): (Res<Tracking>, Res<PlayerCall>, Res<PlayerView>),
    (baked_home, tuning): (Res<BakedHome>, Res<Tuning>),
    (calendar, passer_by, left_out): (Res<Calendar>, Res<PasserBy>, Res<LeftOut>),
    (mut random, mut household): (ResMut<RandomStreams>, ResMut<Household>),
    (mut bubbles, chest, hearing): (ResMut<Bubbles>, Res<Chest>, Res<Hearing>),
    items: Query<(&Item, &Transform, &Velocity, Option<&Edible>)>,
    mut pets: Query<Mind>,
    mut events: MessageWriter<GameEvent>,
    mut item_requests: MessageWriter<ItemRequest>,
) {
    let items: Vec<_> = items.iter().sort_by_key::<&Item, _>(|item| item.id.index).collect();
    // Each dragon sees what the earlier ones have just decided, so no two take one item or guest.
    let in_turn = pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id);
    let mut all_peers: Vec<Peer> = in_turn
        .map(|own| {
            Peer::see(own.pet, own.body, own.movement, own.status, own.social, &baked_home.solid)
        })
        .collect();
    let (mut taken, has_searched) = (Vec::new(), Cell::new(false));
    for (turn, mut own) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id).enumerate() {
        let (pet, body, urges, agenda) = (&mut own.pet, own.body, &mut own.urges, &mut own.agenda);
        let items: Vec<SeenItem> = items.iter().map(|&item| see(item, pet.id, &taken)).collect();
        // Whoever loses a race has nothing more to do about that item.
        for lost in items.iter().filter(|item| item.whereabouts == Whereabouts::WithRival) {
            agenda.remove(lost.id);
        }
        let has_learnt = |lesson| household.lessons_done.contains(&lesson);
        let senses = Senses {
            pet,
            body,
            dragon: &household.dragons[pet.id],
            life: &household.life,
            is_settled_in: !household.awaits_name
                && (!urges.is_newborn() || has_learnt(Lesson::Throw))
                && !household.awaits_first_meal(),
            teaches_petting: pet.id == OWN_DRAGON
                && has_learnt(Lesson::Throw)
                && !has_learnt(Lesson::Stroke),
            teaches_feeding: pet.id == OWN_DRAGON
                && household.awaits_first_meal()
                && has_learnt(Lesson::Throw)
                && has_learnt(Lesson::Stroke),
            teaches_fetch: !household.awaits_name && !has_learnt(Lesson::Grab),
            find_due: (pet.id == OWN_DRAGON && household.life.is_find_due(calendar.local_time()))
                .then(|| household.next_find()),
            new_set: household.new_set(),
            den: household.den(),
            hour: calendar.hour(),
            day_number: calendar.day_number(),
            passer_by: passer_by.walker,
            handiwork: left_out.0,
            bubbles: &bubbles.all,
            chest: *chest,
            urges,
            agenda,
            scan: own.scan,
            navigator: own.navigator,
            call: call.as_heard_by(pet),
            hearing: &hearing,
            player: &player,
            player_view: &player_view,
            baked_home: &baked_home,
            tuning: &tuning,
            all_peers: &all_peers,
            items: &items,
            has_searched: &has_searched,
        };
        let mut requests = own.machine.step(&senses, &mut random);
        let Intent { movement, look, social } = requests.intent;
        *own.status = PetStatus {
            deserves_reward: urges.deserves_reward(),
            is_newly_named: call.named == Some(pet.id),
            scan: own.scan.found,
            mouth_to: movement.mouth_to,
            look,
            ..own.machine.status(&senses)
        };
        listening::show(&senses, &mut own.status);
        (*own.movement, *own.social) = (movement, social);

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
        if requests.calls_off_errands {
            agenda.clear();
        }
        requests.done_with.into_iter().for_each(|item| agenda.remove(item));
        requests.bites.into_iter().for_each(|bubble| bubbles.bite(bubble));
        requests.restarts_cooldown.into_iter().for_each(|pastime| urges.note_choice(pastime));
        household.dragons[pet.id].acquaintances.extend(requests.met);
        let takes =
            requests.items.iter().filter(|request| request.action == ItemAction::Take(pet.id));
        taken.extend(takes.map(|request| request.item));
        item_requests.write_batch(requests.items);
        events.write_batch(requests.events.into_iter().map(|event| GameEvent::Pet(pet.id, event)));
        all_peers[turn] =
            Peer::see(pet, body, &own.movement, &own.status, &own.social, &baked_home.solid);
    }
}

fn see(
    (item, pose, velocity, edible): (&Item, &Transform, &Velocity, Option<&Edible>),
    own: DragonId,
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
