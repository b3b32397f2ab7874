//! Eases each body to the size that its dragon has grown to.

use super::{body::Body, identity::Pet};
use crate::game::{household::Household, prelude::*};

/// How fast the size changes.
const GROWTH_PER_S: f32 = 0.25;

pub fn grow(
    (household, tuning, baked_home): (Res<Household>, Res<Tuning>, Res<BakedHome>),
    mut pets: Query<(&Pet, &mut Body)>,
) {
    for (pet, mut body) in &mut pets {
        // It waits until the home has been baked for the new size.
        let size = household.dragons[pet.id].physique(&tuning).size.min(baked_home.physique.size);
        let gap = size - body.physique.size;
        body.physique.size = if gap.abs() < GROWTH_PER_S * STEP {
            size
        } else {
            body.physique.size + (GROWTH_PER_S * STEP).copysign(gap)
        };
    }
}
