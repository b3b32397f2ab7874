//! Toys and food: who holds them, how they move and where they appear.

mod chest;
mod gliding;
mod item;
mod pause;
mod physics;
mod placement;
mod requests;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub use chest::Chest;
pub use gliding::flight_path;
pub use item::{Holder, Item};
pub use pause::PhysicsPause;
pub use physics::{PICKUP_GROUP, StepStart};
pub use placement::{LeftBehind, NestPlace, nest::NestChosenUnscanned};
pub use requests::{ItemAction, ItemRequest, Mouth};

use crate::{base::step::GameSystems, world::baked_home::BakedHome};

pub fn plugin(app: &mut App) {
    app.add_message::<ItemRequest>()
        .init_resource::<PhysicsPause>()
        .init_resource::<Chest>()
        .init_resource::<NestPlace>()
        .add_message::<NestChosenUnscanned>()
        .init_resource::<LeftBehind>()
        .configure_sets(FixedUpdate, GameSystems::Physics.run_if(not(pause::is_paused)))
        .add_systems(
            FixedUpdate,
            (
                (
                    placement::move_to_new_room.run_if(resource_exists_and_changed::<BakedHome>),
                    placement::nest::restore_place,
                    placement::nest::find_place,
                    placement::chest::place,
                    placement::spawn_items.run_if(placement::lacks_an_item),
                )
                    .chain()
                    .in_set(GameSystems::PlaceItems),
                (
                    requests::carry_in_mouths,
                    requests::carry_out_requests,
                    placement::unpack_gifts,
                    placement::follow_to_another_room,
                    placement::bring_back,
                    pause::resume_if_disturbed,
                    gliding::glide,
                    physics::prepare,
                )
                    .chain()
                    .in_set(GameSystems::MoveItems),
                (
                    physics::bounce_off_chest,
                    physics::keep_inside,
                    physics::resist_rolling,
                    pause::pause_if_still,
                    placement::nest::remember_choice,
                )
                    .chain()
                    .in_set(GameSystems::Settle),
            ),
        );
}
