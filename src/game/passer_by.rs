//! Someone other than the player who is walking through the room, as live depth has seen them.

use crate::{game::prelude::*, input::PlayerCommand};

/// The height of their face.
const FACE_M: f32 = 1.5;
/// How long a dragon looks at them at a time.
const GLANCE_S: f32 = 1.1;
/// They are forgotten after this long unseen.
const REMEMBERED_S: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<PasserBy>().add_systems(FixedUpdate, follow.in_set(GameSystems::Obey));
}

#[derive(Resource, Default)]
pub struct PasserBy {
    pub walker: Option<Walker>,
    unseen_for: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Walker {
    pub feet: Vec3,
    pub velocity: Vec2,
    /// Seconds since they were first seen.
    pub seen_for: f32,
    /// Seconds since they stopped, or 0 while they walk.
    pub stood_for: f32,
}

impl Walker {
    /// A dragon looks from them to the player, and back.
    pub fn draws_the_eye(self) -> bool {
        self.seen_for % (2.0 * GLANCE_S) < GLANCE_S
    }

    pub fn face(self) -> Vec3 {
        self.feet + Vec3::Y * FACE_M
    }
}

fn follow(mut passer_by: ResMut<PasserBy>, mut commands: MessageReader<PlayerCommand>) {
    let PasserBy { walker, unseen_for } = &mut *passer_by;
    *unseen_for += STEP;
    for command in commands.read() {
        if let PlayerCommand::SeePasserBy { feet, velocity } = *command {
            let (seen_for, stood_for) = walker.map_or((0.0, 0.0), |it| (it.seen_for, it.stood_for));
            (*walker, *unseen_for) = (Some(Walker { feet, velocity, seen_for, stood_for }), 0.0);
        }
    }
    // Depth looks four times a second, and they walk on in between.
    *walker = walker.filter(|_| *unseen_for < REMEMBERED_S).map(|it| Walker {
        feet: it.feet + at_height(it.velocity * STEP, 0.0),
        seen_for: it.seen_for + STEP,
        stood_for: if it.velocity == Vec2::ZERO { it.stood_for + STEP } else { 0.0 },
        ..it
    });
}
