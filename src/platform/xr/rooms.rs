//! Decides where the game is played: in the scanned room that the player is in, or else on a plain
//! floor.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    XrSystems,
    frame::{Locator, RoomFrame},
    scene::{NoRoom, RELOCALISING, ScannedRoom, Scene, SearchSystems, Uuid},
    session::Focused,
};
use crate::{
    base::{
        files::{self, Warnings},
        tuning::Tuning,
    },
    game::{events::GameEvent, household::Household, notices::Notices},
    view::Boards,
    world::{
        playground::{BakeFailed, Playground},
        room::{Anchor, CurrentRoom, Room, anchors_to_json},
    },
};

/// How often the game checks which scanned room the player is in.
const LOOK_EVERY_S: f32 = 0.25;
/// How long startup waits for a scanned room. Too short, and the dragon appears twice.
const PATIENCE_S: f32 = 1.5;
/// How long to wait for a room's last anchors to be located. A later one causes a reload.
const STRAGGLERS_S: f32 = 2.0;
/// How long the headset gets to recognise a room, before the player is told of the failure.
const RECOGNITION_S: f32 = RELOCALISING.as_secs_f32();
/// A scanned room is dropped once play has been outside it for this long.
const AWAY_S: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rooms>()
        .add_systems(
            PreUpdate,
            (look_for_room, adopt_room, leave_room, fall_back)
                .chain()
                .in_set(XrSystems::Room)
                .after(SearchSystems),
        )
        .add_systems(PreUpdate, keep_pin.before(XrSystems::Frame))
        .add_systems(Update, (mark_edge, rescan));
}

/// Where to save each room that the headset supplies.
#[derive(Resource)]
pub struct ExportPath(pub Option<PathBuf>);

#[derive(Resource, Default)]
pub struct Rooms {
    /// Present while the game is on a plain floor.
    pub plain: Option<PlainFloor>,
    /// The latest scanned room to be read, even if it proved unusable.
    taken: Option<Taken>,
    reading: Option<Task<Result<Room, String>>>,
    waited: f32,
    next_look_in: f32,
    straggling_for: f32,
    away_for: f32,
}

