//! Finds the rooms that the headset has scanned. Every step is a request that an event answers:
//! first the rooms, then each one's anchors, and then each anchor is made locatable.

mod calls;
mod scanned_room;

use std::time::Duration;

use bevy::prelude::*;
use bevy_mod_openxr::{poll_events::OxrEventIn, session::OxrSession};
use bevy_mod_xr::session::XrSessionCreated;
pub use calls::SceneApi;
use openxr::{Event, SpaceComponentTypeFB, sys};
pub use scanned_room::ScannedRoom;

use super::{
    XrSystems, check, entities::Request, events::AddEventHandler, permission, session::Focused,
};

/// The wait before searching again, while there is no room or the last answer was incomplete.
const RETRY: Duration = Duration::from_millis(2500);
/// A search that has no answer after this long is abandoned.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a headset may take to relocalise after a launch, a sleep or a system screen. Until
/// then, queries come back empty and anchors have no poses.
pub const RELOCALISING: Duration = Duration::from_secs(15);

pub fn plugin(app: &mut App) {
    let search = (ask_for_permission, keep_searching).chain().in_set(SearchSystems);
    app.add_systems(XrSessionCreated, connect)
        .add_event_handler(|event: OxrEventIn, scene: Option<ResMut<HeadsetScene>>| {
            if let Some(mut scene) = scene {
                scene.handle(*event);
            }
        })
        .add_systems(PreUpdate, search.in_set(XrSystems::Room));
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

/// This resource exists only if the runtime has the scene extensions.
#[derive(Resource)]
pub struct HeadsetScene {
    pub api: SceneApi,
    pub rooms: Vec<ScannedRoom>,
    /// Why `rooms` is empty, once that is known.
    pub lack: Option<NoRoom>,
    /// Counts the scans that the player has made from the game.
    pub captures: u32,
    /// Set while the game has no scanned room, to have the search repeated.
    pub wanted: bool,
    search: Option<RoomSearch>,
    capture: Option<Request>,
    due: bool,
    /// Time since a search last began or ended.
    since_search: Duration,
    /// Time since the player came back to the game, or granted the scene permission.
    since_return: Duration,
    /// Whether the last search failed, or came back empty or incomplete.
    is_in_doubt: bool,
    /// Kept so that a repeated failure is logged once.
    last_failure: Option<sys::Result>,
}

struct RoomSearch {
    request: Request,
    rooms: Vec<ScannedRoom>,
    /// The room whose anchors are being asked for, or none while the rooms themselves are.
    filling: Option<usize>,
}

fn connect(mut commands: Commands, session: Res<OxrSession>) {
    if let Some(api) = SceneApi::new(&session) {
        commands.insert_resource(HeadsetScene {
            api,
            rooms: Vec::new(),
            lack: None,
            captures: 0,
            wanted: true,
            search: None,
            capture: None,
            due: true,
            since_search: Duration::ZERO,
            since_return: Duration::ZERO,
            is_in_doubt: false,
            last_failure: None,
        });
    }
}

/// Not sooner, as the prompt pauses the activity, and a paused one may be refused its session.
fn ask_for_permission(_: If<Res<HeadsetScene>>, focused: Res<Focused>, mut has_asked: Local<bool>) {
    if **focused && !std::mem::replace(&mut *has_asked, true) && !permission::SCENE.is_granted() {
        permission::SCENE.request();
    }
}

fn keep_searching(
    mut scene: If<ResMut<HeadsetScene>>,
    focused: Res<Focused>,
    time: Res<Time<Real>>,
) {
    scene.since_search += time.delta();
    scene.since_return += time.delta();
    if scene.search.is_some() && scene.since_search > SEARCH_TIMEOUT {
        scene.fail(sys::Result::TIMEOUT_EXPIRED);
    }
    // The player may be back from the permission prompt or from Space Setup.
    if focused.is_changed() {
        (scene.due, scene.since_return) = (true, Duration::ZERO);
    }
    let is_wanted = scene.wanted || (scene.is_in_doubt && scene.since_return < RELOCALISING);
    scene.due |= is_wanted && scene.search.is_none() && scene.since_search > RETRY;
    if scene.due && **focused && scene.search.is_none() {
        scene.start_search();
    }
}

impl HeadsetScene {
    /// Whether a search that may replace `rooms` is due or under way.
    pub fn is_out_of_date(&self) -> bool {
        self.due || self.search.is_some()
    }

    /// Asks for the permission if it is missing, and else sends the player to Space Setup.
    pub fn ask_player_for_a_room(&mut self) {
        if !permission::SCENE.is_granted() {
            return permission::SCENE.request();
        }
        self.capture =
            self.api.capture().inspect_err(|error| warn!("cannot start Space Setup: {error}")).ok();
    }

    fn start_search(&mut self) {
        (self.due, self.since_search) = (false, Duration::ZERO);
        // Without the permission a query may just come back empty.
        if !permission::SCENE.is_granted() {
            (self.lack, self.since_return) = (Some(NoRoom::NotAllowed), Duration::ZERO);
            return;
        }
        match self.api.query_rooms() {
            Ok(request) => {
                self.search = Some(RoomSearch { request, rooms: Vec::new(), filling: None })
            }
            Err(error) => self.fail(error),
        }
    }

    fn handle(&mut self, event: Event) {
        let searching = self.search.as_ref().map(|search| search.request);
        let is_ours = |request: openxr::AsyncRequestIdFB| searching == Some(request.into_raw());
        let outcome = match event {
            Event::SpaceQueryResultsAvailableFB(event) if is_ours(event.request_id()) => {
                self.collect().or_else(|error| self.excuse(error))
            }
            Event::SpaceQueryCompleteFB(event) if is_ours(event.request_id()) => {
                check(event.result())
                    .or_else(|error| self.excuse(error))
                    .and_then(|()| self.ask_for_next_room())
            }
            Event::SpaceSetStatusCompleteFB(event)
                if event.component_type() == SpaceComponentTypeFB::LOCATABLE =>
            {
                let found = self.search.iter_mut().flat_map(|search| &mut search.rooms);
                let members = self.rooms.iter_mut().chain(found).flat_map(|room| &mut room.members);
                for member in members.filter(|member| member.space == event.space()) {
                    member.locatable = Some(check(event.result()).is_ok() && event.enabled());
                }
                Ok(())
            }
            Event::SceneCaptureCompleteFB(event)
                if self.capture == Some(event.request_id().into_raw()) =>
            {
                (self.capture, self.due, self.captures) = (None, true, self.captures + 1);
                self.since_return = Duration::ZERO;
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
                    listed: 0,
                    members: Vec::new(),
                }),
            }
        }
        Ok(())
    }

    fn ask_for_next_room(&mut self) -> openxr::Result<()> {
        let Some(search) = &mut self.search else {
            return Ok(());
        };
        let first = search.filling.map_or(0, |done| done + 1);
        for (index, room) in search.rooms.iter_mut().enumerate().skip(first) {
            match room.ask_for_members(&self.api) {
                Ok(Some(request)) => {
                    (search.request, search.filling) = (request, Some(index));
                    return Ok(());
                }
                Ok(None) => {}
                Err(error) if self.api.refuses_filter(error) => return Err(error),
                Err(error) => warn_once!("passing over a room that cannot be read: {error}"),
            }
        }
        let found = std::mem::take(&mut search.rooms);
        (self.search, self.since_search, self.last_failure) = (None, Duration::ZERO, None);
        self.adopt(found);
        Ok(())
    }

    /// An answer that leaves out all the rooms, or anchors that a room lists, takes nothing away.
    fn adopt(&mut self, found: Vec<ScannedRoom>) {
        self.is_in_doubt = found.is_empty() || found.iter().any(ScannedRoom::is_partial);
        let (lesser, news): (Vec<_>, Vec<_>) = found.into_iter().partition(|room| {
            room.members.is_empty() || self.rooms.iter().any(|old| room.is_only_part_of(old))
        });
        let (kept, mut unused): (Vec<_>, Vec<_>) = self
            .rooms
            .drain(..)
            .partition(|old| news.is_empty() || lesser.iter().any(|room| room.uuid == old.uuid));
        self.rooms = news.into_iter().chain(kept).collect();
        unused.extend(lesser);
        self.free(&unused);
        let is_sure = self.rooms.is_empty() && self.since_return >= RELOCALISING;
        self.lack = is_sure.then_some(NoRoom::NotScanned);
    }

    /// One room's failure does not lose the others.
    fn excuse(&self, error: sys::Result) -> openxr::Result<()> {
        let room = self.search.as_ref().and_then(|search| search.filling);
        room.filter(|_| !self.api.refuses_filter(error)).ok_or(error)?;
        warn_once!("cannot read one of the rooms: {error:?}");
        Ok(())
    }

    /// The rooms from the last good search stay in use.
    fn fail(&mut self, error: sys::Result) {
        self.since_search = Duration::ZERO;
        if let Some(search) = self.search.take() {
            self.free(&search.rooms);
        }
        if self.api.drops_filter_after(error) {
            warn!("the room query is refused, so it is asked again without its storage filter");
            self.due = true;
            return;
        }
        if self.last_failure.replace(error) != Some(error) {
            warn!("cannot read the headset's rooms: {error:?}");
        }
        self.is_in_doubt = true;
        self.lack = match error {
            _ if !self.rooms.is_empty() => None,
            sys::Result::ERROR_PERMISSION_INSUFFICIENT
            | sys::Result::ERROR_SPACE_PERMISSION_INSUFFICIENT_META => {
                self.since_return = Duration::ZERO;
                Some(NoRoom::NotAllowed)
            }
            _ => (self.since_return >= RELOCALISING).then_some(NoRoom::Unreadable),
        };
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
