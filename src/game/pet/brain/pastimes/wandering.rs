//! Walks or flies to a random place in the player's room, on the floor or on the furniture.

use std::ops::Range;

use super::Pastime;
use crate::game::pet::brain::prelude::*;

/// The least distance of a destination from the player, and from a dragon that is not flying.
const SHORTEST_WALK_M: f32 = 0.5;

/// How many random spots are drawn, from no bond to a full one. The nearest to the player
/// wins, so more keeps the dragon closer.
const PICKS: Range<f32> = 2.0..9.0;

/// A dragon that has been out of view for this long wanders back into view.
const MISSED_S: f32 = 15.0;

/// One that is in front of the player stays within this angle of the way that they face, so that they need not turn.
const AHEAD_RAD: f32 = 0.6;

/// After this long on the floor, it is this many times as likely to go up on the furniture.
const RESTLESS_S: f32 = 180.0;
const RESTLESS_GAIN: f32 = 3.0;

/// A dragon that has just hatched keeps within this distance of the player.
const NEWBORN_M: f32 = 1.4;

/// What a full bond adds to the weight below, as a share. Wandering keeps a fond dragon near.
const FOND_GAIN: f32 = 3.0;
/// The weight of wandering among the pastimes, whatever the dragon's needs.
const WEIGHT: f64 = 3.0;

pub const PASTIME: Pastime = Pastime {
    name: "wandering",
    again_after_s: 0.0,
    weight: |senses| WEIGHT * f64::from(1.0 + FOND_GAIN * senses.dragon.bond),
    begin: |senses, rng| Wandering::anywhere(senses, rng).map(Next::begin),
};

#[derive(Debug)]
pub struct Wandering {
    pub name: &'static str,
    pub priority: Priority,
    pub walk: Walk,
}

impl Wandering {
    pub fn anywhere(senses: &Senses, rng: &mut GameRng) -> Option<Self> {
        let walk = Walk::to(choose_destination(senses, rng)?);
        Some(Self { name: "wandering", priority: Priority::Leisure, walk })
    }
}

impl Activity for Wandering {
    fn name(&self) -> &'static str {
        self.name
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(self.priority)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        if self.priority == Priority::Leisure && senses.is_awaited() {
            return Some(Next::Pause { still_for: 0.0 });
        }
        self.walk.go(senses, &mut requests.intent).map(|still_for| Next::Pause { still_for })
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.adapt(baked_home);
    }
}

pub fn choose_destination(senses: &Senses, rng: &mut GameRng) -> Option<Destination> {
    let (here, feet, spots) = (senses.body.xz(), senses.player.feet(), senses.spots_by_player());
    let island = spots.nearest(senses.player.head.translation).place.island;
    let perch_odds = (senses.tuning.idle.perch_percent / 100.0)
        .powf(1.25 - senses.dragon.personality.lively / 2.0);
    let gain = if senses.urges.without_perch > RESTLESS_S { RESTLESS_GAIN } else { 1.0 };
    let perching = senses.body.is_on_floor()
        && !spots.perches.is_empty()
        && !senses.urges.has_perched_lately()
        && !senses.urges.is_newborn()
        && rng.random_bool((gain * perch_odds).min(1.0).into());
    let mut candidates: Vec<Destination> = if perching {
        spots.perches.iter().copied().map(Destination::Perch).collect()
    } else {
        let open = spots.floor.iter().filter(|spot| spot.place.island == island && !spot.covered);
        open.map(|spot| Destination::Ground(spot.place)).collect()
    };
    // From the air the dragon only needs somewhere to come down.
    let shortest = if senses.body.support == Support::Air { 0.0 } else { SHORTEST_WALK_M };
    candidates.retain(|destination| {
        destination.xz().distance(here) > shortest
            && destination.xz().distance(feet) > SHORTEST_WALK_M
            && stance::is_unclaimed(senses, destination.xz())
            && stance::is_off_the_toys(senses, destination.point())
    });
    let (urges, is_in_view) =
        (senses.urges, |destination: &Destination| senses.is_in_field_of_view(destination.point()));
    if urges.is_newborn() {
        candidates.retain(is_in_view);
    } else if urges.unseen_for > MISSED_S {
        prefer(&mut candidates, is_in_view);
    }
    if !perching {
        prefer(&mut candidates, |place| !stance::is_behind_a_friend(senses, place.xz()));
    }
    let ahead = heading(senses.player.yaw());
    if ahead.dot(here - feet) > 0.0 {
        prefer(&mut candidates, |place| ahead.angle_to(place.xz() - feet).abs() < AHEAD_RAD);
    }
    if urges.is_newborn() {
        prefer(&mut candidates, |place| place.xz().distance(feet) < NEWBORN_M);
    }
    candidates.retain(|destination| {
        !senses.player_view.is_behind_menu(senses.player, destination.point())
    });
    if candidates.is_empty() {
        return None;
    }
    let picks = (0..PICKS.start.lerp(PICKS.end, senses.dragon.bond) as u8)
        .map(|_| candidates[rng.random_range(0..candidates.len())])
        .filter(|destination| !urges.is_newborn() || senses.has_line_of_sight(destination.point()));
    let pick = least_by(picks, |destination| destination.xz().distance(feet))?;
    if perching { stance::first_reachable(senses, std::iter::once(pick)) } else { Some(pick) }
}

/// Keeps only the places that suit, unless none does.
fn prefer(places: &mut Vec<Destination>, suits: impl Fn(&Destination) -> bool) {
    if places.iter().any(&suits) {
        places.retain(suits);
    }
}
