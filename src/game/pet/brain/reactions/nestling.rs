//! Treads the bedding down and has a nap, when it finds itself in the nest.

use crate::game::pet::brain::{pastimes::tending::in_the_nest, prelude::*};

/// A dragon that lands within this distance of the nest's middle is in it.
const IN_NEST_M: f32 = 0.28;
/// It lies turned this far from the player.
const SIDE_ON_RAD: f32 = 0.6;
/// It treads until this time, yawns until this one, and naps until this one.
const TREADING_S: f32 = 2.0;
const YAWNING_S: f32 = 3.6;
const NAPPING_S: f32 = 18.0;

#[derive(Debug)]
pub struct Nestling {
    walk: Option<Walk>,
    seconds: f32,
}

impl Nestling {
    pub fn if_in_the_nest(senses: &Senses) -> Option<Self> {
        (senses.nest()?.position.distance(senses.body.position()) < senses.body.stretch(IN_NEST_M))
            .then_some(())?;
        Some(Self { walk: in_the_nest(senses).map(Walk::to), seconds: 0.0 })
    }

    /// For bedding that it has trodden down already.
    pub fn trodden(self) -> Self {
        Self { walk: None, seconds: TREADING_S }
    }
}

impl Activity for Nestling {
    fn name(&self) -> &'static str {
        "snuggling_down"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        self.seconds += STEP;
        intent.look.expression = match self.seconds {
            ..TREADING_S => Expression::Kneading,
            TREADING_S..YAWNING_S => Expression::Yawning,
            _ => Expression::Asleep,
        };
        // Head on, a dragon that is curled up would be all head.
        let to_player = senses.player.feet() - senses.body.xz();
        let side_on = senses.body.xz() + Vec2::from_angle(SIDE_ON_RAD).rotate(to_player);
        intent.movement.face = Some(side_on);
        intent.look.card =
            (self.seconds < YAWNING_S).then_some(GameCard::saying("So cosy. Just a little nap..."));
        (self.seconds > NAPPING_S).then_some(Next::DONE)
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_asleep = self.seconds > YAWNING_S;
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
