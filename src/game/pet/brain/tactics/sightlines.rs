//! Whether one dragon's head would be in front of another's face, as the player sees them.

use crate::{
    base::geometry::{Ball, at_height},
    game::pet::brain::senses::Senses,
};

/// A head, with its ears and horns, is this many times as wide as the face.
const HEAD: f32 = 1.4;

pub fn is_behind_a_friend(senses: &Senses, face: Ball) -> bool {
    friends_faces(senses).any(|friend| head_of(friend).covers(face, senses.player.head.translation))
}

pub fn hides_a_friend(senses: &Senses, face: Ball) -> bool {
    friends_faces(senses).any(|friend| head_of(face).covers(friend, senses.player.head.translation))
}

fn head_of(face: Ball) -> Ball {
    Ball { radius: HEAD * face.radius, ..face }
}

/// Where each will be once it has got to where it is going.
fn friends_faces<'a>(senses: &'a Senses) -> impl Iterator<Item = Ball> + 'a {
    senses.peers().map(|friend| {
        let base = friend.body.base();
        let feet = friend.goal.map_or(base, |goal| at_height(goal, base.y));
        friend.body.face_at(feet, senses.player.feet())
    })
}
