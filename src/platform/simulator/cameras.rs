//! The simulator's view, and the headset's view laid over the drawn room in place of passthrough.

use bevy::{
    camera::{CameraOutputMode, visibility::RenderLayers},
    render::{render_resource::BlendState, renderer::RenderAdapterInfo},
};

use super::{controls::just_pressed, prelude::*, screen::FOV_RAD};
use crate::{
    platform::renderer,
    view::{self, DRAWN_WORLD_LAYER, GAME_LAYER, OCCLUDER_LAYER},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_cameras)
        .add_systems(Update, toggle_headset_view.run_if(just_pressed(Control::HeadsetView)));
}

#[derive(Component)]
pub struct HeadsetView;

/// Dims the drawn room, so that what the headset adds stands out.
#[derive(Component)]
struct Dimmer;

fn spawn_cameras(mut commands: Commands, adapter: Res<RenderAdapterInfo>) {
    let antialiasing = renderer::antialiasing(&adapter);
    let lens = Projection::from(PerspectiveProjection {
        fov: FOV_RAD,
        near: view::NEAR_PLANE_M,
        ..default()
    });
    commands.spawn((view::eye_camera(), antialiasing, IsDefaultUiCamera)).insert(lens.clone());
    commands.spawn((
        Dimmer,
        Node { width: percent(100), height: percent(100), ..default() },
        BackgroundColor(Color::srgba(0.2, 0.2, 0.2, 0.6)),
        GlobalZIndex(-1),
        Visibility::Hidden,
    ));
    let over_the_room = Camera {
        is_active: false,
        order: 1,
        clear_color: Color::NONE.into(),
        // As the headset's compositor blends.
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    commands
        .spawn((view::eye_camera(), antialiasing, HeadsetView, over_the_room))
        .insert((lens, RenderLayers::from_layers(&[GAME_LAYER, OCCLUDER_LAYER])));
}

fn toggle_headset_view(
    mut dimmer: Single<&mut Visibility, With<Dimmer>>,
    mut headset: Single<&mut Camera, With<HeadsetView>>,
    mut layers: Single<&mut RenderLayers, With<IsDefaultUiCamera>>,
) {
    headset.is_active = !headset.is_active;
    dimmer.toggle_inherited_hidden();
    let world = RenderLayers::layer(DRAWN_WORLD_LAYER);
    **layers = if headset.is_active { world } else { world.with(GAME_LAYER) };
}
