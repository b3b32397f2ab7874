//! Carries the ball to wherever the player is now, and sets it down where they can see it.

use bevy::prelude::*;

use super::{Outcome, progress::Progress};
use crate::{
    game::STEP,
    geometry::{Disc, heading, least_by},
    items::ItemKind,
    pet::{Expression, Intent, intent::Go, mind::Mind},
};

/// It shows the player the ball, and then lowers it to this height.
const SHOW_S: f32 = 0.3;
const LOWER_S: f32 = 0.2;
const SET_DOWN_M: f32 = 0.07;
/// Within this distance of the player it picks a spot in their view, which extends this far to
/// either side. It goes no farther out of its way than the last.
const CHOOSE_SPOT_M: f32 = 1.4;
const IN_VIEW_RAD: f32 = 0.5;
const LONGEST_DETOUR_M: f32 = 1.5;
/// After this long without progress, wherever it stands will do.
const MAKE_DO_S: f32 = 1.0;

#[derive(Debug, Clone, Default)]
pub struct ReturnPickup {
    handover: Option<Handover>,
    presented_for: f32,
    progress: Progress,
}

/// Chosen once, so that a player who turns on the spot does not lead the dragon in circles.
#[derive(Debug, Clone, Copy)]
struct Handover {
    /// Where the player stood.
    feet: Vec2,
    /// In front of them, if there is room.
    spot: Option<Vec2>,
}

impl ReturnPickup {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let (body, feet, tuning) = (mind.body, mind.player.feet(), &mind.tuning.fetch);
        let stalled_for = self.progress.stalled_for(mind);
        let spot = self.spot(mind).filter(|_| stalled_for < MAKE_DO_S);
        let near = Disc { centre: feet, radius: tuning.return_to_m };
        let to = spot.unwrap_or(feet);
        intent.go = Some(Go {
            to,
            stop_at: spot.is_none().then_some(near),
            speed: mind.tuning.movement.run_m_s,
        });
        (intent.face, intent.look_at, intent.expression) =
            (Some(feet), Some(mind.player.head.translation), Expression::Eager);
        if let Some(handover) = &mut self.handover {
            handover.spot = spot;
        }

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
        if self.presented_for > SHOW_S + LOWER_S {
            return Some(Outcome::Delivered);
        }
        (stalled_for > tuning.stalled_s).then_some(Outcome::GaveUp(ItemKind::Ball))
    }

    fn spot(&mut self, mind: &Mind) -> Option<Vec2> {
        let feet = mind.player.feet();
        self.handover = self.handover.filter(|handover| handover.feet.distance(feet) < 0.08);
        if self.handover.is_none() && mind.body.place.xz().distance(feet) < CHOOSE_SPOT_M {
            self.handover = Some(Handover { feet, spot: spot_in_view(mind) });
        }
        self.handover?.spot
    }
}

fn spot_in_view(mind: &Mind) -> Option<Vec2> {
    let (playground, here, feet) = (mind.playground, mind.body.place, mind.player.feet());
    let spots = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().filter_map(|side| {
        let point =
            feet + heading(mind.player.yaw() + side * IN_VIEW_RAD) * mind.tuning.fetch.return_to_m;
        let place = playground.nav.nearest_on(here.island, point);
        let in_sight =
            || playground.solid.is_clear(mind.player.head.translation, place.point + Vec3::Y * 0.1);
        (place.xz().distance(point) < 0.03 && in_sight()).then_some(place)
    });
    let place = least_by(spots, |place| place.xz().distance(here.xz()))?;
    let length = playground.nav.route(here, place, None)?.length();
    (length < here.xz().distance(feet) + LONGEST_DETOUR_M).then_some(place.xz())
}
