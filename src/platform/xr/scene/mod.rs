//! Finds the rooms that the headset has scanned. Every step is a request that an event answers:
//! first the rooms, then each one's anchors, and then each anchor is made locatable.

mod calls;
mod scanned_room;

use std::time::Duration;

use bevy::prelude::*;
use bevy_mod_openxr::{
    poll_events::{OxrEventHandlerExt, OxrEventIn},
    session::OxrSession,
};
use bevy_mod_xr::session::XrSessionCreated;
pub use calls::{SceneApi, Uuid};
use openxr::{Event, SpaceComponentTypeFB, sys};
pub use scanned_room::ScannedRoom;

use self::calls::Request;
#[cfg(target_os = "android")]
use super::android::permission;
use super::{XrSystems, check, session::Focused};

/// While there is no room it looks again at this interval, and it abandons a search after this.
const RETRY: Duration = Duration::from_secs(5);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(15);

/// Only Android asks the player.
#[cfg(not(target_os = "android"))]
mod permission {
    pub fn is_granted() -> bool {
        true
    }

    pub fn request() {}
}

pub fn plugin(app: &mut App) {
    app.add_systems(XrSessionCreated, connect)
        .add_oxr_event_handler(|event: OxrEventIn, scene: Option<ResMut<Scene>>| {
            if let Some(mut scene) = scene {
                scene.handle(*event);
            }
        })
        .add_systems(PreUpdate, keep_searching.in_set(XrSystems::Room).in_set(SearchSystems));
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SearchSystems;

/// Why the game is not in a scanned room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoRoom {
    Unsupported,
    StillLooking,
    NotAllowed,
    NotScanned,
    Outside,
    Unreadable,
}

/// It exists only if the runtime has the scene extensions.
#[derive(Resource)]
pub struct Scene {
    pub api: SceneApi,
    pub rooms: Vec<ScannedRoom>,
    /// Why `rooms` is empty, once that is known.
    pub lack: Option<NoRoom>,
    /// Counts the scans that the player has made from the game.
    pub captures: u32,
    /// Set while the game has no scanned room, to have the search repeated.
    pub wanted: bool,
    search: Option<Search>,
    capture: Option<Request>,
    due: bool,
    since_search: Duration,
}

struct Search {
    request: Request,
    rooms: Vec<ScannedRoom>,
    /// The room whose anchors are being asked for, or none while the rooms themselves are.
    filling: Option<usize>,
}

fn connect(mut commands: Commands, session: Res<OxrSession>) {
    if let Some(api) = SceneApi::new(&session) {
        if !permission::is_granted() {
            permission::request();
        }
        commands.insert_resource(Scene {
            api,
            rooms: Vec::new(),
            lack: None,
            captures: 0,
            wanted: true,
            search: None,
            capture: None,
            due: true,
            since_search: Duration::ZERO,
        });
    }
}

fn keep_searching(mut scene: If<ResMut<Scene>>, focused: Res<Focused>, time: Res<Time<Real>>) {
    scene.since_search += time.delta();
    if scene.search.is_some() && scene.since_search > SEARCH_TIMEOUT {
        scene.fail(sys::Result::TIMEOUT_EXPIRED);
    }
    // The player may be back from the permission prompt or from Space Setup.
    scene.due |= focused.is_changed() || (scene.wanted && scene.since_search > RETRY);
    if scene.due && **focused && scene.search.is_none() {
        scene.start_search();
    }
}

impl Scene {
    /// Whether a search that may replace `rooms` is due or under way.
    pub fn is_out_of_date(&self) -> bool {
        self.due || self.search.is_some()
    }

    /// Asks for the permission if it is missing, and else sends the player to Space Setup.
    pub fn ask_player_for_a_room(&mut self) {
        if !permission::is_granted() {
            return permission::request();
        }
        self.capture =
            self.api.capture().inspect_err(|error| warn!("cannot start Space Setup: {error}")).ok();
    }

