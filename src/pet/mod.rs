//! The dragon. Each step it senses, its [`Behaviour`] forms an [`Intent`], and its [`Body`] follows.

mod agenda;
mod arrival;
mod behaviour;
mod body;
mod flight;
mod intent;
mod locomotion;
mod mind;
mod navigation;
mod scan;
mod states;

use bevy::prelude::*;

pub use behaviour::{Behaviour, StateName};
pub use body::{Body, STOOP_S, Support};
pub use intent::{Expression, Intent};
pub use navigation::Navigator;
pub use scan::{PickupScan, Probe};

use crate::{
    game::GameSystems,
    items::{Holder, Item, Mouth, gap_to_hand},
    player::{Hands, Side, Touch},
    playground::Playground,
    tuning::Tuning,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            arrival::move_to_new_room.run_if(resource_exists_and_changed::<Playground>),
            arrival::spawn_pet.run_if(not(any_with_component::<Pet>)),
            arrival::rejoin_the_player,
            agenda::follow_the_player,
            feel_hands,
            scan::scan_for_pickup,
            mind::think,
            navigation::plan_route,
            locomotion::walk,
            flight::fly,
            body::pose,
        )
            .chain()
            .in_set(GameSystems::Pet),
    );
}

#[derive(Component)]
#[require(Behaviour, agenda::Agenda, Intent, Navigator, PickupScan, Mouth, arrival::CutOff)]
pub struct Pet {
    /// Its number in traces.
    pub index: usize,
    pub touch: Touch,
}

/// Everything that a dragon remembers, as it is at the start of an idle pause.
pub fn afresh(index: usize, body: Body, alone_for: f32) -> impl Bundle {
    let (agenda, navigator, scan, cut_off): (
        agenda::Agenda,
        Navigator,
        PickupScan,
        arrival::CutOff,
    ) = default();
    let behaviour = Behaviour::Idle(states::Idle::alone_for(alone_for));
    (Pet { index, touch: default() }, body, behaviour, agenda, navigator, scan, cut_off)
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
            &body.touch_shape(),
            Side::BOTH.into_iter().filter(is_free).map(|side| &hands[side]),
            &tuning.stroke,
        );
    }
}
