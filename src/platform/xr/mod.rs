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

use bevy::{log::LogPlugin, prelude::*, render::RenderPlugin};
use bevy_mod_openxr::{
    init::should_run_frame_loop, openxr_session_running, spaces::OxrSpacePatchingPlugin,
};
use bevy_mod_xr::{camera::XrCameraPlugin, session::XrSessionPlugin};

use self::{runtime::XrRuntime, session::SessionFailure};
#[cfg(target_os = "android")]
use super::android::permission;
use super::{Failure, Records, renderer};
use crate::{
    game::{GamePlugin, household::Household},
    storage::{recording::Recorder, save::Saver, trace::Trace},
    view,
    world::baked_home::BakeFailed,
};

/// Only Android asks the player.
#[cfg(not(target_os = "android"))]
mod permission {
    pub fn is_granted() -> bool {
        true
    }

    pub fn request() {}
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
    super::run_on_one_thread(&mut app);
    // A world drops its resources in any order, and the device must outlive the session.
    play(Box::leak(Box::new(app)))
}

/// With no window. Under winit, a paused Android app would get no updates.
fn add_engine(app: &mut App) -> Result<(), Failure> {
    let engine = renderer::without_interface(renderer::without_window(renderer::plugins()));
    // Android has a log of its own, and no terminal.
    #[cfg(target_os = "android")]
    let engine = engine.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    #[cfg(not(target_os = "android"))]
    app.add_plugins(LogPlugin::default());
    let (runtime, render_creation) = XrRuntime::connect()?;
    app.add_plugins((
        engine.disable::<LogPlugin>().set(RenderPlugin { render_creation, ..default() }),
        XrSessionPlugin { auto_handle: false },
        XrCameraPlugin,
        OxrSpacePatchingPlugin,
    ));
    runtime.add_to(app);
    Ok(())
}

/// The runtime sets the pace, by holding each update until its frame is due.
fn play(app: &mut App) -> Result<(), Failure> {
    app.finish();
    app.cleanup();
    let exit = loop {
        app.update();
        frame_loop::end(app.world_mut());
        if let Some(exit) = app.should_exit() {
            break exit;
        }
    };
    let world = app.world_mut();
    // The renderer reports a failure after the systems that save on exit have run.
    if let Some(mut saver) = world.remove_resource::<Saver>().filter(|_| exit.is_error()) {
        let _ = saver.save_now(world.resource::<Household>());
    }
    if let Some(Err(error)) = world.get_resource::<Recorder>().map(Recorder::outcome) {
        warn!("{error}");
    }
    match world.remove_resource() {
        Some(SessionFailure(failure)) => Err(failure),
        None if super::is_fault(&exit) => {
            Err(Failure::Run("drawing failed, for the reason above".into()))
        }
        None => Ok(()),
    }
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
