//! A headset's whole frame on the main thread: the step, the view and both eyes' passes.

use std::{num::NonZero, time::Instant};

use bevy::camera::visibility::RenderLayers;

use super::{
    frame_parts::{self, FrameParts},
    frames::{RecordedInput, record_input},
    median_by,
    prelude::*,
    vulkan_spy,
};
use crate::{
    base::step::STEPS_PER_SECOND,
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
/// The bare engine's frames are all alike, so fewer will do.
const BARE_FRAMES: usize = 3 * STEPS_PER_SECOND as usize;
/// The middle run is reported, so that one stall of the machine does not decide a figure.
const RUNS: usize = 3;
/// The sample rate of the mixer that stands in for the headset's audio device.
const AUDIO_HZ: u32 = 48_000;

/// The engine with the view and both eyes, which start switched off.
pub fn app() -> Result<App, Failure> {
    let mut app = App::new();
    offscreen::add_engine(&mut app, vulkan_spy::device()?);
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
    let (mut runs, mut bare_runs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let mut app = app()?;
        app.add_plugins(frame_parts::plugin);
        let (whole, parts) = play(
            scenario,
            app,
            &input,
            |_| {},
            |app| {
                let whole = timed_frame(app);
                (whole, app.world().resource::<FrameParts>().split(whole))
            },
        )?
        .into_iter()
        .unzip::<_, _, Vec<_>, Vec<_>>();
        let medians = [0, 1, 2].map(|part| Spread::of(parts.iter().map(|all| all[part])).median);
        runs.push((Spread::of(whole), medians));

        let mut bare = BareEngine::new();
        bare.change_room(&scenario.baked_home.solid);
        bare_runs.push(Spread::of((0..BARE_FRAMES).map(|_| paced(bare.frame()))));
    }
    let (whole, [step, view, drawing]) = median_by(runs, |(whole, _)| whole.median);
    let bare = median_by(bare_runs, |run| run.median);
    let systems = play(scenario, app()?, &input, |_| {}, frame_parts::count_systems)?;
    print([
        row("Whole frame, 4 dragons, both eyes, median", whole.median, "ms")
            .at_most(1.5)
            .beside_bare(bare.median),
        row("  the step: gameplay, physics and animation", step, "ms"),
        row("  the view, and the engine's own upkeep", view, "ms"),
        row("  drawing", drawing, "ms"),
        row("  p99 of the whole", whole.p99, "ms").beside_bare(bare.p99),
        row("Systems run in a frame, at most", systems.into_iter().max().unwrap_or(0), "")
            .at_most(150.0),
    ])
}

/// Returns what `frame` measures in each frame. `prepare` runs just before the first.
pub fn play<T>(
    scenario: &Scenario,
    app: App,
    input: &RecordedInput,
    prepare: impl FnOnce(&mut World),
    frame: impl Fn(&mut App) -> T,
) -> Result<Vec<T>, Failure> {
    let Replay { mut app, .. } = Replay::in_app(app, scenario.game(4), scenario.records()?)?;
    offscreen::draw_from_now_on(&mut app);
    offscreen::update_until(&mut app, |world| !view::is_building_occluder(world))?;
    let (mixer, mut sound) =
        rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::new(AUDIO_HZ).expect("it is not zero"));
    prepare(app.insert_resource(Speakers(mixer)).world_mut());
    let frames = input.iter().take(FRAMES).map(|step| {
        let begun = Instant::now();
        let measure = frame(app.insert_resource(step.tracking.clone()));
        // On a headset, these are other threads' work.
        (0..AUDIO_HZ / STEPS_PER_SECOND).for_each(|_| _ = sound.next());
        vulkan_spy::take_work();
        paced(begun.elapsed());
        measure
    });
    Ok(frames.collect())
}
