//! CPU time a frame, for the game and the animation, while a fetch is in progress.

use std::time::Duration;

use serde_json::{Value, json};

use super::{middle_run, prelude::*};
use crate::{base::step::GameSystems, game::pet::PetStatus, input::Tracking, tools::made_up};

/// How many fetches are timed.
const THROWS: usize = 30;

/// What the scripted player did at each step.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct RecordedInput(Vec<InputStep>);

pub struct InputStep {
    pub tracking: Tracking,
    /// Whether a dragon is busy with an item.
    is_playing: bool,
}

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let fetches = || scenario.fetches(THROWS, 0);
    report("CPU a frame, 1 dragon", scenario, &|| scenario.game(1), fetches(), Some(0.5), None)?;
    let most = Some(1.0);
    report("CPU a frame, 4 dragons", scenario, &|| scenario.game(4), fetches(), most, most)?;
    let fullest = || scenario.fullest_game();
    report("With every toy, 4 dragons", scenario, &fullest, scenario.games(), most, most)?;
    let room = scenario.made_up("partition", &made_up::partitioned_room())?;
    let steps = across_the_partition();
    report("Round a partition, 4 dragons", &room, &|| room.game(4), steps, None, most)?;
    let home = scenario.six_rooms()?;
    let steps = home.fetches(THROWS / 2, 0);
    report("In six rooms, 4 dragons", &home, &|| home.game(4), steps, None, most)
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

fn report(
    name: &str,
    scenario: &Scenario,
    game: &dyn Fn() -> GamePlugin,
    steps: Vec<Value>,
    p99_target: Option<f64>,
    worst_target: Option<f64>,
) -> Result<(), Failure> {
    let input = &record_input(scenario, game(), steps)?;
    let (game, game_work) = time_thrice(|| time_game(scenario, game(), input))?;
    let (bare, bare_work) = time_thrice(|| {
        let mut baseline = BareEngine::new();
        baseline.change_room(&scenario.baked_home.solid);
        Ok(input.iter().map(|_| baseline.frame()).collect())
    })?;
    let ms = |name: String, value: f64, bare| row(name, value, "ms").beside_bare(bare);
    print([
        ms(format!("{name}, median"), game.median, bare.median),
        ms(format!("{name}, p99"), game.p99, bare.p99).at_most(p99_target),
        ms(format!("{name}, worst"), game.worst, bare.worst).at_most(worst_target),
        ms("  the worst that every run has".into(), game_work, bare_work),
    ])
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
    game: GamePlugin,
    steps: Vec<Value>,
) -> Result<RecordedInput, Failure> {
    let note =
        |tracking: Res<Tracking>, pets: Query<&PetStatus>, mut input: ResMut<RecordedInput>| {
            let is_playing = pets.iter().any(|pet| pet.item.is_some());
            input.push(InputStep { tracking: tracking.clone(), is_playing });
        };
    let mut app = scenario::headless_app();
    app.init_resource::<RecordedInput>().add_systems(FixedUpdate, note.in_set(GameSystems::Record));
    let mut replay = Replay::in_app(app, game, scenario.records()?)?;
    replay.play_script(scenario::script(steps)?, HandQuality::Quest)?;
    Ok(replay.app.world_mut().remove_resource().unwrap_or_default())
}

fn time_game(
    scenario: &Scenario,
    game: GamePlugin,
    input: &RecordedInput,
) -> Result<Vec<Duration>, Failure> {
    let mut replay = Replay::in_app(scenario::headless_app(), game, scenario.records()?)?;
    let times = input.iter().filter_map(|InputStep { tracking, is_playing }| {
        let time = timed_frame(replay.app.insert_resource(tracking.clone()));
        is_playing.then_some(time)
    });
    Ok(times.collect())
}
