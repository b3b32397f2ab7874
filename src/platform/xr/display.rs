//! What the eyes see: the game over passthrough or, on a display without it, in a drawn room.

use bevy::{
    camera::{Viewport, visibility::RenderLayers},
    prelude::*,
};
use bevy_mod_openxr::{
    features::fb_passthrough::{create_passthrough, supports_passthrough},
    poll_events::OxrEventIn,
    resources::{OxrInstance, OxrPassthrough, OxrPassthroughLayerFB, OxrSystemId},
    session::OxrSession,
};
use bevy_mod_xr::{
    camera::{XrCamera, XrProjection},
    session::XrSessionCreated,
};
use openxr::{
    ColorSpaceFB, EnvironmentBlendMode, Event, PassthroughFlagsFB, PassthroughLayerPurposeFB,
    PassthroughStateChangedFlagsFB, ViewConfigurationType,
};

use super::{events::AddEventHandler, swapchains::Swapchains, throttling::Throttling};
use crate::view::{self, DRAWN_WORLD_LAYER, GAME_LAYER, NEAR_PLANE_M, OCCLUDER_LAYER};

/// How the real room reaches the eyes.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// Meta's passthrough is a layer of its own, under an opaque blend.
    PassthroughLayer,
    Blended(EnvironmentBlendMode),
    /// The real room is not visible, so the game draws one.
    Drawn,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(view::drawn_room_plugin)
        .add_event_handler(restart_lost_passthrough)
        .add_systems(XrSessionCreated, (spawn_eyes, choose_backdrop, ask_for_srgb))
        .add_systems(Update, throttle_eyes)
        .add_systems(Update, show_backdrop.run_if(resource_exists_and_changed::<Backdrop>));
}

impl Backdrop {
    pub fn blend_mode(self) -> EnvironmentBlendMode {
        match self {
            Self::Blended(mode) => mode,
            Self::PassthroughLayer | Self::Drawn => EnvironmentBlendMode::OPAQUE,
        }
    }
}

/// bevy_oxr's passthrough plugin hides a failure, which would leave the player in the dark.
/// Passthrough is never paused, as the openxr crate cannot restart it.
fn choose_backdrop(
    mut commands: Commands,
    (instance, system, session): (Res<OxrInstance>, Res<OxrSystemId>, Res<OxrSession>),
) {
    if supports_passthrough(&instance, *system).unwrap_or(false) {
        let running = PassthroughFlagsFB::IS_RUNNING_AT_CREATION;
        match create_passthrough(&session, running, PassthroughLayerPurposeFB::RECONSTRUCTION) {
            Ok((feature, layer)) => {
                commands.insert_resource(feature);
                commands.insert_resource(layer);
                return commands.insert_resource(Backdrop::PassthroughLayer);
            }
            Err(error) => warn!("passthrough is refused: {error}"),
        }
    }
    let offered = instance
        .enumerate_environment_blend_modes(**system, ViewConfigurationType::PRIMARY_STEREO)
        .unwrap_or_default();
    let blend = [EnvironmentBlendMode::ALPHA_BLEND, EnvironmentBlendMode::ADDITIVE]
        .into_iter()
        .find(|mode| offered.contains(mode));
    if blend.is_none() {
        warn!("this headset cannot show the real room, so the game draws a room");
    }
    commands.insert_resource(blend.map_or(Backdrop::Drawn, Backdrop::Blended));
}

fn restart_lost_passthrough(event: OxrEventIn, mut commands: Commands) {
    let lost = PassthroughStateChangedFlagsFB::REINIT_REQUIRED
        | PassthroughStateChangedFlagsFB::NON_RECOVERABLE_ERROR;
    if let Event::PassthroughStateChangedFB(change) = *event
        && change.flags().intersects(lost)
    {
        warn!("passthrough has stopped, so it is started again");
        commands.remove_resource::<OxrPassthroughLayerFB>();
        commands.remove_resource::<OxrPassthrough>();
        commands.run_system_cached(choose_backdrop);
    }
}

/// Rec. 709 has sRGB's primaries and white. A Quest's default is wider, and cooler.
fn ask_for_srgb(session: Res<OxrSession>) {
    if session.instance().exts().fb_color_space.is_some()
        && let Err(error) = session.set_color_space(ColorSpaceFB::REC709)
    {
        warn!("the colours may be too strong, as sRGB is refused: {error}");
    }
}

fn throttle_eyes(
    throttling: Res<Throttling>,
    mut swapchains: If<ResMut<Swapchains>>,
    mut eyes: Query<(&XrCamera, &mut Camera)>,
) {
    for (&XrCamera(eye), mut camera) in &mut eyes {
        let physical_size = swapchains.draw_share(eye, throttling.drawn_share());
        camera.viewport = Some(Viewport { physical_size, ..default() });
    }
}

fn spawn_eyes(mut commands: Commands) {
    let lens = || Projection::custom(XrProjection { near: NEAR_PLANE_M, ..default() });
    commands.spawn_batch([0, 1].map(|eye| (XrCamera(eye), lens())));
}

fn show_backdrop(
    mut commands: Commands,
    backdrop: Res<Backdrop>,
    mut eyes: Query<(Entity, &mut Camera)>,
) {
    let (world_layer, clear) = match *backdrop {
        Backdrop::Drawn => (DRAWN_WORLD_LAYER, ClearColorConfig::Default),
        _ => (OCCLUDER_LAYER, Color::NONE.into()),
    };
    for (eye, mut camera) in &mut eyes {
        camera.clear_color = clear;
        commands.entity(eye).insert(RenderLayers::from_layers(&[GAME_LAYER, world_layer]));
    }
}
