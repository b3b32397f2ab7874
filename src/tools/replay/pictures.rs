//! `--frames`: renders a replay to PNG files, from the player's eyes or following the dragon.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    base::files::{self, FileError},
    game::{
        household::OWN_DRAGON,
        pet::{Body, Hatchery, Pet},
    },
    platform::Failure,
    tools::offscreen,
    view,
};

/// Each picture's (width, height), in pixels.
const SIZE: UVec2 = uvec2(960, 540);
/// The following camera's vertical field of view. Narrower than an eye's, for a close-up.
const FOLLOWING_FOV_RAD: f32 = 0.62;
/// How far above the dragon's feet the following camera aims.
const AIM_M: f32 = 0.18;
/// The decay rate at which the camera follows the dragon. Lower is smoother, but lags.
const FOLLOWING_PER_S: f32 = 7.0;

pub struct Pictures {
    pub folder: PathBuf,
    /// Game frames from one picture to the next.
    pub every: u32,
    /// The following camera's offset from the dragon, in the room's axes.
    pub follow: Option<Vec3>,
}

#[derive(Component)]
struct FollowCamera {
    offset: Vec3,
    aim: Option<Vec3>,
}

impl Pictures {
    pub(super) fn add_to(&self, app: &mut App) -> Result<(), Failure> {
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::unwritable(&self.folder, error))?;
        let camera = offscreen::add_to(app, SIZE)?;
        app.add_plugins(view::drawn_room_plugin).add_systems(Update, follow);
        app.world_mut().resource_mut::<view::Boards>().wait_for_fonts();
        if let Some(offset) = self.follow {
            app.world_mut().remove_resource::<view::HintWording>();
            let lens = PerspectiveProjection { fov: FOLLOWING_FOV_RAD, ..default() };
            let mut camera = app.world_mut().entity_mut(camera);
            camera
                .remove::<view::Eye>()
                .insert((FollowCamera { offset, aim: None }, Projection::from(lens)));
        }
        Ok(())
    }

    /// Pictures are named after their line of the trace.
    pub(super) fn take_if_due(&self, app: &mut App, frame: u64) -> Result<(), Failure> {
        if !frame.is_multiple_of(self.every.into()) {
            return Ok(());
        }
        offscreen::update_until(app, view::is_ready)?;
        let path = self.folder.join(format!("{frame:06}.png"));
        Ok(files::save_png(&offscreen::take_picture(app)?, &path)?)
    }
}

fn follow(
    (time, hatchery): (Res<Time>, Res<Hatchery>),
    pets: Query<(&Pet, &Body)>,
    camera: Single<(&mut FollowCamera, &mut Transform)>,
) {
    let (mut following, mut place) = camera.into_inner();
    let own = pets.iter().find(|(pet, _)| pet.id == OWN_DRAGON).map(|(_, body)| body.position());
    if let Some(feet) = own.or(hatchery.egg.as_ref().map(|egg| egg.base)) {
        let subject = feet + Vec3::Y * AIM_M;
        let offset = following.offset;
        let aim = following.aim.get_or_insert(subject);
        aim.smooth_nudge(&subject, FOLLOWING_PER_S, time.delta_secs());
        *place = Transform::from_translation(*aim + offset).looking_at(*aim, Vec3::Y);
    }
}
