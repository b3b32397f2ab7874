//! Decides where the game is played: in the scanned room that the player is in, or on a plain
//! floor until there is one.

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
    scene::{NoRoom, Scene, SearchSystems, Uuid},
    session::Focused,
};
use crate::{
    files::Warnings,
    playground::BakeFailed,
    room::{Anchor, CurrentRoom, Room, anchors_to_json},
    tuning::Tuning,
};

const LOOK_EVERY_S: f32 = 0.25;
/// How long the start waits for a room, so that the dragon does not appear twice.
const PATIENCE_S: f32 = 1.5;
/// How long a room waits for its last anchors to be located.
const STRAGGLERS_S: f32 = 2.0;
pub const RADII_M: (f32, f32) = (0.75, 5.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Rooms>()
        .add_systems(
            PreUpdate,
            (look_for_room, adopt_room, fall_back)
                .chain()
                .in_set(XrSystems::Room)
                .after(SearchSystems),
        )
        .add_systems(PreUpdate, keep_pin.before(XrSystems::Frame))
        .add_systems(Update, mark_edge);
}

/// Where to save each room that the headset supplies.
#[derive(Resource)]
pub struct ExportPath(pub Option<PathBuf>);

#[derive(Resource, Default)]
pub struct Rooms {
    /// Present while the game is on a plain floor.
    pub plain: Option<PlainFloor>,
    /// The latest room to be read, even if it proved unusable, and the captures made by then.
    taken: Option<(Vec<Uuid>, u32)>,
    /// Its floor anchor, and that anchor's pose in the room's frame.
    pin: Option<(Uuid, Transform)>,
    reading: Option<Task<Result<Room, String>>>,
    unusable: bool,
    waited: f32,
    next_look_in: f32,
    straggling_for: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PlainFloor {
    pub reason: NoRoom,
    centre: Vec3,
    pub radius: f32,
}

/// Each search may replace the anchors' handles.
fn keep_pin(scene: If<Res<Scene>>, rooms: Res<Rooms>, mut frame: ResMut<RoomFrame>) {
    frame.pin = rooms.pin.and_then(|(uuid, pose)| {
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
    let Some(head) = frame.head.filter(|_| rooms.next_look_in <= 0.0 && rooms.reading.is_none())
    else {
        return;
    };
    rooms.next_look_in = LOOK_EVERY_S;
    let head = frame.origin.to_isometry().inverse_transform_point(head.translation).into();
    let around = scene
        .rooms
        .iter()
        .filter_map(|room| Some((room, room.floor_under(head, &scene.api, &locator)?)));
    // Where rooms overlap, the one that is being played in stays.
    let is_taken = |identity: Vec<Uuid>| rooms.taken == Some((identity, scene.captures));
    let Some((room, floor)) = around
        .min_by_key(|(room, _)| !is_taken(room.identity()))
        .filter(|(room, _)| !is_taken(room.identity()))
    else {
        rooms.straggling_for = 0.0;
        return;
    };
    if scene.is_out_of_date()
        || (!room.is_fully_located(&locator) && rooms.straggling_for < STRAGGLERS_S)
    {
        rooms.straggling_for += LOOK_EVERY_S;
        return;
    }
    let (anchors, export) = (room.read(frame.origin, &scene.api, &locator), export.0.clone());
    rooms.taken = Some((room.identity(), scene.captures));
    rooms.pin = floor.locate(&locator).map(|pose| (floor.uuid, frame.origin * pose));
    rooms.reading = Some(
        AsyncComputeTaskPool::get().spawn(async move { assemble(&anchors, export.as_deref()) }),
    );
}

fn assemble(anchors: &[Anchor], export: Option<&Path>) -> Result<Room, String> {
    let json = anchors_to_json(anchors);
    // Saved first, as a room that cannot be played is the one most worth looking at.
    if let Some(path) = export {
        let draft = path.with_added_extension("part");
        match std::fs::write(&draft, json.to_string()).and_then(|()| std::fs::rename(&draft, path))
        {
            Ok(()) => info!("saved the room to {}", path.display()),
            Err(error) => warn!("cannot save the room to {}: {error}", path.display()),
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
    rooms.unusable |= failures.read().count() > 0;
    let Some(outcome) = rooms.reading.as_mut().and_then(check_ready) else {
        return;
    };
    (rooms.reading, rooms.unusable) = (None, outcome.is_err());
    match outcome {
        Ok(room) => {
            info!(
                "playing in a scanned room of {:.1} m2, with {} pieces of furniture and {} triangles",
                room.floor.area(),
                room.volumes.len(),
                room.scan.len()
            );
            commands.insert_resource(CurrentRoom(Arc::new(room)));
            rooms.plain = None;
        }
        Err(cause) => error!("the headset's room: {cause}"),
    }
}

fn fall_back(
    mut commands: Commands,
    (scene, current): (Option<Res<Scene>>, Option<Res<CurrentRoom>>),
    (frame, focused, tuning, time): (Res<RoomFrame>, Res<Focused>, Res<Tuning>, Res<Time>),
    mut rooms: ResMut<Rooms>,
) -> Result {
    rooms.waited += time.delta_secs();
    let known_lack = match &scene {
        None => Some(NoRoom::Unsupported),
        Some(_) if rooms.unusable => Some(NoRoom::Unreadable),
        Some(scene) => scene.lack,
    };
    let in_scanned_room = current.is_some() && rooms.plain.is_none() && !rooms.unusable;
    let still_hoping = known_lack.is_none() && rooms.waited < PATIENCE_S;
    let Some(head) = frame
        .head
        .filter(|_| **focused && !in_scanned_room && !still_hoping && rooms.reading.is_none())
    else {
        return Ok(());
    };
    let floor = PlainFloor {
        reason: known_lack.unwrap_or(
            if rooms.straggling_for > 0.0 || scene.is_some_and(|scene| scene.rooms.is_empty()) {
                NoRoom::StillLooking
            } else {
                NoRoom::Outside
            },
        ),
        centre: rooms
            .plain
            .map_or(head.translation.with_y(frame.origin.translation.y), |floor| floor.centre),
        radius: tuning.headset.floor_radius_m.clamp(RADII_M.0, RADII_M.1),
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

/// Shows why the ball bounces off thin air.
fn mark_edge(rooms: Res<Rooms>, mut gizmos: Gizmos) {
    if let Some(floor) = rooms.plain {
        let level = Isometry3d::new(
            floor.centre + Vec3::Y * 0.01,
            Quat::from_rotation_arc(Vec3::Z, Vec3::Y),
        );
        gizmos.circle(level, floor.radius, Color::srgba(1.0, 0.85, 0.5, 0.6)).resolution(48);
    }
}
