//! How much a dragon feels like a pursuit of its own, by its personality and its mood.

use super::socialising;
use crate::game::pet::brain::prelude::*;

/// A dragon that has just arrived explores first, for this many times the usual wait.
const EXPLORING: f32 = 4.0;

/// The weight of a pursuit that suits a dragon this well, from 0 to 1.
pub fn if_at_ease(senses: &Senses, liking: f32) -> f64 {
    let urges = senses.urges;
    // It stays by a player who has just played, and leaves the floor to a friend who is fetching.
    let is_at_ease = urges.without_player
        > senses.tuning.idle.at_ease_after_s * if urges.has_arrived { EXPLORING } else { 1.0 }
        && !urges.is_newborn()
        && !socialising::is_lonely(senses)
        && !senses.body.is_airborne()
        && !senses.peers().any(|peer| peer.is_at_play());
    if is_at_ease { f64::from(0.1 + 2.0 * liking * liking) } else { 0.0 }
}

/// For what takes energy. A tired dragon feels less like it.
pub fn if_frisky(senses: &Senses) -> f64 {
    let is_on_floor = f32::from(senses.body.is_on_floor());
    if_at_ease(senses, senses.dragon.personality.lively)
        * f64::from(is_on_floor * (0.5 + senses.dragon.energy))
}

pub fn if_calm(senses: &Senses) -> f64 {
    if_at_ease(senses, 1.0 - senses.dragon.personality.lively)
        * f64::from(1.5 - senses.dragon.energy)
}

/// A factor for what takes the dragon away from the player, whom a fond one would rather be near.
pub fn roaming(senses: &Senses) -> f64 {
    f64::from(1.0 - 0.8 * senses.dragon.bond)
}
