//! The dragon. Each step it senses, its [`Behaviour`] forms an [`Intent`], and its [`Body`] follows.

mod agenda;
mod behaviour;
mod body;
mod intent;
mod locomotion;
mod mind;
mod navigation;
mod scan;
mod states;

use bevy::prelude::*;

pub use behaviour::{Behaviour, StateName};
pub use body::Body;
pub use intent::{Expression, Intent};
pub use navigation::Navigator;
pub use scan::{PickupScan, Probe};

use crate::{
    game::GameSystems,
    geometry::{heading, least_by, yaw_of},
    items::{Holder, Item, Mouth, gap_to_hand},
    player::{Hands, Side, Touch, Tracking},
    playground::{FloorSpot, Playground},
    tuning::Tuning,
};

/// A new dragon stands about this far in front of the player.
const INTRODUCTION_M: f32 = 1.4;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            spawn_pet.run_if(not(any_with_component::<Pet>)),
            agenda::follow_the_player,
            feel_hands,
            scan::scan_for_pickup,
            mind::think,
            navigation::plan_route,
            locomotion::walk,
            body::pose,
        )
            .chain()
            .in_set(GameSystems::Pet),
    );
}

#[derive(Component)]
#[require(Behaviour, agenda::Agenda, Intent, Navigator, PickupScan, Mouth)]
pub struct Pet {
    /// Its number in traces.
    pub index: usize,
    pub touch: Touch,
}

fn spawn_pet(
    mut commands: Commands,
    playground: Res<Playground>,
    tracking: Res<Tracking>,
    items: Query<&Transform, With<Item>>,
) {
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
    commands.spawn((
        Name::new("Deno"),
        Pet { index: 0, touch: default() },
        Body::standing_at(spot, yaw_of(feet - spot.point.xz())),
    ));
}

fn feel_hands(
    hands: Res<Hands>,
    tuning: Res<Tuning>,
    items: Query<(&Item, &Transform)>,
    mut pets: Query<(&mut Pet, &Body)>,
) {
    // A hand has one meaning at a time, and an item that it holds or is about to take comes first.
    let is_free = |&side: &Side| {
        items.iter().all(|(item, pose)| match item.holder {
            Holder::Nobody => hands[side].joints.is_none_or(|joints| {
                gap_to_hand(&joints, item.kind, pose.translation) > tuning.hands.grab_reach_m
            }),
            _ => item.hand() != Some(side),
        })
    };
    for (mut pet, body) in &mut pets {
        pet.touch.update(
            &body.touch_capsules(),
            Side::BOTH.into_iter().filter(is_free).map(|side| &hands[side]),
            &tuning.stroke,
        );
    }
}
