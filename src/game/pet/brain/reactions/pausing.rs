//! Between two activities, the dragon stands and looks about.

use serde::{Deserialize, Serialize};

use crate::game::pet::brain::{pastimes::wandering::Wandering, prelude::*};

/// The time between a pausing dragon's glances.
const GLANCE_S: f32 = 1.1;
/// The probability that a glance goes to the player.
const AT_PLAYER: f64 = 0.4;
/// The widest angle to either side of a glance that is not at the player.
const ASIDE_RAD: f32 = 1.2;
/// The greatest height of a glance that is not at the player, a metre ahead of the feet.
const UP_M: f32 = 0.6;
/// A pausing dragon turns until the player is within the angle with this cosine, and sees its face.
const SIDE_ON: f32 = 0.05;

/// The one step after an activity that leaves no mood to show, or after the dragon has appeared.
#[derive(Debug)]
pub struct Settling;

impl Activity for Settling {
    fn name(&self) -> &'static str {
        "looking_about"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Leisure)
    }

    fn act(&mut self, senses: &Senses, _: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let says_hello = senses.urges.has_arrived && senses.dragon.is_fond();
        Some(if says_hello { Next::Visits(Agent::Player) } else { Next::Pause { still_for: 0.0 } })
    }

    fn adapt(&mut self, _: &BakedHome) {}
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pause {
    pub seconds_left: f32,
    /// The point that the dragon is looking at.
    pub glance: Vec3,
}

/// A dragon in the air must come down first.
pub fn pause(still_for: f32, senses: &Senses, rng: &mut GameRng) -> Box<dyn Activity> {
    if senses.body.support == Support::Air
        && let Some(descent) = Wandering::anywhere(senses, rng)
    {
        return Box::new(descent);
    }
    let tuning = &senses.tuning.idle;
    let seconds = rng.random_range(tuning.shortest_pause_s..=tuning.longest_pause_s);
    Box::new(Pause { seconds_left: seconds - still_for, glance: senses.player.head.translation })
}

impl Activity for Pause {
    fn name(&self) -> &'static str {
        "looking_about"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_over =
            self.seconds_left <= 0.0 && !senses.is_awaited() && senses.player_view.menu.is_none();
        Some(if is_over { Priority::Free } else { Priority::Leisure })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        requests.intent.look.thought = senses.urges.wish.map(|(wish, _)| wish.thought());
        if senses.is_awaited() {
            return None;
        } else if senses.player_view.menu.is_some() {
            // The menu is about the dragon, which stays to be looked at.
            requests.face_player(senses.player);
            return None;
        } else if self.seconds_left <= 0.0 {
            // No pastime could begin.
            return Some(Next::DONE);
        }
        if self.seconds_left % GLANCE_S < STEP {
            self.glance = choose_glance(senses, rng);
        }
        requests.intent.look.gaze = Some(self.glance);
        let least = if senses.urges.is_newborn() { 1.0 } else { SIDE_ON };
        let feet = senses.player.feet();
        requests.intent.movement.face = (senses.body.alignment_with(feet) < least).then_some(feet);
        self.seconds_left -= STEP;
        None
    }

    fn adapt(&mut self, _: &BakedHome) {}
}

fn choose_glance(senses: &Senses, rng: &mut GameRng) -> Vec3 {
    if rng.random_bool(AT_PLAYER) {
        return senses.player.head.translation;
    }
    let direction = heading(senses.body.yaw + rng.random_range(-ASIDE_RAD..ASIDE_RAD));
    senses.body.position() + at_height(direction, rng.random_range(0.0..UP_M))
}
