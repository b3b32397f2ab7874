//! The time and the memory from a room's file to a baked home, and how they grow with the room.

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
    base::files::{self, FileError},
    platform::{Failure, frame_times::Spread},
    world::{baked_home::BakedHome, home::Home, physique::Physique, solid::Solid},
};

/// How many times each load is measured. The median is reported.
const RUNS: usize = 5;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let baseline = Some(collider_time(&scenario.home));
    let [value, memory, _] = cost(scenario.file.as_deref())?;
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

    let six_rooms = scenario.six_rooms()?;
    let ([whole, _, first], baseline) =
        (cost(six_rooms.file.as_deref())?, Some(collider_time(&six_rooms.home)));
    for (name, value, at_most) in [
        ("Six rooms, until play begins", first, Some(300.0)),
        ("  until every door is open", whole, None),
    ] {
        Figure { name, value, unit: "ms", at_most, baseline }.print()?;
    }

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

fn collider_time(home: &Home) -> Baseline {
    let times = (0..RUNS).map(|_| {
        let begun = Instant::now();
        let _solid = Solid::new(home);
        begun.elapsed()
    });
    Baseline::Bare(Spread::of(times).median)
}

/// Milliseconds, MiB, and the milliseconds until play can begin. Each run is a new process, which
/// has no freed memory to reuse.
fn cost(file: Option<&Path>) -> Result<[f64; 3], Failure> {
    let runs = (0..RUNS).map(|_| {
        let output = in_new_process(file)?.arg("--bake-once").output().map_err(cannot_run)?;
        serde_json::from_slice(&output.stdout)
            .map_err(|_| Failure::Run(String::from_utf8_lossy(&output.stderr).trim().into()))
    });
    let mut runs: Vec<[f64; 3]> = runs.collect::<Result<_, Failure>>()?;
    Ok([0, 1, 2].map(|measure| {
        runs.sort_by(|a, b| a[measure].total_cmp(&b[measure]));
        runs[RUNS / 2][measure]
    }))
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
    let [whole, first] = elapsed?.map(|time| time.as_secs_f64() * 1000.0);
    writeln!(std::io::stdout(), "[{whole}, {}, {first}]", peak - before).map_err(cannot_run)
}
