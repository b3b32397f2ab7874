//! The dragon. Each step it senses, its [`Behaviour`] forms an [`Intent`], and its [`Body`] follows.

mod agenda;
mod arrival;
mod behaviour;
mod body;
mod calling;
mod crowd;
mod flight;
mod holding;
mod intent;
mod locomotion;
mod mind;
mod navigation;
mod needs;
mod peer;
mod roster;
mod scan;
mod states;

pub use behaviour::{Behaviour, StateName};
use bevy::prelude::*;
pub use body::{Body, STOOP_S, Support};
pub use holding::Hold;
pub use intent::{Expression, Intent, Thought};
pub use navigation::Navigator;
pub use scan::{PickupScan, Probe};

use crate::{
    base::{step::GameSystems, tuning::Tuning},
    game::{
        household::DragonId,
        items::{Holder, Item, Mouth, gap_to_hand},
    },
    input::{Hands, Side, Touch},
    world::playground::Playground,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<crowd::Crowd>().init_resource::<calling::Call>().add_systems(
        FixedUpdate,
        (
            arrival::move_to_new_room.run_if(resource_exists_and_changed::<Playground>),
            roster::follow_household.run_if(roster::is_out_of_date),
            arrival::rejoin_the_player,
            agenda::follow_the_player,
            holding::take_or_release,
            feel_hands,
            calling::listen,
            scan::scan_for_pickup,
            mind::think,
            needs::live,
            crowd::gather,
            holding::carry,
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
#[require(
    Behaviour,
    agenda::Agenda,
    Intent,
    Navigator,
    PickupScan,
    Mouth,
    arrival::CutOff,
    needs::Urges
)]
pub struct Pet {
    /// Its place among those in the room, and its number in traces.
    pub index: usize,
    pub id: DragonId,
    pub touch: Touch,
    pub hold: Option<Hold>,
}

impl Pet {
    fn new(index: usize, id: DragonId) -> Self {
        Self { index, id, touch: default(), hold: None }
    }
}

/// A dragon with nothing on its mind, at the start of an idle pause.
pub fn afresh(pet: &Pet, body: Body) -> impl Bundle + use<> {
    let mind: (Behaviour, agenda::Agenda, Navigator, PickupScan, arrival::CutOff, needs::Urges) =
        default();
    (Pet::new(pet.index, pet.id), body, mind)
}

fn feel_hands(
    hands: Res<Hands>,
    tuning: Res<Tuning>,
    items: Query<(&Item, &Transform)>,
    mut pets: Query<(&mut Pet, &Body)>,
) {
    let holds: Vec<Hold> = pets.iter().filter_map(|(pet, _)| pet.hold).collect();
    // A hand has one meaning at a time, and an item that it holds or is about to take comes first.
    let is_free = |&side: &Side| {
        !holds.iter().any(|hold| hold.uses(side))
            && items.iter().all(|(item, pose)| match item.holder {
                Holder::Nobody => hands[side].joints.is_none_or(|joints| {
                    gap_to_hand(&joints, item.kind, pose.translation) > tuning.hands.grab_reach_m
                }),
                _ => item.hand() != Some(side),
            })
    };
    for (mut pet, body) in &mut pets {
        let free_hands = Side::BOTH.into_iter().filter(is_free).map(|side| &hands[side]);
        let clasped = holding::is_clasped(&hands, body);
        pet.touch.update(&body.touch_shape(), free_hands, clasped, &tuning.stroke);
    }
}
