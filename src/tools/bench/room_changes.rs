//! The worst frame while a room loads or changes, at a headset's pace and with four dragons.

use super::{headset, middle_run, prelude::*};
use crate::{
    view,
    world::{
        baked_home::{self, BakedHome},
        home::CurrentHome,
    },
};

/// The rooms loaded in turn: `true` for the scan, `false` for a plain floor. They make a first
/// load, then a rescan, a plain floor and back, twice over.
const IS_SCAN: [bool; 7] = [true, true, false, true, true, false, true];
/// Frames still timed after a room takes effect, while its occluder is sent to the GPU.
const AFTERMATH_FRAMES: usize = 18;
/// Untimed frames of play between two room changes.
const PLAY_BETWEEN_FRAMES: usize = 130;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let worst = |spread: &Spread| spread.worst;
    let time_bare = || {
        let mut baseline = BareEngine::new();
        Ok(Spread::of(IS_SCAN.iter().flat_map(|_| {
            baseline.change_room(&scenario.baked_home.solid);
            [(); AFTERMATH_FRAMES].map(|()| paced(baseline.frame()))
        })))
    };
    let bare = middle_run(time_bare, worst)?;
    let game = middle_run(|| time_changes(scenario), worst)?;
    let worst = row("Worst frame while a room loads or changes", game.worst, "ms");
    print([worst.at_most(4.0).beside_bare(bare.worst)])
}

fn time_changes(scenario: &Scenario) -> Result<Spread, Failure> {
    let start = scenario.baked_home.start();
    let plain = Arc::new(Home::plain_floor(start, 3.0).map_err(Failure::Run)?);
    let mut replay = Replay::in_app(
        headset::app()?,
        GamePlugin { home: None, ..scenario.game(4) },
        scenario.records()?,
    )?;
    offscreen::draw_from_now_on(&mut replay.app);
    (0..AFTERMATH_FRAMES).for_each(|_| _ = paced(timed_frame(&mut replay.app)));

    let (mut times, mut script) = (Vec::new(), Some(scenario::script(scenario.fetches(10, 0))?));
    for is_scan in IS_SCAN {
        let home = if is_scan { &scenario.home } else { &plain };
        replay.app.insert_resource(CurrentHome(Arc::clone(home)));
        times.push(paced(timed_frame(&mut replay.app)));
        while baked_home::is_baking(replay.app.world())
            || view::is_building_occluder(replay.app.world())
        {
            times.push(paced(timed_frame(&mut replay.app)));
        }
        let is_baked = replay.app.world().contains_resource::<BakedHome>();
        if let Some(script) = script.take_if(|_| is_baked) {
            replay.begin(script, HandQuality::Quest);
        }
        times.extend((0..AFTERMATH_FRAMES).map(|_| paced(timed_frame(&mut replay.app))));
        (0..PLAY_BETWEEN_FRAMES).for_each(|_| _ = timed_frame(&mut replay.app));
    }
    Ok(Spread::of(times))
}
