//! The dragon. In each step its brain decides, its motion makes the [`Body`] follow, and everything
//! else reads its [`PetStatus`].

mod arrival;
mod body;
mod brain;
mod cut_off;
mod egg;
mod growing;
mod holding;
mod identity;
mod look;
mod motion;
mod movement;
mod roster;
mod search_inputs;
mod status;

use bevy::prelude::*;
pub use body::{Body, STOOP_S, Support};
pub(super) use brain::{Agenda, CalmActivity, PlayerCall, PlayerView, StateMachine, Urges};
pub(super) use cut_off::CutOff;
pub use egg::{Egg, Hatchery};
pub use identity::{Hold, Pet};
#[cfg(test)]
pub use look::Look;
pub use look::{Ears, Expression, FUMBLING_SKILL, GameMeter, ShownProp, Thought};
pub use motion::Navigator;
pub(super) use movement::Movement;
pub(super) use roster::bundle;
pub use status::{ActivityName, CameraPriority, PetState, PetStatus, Probe};

use crate::{base::step::GameSystems, world::baked_home::BakedHome};

pub fn plugin(app: &mut App) {
    app.init_resource::<motion::Crowd>()
        .init_resource::<PlayerCall>()
        .init_resource::<Hatchery>()
        .init_resource::<PlayerView>()
        .add_systems(
            FixedUpdate,
            (
                arrival::move_to_new_room.run_if(resource_exists_and_changed::<BakedHome>),
                egg::incubate.run_if(egg::is_unhatched),
                roster::follow_household.run_if(roster::is_out_of_date),
                cut_off::rejoin_the_player,
                (growing::grow, brain::note_absence).chain(),
                (brain::update_agendas, brain::heed_fetch).chain(),
                holding::take_or_release,
                holding::feel_hands,
                (brain::read_player_call, brain::update_view).chain(),
                brain::scan_for_pickup,
                (brain::think, arrival::appear).chain(),
                (
                    brain::update_needs,
                    brain::update_urges,
                    brain::learn_tricks,
                    brain::grant_wishes,
                )
                    .chain(),
                brain::time_unseen,
                motion::update_crowd,
                holding::carry,
                motion::plan_route,
                motion::walk,
                (motion::fly, motion::leave_trail).chain(),
                motion::pose,
            )
                .chain()
                .in_set(GameSystems::Pet),
        );
}