    fn start_search(&mut self) {
        (self.due, self.since_search) = (false, Duration::ZERO);
        // Without the permission a query may just come back empty.
        if !permission::is_granted() {
            self.lack = Some(NoRoom::NotAllowed);
            return;
        }
        match self.api.query_rooms() {
            Ok(request) => self.search = Some(Search { request, rooms: Vec::new(), filling: None }),
            Err(error) => self.fail(error),
        }
    }

    fn handle(&mut self, event: Event) {
        let searching = self.search.as_ref().map(|search| search.request);
        let outcome = match event {
            Event::SpaceQueryResultsAvailableFB(event)
                if searching == Some(event.request_id().into_raw()) =>
            {
                self.collect().or_else(|error| self.excuse(error))
            }
            Event::SpaceQueryCompleteFB(event)
                if searching == Some(event.request_id().into_raw()) =>
            {
                check(event.result())
                    .or_else(|error| self.excuse(error))
                    .map(|()| self.ask_for_next_room())
            }
            Event::SpaceSetStatusCompleteFB(event)
                if event.component_type() == SpaceComponentTypeFB::LOCATABLE =>
            {
                let rooms = self
                    .rooms
                    .iter_mut()
                    .chain(self.search.iter_mut().flat_map(|search| &mut search.rooms));
                for member in rooms
                    .flat_map(|room| &mut room.members)
                    .filter(|member| member.space == event.space())
                {
                    member.locatable = Some(check(event.result()).is_ok() && event.enabled());
                }
                Ok(())
            }
            Event::SceneCaptureCompleteFB(event)
                if self.capture == Some(event.request_id().into_raw()) =>
            {
                (self.capture, self.due, self.captures) = (None, true, self.captures + 1);
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.fail(error);
        }
    }

    fn collect(&mut self) -> openxr::Result<()> {
        let Some(search) = &mut self.search else {
            return Ok(());
        };
        for (space, uuid) in self.api.results(search.request)? {
            match search.filling {
                Some(room) => search.rooms[room].admit(&self.api, space, uuid),
                None => search.rooms.push(ScannedRoom {
                    space,
                    uuid,
                    layout: default(),
                    members: Vec::new(),
                }),
            }
        }
        Ok(())
    }

    fn ask_for_next_room(&mut self) {
        let Some(search) = &mut self.search else {
            return;
        };
        for (index, room) in
            search.rooms.iter_mut().enumerate().skip(search.filling.map_or(0, |done| done + 1))
        {
            match room.ask_for_members(&self.api) {
                Ok(Some(request)) => {
                    return (search.request, search.filling) = (request, Some(index));
                }
                Ok(None) => {}
                Err(error) => warn!("passing over a room that cannot be read: {error}"),
            }
        }
        let found = std::mem::take(&mut search.rooms);
        let old = std::mem::replace(&mut self.rooms, found);
        self.free(&old);
        (self.search, self.lack) = (None, self.rooms.is_empty().then_some(NoRoom::NotScanned));
    }

    /// One room's failure does not lose the others.
    fn excuse(&self, error: sys::Result) -> openxr::Result<()> {
        self.search.as_ref().and_then(|search| search.filling).ok_or(error)?;
        warn!("cannot read one of the rooms: {error:?}");
        Ok(())
    }

    /// The rooms from the last good search stay in use.
    fn fail(&mut self, error: sys::Result) {
        warn!("cannot read the headset's rooms: {error:?}");
        if let Some(search) = self.search.take() {
            self.free(&search.rooms);
        }
        let denied = matches!(
            error,
            sys::Result::ERROR_PERMISSION_INSUFFICIENT
                | sys::Result::ERROR_SPACE_PERMISSION_INSUFFICIENT_META
        );
        self.lack = self.rooms.is_empty().then_some(if denied {
            NoRoom::NotAllowed
        } else {
            NoRoom::Unreadable
        });
    }

    /// A query may return a handle that an earlier one did, so those in use are kept.
    fn free(&self, rooms: &[ScannedRoom]) {
        let mut spared: Vec<sys::Space> = self.rooms.iter().flat_map(ScannedRoom::spaces).collect();
        for space in rooms.iter().flat_map(ScannedRoom::spaces) {
            if !spared.contains(&space) {
                self.api.destroy(space);
                spared.push(space);
            }
        }
    }
}
