//! What a dragon chooses from when a pause ends.

use rand::RngExt;

use super::{activity::Next, requests::Requests, senses::Senses};
use crate::{base::step::GameRng, game::pet::intent::Romp};

/// Declares each file as a module, and lists its `PASTIME`.
macro_rules! pastimes {
    ($($file:ident),* $(,)?) => {
        $(pub mod $file;)*
        const PASTIMES: &[Pastime] = &[$($file::PASTIME),*];
    };
}

pastimes![
    giving,
    sleeping,
    socialising,
    begging,
    strolling,
    wishing,
    offering,
    nosing,
    tending,
    basking,
    window_watching,
    sniffing,
    grooming,
    scratching,
    stretching,
    smoke_blowing,
    dancing,
    tail_chasing,
    moth_chasing,
    zooming,
    romping,
    friendly_tug,
    wandering,
    inviting,
];
mod liking;
mod outing;

/// The most that a long time without a pastime multiplies its weight by.
const MOST_MISSED: f32 = 4.0;

/// A weight so large that the pastime beats every ordinary one.
pub const URGENT: f64 = 1e30;

pub struct Pastime {
    /// The pastime's relative odds of being chosen now. Wandering weighs 3, and 0 means never.
    pub weight: fn(&Senses) -> f64,
    /// The dragon does not choose it again within this time, and wants to more as time goes on.
    pub again_after_s: f32,
    /// Returns `None` if the pastime cannot start, as for lack of a place. Another is then chosen.
    pub begin: fn(&Senses, &mut GameRng) -> Option<Next>,
}

pub fn choose(senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
    let weights = PASTIMES.iter().enumerate().map(|(index, pastime)| {
        let appetite = match senses.urges.since_pastime(index) {
            _ if pastime.again_after_s == 0.0 => 1.0,
            Some(since) if since < pastime.again_after_s => 0.0,
            Some(since) => (since / pastime.again_after_s).min(MOST_MISSED),
            None => MOST_MISSED,
        };
        (pastime.weight)(senses) * f64::from(appetite)
    });
    let (index, next) = by_weight(weights.collect(), rng, |index, rng| {
        Some((index, (PASTIMES[index].begin)(senses, rng)?))
    })?;
    requests.chose = Some(index);
    Some(next)
}

/// What the dragon does if a friend is asking it to play.
pub fn accept_invitation(senses: &Senses) -> Option<Next> {
    senses.body.island()?;
    senses.peers().find_map(|peer| {
        match peer.playmate.filter(|&(mate, _)| mate == senses.pet.index && peer.invites)? {
            (_, Romp::Tug) => Some(friendly_tug::accept(peer.index)),
            (_, romp) => Some(romping::accept(peer.index, romp)),
        }
    })
}

/// Draws again among the others for as long as the drawn one cannot begin.
fn by_weight<T>(
    mut weights: Vec<f64>,
    rng: &mut GameRng,
    begin: impl Fn(usize, &mut GameRng) -> Option<T>,
) -> Option<T> {
    loop {
        let index = draw(&weights, rng)?;
        match begin(index, rng) {
            None => weights[index] = 0.0,
            begun => return begun,
        }
    }
}

/// Each in turn competes with all that follow it. The odds are those of one weighted draw, but a
/// certain choice takes no random number, so a pastime that is ruled out changes no replay.
fn draw(weights: &[f64], rng: &mut GameRng) -> Option<usize> {
    (0..weights.len()).find(|&index| {
        let (weight, total) = (weights[index], weights[index..].iter().sum::<f64>());
        weight > 0.0 && rng.random_bool(weight / total)
    })
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    /// How often each is chosen, in hundredths.
    fn shares<const N: usize>(weights: [f64; N], can_begin: fn(usize) -> bool) -> [u32; N] {
        let (mut rng, mut counts) = (GameRng(ChaCha8Rng::seed_from_u64(0)), [0; N]);
        for _ in 0..100_000 {
            let chosen =
                by_weight(weights.to_vec(), &mut rng, |index, _| can_begin(index).then_some(index));
            counts[chosen.unwrap()] += 1;
        }
        counts.map(|count| (count + 500) / 1000)
    }

    #[test]
    fn each_is_chosen_in_proportion_to_its_weight() {
        assert_eq!(shares([1.0, 0.0, 6.0, 3.0], |_| true), [10, 0, 60, 30]);
        assert_eq!(shares([3.0, URGENT, 3.0], |_| true), [0, 100, 0]);
    }

    #[test]
    fn one_that_cannot_begin_gives_way() {
        assert_eq!(shares([URGENT, 1.0, 3.0], |index| index > 0), [0, 25, 75]);
        assert_eq!(shares([1.0, 3.0, URGENT], |index| index < 2), [25, 75, 0]);
    }
}
