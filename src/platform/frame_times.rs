//! Times the frames, so that a player can report real figures.

use std::{
    fmt,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use crate::view::render::RenderSystems;

/// Sends a [`FrameReport`] at this interval.
pub struct FrameTimesPlugin(pub Duration);

impl Plugin for FrameTimesPlugin {
    fn build(&self, app: &mut App) {
        let note_update = |mut clock: ResMut<FrameClock>| clock.updated = Some(Instant::now());
        let note_drawing = |mut clock: ResMut<FrameClock>| clock.drawn = Some(Instant::now());
        app.insert_resource(FrameClock { interval: self.0, ..default() })
            .add_message::<FrameReport>()
            .add_systems(First, begin_frame)
            .add_systems(PostUpdate, note_update.in_set(RenderSystems::Upload))
            .add_systems(Last, note_drawing);
    }
}

#[derive(Message)]
pub struct FrameReport {
    per_second: f64,
    /// From one frame's start to the next's; the game's part; and the renderer's, on the CPU.
    parts: [Spread; 3],
}

impl fmt::Display for FrameReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:5.1} fps  median   p99 worst", self.per_second)?;
        for (name, part) in ["frame", "game", "render"].iter().zip(&self.parts) {
            write!(out, "\n{}", part.row(name))?;
        }
        Ok(())
    }
}

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Spread {
    pub median: f64,
    pub p99: f64,
    pub worst: f64,
}

impl Spread {
    pub fn of(times: impl IntoIterator<Item = Duration>) -> Self {
        let mut times: Vec<Duration> = times.into_iter().collect();
        times.sort_unstable();
        let [median, p99, worst] = [50, 99, 100].map(|percent| {
            let rank = (times.len() * percent).div_ceil(100).saturating_sub(1);
            times.get(rank).map_or(0.0, |time| time.as_secs_f64() * 1000.0)
        });
        Self { median, p99, worst }
    }

    /// As a line of a [`FrameReport`].
    pub fn row(self, name: &str) -> String {
        format!("{name:6} ms  {:6.1} {:5.1} {:5.1}", self.median, self.p99, self.worst)
    }
}

#[derive(Resource, Default)]
struct FrameClock {
    interval: Duration,
    begun: Option<Instant>,
    updated: Option<Instant>,
    drawn: Option<Instant>,
    frames: Vec<[Duration; 3]>,
    covered: Duration,
}

fn begin_frame(
    mut clock: ResMut<FrameClock>,
    game_time: Res<Time<Virtual>>,
    mut reports: MessageWriter<FrameReport>,
) {
    let now = Instant::now();
    // A headset that is asleep or in its menu has no frame rate worth knowing.
    let begun = std::mem::replace(&mut clock.begun, (!game_time.is_paused()).then_some(now));
    let (Some(begun), Some(updated), Some(drawn)) =
        (begun.filter(|_| !game_time.is_paused()), clock.updated, clock.drawn)
    else {
        return;
    };
    clock.frames.push([now - begun, updated - begun, drawn - updated]);
    clock.covered += now - begun;
    if clock.covered >= clock.interval {
        let per_second =
            clock.frames.len() as f64 / std::mem::take(&mut clock.covered).as_secs_f64();
        let parts = [0, 1, 2].map(|part| Spread::of(clock.frames.iter().map(|frame| frame[part])));
        reports.write(FrameReport { per_second, parts });
        clock.frames.clear();
    }
}
