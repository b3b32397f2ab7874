//! Counts, at the Vulkan driver, what each eye of a headset draws.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        render_resource::{PipelineCache, PipelineDescriptor},
    },
};
use serde_json::Value;

use super::{
    headset::{self, EYES, Engine},
    report::{Baseline, Figure},
    scaled_rooms,
    scenario::{self, Scenario},
    vulkan_spy::{self, Pass, Work},
};
use crate::{
    game::GamePlugin,
    platform::{Failure, quest_hands::HandQuality},
    tools::{offscreen, replay::Replay},
    view,
    world::home::Home,
};

/// Game steps for each drawn frame. Larger is quicker, but may miss the busiest frame.
const STRIDE: u32 = 12;

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let tour = || (scenario.game(4), scenario.tour(0));
    let game = count(Engine::Game, Arc::clone(&scenario.home), tour())?;
    let stock = count(Engine::Stock, Arc::clone(&scenario.home), tour())?;
    let finer = count(Engine::Game, Arc::new(scaled_rooms::finer(&scenario.home)), tour())?;
    let toys = count(
        Engine::Game,
        Arc::clone(&scenario.home),
        (scenario.fullest_game(), scenario.games()),
    )?;
    let rows = [
        ("Passes per eye", game.passes, 1.0, Some(stock.passes)),
        ("Attachment bytes a pixel, loaded and stored", game.bytes, 4.0, Some(stock.bytes)),
        ("Submissions a frame", game.submissions, 1.0, Some(stock.submissions)),
        ("Draws per eye, 4 dragons, at most", game.draws, 25.0, None),
        ("Triangles per eye, at most", game.triangles, 100_000.0, None),
        ("  with ten times the scan's triangles", finer.triangles, 100_000.0, None),
        ("Draws with every toy and hat", toys.draws, 25.0, None),
        ("Triangles with every toy and hat", toys.triangles, 120_000.0, None),
        (
            "Pipelines compiled after the first frames",
            game.late_pipelines.max(toys.late_pipelines),
            0.0,
            None,
        ),
        // Bevy's renderer always makes one, for its sparse buffers.
        ("Compute pipelines", game.compute_pipelines, 1.0, Some(stock.compute_pipelines)),
    ];
    rows.into_iter().try_for_each(|(name, count, most, stock)| {
        let baseline = stock.map(|count| Baseline::Stock(count.into()));
        Figure { name, value: count.into(), unit: "", at_most: Some(most), baseline }.print()
    })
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
    engine: Engine,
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
