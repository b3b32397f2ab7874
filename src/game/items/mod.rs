//! The ball and the food: who holds them, how they move and where they appear.

mod holding;
mod physics;
mod placement;
mod pointing;
mod requests;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
pub use pointing::{gap_to_hand, is_clear_of_pets, item_for_hand};
pub use requests::{ItemRequest, Mouth};
use serde::{Deserialize, Serialize};

use crate::{
    base::step::GameSystems,
    input::{HandJoints, Side},
    world::playground::Playground,
};

/// The collision group of the items that lie or fly loose.
pub const PICKUP_GROUP: Group = Group::GROUP_2;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ItemRequest>().add_systems(
        FixedUpdate,
        (
            (
                placement::move_to_new_room.run_if(resource_exists_and_changed::<Playground>),
                placement::spawn_items.run_if(not(any_with_component::<Item>)),
                holding::grab,
                holding::carry_or_release,
            )
                .chain()
                .in_set(GameSystems::HandleItems),
            (requests::carry_in_mouths, requests::answer, placement::bring_back, physics::prepare)
                .chain()
                .in_set(GameSystems::MoveItems),
            (physics::keep_inside, physics::resist_rolling).chain().in_set(GameSystems::Settle),
        ),
    );
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    Ball,
    Food,
}

impl ItemKind {
    pub fn radius(self) -> f32 {
        match self {
            Self::Ball => 0.04,
            Self::Food => 0.045,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Food => "food",
        }
    }
}

/// There is one of each kind, for the whole game.
#[derive(Component, Debug, Clone)]
pub struct Item {
    pub kind: ItemKind,
    pub holder: Holder,
    /// The share of it that has been eaten.
    pub eaten: f32,
    /// Seconds until it comes back near the player, once it is lost.
    pub back_in: Option<f32>,
}

impl Item {
    pub fn new(kind: ItemKind) -> Self {
        Self { kind, holder: Holder::Nobody, eaten: 0.0, back_in: None }
    }

    pub fn hand(&self) -> Option<Side> {
        match self.holder {
            Holder::Hand { side, .. } => Some(side),
            _ => None,
        }
    }

    fn put_in_hand(&mut self, side: Side, joints: &HandJoints, pose: Transform, cradled: bool) {
        let grasp =
            GlobalTransform::from(pose).reparented_to(&joints.palm().into()).with_scale(Vec3::ONE);
        (self.holder, self.back_in) = (Holder::Hand { side, grasp, cradled }, None);
    }

    /// The dragon lets a hand take the ball from its mouth, but not its meal.
    pub fn can_be_grabbed(&self) -> bool {
        !matches!((self.kind, self.holder), (ItemKind::Food, Holder::Pet(_)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Holder {
    Nobody,
    /// `grasp` is the item's pose in the palm's frame. A cradled item lies in an open palm.
    Hand {
        side: Side,
        grasp: Transform,
        cradled: bool,
    },
    Pet(Entity),
}
