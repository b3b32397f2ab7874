//! Anchors the plain floor, so that it stays in its place while the headset sleeps or is moved.

use bevy::prelude::*;
use bevy_mod_openxr::{poll_events::OxrEventIn, session::OxrSession, spaces::OxrSpaceExt};
use bevy_mod_xr::{session::XrSessionCreated, spaces::XrSpace};
use openxr::{Event, sys};

use super::{
    XrSystems, check,
    entities::{EntityApi, RETRY_S, Request},
    events::AddEventHandler,
    frame::{Locator, RoomFrame},
    rooms::Rooms,
    scene::RELOCALISING,
};
use crate::{base::geometry::inverse, world::baked_home::BakedHome};

pub fn plugin(app: &mut App) {
    app.add_event_handler(receive)
        .add_systems(XrSessionCreated, connect)
        .add_systems(PreUpdate, follow_floor.in_set(XrSystems::Anchors));
}

#[derive(Resource)]
struct FloorAnchor {
    api: EntityApi,
    /// The anchor that has been asked for, and its pose in the room.
    asked: Option<(Request, Transform)>,
    retry_in: f32,
    /// Seconds of play since the anchor was last located, or asked for.
    lost_for: f32,
}

fn connect(mut commands: Commands, session: Res<OxrSession>) {
    if let Some(api) = EntityApi::new(&session) {
        commands.insert_resource(FloorAnchor { api, asked: None, retry_in: 0.0, lost_for: 0.0 });
    }
}

fn follow_floor(
    (mut anchor, baked_home): (If<ResMut<FloorAnchor>>, If<Res<BakedHome>>),
    (rooms, locator, time): (Res<Rooms>, Locator, Res<Time>),
    mut frame: ResMut<RoomFrame>,
) {
    anchor.retry_in -= time.delta_secs();
    let is_located = frame.plain_pin.is_some_and(|(space, _)| locator.locate(space).is_some());
    // In the dark, nothing can be located.
    let passed = if frame.head.is_some() { time.delta_secs() } else { 0.0 };
    anchor.lost_for = if is_located { 0.0 } else { anchor.lost_for + passed };
    // The headset has been carried elsewhere, or the answer has gone astray.
    let is_lost = anchor.lost_for > RELOCALISING.as_secs_f32();
    anchor.asked.take_if(|_| is_lost);
    // The floor follows a player who leaves it, and an anchor serves only what is near it.
    let floor = rooms.plain.and(baked_home.home.plain());
    let wanted = floor.map(|floor| Transform::from_translation(floor.centre));
    if let Some((old, _)) = frame.plain_pin.take_if(|(_, pose)| is_lost || Some(*pose) != wanted) {
        anchor.api.destroy(old.as_raw_openxr_space());
    }
    let is_due = frame.plain_pin.is_none() && anchor.asked.is_none() && anchor.retry_in <= 0.0;
    if let Some(pose) = wanted.filter(|_| is_due && frame.head.is_some()) {
        (anchor.retry_in, anchor.lost_for) = (RETRY_S, 0.0);
        let request = anchor.api.create_anchor(inverse(frame.origin) * pose, &locator);
        anchor.asked = request.inspect_err(warn_of).ok().map(|request| (request, pose));
    }
}

fn receive(event: OxrEventIn, anchor: Option<ResMut<FloorAnchor>>, mut frame: ResMut<RoomFrame>) {
    if let (Event::SpatialAnchorCreateCompleteFB(made), Some(mut anchor)) = (*event, anchor)
        && let Some((_, pose)) = anchor.asked.take_if(|(id, _)| *id == made.request_id().into_raw())
        && check(made.result()).inspect_err(warn_of).is_ok()
    {
        frame.plain_pin = Some((XrSpace::from_raw_openxr_space(made.space()), pose));
    }
}

fn warn_of(error: &sys::Result) {
    warn_once!("the plain floor has no anchor, and may move while the headset sleeps: {error}");
}
