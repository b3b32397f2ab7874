//! Fills in [`Tracking`]. The headset gives one sample a frame, and each game step gets the pose
//! between two samples that is its own, so that velocities are right at any frame rate.

use bevy::prelude::*;

use super::{
    XrSystems,
    controllers::Controllers,
    frame::{Locator, RoomFrame},
    hands::HandTrackers,
    session::Focused,
};
use crate::{
    game::GameSystems,
    platform::stand_in::is_stand_in,
    player::{PerHand, Side, Tracking},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Samples>()
        .add_systems(PreUpdate, (sample, show_latest).chain().in_set(XrSystems::Sample))
        .add_systems(FixedUpdate, track_step.in_set(GameSystems::Track))
        .add_systems(
            RunFixedMainLoop,
            show_latest.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Device {
    Hand,
    Controller,
}

#[derive(Resource, Default)]
struct Samples {
    previous: Tracking,
    latest: Tracking,
    devices: PerHand<Option<Device>>,
    /// The hand has jumped, by a change of device or across a pause. The game must see it as lost
    /// for a step, or it would take the jump for a throw.
    broken: PerHand<bool>,
}

fn sample(
    locator: Locator,
    frame: Res<RoomFrame>,
    focused: Res<Focused>,
    trackers: Res<HandTrackers>,
    controllers: Option<Res<Controllers>>,
    samples: ResMut<Samples>,
) {
    let Samples { previous, latest, devices, broken } = samples.into_inner();
    *previous = latest.clone();
    latest.head = frame.head.unwrap_or(latest.head);
    for side in Side::BOTH {
        let bare = || {
            trackers
                .locate(side, &locator)
                .map(|hand| (Device::Hand, hand.joints, hand.system_gesture))
        };
        let held = || {
            controllers
                .as_ref()?
                .locate(side, &locator)
                .map(|joints| (Device::Controller, joints, false))
        };
        let found = if **focused && frame.head.is_some() { held().or_else(bare) } else { None };
        let found = found
            .map(|(device, joints, gesture)| (device, joints.moved_by(frame.corrected), gesture))
            .filter(|(_, joints, _)| {
                !is_stand_in(joints, latest.head.translation, frame.corrected.translation)
            });
        let device = found.map(|(device, ..)| device);
        broken[side] |= std::mem::replace(&mut devices[side], device) != device;
        latest.hands[side] = found.map(|(_, joints, _)| joints);
        latest.reserved[side] = found.is_some_and(|(.., system_gesture)| system_gesture);
        if broken[side] {
            previous.hands[side] = latest.hands[side];
        }
    }
}

fn track_step(
    steps: Res<Time<Fixed>>,
    time: Res<Time<Virtual>>,
    samples: ResMut<Samples>,
    mut tracking: ResMut<Tracking>,
) {
    let Samples { previous, latest, broken, .. } = samples.into_inner();
    let share = 1.0 - (steps.overstep().as_secs_f32() / time.delta_secs()).min(1.0);
    tracking.head = latest.head;
    for side in Side::BOTH {
        let blended =
            previous.hands[side].zip(latest.hands[side]).map(|(from, to)| from.blend(&to, share));
        tracking.hands[side] = blended.filter(|_| !broken[side]);
        tracking.reserved[side] = previous.reserved[side] || latest.reserved[side];
        broken[side] = false;
    }
}

fn show_latest(samples: Res<Samples>, mut tracking: ResMut<Tracking>) {
    *tracking = samples.latest.clone();
}
