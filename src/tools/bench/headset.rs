//! A headset's whole frame on the main thread: game, view, extraction and both eyes' passes.

use std::num::NonZero;

use bevy::camera::visibility::RenderLayers;

use super::{
    frames::{RecordedInput, record_input},
    middle_run,
    prelude::*,
    vulkan_spy,
};
use crate::{
    base::step::STEPS_PER_SECOND,
    platform::renderer,
    view::{self, GAME_LAYER, NEAR_PLANE_M, OCCLUDER_LAYER, Speakers},
};

/// How many cameras draw each frame, as in a headset.
pub const EYES: usize = 2;
/// The side of each eye's image. Size does not affect encoding, and small is quick on a CPU.
const EYE_PIXELS: u32 = 64;
/// Each eye's field of view. Wider than a Quest's, so that culling does not flatter the result.
const EYE_FOV_DEG: f32 = 110.0;
/// How many fetches are recorded as input for the timed frames.
pub const THROWS: usize = 3;
/// The most frames that one run times.
pub const FRAMES: usize = 15 * STEPS_PER_SECOND as usize;
/// The sample rate of the mixer that stands in for the headset's audio device.
const AUDIO_HZ: u32 = 48_000;

#[derive(Clone, Copy)]
pub enum EngineSetup {
    /// The plugins and the pass that a headset runs.
    Game,
    /// The same game and view, on Bevy's default plugins and passes.
    Stock,
}

/// The engine with the view and both eyes, which start switched off.
pub fn app(engine: EngineSetup) -> Result<App, Failure> {
    let mut app = App::new();
    let plugins = match engine {
        EngineSetup::Game => renderer::without_interface(renderer::plugins()),
        EngineSetup::Stock => renderer::stock_plugins(),
    };
    offscreen::add_engine(&mut app, plugins, vulkan_spy::device()?);
    let world = app.add_plugins(view::sound_plugin).world_mut();
    for _ in 0..EYES {
        let (camera, _) = offscreen::spawn_camera(world, UVec2::splat(EYE_PIXELS));
        let (fov, near) = (EYE_FOV_DEG.to_radians(), NEAR_PLANE_M);
        world.entity_mut(camera).insert((
            RenderLayers::from_layers(&[GAME_LAYER, OCCLUDER_LAYER]),
            Projection::from(PerspectiveProjection { fov, near, ..default() }),
        ));
    }
    Ok(app)
}

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let input = record_input(scenario, scenario.game(4), scenario.fetches(THROWS, 0))?;
    let time = |engine| {
        middle_run(|| time_frames(scenario, app(engine)?, &input, |_| {}), |run| run.median)
    };
    let (game, stock) = (time(EngineSetup::Game)?, time(EngineSetup::Stock)?);
    print([
        row("Whole frame, 4 dragons, both eyes, median", game.median, "ms")
            .at_most(1.5)
            .beside(Baseline::Stock(stock.median)),
        row("  as a share of stock Bevy's", 100.0 * game.median / stock.median, "%").at_most(50.0),
        row("  p99", game.p99, "ms").beside(Baseline::Stock(stock.p99)),
    ])
}

/// `prepare` runs just before the first timed frame.
pub fn time_frames(
    scenario: &Scenario,
    app: App,
    input: &RecordedInput,
    prepare: impl FnOnce(&mut World),
) -> Result<Spread, Failure> {
    let Replay { mut app, .. } = Replay::in_app(app, scenario.game(4), scenario.records()?)?;
    offscreen::warm_up(&mut app);
    offscreen::update_until(&mut app, |world| (!view::is_building_occluder(world)).then_some(()))?;
    let (mixer, mut sound) =
        rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::new(AUDIO_HZ).expect("it is not zero"));
    prepare(app.insert_resource(Speakers(mixer)).world_mut());
    Ok(Spread::of(input.iter().take(FRAMES).map(|step| {
        let time = timed_frame(app.insert_resource(step.tracking.clone()));
        // On a headset, these are other threads' work.
        (0..AUDIO_HZ / STEPS_PER_SECOND).for_each(|_| _ = sound.next());
        vulkan_spy::take_work();
        paced(time)
    })))
}
