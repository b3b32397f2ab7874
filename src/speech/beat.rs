//! Finds the beat of music, from how regularly the sound grows louder.

use std::{collections::VecDeque, ops::Range};

use super::spectrum::{BANDS, FRAMES_PER_S, Spectrum};

/// The frames from one beat to the next: 60 to 158 beats a minute.
const PERIOD_FRAMES: Range<usize> = 38..100;
/// The frames that are searched for a beat.
const WINDOW_FRAMES: usize = 600;
/// The frames from one search to the next.
const SEARCH_EVERY: usize = 50;
/// A beat must come again after each of this many periods.
const REPEATS: usize = 4;
/// The correlation at which music begins. Talk stays under 0.2, and most music is over 0.3.
const BEGINS: f32 = 0.26;
/// It must be found in this many searches running, at one tempo.
const SEARCHES_TO_BEGIN: u8 = 3;
/// The correlation below which music has ended.
const ENDS: f32 = 0.17;
/// Music has also ended once this many of the latest frames have next to no onsets.
const SILENT_FRAMES: usize = 150;
/// A tempo is kept while its correlation is this share of the best one's.
const LOYALTY: f32 = 0.8;
/// Onsets are looked for in this many groups of bands.
const GROUPS: usize = 20;
/// An onset is a rise over this many frames, and is seen about that late.
const RISE_FRAMES: usize = 2;
/// Onsets are measured from the mean of this many frames on each side.
const SURROUNDING_FRAMES: usize = 15;

#[derive(Default)]
pub struct BeatTracker {
    /// The log power of each group, in the latest frames.
    levels: VecDeque<[f32; GROUPS]>,
    mean_power: f32,
    /// How much each frame rose. There is none where the game's own sound may have caused it.
    rises: VecDeque<Option<f32>>,
    count: usize,
    /// In frames.
    period: f32,
    searches_agreed: u8,
    /// Frames until the next beat, and since the last.
    due_in: f32,
    since_beat: f32,
}

impl BeatTracker {
    pub fn has_music(&self) -> bool {
        self.searches_agreed >= SEARCHES_TO_BEGIN
    }

    /// On each beat, returns the seconds to the next.
    pub fn push(&mut self, spectrum: &Spectrum, is_game_audible: bool) -> Option<f32> {
        let rise = self.rise(spectrum);
        self.rises.push_back((!is_game_audible).then_some(rise));
        self.rises.drain(..self.rises.len().saturating_sub(WINDOW_FRAMES));
        (self.due_in, self.since_beat) = (self.due_in - 1.0, self.since_beat + 1.0);
        self.count += 1;
        let is_beat = self.has_music() && self.due_in <= 0.0;
        // A search may move the beat just after it has been given.
        let is_new = is_beat && self.since_beat > self.period / 2.0;
        self.due_in += if is_beat { self.period } else { 0.0 };
        self.since_beat = if is_new { 0.0 } else { self.since_beat };
        if self.count.is_multiple_of(SEARCH_EVERY) && self.rises.len() == WINDOW_FRAMES {
            self.search();
        }
        is_new.then_some(self.period / FRAMES_PER_S as f32)
    }

    fn rise(&mut self, spectrum: &Spectrum) -> f32 {
        let (groups, _) = spectrum.bands.as_chunks::<{ BANDS / GROUPS }>();
        let powers: [f32; GROUPS] = std::array::from_fn(|group| groups[group].iter().sum());
        let power = powers.iter().sum::<f32>() / GROUPS as f32;
        self.mean_power += (power - self.mean_power) / WINDOW_FRAMES as f32;
        // Without a floor, the hiss between notes would rise and fall as much as they do.
        let levels = powers.map(|power| (power + 1e-3 * self.mean_power + 1e-7).log10());
        self.levels.push_back(levels);
        self.levels.drain(..self.levels.len().saturating_sub(RISE_FRAMES + 1));
        levels.iter().zip(self.levels[0]).map(|(now, before)| (now - before).max(0.0)).sum()
    }

    fn onsets(&self) -> Vec<f32> {
        let onset = |frame: usize| {
            let first = frame.saturating_sub(SURROUNDING_FRAMES);
            let surrounding =
                self.rises.range(first..WINDOW_FRAMES.min(frame + SURROUNDING_FRAMES + 1));
            let (sum, count) = surrounding
                .flatten()
                .fold((0.0, 0.0), |(sum, count), rise| (sum + rise, count + 1.0));
            self.rises[frame].map_or(0.0, |rise| rise - sum / count)
        };
        (0..WINDOW_FRAMES).map(onset).collect()
    }

    fn search(&mut self) {
        let onsets = self.onsets();
        let correlation: Vec<f32> = (0..=REPEATS * PERIOD_FRAMES.end)
            .map(|lag| mean_product(&onsets, &onsets[lag..]))
            .collect();
        let strength = |period: f32| {
            let repeats = (1..=REPEATS).map(|repeat| between(&correlation, period * repeat as f32));
            // What comes only at every other beat is slower than music, such as a repeated word.
            let mean = repeats.sum::<f32>() / REPEATS as f32;
            mean.min(3.0 * between(&correlation, period)) / correlation[0].max(f32::MIN_POSITIVE)
        };
        let periods =
            (4 * PERIOD_FRAMES.start..4 * PERIOD_FRAMES.end).map(|quarters| quarters as f32 / 4.0);
        let stronger = |a: &f32, b: &f32| strength(*a).total_cmp(&strength(*b));
        let best = periods.clone().max_by(stronger).unwrap_or_default();
        let same = periods.filter(|period| (period - self.period).abs() <= 1.0).max_by(stronger);
        let same = same.filter(|&same| strength(same) >= LOYALTY * strength(best));
        self.period = same.unwrap_or(best);

        let latest = &onsets[WINDOW_FRAMES - SILENT_FRAMES..];
        let has_stopped = mean_product(latest, latest) < 0.1 * correlation[0];
        self.searches_agreed = match (self.has_music(), strength(self.period)) {
            _ if has_stopped => 0,
            (true, ENDS..) => SEARCHES_TO_BEGIN,
            (false, BEGINS..) => same.map_or(1, |_| self.searches_agreed + 1),
            _ => 0,
        };
        let on_the_beat = |ago: usize| -> f32 {
            let beats = (0..=REPEATS).map(|beat| ago as f32 + self.period * beat as f32);
            beats.map(|ago| between(&onsets, (WINDOW_FRAMES - 2) as f32 - ago)).sum()
        };
        let ago =
            (0..self.period as usize).max_by(|&a, &b| on_the_beat(a).total_cmp(&on_the_beat(b)));
        self.due_in = self.period - (ago.unwrap_or_default() + 1 + RISE_FRAMES) as f32;
    }
}

fn mean_product(longer: &[f32], shorter: &[f32]) -> f32 {
    longer.iter().zip(shorter).map(|(a, b)| a * b).sum::<f32>() / shorter.len() as f32
}

/// Reads between two entries.
fn between(values: &[f32], at: f32) -> f32 {
    let (before, after) = (values[at as usize], values[at as usize + 1]);
    before + (after - before) * at.fract()
}
