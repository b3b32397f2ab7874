//! Counts, at the Vulkan driver, what each eye of a headset draws.

use serde_json::Value;

use super::{
    headset::{self, EYES},
    prelude::*,
    scaled_rooms,
    vulkan_spy::{self, Pass, Work},
};
use crate::view;

/// Game steps for each drawn frame. Larger is quicker, but may miss the busiest frame.
const STRIDE: u32 = 12;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let tour = || (scenario.game(4), scenario.tour(0));
    let game = count(Arc::clone(&scenario.home), tour())?;
    let finer = count(Arc::new(scaled_rooms::finer(&scenario.home)), tour())?;
    let toys = count(Arc::clone(&scenario.home), (scenario.fullest_game(), scenario.games()))?;
    let most = |name, count: u32, target: f64| row(name, count, "").at_most(target);
    print([
        most("Passes per eye", game.passes, 1.0),
        most("Attachment bytes a pixel, loaded and stored", game.bytes, 4.0),
        most("Submissions a frame", game.submissions, 1.0),
        most("Draws per eye, 4 dragons, at most", game.draws, 25.0),
        most("Triangles per eye, at most", game.triangles, 100_000.0),
        most("  with ten times the scan's triangles", finer.triangles, 100_000.0),
        most("Draws with every toy and hat", toys.draws, 25.0),
        most("Triangles with every toy and hat", toys.triangles, 120_000.0),
        most("Pipelines compiled in play", game.pipelines + toys.pipelines, 0.0),
    ])
}

/// The most in any frame, for one eye.
#[derive(Resource, Default)]
struct Counts {
    passes: u32,
    bytes: u32,
    draws: u32,
    triangles: u32,
    /// For both eyes together.
    submissions: u32,
    /// In all the frames.
    pipelines: u32,
}

fn count(room: Arc<Home>, (game, steps): (GamePlugin, Vec<Value>)) -> Result<Counts, Failure> {
    let mut app = headset::app()?;
    vulkan_spy::take_work();
    app.init_resource::<Counts>().add_systems(Last, count_frame);
    // As on a headset, the room comes after the first frames.
    let mut replay = Replay::in_app(app, GamePlugin { home: None, ..game }, default())?;
    offscreen::draw_from_now_on(&mut replay.app);
    replay.change_room(room)?;
    offscreen::update_until(&mut replay.app, |world| !view::is_building_occluder(world))?;
    // The first draw also cleared the depth map, in a pass of its own.
    let pipelines = replay.app.world().resource::<Counts>().pipelines;
    replay.app.insert_resource(Counts { pipelines, ..default() });
    replay.stride = STRIDE;
    replay.play_script(scenario::script(steps)?, HandQuality::Quest)?;
    Ok(replay.app.world_mut().remove_resource().unwrap_or_default())
}

fn count_frame(mut most: ResMut<Counts>) {
    let Work { passes, submissions, pipelines } = vulkan_spy::take_work();
    most.pipelines += pipelines;
    most.submissions = most.submissions.max(submissions);
    // One eye's passes all come before the other's.
    for eye in passes.chunks(passes.len().div_ceil(EYES).max(1)) {
        let total = |of: fn(&Pass) -> u32| eye.iter().map(of).sum::<u32>();
        most.passes = most.passes.max(eye.len() as u32);
        most.bytes = most.bytes.max(total(|pass| pass.bytes));
        most.draws = most.draws.max(total(|pass| pass.draws));
        most.triangles = most.triangles.max(total(|pass| pass.triangles));
    }
}
