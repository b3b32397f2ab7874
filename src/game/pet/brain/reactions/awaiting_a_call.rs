//! Having learned a word that calls it, runs off a little way, so that the player can try that.

use crate::game::pet::brain::prelude::*;

/// It waits near a point this far ahead of the player, and at least this far from them.
const AHEAD_M: f32 = 2.4;
const NEAREST_M: f32 = 1.6;
/// How long it takes over all that.
const LONGEST_S: f32 = 14.0;

#[derive(Debug)]
pub struct AwaitingACall {
    walk: Option<Walk>,
    seconds: f32,
}

impl AwaitingACall {
    /// There may be no room.
    pub fn begin(senses: &Senses) -> Option<Self> {
        let feet = senses.player.feet();
        let ahead =
            at_height(feet + heading(senses.player.yaw()) * AHEAD_M, senses.body.middle().y);
        let place = stance::nearest_floor(senses, ahead, AHEAD_M, |spot| {
            spot.point.xz().distance(feet) > NEAREST_M
                && senses.has_line_of_sight(spot.point)
                && stance::is_unclaimed(senses, spot.point.xz())
        })?;
        Some(Self { walk: Some(Walk::run_to(place)), seconds: 0.0 })
    }
}

impl Activity for AwaitingACall {
    fn name(&self) -> &'static str {
        "waiting_to_be_called"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        self.seconds += STEP;
        requests.intent.look.expression = Expression::Eager;
        if !Walk::keep_going(&mut self.walk, senses, &mut requests.intent) {
            requests.face_player(senses.player);
            requests.intent.look.card = Some(GameCard::saying("Go on, call me!"));
        }
        (self.seconds > LONGEST_S).then_some(Next::DONE)
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
