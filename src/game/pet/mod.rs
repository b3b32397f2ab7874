//! The dragon. Each step its brain forms an [`Intent`], and its motion makes the [`Body`] follow.

mod arrival;
mod body;
mod brain;
mod circumstances;
mod cut_off;
mod egg;
mod growing;
mod holding;
mod identity;
mod intent;
mod motion;
mod roster;

use bevy::prelude::*;
pub use body::{Body, STOOP_S, Support};
pub use brain::{
    Agenda, Behaviour, Foreground, Pause, PickupScan, PlayerCall, Probe, StateName, Urges,
};
pub use cut_off::CutOff;
pub use egg::{Egg, Hatchery};
pub use identity::{Hold, Pet};
pub use intent::{Expression, FUMBLING_SKILL, Intent, Shown, Thought};
pub use motion::Navigator;
pub use roster::afresh;

use crate::{base::step::GameSystems, world::baked_home::BakedHome};

pub fn plugin(app: &mut App) {
    app.init_resource::<motion::Crowd>()
        .init_resource::<PlayerCall>()
        .init_resource::<Hatchery>()
        .init_resource::<Foreground>()
        .add_systems(
            FixedUpdate,
            (
                arrival::move_to_new_room.run_if(resource_exists_and_changed::<BakedHome>),
                egg::incubate.run_if(egg::is_unhatched),
                roster::follow_household.run_if(roster::is_out_of_date),
                cut_off::rejoin_the_player,
                (growing::grow, brain::miss_the_player).chain(),
                brain::follow_the_player,
                holding::take_or_release,
                holding::feel_hands,
                (brain::listen, brain::notice_the_foreground).chain(),
                brain::scan_for_pickup,
                brain::think,
                (brain::update_needs, brain::grant_wishes).chain(),
                brain::notice_the_gaze,
                motion::gather,
                holding::carry,
                motion::plan_route,
                motion::walk,
                motion::fly,
                motion::pose,
            )
                .chain()
                .in_set(GameSystems::Pet),
        );
}
