//! Where the dragon stands when it is new, and when the room changes around it.

use bevy::prelude::*;

use super::{Behaviour, Body, Navigator, Pet};
use crate::{
    events::{EventName, GameEvent},
    geometry::{heading, least_by, yaw_of},
    items::Item,
    player::Tracking,
    playground::{FloorSpot, Playground},
};

/// It appears about this far in front of the player.
const INTRODUCTION_M: f32 = 1.4;
/// It stays put in a new room if that has free floor this near its feet.
const SAME_PLACE_M: f32 = 0.02;

pub fn spawn_pet(
    mut commands: Commands,
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    items: Query<&Transform, With<Item>>,
) {
    commands.spawn((
        Name::new("Deno"),
        Pet { index: 0, touch: default() },
        before_the_player(&playground, &tracking, &items),
    ));
}

pub fn move_to_new_room(
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    items: Query<&Transform, With<Item>>,
    mut pets: Query<(&Pet, &mut Body, &mut Navigator, &mut Behaviour)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (pet, mut body, mut navigator, mut behaviour) in &mut pets {
        let place = playground
            .nav
            .nearest_on(playground.spots.island_near(tracking.feet()), body.place.xz());
        if place.xz().distance(body.place.xz()) < SAME_PLACE_M {
            body.place = place;
        } else {
            *body = before_the_player(&playground, &tracking, &items);
            events.write(GameEvent::new(EventName::Relocated).by_pet(pet.index));
        }
        // Its plans were for the old room. The agenda brings back whatever it was doing.
        (*navigator, *behaviour) = default();
    }
}

fn before_the_player(
    playground: &Playground,
    tracking: &Tracking,
    items: &Query<&Transform, With<Item>>,
) -> Body {
    let feet = tracking.feet();
    let wanted = feet + heading(tracking.yaw()) * INTRODUCTION_M;
    let island = playground.spots.island_near(feet);
    let cost = |spot: &&FloorSpot| {
        let point = spot.point.xz();
        let crowded = point.distance(feet) < 0.6
            || items.iter().any(|item| item.translation.xz().distance(point) < 0.45);
        point.distance(wanted) - spot.openness.min(0.4)
            + 2.0 * f32::from(crowded)
            + f32::from(spot.covered)
    };
    let spots = playground.spots.floor.iter().filter(|spot| spot.place.island == island);
    let spot = least_by(spots, cost).expect("the island was found by one of its spots");
    Body::standing_at(spot, yaw_of(feet - spot.point.xz()))
}
