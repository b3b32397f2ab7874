//! Keeps the room still while the tracking origin moves, as it does at each recentre.
//!
//! The room's frame is wherever the origin first was. A scanned room is pinned by its floor anchor.
//! Without one, each announced change of the origin is undone, and the plain floor's own anchor
//! corrects that. The height is then left to the runtime, whose estimate of the floor may improve.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mod_openxr::{
    helper_traits::ToTransform, poll_events::OxrEventIn, resources::OxrFrameState,
    session::OxrSession,
};
use bevy_mod_xr::{
    session::{XrSessionCreated, XrTrackingRoot},
    spaces::{XrPrimaryReferenceSpace, XrReferenceSpace, XrSpace},
};
use openxr::{Event, ReferenceSpaceType, SpaceLocationFlags};

use super::{XrSystems, events::AddEventHandler, session};
use crate::{
    base::geometry::inverse,
    game::household::Household,
    input::Tracking,
    world::baked_home::{BakeSystems, BakedHome},
};

/// The eyes' assumed height, for a runtime that does not know where the floor is.
const EYE_HEIGHT_M: f32 = 1.6;

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomFrame>()
        .add_event_handler(note_change)
        .add_systems(XrSessionCreated, create_spaces)
        .add_systems(PreUpdate, follow_origin.in_set(XrSystems::Frame));
}

fn note_change(event: OxrEventIn, spaces: Option<Res<Spaces>>, mut frame: ResMut<RoomFrame>) {
    if let Event::ReferenceSpaceChangePending(change) = *event
        && spaces.is_some_and(|spaces| spaces.origin == change.reference_space_type())
    {
        let new_origin =
            change.pose_valid().then(|| change.pose_in_previous_space().to_transform());
        frame.changes.push((change.change_time(), new_origin));
    }
}

/// For a room from a file, which has no place in the real world.
pub fn start_on_open_floor(app: &mut App) {
    let place = |baked_home: Res<BakedHome>, mut frame: ResMut<RoomFrame>| {
        let start = baked_home.start();
        let ground = baked_home.home.ground_height(start + Vec3::Y);
        frame.origin = Transform::from_translation(start.with_y(ground))
            .with_rotation(Quat::from_rotation_y(baked_home.spots[0].best_outlook(start.xz())));
    };
    app.add_systems(
        PreUpdate,
        place.run_if(resource_added::<BakedHome>).before(XrSystems::Frame).after(BakeSystems),
    );
}

#[derive(Resource, Default)]
pub struct RoomFrame {
    /// The tracking origin's pose in the room.
    pub origin: Transform,
    /// The origin, corrected for the floor's height. The player and the eyes are placed by this.
    pub corrected: Transform,
    /// The head's pose in the room, while it is tracked.
    pub head: Option<Transform>,
    /// A scanned floor's anchor, and its pose in the room.
    pub pin: Option<(XrSpace, Transform)>,
    /// A plain floor's anchor, and its pose in the room.
    pub plain_pin: Option<(XrSpace, Transform)>,
    /// When the origin will move and, if the runtime knows, where to.
    changes: Vec<(openxr::Time, Option<Transform>)>,
}

#[derive(Resource)]
struct Spaces {
    /// The kind of the primary space.
    origin: ReferenceSpaceType,
    head: XrReferenceSpace,
}

/// Locates spaces at the moment that this frame will be displayed.
#[derive(SystemParam)]
pub struct Locator<'w> {
    pub session: Res<'w, OxrSession>,
    pub base: Res<'w, XrPrimaryReferenceSpace>,
    frame: Res<'w, OxrFrameState>,
}

impl Locator<'_> {
    pub fn time(&self) -> openxr::Time {
        self.frame.predicted_display_time
    }

    /// Relative to the tracking origin.
    pub fn locate(&self, space: XrSpace) -> Option<Transform> {
        self.track(space).map(|(pose, _)| pose)
    }

    /// Also says whether the runtime is tracking the space now, rather than estimating its pose.
    pub fn track(&self, space: XrSpace) -> Option<(Transform, bool)> {
        let location = self.session.locate_space(&space, &self.base, self.time()).ok()?;
        let (flags, pose) = (location.location_flags, location.pose.to_transform());
        let valid = SpaceLocationFlags::POSITION_VALID | SpaceLocationFlags::ORIENTATION_VALID;
        (flags.contains(valid) && pose.is_finite())
            .then_some((pose, flags.contains(SpaceLocationFlags::POSITION_TRACKED)))
    }
}

