//! Memory and entities over a long day of play, with four dragons, the view and rescans.

use indicatif::ProgressBar;

use super::{headset, prelude::*, resident_mib};

/// How much play is simulated, in game time.
const LASTING_S: u64 = 8 * 3600;
/// Game steps for each update of the view; the most that a replay allows.
const STRIDE: u32 = 18;
/// The room is replaced, as by a rescan, once in this many runs of the tour script.
const RESCAN_EVERY_TOURS: u64 = 30;
/// The most growth that passes as no leak. Growth within this is the allocator's noise.
const FLAT_PERCENT: f64 = 5.0;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let mut replay = Replay::in_app(headset::app()?, scenario.game(4), scenario.records()?)?;
    offscreen::draw_from_now_on(&mut replay.app);
    offscreen::switch_cameras(&mut replay.app, false);
    replay.stride = STRIDE;

    let (bar, mut samples, mut cut_short) = (ProgressBar::new(LASTING_S), Vec::new(), 0);
    for tour in 0.. {
        if tour % RESCAN_EVERY_TOURS == 0 {
            replay.change_room(Arc::clone(&scenario.home))?;
        }
        let played = replay.play_script(scenario::script(scenario.tour(tour))?, HandQuality::Quest);
        cut_short += u32::from(played.is_err());
        let world = replay.app.world();
        samples.push([resident_mib(), world.entities().count_spawned().into()]);
        bar.set_position(world.resource::<Time<Fixed>>().elapsed().as_secs());
        if bar.position() >= LASTING_S {
            break;
        }
    }
    bar.finish_and_clear();

    let tours = format!("Tours in 8 hours; {cut_short} ended early");
    print([row(tours, samples.len() as f64, "")])?;
    for (column, (what, unit)) in [("Memory", "MiB"), ("Entities", "")].into_iter().enumerate() {
        let (first, last) = (samples[0][column], samples[samples.len() - 1][column]);
        let most = samples.iter().map(|sample| sample[column]).fold(0.0, f64::max);
        let half_way = samples[samples.len() / 2][column];
        let growth = 100.0 * (last / first - 1.0);
        print([
            row(format!("{what} after the first tour"), first, unit),
            row(format!("{what} half way"), half_way, unit),
            row(format!("{what} at the end"), last, unit),
            row(format!("{what} at most"), most, unit),
            row(format!("{what}, growth from first to last"), growth, "%").at_most(FLAT_PERCENT),
        ])?;
    }
    Ok(())
}
