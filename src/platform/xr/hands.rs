//! Bare hands, from `XR_EXT_hand_tracking`.

use std::ptr;

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToQuat, ToVec3},
    resources::OxrSystemId,
    session::OxrSession,
    spaces::OxrSpaceExt,
};
use bevy_mod_xr::session::XrSessionCreated;
use openxr::{Hand, HandJoint, HandTracker, HandTrackingAimFlagsFB, SpaceLocationFlags, sys};

use super::{check, frame::Locator};
use crate::input::{HandJoints, JOINT_COUNT, Joint, PerHand, Side};

pub fn plugin(app: &mut App) {
    app.init_resource::<HandTrackers>().add_systems(XrSessionCreated, create_trackers);
}

#[derive(Resource, Default)]
pub struct HandTrackers(PerHand<Option<HandTracker>>);

/// A hand, or a model of one round a controller, as the runtime reports it.
#[derive(Clone, Copy)]
pub struct HandSample {
    /// Relative to the tracking origin.
    pub joints: HandJoints,
    /// If not, the pose is the runtime's guess from where the hand was last seen.
    pub is_tracked: bool,
    pub system_gesture: bool,
    /// Whether the runtime itself sees a pinch.
    pub is_pinching: bool,
}

fn create_trackers(
    session: Res<OxrSession>,
    system: Res<OxrSystemId>,
    mut trackers: ResMut<HandTrackers>,
) {
    let instance = session.instance();
    if instance.exts().ext_hand_tracking.is_none()
        || instance.supports_hand_tracking(system.0) != Ok(true)
    {
        return warn!("this headset does not track hands, so only controllers will work");
    }
    trackers.0 = PerHand::new(|side| {
        let hand = if side == Side::Left { Hand::LEFT } else { Hand::RIGHT };
        session
            .create_hand_tracker(hand)
            .inspect_err(|error| warn!("the {} hand cannot be tracked: {error}", side.name()))
            .ok()
    });
}

impl HandTrackers {
    #[expect(unsafe_code, reason = "the openxr crate cannot chain Meta's aim state to this call")]
    pub fn locate(&self, side: Side, locator: &Locator) -> Option<HandSample> {
        let (tracker, extensions) = (self.0[side].as_ref()?, locator.session.instance().exts());
        let locate_joints = extensions.ext_hand_tracking?.locate_hand_joints;
        let mut aim = sys::HandTrackingAimStateFB {
            ty: sys::HandTrackingAimStateFB::TYPE,
            next: ptr::null_mut(),
            status: HandTrackingAimFlagsFB::EMPTY,
            aim_pose: openxr::Posef::IDENTITY,
            pinch_strength_index: 0.0,
            pinch_strength_middle: 0.0,
            pinch_strength_ring: 0.0,
            pinch_strength_little: 0.0,
        };
        let mut joints = [sys::HandJointLocationEXT::default(); JOINT_COUNT];
        let mut locations = sys::HandJointLocationsEXT {
            ty: sys::HandJointLocationsEXT::TYPE,
            next: if extensions.fb_hand_tracking_aim.is_some() {
                (&raw mut aim).cast()
            } else {
                ptr::null_mut()
            },
            is_active: false.into(),
            joint_count: JOINT_COUNT as u32,
            joint_locations: joints.as_mut_ptr(),
        };
        let info = sys::HandJointsLocateInfoEXT {
            ty: sys::HandJointsLocateInfoEXT::TYPE,
            next: ptr::null(),
            base_space: locator.base.as_raw_openxr_space(),
            time: locator.time(),
        };
        // SAFETY: the handles are alive; each pointer is to a local of the given type and size.
        check(unsafe { locate_joints(tracker.as_raw(), &info, &mut locations) })
            .inspect_err(|error| warn_once!("cannot read the hands: {error}"))
            .ok()?;

        let valid = SpaceLocationFlags::POSITION_VALID | SpaceLocationFlags::ORIENTATION_VALID;
        let is_valid = bool::from(locations.is_active)
            && joints.iter().all(|joint| {
                joint.location_flags.contains(valid) && joint.pose.position.to_vec3().is_finite()
            });
        is_valid.then(|| HandSample {
            joints: HandJoints(joints.map(|joint| Joint {
                position: joint.pose.position.to_vec3(),
                rotation: joint.pose.orientation.to_quat(),
                radius: joint.radius,
            })),
            // Hidden fingers are estimated, which is good enough.
            is_tracked: joints[HandJoint::WRIST]
                .location_flags
                .contains(SpaceLocationFlags::POSITION_TRACKED),
            is_pinching: aim.status.contains(HandTrackingAimFlagsFB::INDEX_PINCHING),
            system_gesture: aim.status.intersects(
                HandTrackingAimFlagsFB::SYSTEM_GESTURE | HandTrackingAimFlagsFB::MENU_PRESSED,
            ),
        })
    }
}