fn create_spaces(world: &mut World) {
    let session = world.resource::<OxrSession>();
    let spaces = create_origin(session).and_then(|(origin, base)| {
        let head =
            session.create_reference_space(ReferenceSpaceType::VIEW, Isometry3d::IDENTITY)?;
        Ok((Spaces { origin, head }, base))
    });
    match spaces {
        Ok((spaces, base)) => {
            world.insert_resource(spaces);
            world.insert_resource(XrPrimaryReferenceSpace(base));
        }
        Err(error) => session::stop(world, format!("the headset cannot be tracked: {error}")),
    }
}

/// Meta does not allow STAGE in an app without a boundary, so it is only the second choice.
fn create_origin(session: &OxrSession) -> openxr::Result<(ReferenceSpaceType, XrReferenceSpace)> {
    let create = |kind, pose| session.create_reference_space(kind, pose).map(|space| (kind, space));
    let offered = session.enumerate_reference_spaces().unwrap_or_default();
    for kind in [ReferenceSpaceType::LOCAL_FLOOR, ReferenceSpaceType::STAGE] {
        if offered.contains(&kind)
            && let Ok(origin) = create(kind, Isometry3d::IDENTITY)
        {
            return Ok(origin);
        }
    }
    warn!("the runtime does not know the floor, so its height is a guess");
    create(ReferenceSpaceType::LOCAL, Isometry3d::from_xyz(0.0, -EYE_HEIGHT_M, 0.0))
}

fn follow_origin(
    locator: Locator,
    spaces: Res<Spaces>,
    tracking: Res<Tracking>,
    household: Res<Household>,
    frame: ResMut<RoomFrame>,
    mut root: Single<&mut Transform, With<XrTrackingRoot>>,
) {
    let RoomFrame { origin, corrected, head, pin, plain_pin, changes } = frame.into_inner();
    let located_head = locator.locate(*spaces.head);
    if let Some(located_head) = located_head {
        for (_, new_origin) in
            changes.extract_if(.., |(time, _)| time.as_nanos() <= locator.time().as_nanos())
        {
            *origin = match new_origin {
                Some(new) if pin.is_some() || spaces.origin == ReferenceSpaceType::LOCAL => {
                    *origin * new
                }
                Some(new) => *origin * stance(new),
                // The best guess is that the player has not moved since the last frame.
                None => aligned(*origin, located_head, tracking.head),
            };
        }
    }
    if let Some((anchor, in_room)) = *pin
        && let Some(located) = locator.locate(anchor)
    {
        *origin = in_room * inverse(located);
    } else if let Some((anchor, in_room)) = *plain_pin
        && let Some(located) = locator.locate(anchor)
    {
        *origin = aligned(*origin, located, in_room);
    }
    origin.rotation = origin.rotation.normalize();
    // Lowering the player raises all that the game draws.
    *corrected = Transform::from_xyz(0.0, -household.settings.floor_height(), 0.0) * *origin;
    *head = located_head.map(|located| *corrected * located);
    **root = *corrected;
}

/// Slides and turns `origin`, at its own height, so that what is `located` from it is `in_room`.
fn aligned(origin: Transform, located: Transform, in_room: Transform) -> Transform {
    Transform::from_xyz(0.0, origin.translation.y, 0.0) * stance(in_room) * inverse(stance(located))
}

/// A pose's place and heading on the floor.
fn stance(pose: Transform) -> Transform {
    let yaw = Tracking { head: pose, ..default() }.yaw();
    Transform::from_translation(pose.translation.with_y(0.0))
        .with_rotation(Quat::from_rotation_y(yaw))
}
