//! Decides where the game is played: in the scanned rooms while the player is in one of them, or
//! else on a plain floor.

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
    imported_rooms::{FreshRooms, ImportedRooms, RoomImporter},
    scene::{HeadsetScene, NoRoom, RELOCALISING, SearchSystems},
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
        baked_home::{Bake, BakeFailed, BakedHome},
        home::{CurrentHome, Home, changes::SPOKES},
        room::{FloorCircle, SceneAnchor, anchors_to_json},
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
/// A home is refused if the player is farther than this outside it.
const ASTRAY_M: f32 = 0.3;
/// A scanned room is dropped once play has been outside it for this long.
const AWAY_S: f32 = 3.0;

pub fn plugin(app: &mut App) {
    let choose = (look_for_room, adopt_room, leave_room, fall_back).chain();
    app.init_resource::<Rooms>()
        .add_systems(PreUpdate, choose.in_set(XrSystems::Room).after(SearchSystems))
        .add_systems(PreUpdate, keep_pin.before(XrSystems::Frame))
        .add_systems(Update, (mark_edge, rescan));
}

/// Where to save each home that the headset supplies.
#[derive(Resource)]
pub struct ExportPath(pub Option<PathBuf>);

#[derive(Resource, Default)]
pub struct Rooms {
    /// Present while the game is on a plain floor.
    pub plain: Option<PlainFloor>,
    /// The latest home to be read, even if it proved unusable.
    imported: Option<ImportedRooms>,
    fresh: FreshRooms,
    reading: Option<Task<Result<Home, String>>>,
    waited: f32,
    next_look_in: f32,
    straggling_for: f32,
    away_for: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PlainFloor {
    pub reason: NoRoom,
    centre: Vec3,
    pub radius: f32,
}

impl Rooms {
    fn is_unusable(&self) -> bool {
        self.imported.as_ref().is_some_and(|imported| !imported.usable)
    }
}

/// Each search may replace the anchors' handles.
fn keep_pin(mut scene: If<ResMut<HeadsetScene>>, rooms: Res<Rooms>, mut frame: ResMut<RoomFrame>) {
    scene.wanted = rooms.imported.is_none();
    frame.pin = rooms.imported.as_ref().and_then(|imported| {
        let (uuid, pose) = imported.pin();
        let mut members = scene.rooms.iter().flat_map(|room| &room.members);
        members
            .find(|member| member.uuid == uuid && member.locatable == Some(true))
            .map(|floor| (floor.xr_space(), pose))
    });
}

fn look_for_room(
    scene: If<Res<HeadsetScene>>,
    locator: Locator,
    frame: Res<RoomFrame>,
    time: Res<Time>,
    export: Res<ExportPath>,
    rooms: ResMut<Rooms>,
) {
    let rooms = rooms.into_inner();
    let mut fresh = std::mem::take(&mut rooms.fresh);
    rooms.next_look_in -= time.delta_secs();
    let is_due = rooms.next_look_in <= 0.0 && rooms.reading.is_none() && !scene.is_out_of_date();
    let Some(head) = frame.head.filter(|_| is_due) else {
        return;
    };
    rooms.next_look_in = LOOK_EVERY_S;
    let importer = RoomImporter {
        scene: &scene,
        locator: &locator,
        origin: frame.origin,
        imported: rooms.imported.as_ref(),
    };
    let own = importer.room_around(head.translation);
    let Some(own) = own.filter(|own| importer.needs_import(own)) else {
        rooms.imported.iter_mut().zip(own).for_each(|(imported, own)| imported.enter(own));
        rooms.straggling_for = 0.0;
        return;
    };
    if own.located_members(&locator) < own.members.len() && rooms.straggling_for < STRAGGLERS_S {
        rooms.straggling_for += LOOK_EVERY_S;
        return;
    }
    // What has been read is kept only from one frame to the next, and so cannot go stale.
    if importer.read_next(own, &mut fresh) {
        (rooms.fresh, rooms.next_look_in) = (fresh, 0.0);
        return;
    }
    let Some(imported) = importer.import(own, &fresh) else {
        return;
    };
    let (anchors, export) = (imported.anchors(), export.0.clone());
    rooms.imported = Some(imported);
    let home = async move { assemble(&anchors, head.translation, export.as_deref()) };
    rooms.reading = Some(AsyncComputeTaskPool::get().spawn(home));
}

fn assemble(
    anchors: &[Arc<Vec<SceneAnchor>>],
    head: Vec3,
    export: Option<&Path>,
) -> Result<Home, String> {
    let json = anchors_to_json(&anchors.iter().map(|room| room.as_slice()).collect::<Vec<_>>());
    // Saved first, as a room that cannot be played is the one most worth looking at.
    if let Some(path) = export {
        match files::write_atomically(path, json.to_string()) {
            Ok(()) => info!("saved the room to {}", path.display()),
            Err(error) => warn!("the room is not saved: {error}"),
        }
    }
    let mut warnings = Warnings::new();
    let home = Home::from_json("the headset's room".as_ref(), &json, head, &mut warnings);
    warnings.iter().for_each(|warning| warn!("the headset's room: {warning}"));
    // The other rooms are of no use to a player who is in none of them.
    let home = Some(home?).filter(|home| home.distance_outside(head) < ASTRAY_M);
    home.ok_or("it is not whole enough to play in".into())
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
            Ok(home) => {
                let (room, others) = (home.first(), home.rooms.len() - 1);
                let (area, furniture, triangles) =
                    (room.floor.area(), room.volumes.len(), room.scan.len());
                info!(
                    "playing in a scanned room: {area:.1} m2, {furniture} volumes, {triangles} triangles, {others} other room(s)"
                );
                commands.insert_resource(CurrentHome(Arc::new(home)));
                (rooms.plain, rooms.away_for) = (None, 0.0);
            }
            Err(cause) => error!("the headset's room: {cause}"),
        }
    }
    if let Some(imported) = &mut rooms.imported {
        imported.usable &= !failed;
    }
}

