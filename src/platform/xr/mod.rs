//! A headset, through OpenXR: the Android app, and `--xr` on a desktop.

mod controllers;
mod depth;
mod display;
mod entities;
mod events;
mod floor_anchor;
mod frame;
mod frame_loop;
mod hands;
mod haptics;
mod imported_rooms;
mod nest_anchors;
mod notice;
mod performance;
mod rooms;
mod runtime;
mod sampling;
mod scene;
mod session;
mod swapchains;
mod throttling;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_mod_openxr::{
    init::should_run_frame_loop, openxr_session_running, spaces::OxrSpacePatchingPlugin,
};
use bevy_mod_xr::session::XrSessionPlugin;

use self::{runtime::XrRuntime, session::SessionFailure};
#[cfg(target_os = "android")]
use super::android::permission;
use super::{Failure, Records, engine};
use crate::{
    game::GamePlugin,
    storage::{recording::Recorder, trace::Trace},
    view::{self, render::Gpu},
    world::baked_home::BakeFailed,
};

/// Only Android asks the player.
#[cfg(not(target_os = "android"))]
mod permission {
    pub const SCENE: AlwaysGranted = AlwaysGranted;

    pub struct AlwaysGranted;

    impl AlwaysGranted {
        pub fn is_granted(&self) -> bool {
            true
        }

        pub fn request(&self) {}
    }
}

/// The stages of reading the headset in a frame, in order. They run only while the session does.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum XrSystems {
    /// The tracking origin is placed in the room.
    Frame,
    /// bevy_oxr locates the joints.
    Hands,
    /// The head and the hands are sampled.
    Sample,
    /// The scene is searched, its room adopted, and depth acquired.
    Room,
    /// The game's own anchors are made and found.
    Anchors,
    Notice,
}

/// Plays in the headset's own room, unless the game already has one. `host` adds what the system
/// beneath OpenXR supplies, such as sound.
pub fn run(
    game: GamePlugin,
    records: Records,
    export_room: Option<PathBuf>,
    host: impl FnOnce(&mut App),
) -> Result<(), Failure> {
    let mut app = App::new();
    add_engine(&mut app)?;
    let has_room = game.home.is_some();
    app.add_plugins((game, view::plugin, view::sound_plugin))
        .add_plugins((
            session::plugin,
            frame_loop::plugin,
            performance::plugin,
            display::plugin,
            frame::plugin,
            hands::plugin,
            controllers::plugin,
            haptics::plugin,
            sampling::plugin,
            throttling::plugin,
        ))
        .configure_sets(
            PreUpdate,
            (
                XrSystems::Frame,
                XrSystems::Hands,
                XrSystems::Sample,
                XrSystems::Room,
                XrSystems::Anchors,
                XrSystems::Notice,
            )
                .chain()
                .run_if(openxr_session_running)
                .run_if(should_run_frame_loop),
        )
        .add_systems(Last, (flush_trace, log_failed_bakes));
    if has_room {
        app.add_plugins(frame::start_on_open_floor);
    } else {
        app.add_plugins((scene::plugin, rooms::plugin, notice::plugin, depth::plugin))
            .add_plugins((floor_anchor::plugin, nest_anchors::plugin))
            .insert_resource(rooms::ExportPath(export_room));
    }
    host(&mut app);
    records.add_to(&mut app);
    // A world drops its resources in any order, and the device must outlive the session.
    play(Box::leak(Box::new(app)))
}

/// With no window. Under winit, a paused Android app would get no updates.
fn add_engine(app: &mut App) -> Result<(), Failure> {
    // Android has a log of its own, and no terminal.
    #[cfg(not(target_os = "android"))]
    app.add_plugins((bevy::log::LogPlugin::default(), bevy::app::TerminalCtrlCHandlerPlugin));
    let (runtime, gpu) = XrRuntime::connect()?;
    app.insert_resource(gpu).add_plugins((
        engine::plugins(),
        XrSessionPlugin { auto_handle: false },
        OxrSpacePatchingPlugin,
    ));
    runtime.add_to(app);
    Ok(())
}

/// The runtime sets the pace, by holding each update until its frame is due.
fn play(app: &mut App) -> Result<(), Failure> {
    app.finish();
    app.cleanup();
    while app.should_exit().is_none() {
        app.update();
        if let Err(cause) = frame_loop::end(app.world_mut()) {
            session::stop(app.world_mut(), cause);
            // The systems that save on exit have already run for this frame.
            app.world_mut().run_schedule(Last);
        }
    }
    let world = app.world_mut();
    if let Some(Err(error)) = world.get_resource::<Recorder>().map(Recorder::outcome) {
        warn!("{error}");
    }
    if let Some(fault) = world.resource::<Gpu>().fault() {
        return Err(Failure::Run(fault.into()));
    }
    world.remove_resource().map_or(Ok(()), |SessionFailure(failure)| Err(failure))
}

/// Every frame, as a headset can stop the app at any time.
fn flush_trace(mut commands: Commands, trace: Option<ResMut<Trace>>) {
    if let Some(Err(error)) = trace.map(|mut trace| trace.flush()) {
        error!("{error}");
        commands.remove_resource::<Trace>();
    }
}

fn log_failed_bakes(mut failures: MessageReader<BakeFailed>) {
    failures.read().for_each(|BakeFailed(error)| error!("{error}"));
}

/// Negative results are errors.
fn check(result: openxr::sys::Result) -> openxr::Result<()> {
    if result.into_raw() < 0 { Err(result) } else { Ok(()) }
}
