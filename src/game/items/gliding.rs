//! The air's push on an item that glides.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::item::{Holder, Item};
use crate::{
    base::step::{GRAVITY, STEP},
    game::item_kinds::{Glides, ItemSpec},
    world::baked_home::BakedHome,
};

/// Lift never cancels more than this share of gravity, so that whatever is thrown comes down.
const MOST_LIFT: f32 = 0.94;
/// An item this near the ground has landed.
const LANDED_M: f32 = 0.01;

pub fn glide(
    baked_home: Res<BakedHome>,
    mut items: Query<(&Item, &Glides, &Transform, &mut Velocity)>,
) {
    for (item, glides, pose, mut velocity) in &mut items {
        if item.holder == Holder::Nobody
            && baked_home.solid.below(pose.translation, item.radius() + LANDED_M).is_none()
        {
            velocity.linear = after_one_step(glides, velocity.linear, item.spin);
        }
    }
}

/// Where a loose item will be after each step, until it hits something.
pub fn flight_path(
    spec: &ItemSpec,
    mut position: Vec3,
    mut velocity: Vec3,
    spin: f32,
) -> impl Iterator<Item = Vec3> + use<> {
    let glides = spec.glides;
    std::iter::repeat_with(move || {
        velocity = glides.map_or(velocity, |glides| after_one_step(&glides, velocity, spin));
        position += (velocity - Vec3::Y * GRAVITY * STEP / 2.0) * STEP;
        velocity.y -= GRAVITY * STEP;
        position
    })
}

/// Rapier adds gravity afterwards.
fn after_one_step(glides: &Glides, velocity: Vec3, spin: f32) -> Vec3 {
    let lift = (glides.lift_per_s * velocity.xz().length()).min(MOST_LIFT * GRAVITY);
    let turned = Quat::from_rotation_y(glides.curve * spin * STEP) * velocity;
    turned * (-glides.drag_per_s * STEP).exp() + Vec3::Y * lift * STEP
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::item_kinds::ItemKind;

    const DISC: Glides = Glides { lift_per_s: 2.0, drag_per_s: 0.3, curve: 0.02 };

    /// Where a level throw from 1.2 m up comes down.
    fn landing(glides: Glides, speed: f32, spin: f32) -> Vec3 {
        let spec = ItemSpec { glides: Some(glides), ..*ItemKind::Disc.spec() };
        flight_path(&spec, Vec3::Y * 1.2, Vec3::NEG_Z * speed, spin)
            .take(720)
            .find(|position| position.y < 0.0)
            .expect("it comes down")
    }

    #[test]
    fn a_glider_outflies_a_stone_but_comes_down_however_fast_it_goes() {
        let stone = Glides { lift_per_s: 0.0, drag_per_s: 0.0, curve: 0.0 };
        assert!(landing(DISC, 4.0, 0.0).z < 1.5 * landing(stone, 4.0, 0.0).z);
        landing(DISC, 30.0, 0.0);
    }

    #[test]
    fn spin_curves_its_course() {
        assert_eq!(landing(DISC, 4.0, 0.0).x, 0.0);
        assert!(landing(DISC, 4.0, 20.0).x < -0.2 && landing(DISC, 4.0, -20.0).x > 0.2);
    }
}
