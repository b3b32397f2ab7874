//! Carries the ball to wherever the player is now, and sets it down where they can see it.

use bevy::prelude::*;

use super::{Outcome, in_view::InView, progress::Progress};
use crate::{
    game::STEP,
    geometry::Disc,
    items::ItemKind,
    pet::{Expression, Intent, STOOP_S, intent::Go, mind::Mind},
};

/// It shows the player the ball, and then lowers it to this height.
const SHOW_S: f32 = 0.3;
const SET_DOWN_M: f32 = 0.055;
/// After this long without progress, wherever it stands will do.
const MAKE_DO_S: f32 = 1.0;

#[derive(Debug, Clone, Default)]
pub struct ReturnPickup {
    in_view: InView,
    presented_for: f32,
    progress: Progress,
}

impl ReturnPickup {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let (body, feet, tuning) = (mind.body, mind.player.feet(), &mind.tuning.fetch);
        let stalled_for = self.progress.stalled_for(mind);
        let spot = self.in_view.spot(mind, tuning.return_to_m);
        let near = Disc { centre: feet, radius: tuning.return_to_m };
        let to = spot.unwrap_or(feet);
        intent.go = Some(Go {
            to,
            stop_at: spot.is_none().then_some(near),
            speed: mind.tuning.movement.run_m_s,
        });
        (intent.face, intent.look_at, intent.expression) =
            (Some(feet), Some(mind.player.head.translation), Expression::Eager);

        let close_enough = body.mouth().xz().distance(feet) < tuning.deliver_within_m - 0.05;
        let in_place =
            (mind.navigator.has_arrived(to) && body.is_facing(feet)) || stalled_for > MAKE_DO_S;
        if !close_enough || !in_place {
            self.presented_for = 0.0;
        } else if !mind.touch.is_approached() {
            self.presented_for += STEP;
        }
        if self.presented_for > SHOW_S {
            intent.mouth_to = Some(body.position() + body.forward() * 0.2 + Vec3::Y * SET_DOWN_M);
        }
        if self.presented_for > SHOW_S + STOOP_S {
            return Some(Outcome::Delivered);
        }
        (stalled_for > tuning.stalled_s).then_some(Outcome::GaveUp(ItemKind::Ball))
    }
}
