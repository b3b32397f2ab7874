//! A headset, through OpenXR: the Android app, and `--xr` on a desktop.

#[cfg(target_os = "android")]
mod android;
mod controllers;
mod display;
mod frame;
mod hands;
mod notice;
mod rooms;
mod sampling;
mod scene;
mod session;

use std::path::PathBuf;

use bevy::{log::LogPlugin, prelude::*};
use bevy_mod_openxr::{
    add_xr_plugins,
    exts::{OxrEnabledExtensions, OxrExtensions},
    features::{handtracking::HandTrackingPlugin, overlay::OxrOverlayPlugin},
    init::{OxrInitPlugin, should_run_frame_loop},
    openxr_session_running,
    reference_space::OxrReferenceSpacePlugin,
    types::AppInfo,
};

use super::{Failure, Records, renderer};
use crate::{game::GamePlugin, view};

const NO_RUNTIME: &str = "--xr needs an OpenXR runtime with a headset connected. Install and start one, \
    such as Monado, WiVRn, SteamVR or Meta Quest Link. On Debian and Ubuntu, also install libopenxr-dev";

/// The stages of reading the headset in a frame, in order. They run only while the session does.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum XrSystems {
    /// The tracking origin is placed in the room.
    Frame,
    /// The head and the hands are located.
    Sample,
    /// The scene is searched, and its room adopted.
    Room,
    Notice,
}

/// Plays in the headset's own room, unless the game already has one.
pub fn run(
    game: GamePlugin,
    records: Records,
    export_room: Option<PathBuf>,
) -> Result<(), Failure> {
    session::require_runtime()?;
    renderer::require_display()?;
    let mut app = App::new();
    let init = OxrInitPlugin {
        app_info: AppInfo { name: "Hearthling".into(), ..default() },
        exts: wanted_extensions(),
        ..default()
    };
    // No camera may draw to the window, but winit needs one to keep the app running.
    let window = Window {
        title: "Hearthling is in your headset".into(),
        resolution: (400, 100).into(),
        present_mode: bevy::window::PresentMode::AutoNoVsync,
        ..default()
    };
    app.add_plugins(
        add_xr_plugins(renderer::plugins().set(LogPlugin::default()))
            .set(init)
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            // `hands` locates joints itself, to see the system gesture and never a stale pose.
            .disable::<HandTrackingPlugin>()
            // `frame` adds this once it is known which spaces there are.
            .disable::<OxrReferenceSpacePlugin>()
            .disable::<OxrOverlayPlugin>(),
    );
    if !app.world().contains_resource::<OxrEnabledExtensions>() {
        return Err(Failure::Run(NO_RUNTIME.into()));
    }

    let has_room = game.room.is_some();
    app.add_plugins((renderer::avoid_indirect_drawing, game, view::plugin, view::sound_plugin))
        .add_plugins((
            session::plugin,
            display::plugin,
            frame::plugin,
            hands::plugin,
            controllers::plugin,
            sampling::plugin,
        ))
        .configure_sets(
            PreUpdate,
            (XrSystems::Frame, XrSystems::Sample, XrSystems::Room, XrSystems::Notice)
                .chain()
                .run_if(openxr_session_running)
                .run_if(should_run_frame_loop),
        );
    if has_room {
        app.add_plugins(frame::start_on_open_floor);
    } else {
        app.add_plugins((scene::plugin, rooms::plugin, notice::plugin))
            .insert_resource(rooms::ExportPath(export_room));
    }
    records.add_to(&mut app);
    super::run_on_one_thread(&mut app);
    app.run();
    Ok(())
}

/// Those that the runtime lacks are dropped, and the game does without them.
fn wanted_extensions() -> OxrExtensions {
    let mut wanted = OxrExtensions::default();
    wanted.ext_hand_tracking = true;
    wanted.ext_local_floor = true;
    wanted.ext_performance_settings = true;
    wanted.fb_hand_tracking_aim = true;
    wanted.fb_passthrough = true;
    wanted.fb_scene = true;
    wanted.fb_scene_capture = true;
    wanted.fb_spatial_entity = true;
    wanted.fb_spatial_entity_container = true;
    wanted.fb_spatial_entity_query = true;
    wanted.fb_spatial_entity_storage = true;
    wanted.meta_spatial_entity_mesh = true;
    wanted
}

/// Negative results are errors.
fn check(result: openxr::sys::Result) -> openxr::Result<()> {
    if result.into_raw() < 0 { Err(result) } else { Ok(()) }
}
