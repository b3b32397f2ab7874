//! Who is winning a tug of war. A hand that pulls hard gains, one that is limp loses, and one that
//! only hauls gently keeps the game going. The dragon heaves and tires by turns, and each round that it
//! loses makes it more costly to pull into a heave.

use std::f32::consts::TAU;

use crate::game::pet::brain::prelude::*;

/// The decay rate at which the hand's place is smoothed, so that a tracker's jitter is no pull.
const SMOOTHING_PER_S: f32 = 12.0;
/// The decay rate at which the effort follows the hand's speed. It spans a pull to and fro.
const EFFORT_PER_S: f32 = 4.0;
/// An effort below this is limp.
const LIMP_M_S: f32 = 0.08;
/// An effort above this is a hard pull.
const HARD_M_S: f32 = 0.34;
/// From an even start, how long a hard pull on a tired dragon takes to win.
const WINNING_S: f32 = 1.4;
/// And how long a limp hand takes to lose.
const LOSING_S: f32 = 8.5;
/// The time from one of the dragon's heaves to the next.
const HEAVES_EVERY_S: f32 = 2.5;
/// The dragon gives this much warning of one.
const WINDING_UP_S: f32 = 0.4;
/// How fast a heave gains from an even lead. It beats a hard pull, but the dragon then gives it all back.
const HEAVE_PER_S: f32 = 0.55;
/// How fast a hard pull into a heave loses, for each round that the player has won.
const MISTIMED_PER_S: f32 = 0.8;
/// A round's first heave costs only this share of that, so that it warns a player and does not beat them.
const FIRST_HEAVE: f32 = 0.4;

#[derive(Debug, Default)]
pub struct Contest {
    /// From -1, as the dragon wins, to 1.
    lead: f32,
    hand: Vec3,
    effort: f32,
    seconds: f32,
    rounds_lost: u32,
}

impl Contest {
    /// Call as the dragon bites. The lead stays as it was if the rope has only slipped.
    pub fn take_hold(&mut self, hand: Vec3) {
        self.hand = hand;
    }

    pub fn next_round(&self, has_won: bool) -> Self {
        Self { rounds_lost: if has_won { 0 } else { self.rounds_lost + 1 }, ..default() }
    }

    /// Call once a step, while the dragon hauls.
    pub fn follow(&mut self, hand: Vec3) {
        let before = self.hand;
        self.hand.smooth_nudge(&hand, SMOOTHING_PER_S, STEP);
        self.effort.smooth_nudge(&(self.hand.distance(before) / STEP), EFFORT_PER_S, STEP);
        let penalty = if self.seconds < HEAVES_EVERY_S { FIRST_HEAVE } else { 1.0 };
        self.lead += match self.effort {
            ..LIMP_M_S => -STEP / LOSING_S,
            LIMP_M_S..HARD_M_S => 0.0,
            _ if self.is_heaving() => -STEP * penalty * MISTIMED_PER_S * self.rounds_lost as f32,
            _ => STEP / WINNING_S,
        };
        self.seconds += STEP;
        self.lead -= HEAVE_PER_S * self.heave() * (1.0 - self.lead * self.lead) * STEP;
    }

    /// From -1, as the dragon tires, to 1, as it pulls hardest.
    pub fn heave(&self) -> f32 {
        (self.seconds / HEAVES_EVERY_S * TAU).sin()
    }

    pub fn is_heaving(&self) -> bool {
        self.heave() > 0.0
    }

    /// In the first round, pulling into a heave costs nothing.
    pub fn is_warm_up(&self) -> bool {
        self.rounds_lost == 0
    }

    /// Whether the next heave is about to begin.
    pub fn is_winding_up(&self) -> bool {
        HEAVES_EVERY_S - self.seconds % HEAVES_EVERY_S < WINDING_UP_S
    }

    /// Whether the player is pulling into the height of a heave.
    pub fn is_mistimed(&self) -> bool {
        self.heave() > 0.8 && self.effort > HARD_M_S
    }

    pub fn players_share(&self) -> f32 {
        self.lead.midpoint(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After ten seconds of pulling this far each way, this often a second.
    fn share_after(reach: f32, per_s: f32) -> f32 {
        let mut contest = Contest::default();
        for step in 0..720 {
            contest.follow(Vec3::Z * reach * (step as f32 * STEP * per_s * TAU).sin());
        }
        contest.players_share()
    }

    #[test]
    fn a_hard_pull_wins_a_tremor_loses_and_gentle_hauling_is_a_draw() {
        assert!(share_after(0.12, 1.2) >= 1.0);
        assert!(share_after(0.004, 8.0) <= 0.0);
        assert!((share_after(0.12, 0.45) - 0.5).abs() < 0.05);
    }

    #[test]
    fn after_one_round_only_a_pull_between_the_heaves_wins() {
        let wins = |waits_out_heaves: bool| {
            let (mut contest, mut hand) = (Contest { rounds_lost: 1, ..default() }, Vec3::ZERO);
            (0..7200).any(|_| {
                hand.z += if waits_out_heaves && contest.is_heaving() { 0.0 } else { STEP };
                contest.follow(hand);
                contest.players_share() >= 1.0
            })
        };
        assert!(wins(true) && !wins(false));
    }

    #[test]
    fn pulling_all_through_the_second_round_loses_it_only_after_a_few_heaves() {
        let mut contest = Contest { rounds_lost: 1, effort: 1.0, ..default() };
        let lost = (0..7200).find(|&step| {
            contest.follow(Vec3::Z * step as f32 * STEP);
            contest.players_share() <= 0.0
        });
        assert!(lost.unwrap() as f32 * STEP > 2.0 * HEAVES_EVERY_S, "{lost:?}");
    }

    #[test]
    fn a_heave_takes_back_some_of_a_hard_pull() {
        let mut contest = Contest { effort: 1.0, ..default() };
        let shares = (0..180).map(|step| {
            contest.follow(Vec3::Z * step as f32 * STEP);
            contest.players_share()
        });
        let shares: Vec<f32> = shares.collect();
        assert!(shares[50] < shares[20] && shares[179] > 0.75, "{shares:?}");
    }
}
