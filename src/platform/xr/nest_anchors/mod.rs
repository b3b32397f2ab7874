//! Remembers where the player puts the nest on a plain floor, which has no walls to be known by.
//! The headset stores an anchor for each such place.

mod stored;
mod storing;

use bevy::prelude::*;
use bevy_mod_openxr::{poll_events::OxrEventIn, session::OxrSession};
use bevy_mod_xr::session::XrSessionCreated;

use self::{stored::StoredAnchors, storing::AnchorSaver};
use super::{
    XrSystems,
    entities::{EntityApi, Uuid},
    events::AddEventHandler,
    frame::{Locator, RoomFrame},
    session::Focused,
};
use crate::{
    base::geometry::inverse,
    game::items::NestChosenUnscanned,
    input::{PlayerCommand, SourceCommands},
    storage::save::Saver,
    world::baked_home::BakedHome,
};

/// A place is on the plain floor if a point this far above it is in the game's room.
const ABOVE_M: f32 = 0.2;
/// A choice replaces those within this distance, which are taken to be in the same room.
const SAME_ROOM_M: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_event_handler(receive)
        .add_systems(XrSessionCreated, connect)
        .add_systems(PreUpdate, (restore, remember).chain().in_set(XrSystems::Anchors));
}

#[derive(Resource)]
struct NestAnchors {
    api: EntityApi,
    stored: StoredAnchors,
    storing: AnchorSaver,
    /// The middle of the floor that is being played on.
    floor: Option<Vec3>,
    /// The anchor whose place the nest has been given on that floor.
    restored: Option<Uuid>,
    /// Whether the player has put the nest down on that floor, which no anchor then overrules.
    is_chosen: bool,
}

fn connect(mut commands: Commands, session: Res<OxrSession>, saver: Option<Res<Saver>>) {
    let api = EntityApi::new(&session).filter(EntityApi::can_store);
    if let Some((api, folder)) = api.zip(saver.as_ref().and_then(|saver| saver.folder())) {
        let (stored, storing) = (StoredAnchors::listed_in(folder), default());
        commands.insert_resource(NestAnchors {
            api,
            stored,
            storing,
            floor: None,
            restored: None,
            is_chosen: false,
        });
    }
}

fn restore(
    (mut anchors, baked_home): (If<ResMut<NestAnchors>>, If<Res<BakedHome>>),
    (locator, frame, focused, time): (Locator, Res<RoomFrame>, Res<Focused>, Res<Time>),
    mut source: ResMut<SourceCommands>,
) {
    let NestAnchors { api, stored, storing, floor, restored, is_chosen } = &mut **anchors;
    let now = baked_home.home.plain().map(|floor| floor.centre);
    let is_new_floor = std::mem::replace(floor, now) != now;
    if is_new_floor || focused.is_changed() {
        // The headset may be in another room, where the same coordinates are another place.
        *is_chosen = false;
        stored.search_again();
        restored.take_if(|_| is_new_floor);
    }
    if focused.is_changed() {
        storing.try_no_more();
    }
    if now.is_none() || !**focused {
        return;
    }
    stored.search(api, time.delta_secs()).unwrap_or_else(warn_of);
    if *is_chosen || storing.is_busy() {
        return;
    }
    let places = stored.located(api, &locator).map(|(anchor, at)| (anchor, frame.corrected * at));
    let mut here = places.filter(|(_, place)| baked_home.home.contains(place + Vec3::Y * ABOVE_M));
    // An older choice may have been recognised first.
    if let Some((anchor, place)) = here.next()
        && restored.replace(anchor.uuid) != Some(anchor.uuid)
    {
        source.push(PlayerCommand::RestoreNest(place));
    }
}

fn remember(
    mut anchors: If<ResMut<NestAnchors>>,
    (locator, frame, time): (Locator, Res<RoomFrame>, Res<Time>),
    mut choices: MessageReader<NestChosenUnscanned>,
) {
    let NestAnchors { api, stored, storing, restored, is_chosen, .. } = &mut **anchors;
    if let Some(&NestChosenUnscanned(place)) = choices.read().last() {
        storing.choose(place);
        *is_chosen = true;
    }
    if frame.head.is_none() {
        return;
    }
    let from_origin = |place: Vec3| inverse(frame.corrected) * place;
    storing.go_on(api, &locator, from_origin, time.delta_secs()).unwrap_or_else(warn_of);
    if let Some((anchor, place)) = storing.take_saved() {
        let near = stored.located(api, &locator);
        let near = near.filter(|(_, old)| old.distance(from_origin(place)) < SAME_ROOM_M);
        let replaced: Vec<_> = near.map(|(old, _)| old).collect();
        *restored = Some(anchor.uuid);
        stored.add(anchor, &replaced, api).unwrap_or_else(warn_of);
    }
}

fn receive(event: OxrEventIn, anchors: Option<ResMut<NestAnchors>>) {
    if let Some(NestAnchors { api, stored, storing, .. }) = anchors.map(ResMut::into_inner) {
        stored.handle(*event, api).unwrap_or_else(warn_of);
        storing.handle(*event, api).unwrap_or_else(warn_of);
    }
}

fn warn_of(cause: impl std::fmt::Display) {
    warn_once!("the nest's place on a plain floor is not remembered: {cause}");
}
