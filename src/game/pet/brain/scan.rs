//! The pickup scan: two Rapier queries for the item being fetched, and the timer for the pause.

use bevy::prelude::*;
use bevy_rapier3d::{parry::shape::Ball, prelude::*};

use crate::{
    base::{
        step::STEP,
        tuning::{FetchTuning, Tuning},
    },
    game::{
        events::{GameEvent, PetEvent},
        items::{Holder, Item, PICKUP_GROUP},
        pet::{
            body::Body,
            identity::Pet,
            status::{PetState, PetStatus, Probe, ScanHit},
        },
    },
    world::baked_home::BakedHome,
};

#[derive(Component, Default)]
pub struct PickupScan {
    pub found: Option<ScanHit>,
}

pub fn scan_for_pickup(
    rapier: ReadRapierContext,
    baked_home: Res<BakedHome>,
    tuning: Res<Tuning>,
    items: Query<(Entity, &Item, &Transform)>,
    mut pets: Query<(&Pet, &PetStatus, &Body, &mut PickupScan)>,
    mut events: MessageWriter<GameEvent>,
) -> Result {
    let rapier = rapier.single()?;
    for (pet, status, body, mut scan) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id) {
        // Any miss resets the timer.
        let earlier = scan.found.take();
        let fetched = status.item.filter(|_| status.state == PetState::GoPickup);
        let wanted = items
            .iter()
            .find(|(_, item, _)| Some(item.id) == fetched && item.holder == Holder::Nobody);
        if let Some((entity, item, pose)) = wanted
            && let Some(by) = probe(&rapier, body, entity, &tuning.fetch)
            && body.has_line_to(&baked_home, body.position(), pose.translation)
        {
            let seconds =
                earlier.filter(|find| find.item == item.id).map(|find| find.seconds + STEP);
            if seconds.is_none() {
                events.write(GameEvent::Pet(pet.id, PetEvent::Spotted(item.id)));
            }
            scan.found = Some(ScanHit { item: item.id, by, seconds: seconds.unwrap_or(0.0) });
        }
    }
    Ok(())
}

fn probe(rapier: &RapierContext, body: &Body, item: Entity, tuning: &FetchTuning) -> Option<Probe> {
    let is_wanted = |entity| entity == item;
    let filter = QueryFilter::new()
        .groups(CollisionGroups::new(Group::ALL, PICKUP_GROUP))
        .predicate(&is_wanted);
    let sphere = Ball::new(body.scaled(tuning.scan_radius_m));

    let mut underneath = false;
    rapier.intersect_shape(body.chest(), Quat::IDENTITY, &sphere, filter, |_| {
        underneath = true;
        false
    });
    if underneath {
        return Some(Probe::Overlap);
    }
    let sweep = ShapeCastOptions::with_max_time_of_impact(body.scaled(tuning.scan_distance_m));
    rapier
        .cast_shape(body.mouth(), Quat::IDENTITY, body.forward(), &sphere, sweep, filter)
        .map(|_| Probe::Cast)
}
