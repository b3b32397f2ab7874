//! The parts of Bevy that every source needs in order to draw.

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder, asset::AssetTrackingSystems, ecs::schedule::ScheduleLabel, prelude::*,
    time::common_conditions::on_real_timer,
};

/// How often the assets that nothing uses are freed. Looking for them takes five systems.
const FREEING_EVERY: Duration = Duration::from_millis(250);

/// With no window and no log. Bevy's own plugins for meshes and cameras only feed its renderer.
pub fn plugins() -> PluginGroupBuilder {
    // Systems run on one thread, so the pool for their parallel work has nothing to do.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.max_threads = 1;
    MinimalPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .add(TransformPlugin)
        .add(AssetPlugin::default())
        .add(ImagePlugin::default())
        .add(set_up_assets)
        .add(|app: &mut App| _ = app.add_systems(Startup, build_steps))
}

fn set_up_assets(app: &mut App) {
    app.init_asset::<Mesh>()
        .configure_sets(PreUpdate, AssetTrackingSystems.run_if(on_real_timer(FREEING_EVERY)));
}

/// Putting the systems in order takes milliseconds, which Bevy would spend in the first step.
fn build_steps(world: &mut World) {
    for schedule in [FixedUpdate.intern(), FixedPostUpdate.intern()] {
        // A faulty schedule reports itself when it runs.
        let _ = world.try_schedule_scope(schedule, |world, schedule| schedule.initialize(world));
    }
}
