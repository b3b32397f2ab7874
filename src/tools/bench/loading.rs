//! The time and the memory from a room's file to a playground, and how they grow with the room.

use std::{
    io::Write,
    path::Path,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use super::{
    cannot_run, in_new_process,
    report::{Baseline, Figure},
    resident_mib, scaled_rooms,
    scenario::Scenario,
};
use crate::{
    base::files,
    platform::{Failure, frame_times::Spread},
    world::{
        physique::Physique,
        playground::Playground,
        room::{Room, Solid},
    },
};

/// How many times each load is measured. The median is reported.
const RUNS: usize = 5;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let colliders = (0..RUNS).map(|_| {
        let begun = Instant::now();
        let _solid = Solid::new(&scenario.room);
        begun.elapsed()
    });
    let baseline = Some(Baseline::Bare(Spread::of(colliders).median));
    let [value, memory] = cost(scenario.file.as_deref())?;
    Figure {
        name: "From room data to a usable navmesh",
        value,
        unit: "ms",
        at_most: Some(300.0),
        baseline,
    }
    .print()?;
    Figure { name: "  its peak memory", value: memory, unit: "MiB", ..Default::default() }
        .print()?;

    // All three are written in the same way, so that only their size differs.
    let cost_of = |room: &Room| {
        let file = scenario.scratch.join("room.json");
        files::write_atomically(&file, &scaled_rooms::to_json(room).to_string())?;
        cost(Some(&file))
    };
    let usual = cost_of(&scenario.room)?;
    let larger = [
        ("triangles", scaled_rooms::finer(&scenario.room)),
        ("floor", scaled_rooms::wider(&scenario.room)),
    ];
    for (what, room) in larger {
        for ((measure, large), usual) in
            ["time", "memory"].into_iter().zip(cost_of(&room)?).zip(usual)
        {
            let name = &format!("Ten times the {what}, {measure}");
            Figure { name, value: large / usual, unit: "x", at_most: Some(12.0), baseline: None }
                .print()?;
        }
    }
    Ok(())
}

/// Milliseconds and MiB. Each run is a new process, which has no freed memory to reuse.
fn cost(file: Option<&Path>) -> Result<[f64; 2], Failure> {
    let runs = (0..RUNS).map(|_| {
        let output = in_new_process(file)?.arg("--bake-once").output().map_err(cannot_run)?;
        serde_json::from_slice(&output.stdout)
            .map_err(|_| Failure::Run(String::from_utf8_lossy(&output.stderr).trim().into()))
    });
    let mut runs: Vec<[f64; 2]> = runs.collect::<Result<_, Failure>>()?;
    Ok([0, 1].map(|measure| {
        runs.sort_by(|a, b| a[measure].total_cmp(&b[measure]));
        runs[RUNS / 2][measure]
    }))
}

/// Prints the cost of one run.
pub fn bake_once(file: Option<&Path>) -> Result<(), Failure> {
    let (before, begun) = (resident_mib(), Instant::now());
    let (elapsed, peak) = thread::scope(|scope| {
        let baking = scope.spawn(|| {
            Playground::bake(Arc::new(Room::load_or_built_in(file)?), Physique::default())
                .map(|kept| (begun.elapsed(), kept))
        });
        let mut peak = before;
        while !baking.is_finished() {
            thread::sleep(Duration::from_millis(4));
            peak = peak.max(resident_mib());
        }
        (baking.join().expect("baking does not panic").map(|(elapsed, _)| elapsed), peak)
    });
    writeln!(std::io::stdout(), "[{}, {}]", elapsed?.as_secs_f64() * 1000.0, peak - before)
        .map_err(cannot_run)
}
