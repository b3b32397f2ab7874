//! A soak's figures, room by room, and whether they meet the targets.

use std::fmt::{Display, Formatter, Result};

use strum::VariantArray;

use super::judge::{ThrowFault, ThrowVerdict};

/// The soak fails if the dragon fetches a smaller share of the throws than this.
const LEAST_FETCHED_PERCENT: f32 = 97.0;
/// The soak fails if the median time from release to delivery reaches this.
const LONGEST_MEDIAN_S: f32 = 8.0;
/// The fewest throws for which the two targets above apply. A smaller sample is too noisy.
const FAIR_SAMPLE: usize = 1000;

pub struct Report {
    rooms: Vec<(String, Vec<ThrowVerdict>)>,
}

impl Report {
    pub(super) fn new(names: impl Iterator<Item = String>) -> Self {
        Self { rooms: names.map(|name| (name, Vec::new())).collect() }
    }

    pub(super) fn add(&mut self, room: usize, verdict: ThrowVerdict) {
        self.rooms[room].1.push(verdict);
    }

    /// Each failed throw, and each missed target.
    pub fn failures(&self) -> Vec<String> {
        let all = self.all();
        let mut failures: Vec<String> =
            all.iter().filter_map(|verdict| Some(verdict.fault.as_ref()?.1.clone())).collect();
        if all.len() >= FAIR_SAMPLE && fetched_percent(&all) < LEAST_FETCHED_PERCENT {
            failures.push(format!("under {LEAST_FETCHED_PERCENT}% of the throws were fetched"));
        }
        if all.len() >= FAIR_SAMPLE && median_seconds(&all) >= LONGEST_MEDIAN_S {
            failures.push(format!("the median fetch took {LONGEST_MEDIAN_S} s or more"));
        }
        failures
    }

    fn all(&self) -> Vec<&ThrowVerdict> {
        self.rooms.iter().flat_map(|(_, verdicts)| verdicts).collect()
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let width = self.rooms.iter().map(|(name, _)| name.chars().count()).fold(4, usize::max);
        writeln!(
            out,
            "{:width$}  throws  fetched  respawned  median  true throws  failures",
            "room"
        )?;
        let rooms =
            self.rooms.iter().map(|(name, verdicts)| (name.as_str(), verdicts.iter().collect()));
        for (name, verdicts) in rooms.chain([("all", self.all())]) {
            let count = |test: fn(&ThrowVerdict) -> bool| {
                verdicts.iter().filter(|verdict| test(verdict)).count()
            };
            let flew_true = percent(
                count(|verdict| verdict.flew_true == Some(true)),
                count(|verdict| verdict.flew_true.is_some()),
            );
            writeln!(
                out,
                "{name:width$}  {:6}  {:6.1}%  {:9}  {:4.1} s  {flew_true:10.1}%  {:8}",
                verdicts.len(),
                fetched_percent(&verdicts),
                count(|verdict| verdict.respawned),
                median_seconds(&verdicts),
                count(|verdict| verdict.fault.is_some()),
            )?;
        }
        let counts = ThrowFault::VARIANTS.iter().map(|&fault| {
            let is_it = |verdict: &&ThrowVerdict| {
                verdict.fault.as_ref().is_some_and(|(own, _)| *own == fault)
            };
            format!("{} {fault}", self.all().into_iter().filter(is_it).count())
        });
        write!(out, "{}", counts.collect::<Vec<_>>().join(", "))
    }
}

fn percent(part: usize, whole: usize) -> f32 {
    100.0 * part as f32 / whole.max(1) as f32
}

fn fetched_percent(verdicts: &[&ThrowVerdict]) -> f32 {
    percent(verdicts.iter().filter(|verdict| verdict.seconds.is_some()).count(), verdicts.len())
}

fn median_seconds(verdicts: &[&ThrowVerdict]) -> f32 {
    let mut seconds: Vec<f32> = verdicts.iter().filter_map(|verdict| verdict.seconds).collect();
    seconds.sort_by(f32::total_cmp);
    seconds.get(seconds.len() / 2).copied().unwrap_or_default()
}
