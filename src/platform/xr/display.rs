//! What the eyes see: the game over passthrough or, on a display without it, in a drawn room.

use bevy::{
    camera::visibility::RenderLayers, core_pipeline::tonemapping::Tonemapping, prelude::*,
    render::renderer::RenderAdapterInfo,
};
use bevy_mod_openxr::{
    features::fb_passthrough::{OxrFbPassthroughPlugin, supports_passthrough},
    resources::{OxrInstance, OxrSessionConfig, OxrSystemId},
};
use bevy_mod_xr::camera::XrCamera;
use openxr::{EnvironmentBlendMode, ViewConfigurationType};

use crate::{
    platform::renderer,
    tuning::Tuning,
    view::{self, DRAWN_WORLD_LAYER, GAME_LAYER, OCCLUDER_LAYER},
};

pub fn plugin(app: &mut App) {
    let (instance, system) =
        (app.world().resource::<OxrInstance>(), *app.world().resource::<OxrSystemId>());
    let meta_passthrough = supports_passthrough(instance, system).unwrap_or(false);
    let modes = instance
        .enumerate_environment_blend_modes(*system, ViewConfigurationType::PRIMARY_STEREO)
        .unwrap_or_default();
    let see_through = [EnvironmentBlendMode::ALPHA_BLEND, EnvironmentBlendMode::ADDITIVE]
        .into_iter()
        .find(|mode| modes.contains(mode));

    // Meta's passthrough is a layer of its own under an opaque blend. It is never paused, as the
    // openxr crate cannot start it again.
    let blend = see_through.filter(|_| !meta_passthrough).unwrap_or(EnvironmentBlendMode::OPAQUE);
    app.insert_resource(OxrSessionConfig { blend_mode_preference: vec![blend], ..default() });
    if meta_passthrough {
        app.add_plugins(OxrFbPassthroughPlugin);
    }
    let world_layer = if meta_passthrough || see_through.is_some() {
        app.insert_resource(ClearColor(Color::NONE));
        OCCLUDER_LAYER
    } else {
        warn!("this headset cannot show the real room, so the game draws one");
        app.add_plugins(view::drawn_room_plugin);
        DRAWN_WORLD_LAYER
    };
    app.add_observer(
        move |eye: On<Add, XrCamera>,
              adapter: Res<RenderAdapterInfo>,
              tuning: Res<Tuning>,
              mut commands: Commands| {
            let antialiasing = if tuning.headset.antialias_samples < 4.0 {
                Msaa::Off
            } else {
                renderer::antialiasing(&adapter)
            };
            let layers = RenderLayers::from_layers(&[GAME_LAYER, world_layer]);
            commands.entity(eye.entity).insert((layers, Tonemapping::None, antialiasing));
        },
    );
}
