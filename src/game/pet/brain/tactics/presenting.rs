//! Comes to the player, and then keeps its face where they can see it.

use super::{approach::Approach, staging::Staging, stall_timer::StallTimer};
use crate::game::pet::{brain::senses::Senses, movement::Go};

/// The dragon has come as near as it can after this long without progress.
const BLOCKED_S: f32 = 1.5;

#[derive(Debug, Default)]
pub struct Presenting {
    approach: Approach,
    stall: StallTimer,
    /// From when it has come.
    staging: Option<Staging>,
}

impl Presenting {
    /// For a dragon that is with the player already.
    pub fn on_the_spot() -> Self {
        Self { staging: Some(Staging::default()), ..Self::default() }
    }

    /// Call once a step. The dragon ends up about `distance` from the player.
    pub fn go(&mut self, senses: &Senses, distance: f32) -> Option<Go> {
        if let Some(staging) = &mut self.staging {
            return staging.go(senses, distance);
        }
        let go = self.approach.go(senses, distance);
        if self.stall.tick(senses) > BLOCKED_S || senses.navigator.has_arrived(go) {
            self.staging = Some(Staging::default());
        }
        Some(go)
    }

    pub fn has_come(&self) -> bool {
        self.staging.is_some()
    }
}