struct Taken {
    identity: Vec<Uuid>,
    /// How many of its anchors had been located, and how many scans the player had made.
    located: usize,
    captures: u32,
    /// Its floor anchor, and that anchor's pose in the room's frame.
    pin: Option<(Uuid, Transform)>,
    usable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PlainFloor {
    pub reason: NoRoom,
    centre: Vec3,
    pub radius: f32,
}

impl Rooms {
    fn is_unusable(&self) -> bool {
        self.taken.as_ref().is_some_and(|taken| !taken.usable)
    }
}

/// Each search may replace the anchors' handles.
fn keep_pin(mut scene: If<ResMut<Scene>>, rooms: Res<Rooms>, mut frame: ResMut<RoomFrame>) {
    scene.wanted = rooms.taken.is_none();
    frame.pin = rooms.taken.as_ref().and_then(|taken| {
        let (uuid, pose) = taken.pin?;
        let mut members = scene.rooms.iter().flat_map(|room| &room.members);
        members
            .find(|member| member.uuid == uuid && member.locatable == Some(true))
            .map(|floor| (floor.xr_space(), pose))
    });
}

fn look_for_room(
    scene: If<Res<Scene>>,
    locator: Locator,
    frame: Res<RoomFrame>,
    time: Res<Time>,
    export: Res<ExportPath>,
    mut rooms: ResMut<Rooms>,
) {
    rooms.next_look_in -= time.delta_secs();
    let is_due = rooms.next_look_in <= 0.0 && rooms.reading.is_none() && !scene.is_out_of_date();
    let Some(head) = frame.head.filter(|_| is_due) else {
        return;
    };
    rooms.next_look_in = LOOK_EVERY_S;
    let head = frame.origin.to_isometry().inverse_transform_point(head.translation).into();
    let taken =
        |room: &ScannedRoom| rooms.taken.as_ref().filter(|taken| taken.identity == room.identity());
    let has_news = |room: &ScannedRoom| {
        taken(room).is_none_or(|taken| {
            taken.captures != scene.captures
                || (taken.located < room.members.len()
                    && taken.located < room.located_members(&locator))
        })
    };
    let around = scene
        .rooms
        .iter()
        .filter_map(|room| Some((room, room.floor_under(head, &scene.api, &locator)?)));
    // Where rooms overlap, the one that is being played in stays.
    let Some((room, floor)) =
        around.min_by_key(|(room, _)| taken(room).is_none()).filter(|(room, _)| has_news(room))
    else {
        rooms.straggling_for = 0.0;
        return;
    };
    let located = room.located_members(&locator);
    if located < room.members.len() && rooms.straggling_for < STRAGGLERS_S {
        rooms.straggling_for += LOOK_EVERY_S;
        return;
    }
    let (anchors, export) = (room.read(frame.origin, &scene.api, &locator), export.0.clone());
    let pin = floor.locate(&locator).map(|pose| (floor.uuid, frame.origin * pose));
    rooms.taken = Some(Taken {
        identity: room.identity(),
        located,
        captures: scene.captures,
        pin,
        usable: true,
    });
    rooms.reading = Some(
        AsyncComputeTaskPool::get().spawn(async move { assemble(&anchors, export.as_deref()) }),
    );
}

fn assemble(anchors: &[Anchor], export: Option<&Path>) -> Result<Room, String> {
    let json = anchors_to_json(anchors);
    // Saved first, as a room that cannot be played is the one most worth looking at.
    if let Some(path) = export {
        match files::write_atomically(path, &json.to_string()) {
            Ok(()) => info!("saved the room to {}", path.display()),
            Err(error) => warn!("the room is not saved: {error}"),
        }
    }
    let mut warnings = Warnings::new();
    let room = Room::from_json("the headset's room".as_ref(), &json, &mut warnings);
    warnings.iter().for_each(|warning| warn!("the headset's room: {warning}"));
    room
}

fn adopt_room(
    mut commands: Commands,
    mut rooms: ResMut<Rooms>,
    mut failures: MessageReader<BakeFailed>,
) {
    let mut failed = failures.read().count() > 0;
    if let Some(outcome) = rooms.reading.as_mut().and_then(check_ready) {
        (rooms.reading, failed) = (None, outcome.is_err());
        match outcome {
            Ok(room) => {
                let (area, furniture, triangles) =
                    (room.floor.area(), room.volumes.len(), room.scan.len());
                info!(
                    "playing in a scanned room: {area:.1} m2, {furniture} volumes, {triangles} triangles"
                );
                commands.insert_resource(CurrentRoom(Arc::new(room)));
                (rooms.plain, rooms.away_for) = (None, 0.0);
            }
            Err(cause) => error!("the headset's room: {cause}"),
        }
    }
    if let Some(taken) = &mut rooms.taken {
        taken.usable &= !failed;
    }
}

/// A room that the player is no longer in would lead them into real walls.
fn leave_room(
    playground: If<Res<Playground>>,
    locator: Locator,
    frame: Res<RoomFrame>,
    time: Res<Time>,
    mut rooms: ResMut<Rooms>,
) {
    if frame.head.is_none() || rooms.taken.is_none() || rooms.plain.is_some() {
        return;
    }
    let recognised = frame.pin.is_some_and(|(floor, _)| locator.locate(floor).is_some());
    let inside = recognised && playground.room.plain.is_none();
    rooms.away_for = if inside { 0.0 } else { rooms.away_for + time.delta_secs() };
    if rooms.away_for > if recognised { AWAY_S } else { RECOGNITION_S } {
        (rooms.taken, rooms.away_for, rooms.waited) = (None, 0.0, RECOGNITION_S);
    }
}

fn fall_back(
    mut commands: Commands,
    scene: Option<Res<Scene>>,
    (frame, focused, tuning, time): (Res<RoomFrame>, Res<Focused>, Res<Tuning>, Res<Time>),
    household: Res<Household>,
    mut rooms: ResMut<Rooms>,
) -> Result {
    rooms.waited += time.delta_secs();
    let reason = match &scene {
        None => NoRoom::Unsupported,
        Some(_) if rooms.is_unusable() => NoRoom::Unreadable,
        Some(_) if rooms.taken.is_some() => return Ok(()),
        Some(scene) => match scene.lack {
            Some(lack) => lack,
            None if rooms.waited < PATIENCE_S && rooms.plain.is_none() => return Ok(()),
            None if scene.rooms.is_empty() => NoRoom::StillLooking,
            None if rooms.waited < RECOGNITION_S || rooms.straggling_for > 0.0 => {
                NoRoom::StillLooking
            }
            None => NoRoom::Outside,
        },
    };
    if matches!(reason, NoRoom::NotAllowed | NoRoom::NotScanned) {
        rooms.waited = 0.0;
    }
    let Some(head) = frame.head.filter(|_| **focused) else {
        return Ok(());
    };
    let floor = PlainFloor {
        reason,
        centre: rooms
            .plain
            .map_or(head.translation.with_y(frame.origin.translation.y), |floor| floor.centre),
        radius: household.settings.floor_radius(&tuning),
    };
    let before = rooms.plain.replace(floor);
    if before != Some(floor) {
        info!("playing on a plain floor of radius {} m: {:?}", floor.radius, floor.reason);
    }
    if before.is_none_or(|before| before.radius != floor.radius) {
        commands
            .insert_resource(CurrentRoom(Arc::new(Room::plain_floor(floor.centre, floor.radius)?)));
    }
    Ok(())
}

fn rescan(
    mut events: MessageReader<GameEvent>,
    scene: Option<ResMut<Scene>>,
    mut notices: ResMut<Notices>,
) {
    if events.read().filter(|event| **event == GameEvent::RescanAsked).count() > 0 {
        match scene {
            Some(mut scene) => scene.ask_player_for_a_room(),
            None => notices.post("This headset cannot scan rooms.".into()),
        }
    }
}

/// Shows why the ball bounces off thin air.
fn mark_edge(playground: If<Res<Playground>>, mut boards: ResMut<Boards>) {
    if let Some((centre, radius)) = playground.room.plain {
        let level = Transform::from_translation(centre + Vec3::Y * 0.01)
            .with_rotation(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
        boards.at(level).circle(radius, 0.015, Srgba::new(1.0, 0.85, 0.5, 0.6));
    }
}
