//! CPU time a frame, for the game and the animation, while a fetch is in progress.

use std::time::Duration;

use bevy::prelude::*;
use serde_json::{Value, json};

use super::{
    baseline::{BareEngine, timed_frame},
    middle_run,
    report::{Baseline, Figure},
    scenario::{self, Scenario},
};
use crate::{
    base::step::GameSystems,
    game::{GamePlugin, pet::Behaviour},
    input::Tracking,
    platform::{Failure, frame_times::Spread, quest_hands::HandQuality},
    tools::{made_up, replay::Replay},
};

/// How many fetches are timed.
const THROWS: usize = 30;

/// What the scripted player did, and whether a dragon was playing with them, at each step.
#[derive(Resource, Default)]
pub struct RecordedInput(pub Vec<(Tracking, bool)>);

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    for (dragons, whom, p99, worst) in
        [(1, "1 dragon", 0.5, None), (4, "4 dragons", 1.0, Some(1.0))]
    {
        let input =
            record_input(scenario, &|| scenario.game(dragons), scenario.fetches(THROWS, 0))?;
        report(
            scenario,
            &|| scenario.game(dragons),
            &input,
            &format!("CPU a frame, {whom}"),
            [Some(p99), worst],
        )?;
    }
    let input = record_input(scenario, &|| scenario.fullest_game(), scenario.games())?;
    report(
        scenario,
        &|| scenario.fullest_game(),
        &input,
        "With every toy, 4 dragons",
        [Some(1.0), Some(1.0)],
    )?;
    let partition = scenario.made_up("partition", &made_up::partitioned_room())?;
    let input = record_input(&partition, &|| partition.game(4), across_the_partition())?;
    report(
        &partition,
        &|| partition.game(4),
        &input,
        "Round a partition, 4 dragons",
        [None, Some(1.0)],
    )?;
    let home = scenario.six_rooms()?;
    let input = record_input(&home, &|| home.game(4), home.fetches(THROWS / 2, 0))?;
    report(&home, &|| home.game(4), &input, "In six rooms, 4 dragons", [None, Some(1.0)])
}

/// The ball is left just behind the wall, at the end that is far from the gap.
fn across_the_partition() -> Vec<Value> {
    let fetch = |side: f32| {
        [
            json!({"do": "grab", "target": "ball"}),
            json!({"do": "walk", "to": [side, 3.2]}),
            json!({"do": "drop", "at": [1.5 * side, 0.3, 3.2]}),
            json!({"do": "walk", "to": [-side, 3.2]}),
            json!({"do": "wait_for", "events": ["delivered", "respawned"], "timeout": 60}),
        ]
    };
    [1.0, 1.0, -1.0].into_iter().flat_map(fetch).collect()
}

/// `targets` are for the 99th percentile and the worst frame.
fn report(
    scenario: &Scenario,
    game: &dyn Fn() -> GamePlugin,
    input: &RecordedInput,
    name: &str,
    targets: [Option<f64>; 2],
) -> Result<(), Failure> {
    let (game, game_work) = time_thrice(|| time_game(scenario, game, input))?;
    let (bare, bare_work) = time_thrice(|| {
        let mut baseline = BareEngine::new();
        baseline.change_room(&scenario.baked_home.solid);
        Ok(input.0.iter().map(|_| baseline.frame()).collect())
    })?;
    let rows = [
        (format!("{name}, median"), game.median, bare.median, None),
        (format!("{name}, p99"), game.p99, bare.p99, targets[0]),
        (format!("{name}, worst"), game.worst, bare.worst, targets[1]),
        ("  the worst that every run has".into(), game_work, bare_work, None),
    ];
    rows.into_iter().try_for_each(|(name, value, bare, at_most)| {
        Figure { name: &name, value, unit: "ms", at_most, baseline: Some(Baseline::Bare(bare)) }
            .print()
    })
}

/// The middle run, and the worst of each frame's best time. The runs do the same work in each
/// frame, so the second figure leaves out the machine's own stalls.
fn time_thrice(
    mut run: impl FnMut() -> Result<Vec<Duration>, Failure>,
) -> Result<(Spread, f64), Failure> {
    let mut best: Vec<Duration> = Vec::new();
    let timed = || {
        let times = run()?;
        best.resize(times.len(), Duration::MAX);
        best.iter_mut().zip(&times).for_each(|(best, &time)| *best = time.min(*best));
        Ok(Spread::of(times))
    };
    let middle = middle_run(timed, |spread| spread.p99)?;
    Ok((middle, Spread::of(best).worst))
}

/// The scripted player is no part of the game, so its input is recorded first, untimed.
pub fn record_input(
    scenario: &Scenario,
    game: &dyn Fn() -> GamePlugin,
    steps: Vec<Value>,
) -> Result<RecordedInput, Failure> {
    let note =
        |tracking: Res<Tracking>, pets: Query<&Behaviour>, mut input: ResMut<RecordedInput>| {
            input.0.push((tracking.clone(), pets.iter().any(|pet| pet.item().is_some())));
        };
    let mut app = scenario::headless_app();
    app.init_resource::<RecordedInput>().add_systems(FixedUpdate, note.in_set(GameSystems::Record));
    let mut replay = Replay::in_app(app, game(), scenario.records()?)?;
    replay.play_script(scenario::script(steps)?, HandQuality::Quest)?;
    Ok(replay.app.world_mut().remove_resource().unwrap_or_default())
}

fn time_game(
    scenario: &Scenario,
    game: &dyn Fn() -> GamePlugin,
    input: &RecordedInput,
) -> Result<Vec<Duration>, Failure> {
    let mut replay = Replay::in_app(scenario::headless_app(), game(), scenario.records()?)?;
    let times = input.0.iter().filter_map(|(tracking, is_fetching)| {
        let time = timed_frame(replay.app.insert_resource(tracking.clone()));
        is_fetching.then_some(time)
    });
    Ok(times.collect())
}
