//! Goes somewhere on foot or by air.

use bevy::prelude::*;

use super::stall_timer::StallTimer;
use crate::{
    game::pet::{
        brain::{requests::Intent, senses::Senses},
        movement::Go,
    },
    world::baked_home::{BakedHome, Destination},
};

/// The dragon abandons a walk that has been blocked for this long.
const BLOCKED_S: f32 = 1.0;

#[derive(Debug, Clone)]
pub struct Walk {
    /// There is none once a new room has taken the place away.
    to: Option<Destination>,
    stall: StallTimer,
    hurries: bool,
}

impl Walk {
    pub fn to(to: Destination) -> Self {
        Self { to: Some(to), stall: default(), hurries: false }
    }

    pub fn run_to(to: Destination) -> Self {
        Self { hurries: true, ..Self::to(to) }
    }

    /// Call once a step. Once the walk is over, returns how long the dragon has already been still.
    pub fn go(&mut self, senses: &Senses, intent: &mut Intent) -> Option<f32> {
        let movement = &senses.tuning.movement;
        intent.movement.go = self
            .to
            .map(|to| Go::to(to, if self.hurries { movement.run_m_s } else { movement.walk_m_s }));
        let stalled_for = self.stall.tick(senses);
        let has_arrived = intent.movement.go.is_none_or(|go| senses.navigator.has_arrived(go));
        (has_arrived || stalled_for > BLOCKED_S).then_some(stalled_for)
    }

    /// Runs one step of a walk, and clears it once it is over. Returns whether it goes on.
    pub fn keep_going(walk: &mut Option<Self>, senses: &Senses, intent: &mut Intent) -> bool {
        walk.take_if(|walk| walk.go(senses, intent).is_some());
        walk.is_some()
    }

    pub fn adapt(&mut self, baked_home: &BakedHome) {
        self.to = self.to.and_then(|to| baked_home.find_again(to));
    }
}
