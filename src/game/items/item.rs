//! An item, and who has it.

use bevy::prelude::*;

use crate::{
    game::{
        household::DragonId,
        item_kinds::{ItemId, ItemSpec},
    },
    input::{HandJoints, Side},
};

/// An item that leaves a hand slower than this has been dropped or set down.
const THROW_M_S: f32 = 0.8;

/// What an item can do is in its other components, such as `Fetchable` and `Edible`.
#[derive(Component, Debug, Clone)]
pub struct Item {
    pub id: ItemId,
    pub holder: Holder,
    /// Seconds until it comes back near the player, once it is lost.
    pub back_in: Option<f32>,
    /// About the vertical, in radians a second, since it was thrown.
    pub spin: f32,
    /// The velocity at which it last left a hand.
    pub launch: Vec3,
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
    Pet(DragonId),
    /// It stands in its slot, and touches nothing.
    Chest,
}

impl Holder {
    /// Whether neither a hand nor a dragon has it.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Nobody | Self::Chest)
    }
}

impl Item {
    pub fn new(id: ItemId) -> Self {
        Self { id, holder: Holder::Nobody, back_in: None, spin: 0.0, launch: Vec3::ZERO }
    }

    pub fn spec(&self) -> &'static ItemSpec {
        self.id.kind.spec()
    }

    pub fn radius(&self) -> f32 {
        self.spec().radius
    }

    pub fn was_thrown(&self) -> bool {
        self.launch.length() > THROW_M_S
    }

    pub fn hand(&self) -> Option<Side> {
        match self.holder {
            Holder::Hand { side, .. } => Some(side),
            Holder::Nobody | Holder::Pet(_) | Holder::Chest => None,
        }
    }

    pub fn put_in_hand(&mut self, side: Side, joints: &HandJoints, pose: Transform, cradled: bool) {
        let grasp =
            GlobalTransform::from(pose).reparented_to(&joints.palm().into()).with_scale(Vec3::ONE);
        (self.holder, self.back_in) = (Holder::Hand { side, grasp, cradled }, None);
    }

    /// A dragon lets a hand take a toy from its mouth, but not its meal.
    pub fn can_be_grabbed(&self) -> bool {
        self.spec().edible.is_none() || !matches!(self.holder, Holder::Pet(_))
    }
}
