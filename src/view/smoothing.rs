//! Interpolates between game steps, so that motion is even at any frame rate.

use bevy::prelude::*;

use crate::{items::Item, pet::Body};

/// A longer move in one step is a jump, and is not smoothed.
const JUMP_M: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedLast, remember_poses);
}

/// Makes a drawn entity follow one of the game's.
#[derive(Component)]
pub struct Follows {
    pub subject: Entity,
    previous: Transform,
    latest: Transform,
}

impl Follows {
    pub fn new(subject: Entity, pose: Transform) -> Self {
        Self { subject, previous: pose, latest: pose }
    }

    pub fn pose(&self, time: &Time<Fixed>) -> Transform {
        let share = time.overstep_fraction();
        Transform::from_translation(self.previous.translation.lerp(self.latest.translation, share))
            .with_rotation(self.previous.rotation.slerp(self.latest.rotation, share))
    }
}

fn remember_poses(
    mut followers: Query<&mut Follows>,
    pets: Query<&Body>,
    items: Query<&Transform, With<Item>>,
) {
    for mut follows in &mut followers {
        let subject = follows.subject;
        if let Ok(pose) = pets.get(subject).map(Body::transform).or(items.get(subject).copied()) {
            let jumped = pose.translation.distance(follows.latest.translation) > JUMP_M;
            (follows.previous, follows.latest) = (if jumped { pose } else { follows.latest }, pose);
        }
    }
}
