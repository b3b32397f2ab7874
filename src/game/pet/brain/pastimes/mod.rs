//! What a dragon chooses from, by weight, when it is free and nothing bids.

mod basking;
mod begging;
mod dancing;
pub mod enjoying_its_den;
pub mod friendly_tug;
mod grooming;
mod liking;
mod moth_chasing;
mod nosing;
pub mod offering;
mod outing;
pub mod romping;
mod scratching;
mod smoke_blowing;
mod sniffing;
mod socialising;
mod stretching;
mod strolling;
mod tail_chasing;
pub mod tending;
pub mod wandering;
pub mod window_watching;
mod wishing;
mod zooming;

use super::prelude::*;
use crate::base::random::RandomStreams;

const PASTIMES: &[Pastime] = &[
    basking::PASTIME,
    begging::PASTIME,
    dancing::PASTIME,
    enjoying_its_den::PASTIME,
    friendly_tug::PASTIME,
    grooming::PASTIME,
    moth_chasing::PASTIME,
    nosing::PASTIME,
    offering::PASTIME,
    romping::PASTIME,
    scratching::PASTIME,
    smoke_blowing::PASTIME,
    sniffing::PASTIME,
    socialising::PASTIME,
    stretching::PASTIME,
    strolling::PASTIME,
    tail_chasing::PASTIME,
    tending::PASTIME,
    wandering::PASTIME,
    window_watching::PASTIME,
    wishing::PASTIME,
    zooming::PASTIME,
];

/// The most that a long time without a pastime multiplies its weight by.
const MOST_MISSED: f32 = 4.0;

pub struct Pastime {
    /// Names its stream of random numbers, so it must differ from the others.
    pub name: &'static str,
    /// The pastime's relative odds of being chosen now. Wandering weighs 3 to 12, and 0 means never.
    pub weight: fn(&Senses) -> f64,
    /// The dragon does not choose it again within this time, and wants to more as time goes on.
    pub again_after_s: f32,
    /// Returns `None` if the pastime cannot start, as for lack of a place. Another is then chosen.
    pub begin: fn(&Senses, &mut GameRng) -> Option<Next>,
}

pub fn choose(
    senses: &Senses,
    requests: &mut Requests,
    random: &mut RandomStreams,
) -> Option<Next> {
    let weights = PASTIMES.iter().map(|pastime| {
        let appetite = match senses.urges.since_chosen(pastime.name) {
            _ if pastime.again_after_s == 0.0 => 1.0,
            Some(since) if since < pastime.again_after_s => 0.0,
            Some(since) => (since / pastime.again_after_s).min(MOST_MISSED),
            None => MOST_MISSED,
        };
        (pastime.name, (pastime.weight)(senses) * f64::from(appetite))
    });
    race(weights, senses.pet.id, random).into_iter().find_map(|index| {
        let Pastime { name, begin, .. } = PASTIMES[index];
        begin(senses, random.get(name, senses.pet.id))
            .inspect(|_| requests.restarts_cooldown = Some(name))
    })
}

/// Orders the indices of those with a weight, as repeated weighted draws would. Each draws an
/// exponential time from its own stream, so a new pastime changes a choice only by winning it.
fn race<'a>(
    weights: impl Iterator<Item = (&'a str, f64)>,
    dragon: DragonId,
    random: &mut RandomStreams,
) -> Vec<usize> {
    let runners = weights.enumerate().filter(|&(_, (_, weight))| weight > 0.0);
    let mut times: Vec<_> = runners
        .map(|(index, (name, weight))| {
            (-random.get(name, dragon).random::<f64>().ln() / weight, index)
        })
        .collect();
    times.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    times.into_iter().map(|(_, index)| index).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn winners(weights: &[(&'static str, f64)]) -> Vec<&'static str> {
        let mut random = RandomStreams::new(0);
        (0..100_000).map(|_| weights[race(weights.iter().copied(), 0, &mut random)[0]].0).collect()
    }

    #[test]
    fn each_is_chosen_in_proportion_to_its_weight() {
        let weights = [("a", 1.0), ("b", 0.0), ("c", 6.0), ("d", 3.0)];
        let winners = winners(&weights);
        let percent = |name| (winners.iter().filter(|&&own| own == name).count() + 500) / 1000;
        assert_eq!(weights.map(|(name, _)| percent(name)), [10, 0, 60, 30]);
    }

    #[test]
    fn a_new_pastime_changes_only_the_choices_that_it_wins() {
        let (before, after) =
            (winners(&[("a", 1.0), ("c", 2.0)]), winners(&[("a", 1.0), ("new", 1.0), ("c", 2.0)]));
        assert!(after.contains(&"new"));
        assert!(
            before.iter().zip(&after).all(|(before, after)| after == before || *after == "new")
        );
    }

    #[test]
    fn no_two_share_a_name() {
        let names: BTreeSet<_> = PASTIMES.iter().map(|pastime| pastime.name).collect();
        assert_eq!(names.len(), PASTIMES.len());
    }
}