/// A room that the player is no longer in would lead them into real walls.
fn leave_room(
    baked_home: If<Res<BakedHome>>,
    locator: Locator,
    frame: Res<RoomFrame>,
    (time, bake): (Res<Time>, Option<Res<Bake>>),
    mut rooms: ResMut<Rooms>,
) {
    // Until a large home is baked, the baked home may still be a plain floor.
    let is_loading = bake.is_some() || rooms.reading.is_some();
    if frame.head.is_none() || rooms.imported.is_none() || rooms.plain.is_some() || is_loading {
        return;
    }
    let recognised = frame.pin.is_some_and(|(floor, _)| locator.locate(floor).is_some());
    let inside = recognised && baked_home.home.plain().is_none();
    rooms.away_for = if inside { 0.0 } else { rooms.away_for + time.delta_secs() };
    if rooms.away_for > if recognised { AWAY_S } else { RECOGNITION_S } {
        (rooms.imported, rooms.away_for, rooms.waited) = (None, 0.0, RECOGNITION_S);
    }
}

fn fall_back(
    mut commands: Commands,
    scene: Option<Res<HeadsetScene>>,
    (frame, focused, tuning, time): (Res<RoomFrame>, Res<Focused>, Res<Tuning>, Res<Time>),
    household: Res<Household>,
    mut rooms: ResMut<Rooms>,
) -> Result {
    rooms.waited += time.delta_secs();
    let reason = match &scene {
        None => NoRoom::Unsupported,
        Some(_) if rooms.is_unusable() => NoRoom::Unreadable,
        Some(_) if rooms.imported.is_some() => return Ok(()),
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
    let feet = head.translation.with_y(frame.origin.translation.y);
    let centre = rooms.plain.map_or(feet, |floor| floor.centre);
    let floor = PlainFloor { reason, centre, radius: household.settings.floor_radius(&tuning) };
    let before = rooms.plain.replace(floor);
    if before != Some(floor) {
        info!("playing on a plain floor of radius {} m: {:?}", floor.radius, floor.reason);
    }
    if before.is_none_or(|before| before.radius != floor.radius) {
        commands
            .insert_resource(CurrentHome(Arc::new(Home::plain_floor(floor.centre, floor.radius)?)));
    }
    Ok(())
}

fn rescan(
    mut events: MessageReader<GameEvent>,
    scene: Option<ResMut<HeadsetScene>>,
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
fn mark_edge(baked_home: If<Res<BakedHome>>, mut boards: ResMut<Boards>) {
    if let Some(FloorCircle { centre, radius }) = baked_home.home.plain() {
        let level = Transform::from_translation(centre + Vec3::Y * 0.01)
            .with_rotation(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
        let (circle, seen) = ([radius; SPOKES], &baked_home.home.changes.spokes);
        let spokes = if seen.is_empty() { &circle[..] } else { seen };
        boards.at(level).ring(spokes, 0.015, Srgba::new(1.0, 0.85, 0.5, 0.6));
    }
}
