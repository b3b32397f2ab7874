//! A small bubble by a dragon's head, with what it has in mind.

use bevy::prelude::*;

use super::{board::Boards, icons::Icon, layout::CardLayout};
use crate::{
    base::geometry::Ball,
    input::Tracking,
    view::{animation::Figure, model::DragonModel},
};

const PAPER: Srgba = Srgba::new(1.0, 0.99, 0.96, 0.96);
/// The colour of a bubble's rim, which keeps it visible against a pale room.
const OUTLINE: Srgba = Srgba::new(0.25, 0.22, 0.3, 0.8);
/// The colour of a picture that has none of its own, such as a trick's sign.
const SIGN_INK: Srgba = Srgba::rgb(0.85, 0.5, 0.12);
/// A bubble's discs, in metres: (offset from the head, radius). The last holds the picture.
const PUFFS: [(Vec2, f32); 3] =
    [(vec2(0.075, 0.09), 0.008), (vec2(0.093, 0.114), 0.013), (vec2(0.13, 0.17), 0.052)];
/// Beyond this distance a bubble grows, so that it can still be read.
const READABLE_M: f32 = 1.6;

pub fn draw(
    figures: Query<&Figure>,
    (model, steps): (Res<DragonModel>, Res<Time<Fixed>>),
    player: Res<Tracking>,
    (mut boards, mut layout): (ResMut<Boards>, ResMut<CardLayout>),
) {
    for figure in &figures {
        let Some((thought, growth)) = figure.thought else { continue };
        let head = figure.joint(model.rig.head, steps.overstep_fraction()).translation;
        let scale = (head.distance(player.head.translation) / READABLE_M).clamp(1.0, 2.0);
        // In front of the dragon, so that its wings do not cut through.
        let origin = head.move_towards(player.head.translation, 0.1);
        let mut board = boards.facing(origin, player.head, scale);
        let size = EaseFunction::BackOut.sample_clamped(growth);
        for (rim, ink) in [(0.003, OUTLINE), (0.0, PAPER)] {
            for (middle, radius) in PUFFS {
                board.disc(middle, (radius + rim) * size, ink);
            }
        }
        let (middle, radius) = PUFFS[2];
        let centre = origin + player.head.rotation * (middle * scale).extend(0.0);
        layout.spare(player.head, Ball { centre, radius: radius * scale });
        let icon = Icon::from(thought);
        board.icon(
            icon,
            middle,
            1.36 * radius * size,
            if icon.has_colours() { Srgba::WHITE } else { SIGN_INK },
        );
    }
}
