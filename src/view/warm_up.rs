//! Pipeline warm-up. Bevy compiles a render pipeline on first use, so one of each kind of thing is
//! drawn in the first frames, too small to see. Then no compilation stalls a frame or makes
//! something appear late in play.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

/// How many frames the warm-up meshes are drawn for.
const FRAMES: u8 = 3;
/// Where the warm-up meshes are drawn: far below the floor, and too small to see.
const OUT_OF_SIGHT: Transform = Transform::from_xyz(0.0, -100.0, 0.0).with_scale(Vec3::splat(1e-4));

pub fn plugin(app: &mut App) {
    app.add_systems(Update, despawn_when_warm.run_if(any_with_component::<PipelineWarmUp>));
}

/// Spawn this at the start, with a mesh and a material of a kind that is not on show yet.
#[derive(Component)]
#[require(Transform = OUT_OF_SIGHT, NoFrustumCulling)]
pub struct PipelineWarmUp;

fn despawn_when_warm(
    mut commands: Commands,
    cameras: Query<&Camera, With<Camera3d>>,
    samples: Query<Entity, With<PipelineWarmUp>>,
    mut frames: Local<u8>,
) {
    *frames += u8::from(cameras.iter().any(|camera| camera.is_active));
    if *frames > FRAMES {
        samples.iter().for_each(|sample| commands.entity(sample).despawn());
    }
}
