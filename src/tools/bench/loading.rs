//! The time and the memory from a room's file to a baked home, and how they grow with the room.

use std::{
    io::Write,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{cannot_run, in_new_process, median_by, prelude::*, resident_mib, scaled_rooms};
use crate::{
    base::files::{self, FileError},
    world::{baked_home::BakedHome, physique::Physique, solid::Solid},
};

/// How many times each load is measured. The median is reported.
const RUNS: usize = 5;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct LoadCost {
    whole_ms: f64,
    /// Until the first room is baked, and play can begin.
    first_ms: f64,
    peak_mib: f64,
}

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let (collider, own) = (collider_time(&scenario.home), cost(scenario.file.as_deref())?);
    print([
        row("From room data to a usable navmesh", own.whole_ms, "ms")
            .at_most(300.0)
            .beside_bare(collider),
        row("  its peak memory", own.peak_mib, "MiB"),
    ])?;

    let home = scenario.six_rooms()?;
    let (six, collider) = (cost(home.file.as_deref())?, collider_time(&home.home));
    print([
        row("Six rooms, until play begins", six.first_ms, "ms")
            .at_most(300.0)
            .beside_bare(collider),
        row("  until every door is open", six.whole_ms, "ms").beside_bare(collider),
    ])?;

    // All three are written in the same way, so that only their size differs.
    let cost_of = |room: &Home| {
        let file = scenario.scratch.join("room.json");
        files::write_atomically(&file, scaled_rooms::to_json(room).to_string())?;
        cost(Some(&file))
    };
    let usual = cost_of(&scenario.home)?;
    let larger = [
        ("triangles", scaled_rooms::finer(&scenario.home)),
        ("floor", scaled_rooms::wider(&scenario.home)),
    ];
    for (what, room) in larger {
        let large = cost_of(&room)?;
        let ratios = [
            ("time", large.whole_ms / usual.whole_ms),
            ("memory", large.peak_mib / usual.peak_mib),
        ];
        print(ratios.map(|(of, ratio)| {
            row(format!("Ten times the {what}, {of}"), ratio, "x").at_most(12.0)
        }))?;
    }
    Ok(())
}

fn collider_time(home: &Home) -> f64 {
    let times = (0..RUNS).map(|_| {
        let begun = Instant::now();
        let _solid = Solid::new(home);
        begun.elapsed()
    });
    Spread::of(times).median
}

/// Each run is a new process, which has no freed memory to reuse.
fn cost(file: Option<&Path>) -> Result<LoadCost, Failure> {
    let runs = (0..RUNS).map(|_| {
        let output = in_new_process(file)?.arg("--bake-once").output().map_err(cannot_run)?;
        serde_json::from_slice(&output.stdout)
            .map_err(|_| Failure::Run(String::from_utf8_lossy(&output.stderr).trim().into()))
    });
    let runs: Vec<LoadCost> = runs.collect::<Result<_, Failure>>()?;
    let median = |of: fn(&LoadCost) -> f64| of(&median_by(runs.clone(), of));
    Ok(LoadCost {
        whole_ms: median(|run| run.whole_ms),
        first_ms: median(|run| run.first_ms),
        peak_mib: median(|run| run.peak_mib),
    })
}

/// Prints the cost of one run.
pub fn bake_once(file: Option<&Path>) -> Result<(), Failure> {
    let (before, begun) = (resident_mib(), Instant::now());
    let (elapsed, peak) = thread::scope(|scope| {
        let baking = scope.spawn(|| {
            let home = Arc::new(Home::load_or_built_in(file)?);
            let bake = |home| {
                BakedHome::bake(home, Physique::default()).map(|kept| (begun.elapsed(), kept))
            };
            let first = BakedHome::first_part(&home).map(bake).transpose()?;
            let whole = bake(home)?;
            Ok::<_, FileError>(([whole.0, first.as_ref().unwrap_or(&whole).0], whole))
        });
        let mut peak = before;
        while !baking.is_finished() {
            thread::sleep(Duration::from_millis(4));
            peak = peak.max(resident_mib());
        }
        (baking.join().expect("baking does not panic").map(|(elapsed, _)| elapsed), peak)
    });
    let [whole_ms, first_ms] = elapsed?.map(|time| time.as_secs_f64() * 1000.0);
    let cost = LoadCost { whole_ms, first_ms, peak_mib: peak - before };
    writeln!(std::io::stdout(), "{}", serde_json::json!(cost)).map_err(cannot_run)
}
