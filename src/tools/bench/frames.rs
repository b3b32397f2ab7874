//! CPU time a frame, for the game and the animation, while a fetch is in progress.

use bevy::prelude::*;

use super::{
    baseline::{BareEngine, timed_frame},
    middle_run,
    report::{Baseline, Figure},
    scenario::{self, Scenario},
};
use crate::{
    base::step::GameSystems,
    game::pet::Behaviour,
    input::Tracking,
    platform::{Failure, frame_times::Spread, quest_hands::HandQuality},
    tools::replay::Replay,
};

/// How many fetches are timed.
const THROWS: usize = 30;

/// What the scripted player did, and whether a dragon was playing with them, at each step.
#[derive(Resource, Default)]
pub struct RecordedInput(pub Vec<(Tracking, bool)>);

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    for (dragons, whom, most) in [(1, "1 dragon", 0.5), (4, "4 dragons", 1.0)] {
        let input = record_input(scenario, dragons, THROWS)?;
        let game = middle_run(|| time_game(scenario, dragons, &input), |spread| spread.p99)?;
        let bare = middle_run(
            || {
                let mut baseline = BareEngine::new();
                baseline.change_room(&scenario.playground.solid);
                Ok(Spread::of(input.0.iter().map(|_| baseline.frame())))
            },
            |spread| spread.p99,
        )?;
        let rows = [
            ("median", game.median, bare.median, None),
            ("p99", game.p99, bare.p99, Some(most)),
            ("worst", game.worst, bare.worst, None),
        ];
        for (which, value, bare, at_most) in rows {
            Figure {
                name: &format!("CPU a frame, {whom}, {which}"),
                value,
                unit: "ms",
                at_most,
                baseline: Some(Baseline::Bare(bare)),
            }
            .print()?;
        }
    }
    Ok(())
}

/// The scripted player is no part of the game, so its input is recorded first, untimed.
pub fn record_input(
    scenario: &Scenario,
    dragons: usize,
    throws: usize,
) -> Result<RecordedInput, Failure> {
    let note =
        |tracking: Res<Tracking>, pets: Query<&Behaviour>, mut input: ResMut<RecordedInput>| {
            input.0.push((tracking.clone(), pets.iter().any(|pet| pet.item().is_some())));
        };
    let mut app = scenario::headless_app();
    app.init_resource::<RecordedInput>().add_systems(FixedUpdate, note.in_set(GameSystems::Record));
    let mut replay = Replay::in_app(app, scenario.game(dragons), scenario.records()?)?;
    replay.play_script(scenario::script(scenario.fetches(throws, 0))?, HandQuality::Quest)?;
    Ok(replay.app.world_mut().remove_resource().unwrap_or_default())
}

fn time_game(
    scenario: &Scenario,
    dragons: usize,
    input: &RecordedInput,
) -> Result<Spread, Failure> {
    let mut replay =
        Replay::in_app(scenario::headless_app(), scenario.game(dragons), scenario.records()?)?;
    let times = input.0.iter().filter_map(|(tracking, is_fetching)| {
        let time = timed_frame(replay.app.insert_resource(tracking.clone()));
        is_fetching.then_some(time)
    });
    Ok(Spread::of(times))
}
