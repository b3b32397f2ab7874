//! Counts, at the Vulkan driver, what each eye of a headset draws.

use bevy::render::{
    RenderApp,
    render_resource::{PipelineCache, PipelineDescriptor},
};
use serde_json::Value;

use super::{
    headset::{self, EYES, EngineSetup},
    prelude::*,
    scaled_rooms,
    vulkan_spy::{self, Pass, Work},
};
use crate::view;

/// Game steps for each drawn frame. Larger is quicker, but may miss the busiest frame.
const STRIDE: u32 = 12;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let tour = || (scenario.game(4), scenario.tour(0));
    let game = count(EngineSetup::Game, Arc::clone(&scenario.home), tour())?;
    let stock = count(EngineSetup::Stock, Arc::clone(&scenario.home), tour())?;
    let finer = count(EngineSetup::Game, Arc::new(scaled_rooms::finer(&scenario.home)), tour())?;
    let fullest = (scenario.fullest_game(), scenario.games());
    let toys = count(EngineSetup::Game, Arc::clone(&scenario.home), fullest)?;
    let most = |name, count: u32, target: f64| row(name, count, "").at_most(target);
    let stock_has = |count: u32| Baseline::Stock(count.into());
    let late_pipelines = game.late_pipelines.max(toys.late_pipelines);
    print([
        most("Passes per eye", game.passes, 1.0).beside(stock_has(stock.passes)),
        most("Attachment bytes a pixel, loaded and stored", game.bytes, 4.0)
            .beside(stock_has(stock.bytes)),
        most("Submissions a frame", game.submissions, 1.0).beside(stock_has(stock.submissions)),
        most("Draws per eye, 4 dragons, at most", game.draws, 25.0),
        most("Triangles per eye, at most", game.triangles, 100_000.0),
        most("  with ten times the scan's triangles", finer.triangles, 100_000.0),
        most("Draws with every toy and hat", toys.draws, 25.0),
        most("Triangles with every toy and hat", toys.triangles, 120_000.0),
        most("Pipelines compiled after the first frames", late_pipelines, 0.0),
        // Bevy's renderer always makes one, for its sparse buffers.
        most("Compute pipelines", game.compute_pipelines, 1.0)
            .beside(stock_has(stock.compute_pipelines)),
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
    late_pipelines: u32,
    compute_pipelines: u32,
}

fn count(
    engine: EngineSetup,
    room: Arc<Home>,
    (game, steps): (GamePlugin, Vec<Value>),
) -> Result<Counts, Failure> {
    let mut app = headset::app(engine)?;
    app.init_resource::<Counts>().add_systems(First, count_last_frame);
    // As on a headset, the room comes after the first frames.
    let mut replay = Replay::in_app(app, GamePlugin { home: None, ..game }, default())?;
    offscreen::warm_up(&mut replay.app);
    let at_the_start = pipelines(&replay.app).count();
    replay.change_room(room)?;
    offscreen::update_until(&mut replay.app, |world| {
        (!view::is_building_occluder(world)).then_some(())
    })?;

    vulkan_spy::take_work();
    replay.app.insert_resource(Counts::default());
    replay.stride = STRIDE;
    replay.play_script(scenario::script(steps)?, HandQuality::Quest)?;
    let late_pipelines = (pipelines(&replay.app).count() - at_the_start) as u32;
    let compute_pipelines = pipelines(&replay.app)
        .filter(|pipeline| matches!(pipeline, PipelineDescriptor::ComputePipelineDescriptor(_)))
        .count() as u32;
    let drawn = replay.app.world_mut().remove_resource().unwrap_or_default();
    Ok(Counts { late_pipelines, compute_pipelines, ..drawn })
}

fn pipelines(app: &App) -> impl Iterator<Item = &PipelineDescriptor> {
    let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
    cache.pipelines().map(|pipeline| &pipeline.descriptor)
}

fn count_last_frame(mut most: ResMut<Counts>) {
    let Work { passes, submissions } = vulkan_spy::take_work();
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
