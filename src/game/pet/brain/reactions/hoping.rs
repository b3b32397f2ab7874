//! The pause after a delivery. The dragon stays by the toy, and looks from that up to the player.

use crate::game::pet::brain::prelude::*;

/// How long the dragon hopes for another throw.
const HOPING_S: f32 = 7.0;
/// How long each glance at the toy lasts.
const GLANCE_S: f32 = 0.6;
/// The time from one glance to the next.
const GLANCE_EVERY_S: f32 = 2.8;
/// The dragon stops hoping once the player is this far off.
const WALKED_OFF_M: f32 = 1.6;

#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Hoping {
    toy: Vec3,
    seconds_left: f32,
}

impl Hoping {
    pub fn new(toy: Vec3) -> Self {
        Self { toy, seconds_left: HOPING_S }
    }
}

impl Activity for Hoping {
    fn name(&self) -> &'static str {
        "hoping"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Leisure)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (expression, caption) = match senses.teaches_petting {
            true => (Expression::Inviting, "would like to be petted"),
            false => (Expression::Sitting, "hopes for more"),
        };
        requests.intent.look.expression = expression;
        requests.intent.look.caption = Some(caption);
        requests.intent.look.spectacle = Some(self.toy);
        requests.intent.look.thought = senses.urges.wish.map(|(wish, _)| wish.thought());
        if self.seconds_left % GLANCE_EVERY_S > GLANCE_EVERY_S - GLANCE_S {
            // Straight down at the toy, it would seem to scowl.
            requests.intent.look.gaze =
                Some(self.toy.with_y(self.toy.y.midpoint(senses.body.face().centre.y)));
        }
        self.seconds_left -= STEP;
        let is_left = senses.body.xz().distance(senses.player.feet()) > WALKED_OFF_M;
        (self.seconds_left <= 0.0 || is_left || senses.body.is_airborne())
            .then_some(Next::Pause { still_for: HOPING_S })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
