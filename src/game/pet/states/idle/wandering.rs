//! Where an idle dragon goes, and what it looks at.

use bevy::prelude::*;
use rand::RngExt;

use crate::{
    base::geometry::{at_height, heading, least_by},
    game::pet::{
        Intent, Support,
        intent::Go,
        mind::Mind,
        states::{progress::Progress, stance},
    },
    world::playground::Station,
};

/// It wanders at least this far, and not to within this of the player.
const SHORTEST_WALK_M: f32 = 0.5;
/// It abandons a walk that has been blocked for this long.
const BLOCKED_S: f32 = 1.0;
/// It goes to the nearest to the player of this many random spots: with no bond, and with a full one.
const PICKS: (f32, f32) = (2.0, 9.0);

/// On foot or by air.
#[derive(Debug, Clone)]
pub struct Walk {
    to: Station,
    progress: Progress,
}

impl Walk {
    pub fn to(to: Station) -> Self {
        Self { to, progress: default() }
    }

    pub fn anywhere(mind: &mut Mind) -> Option<Self> {
        choose_destination(mind).map(Self::to)
    }

    /// Call once a step. Once the walk is over, returns how long the dragon has already been still.
    pub fn go(&mut self, mind: &Mind, intent: &mut Intent) -> Option<f32> {
        let go = Go::to(self.to, mind.tuning.movement.walk_m_s);
        intent.go = Some(go);
        let stalled_for = self.progress.stalled_for(mind);
        (mind.navigator.has_arrived(go) || stalled_for > BLOCKED_S).then_some(stalled_for)
    }
}

pub fn choose_glance(mind: &mut Mind) -> Vec3 {
    if mind.rng.random_bool(0.4) {
        return mind.player.head.translation;
    }
    let direction = heading(mind.body.yaw + mind.rng.random_range(-1.2..1.2));
    mind.body.position() + at_height(direction, mind.rng.random_range(0.0..0.6))
}

fn choose_destination(mind: &mut Mind) -> Option<Station> {
    let (here, feet, spots) = (mind.body.xz(), mind.player.feet(), &mind.playground.spots);
    let island = spots.island_near(feet);
    let perch_odds =
        (mind.tuning.idle.perch_percent / 100.0).powf(1.25 - mind.dragon.personality.lively / 2.0);
    let perching = mind.body.island().is_some()
        && !spots.perches.is_empty()
        && mind.rng.random_bool(perch_odds.into());
    let mut candidates: Vec<Station> = if perching {
        spots.perches.iter().copied().map(Station::Perch).collect()
    } else {
        let open = spots.floor.iter().filter(|spot| spot.place.island == island && !spot.covered);
        open.map(|spot| Station::Floor(spot.place)).collect()
    };
    // From the air it only needs somewhere to come down.
    let shortest = if mind.body.support == Support::Air { 0.0 } else { SHORTEST_WALK_M };
    candidates.retain(|station| {
        station.xz().distance(here) > shortest
            && station.xz().distance(feet) > SHORTEST_WALK_M
            && stance::is_unclaimed(mind, station.xz())
    });
    if candidates.is_empty() {
        return None;
    }
    let picks = (0..PICKS.0.lerp(PICKS.1, mind.dragon.bond) as u8)
        .map(|_| candidates[mind.rng.random_range(0..candidates.len())]);
    let pick = least_by(picks, |station| station.xz().distance(feet))?;
    if perching { stance::first_in_range(mind, std::iter::once(pick)) } else { Some(pick) }
}
