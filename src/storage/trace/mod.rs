//! Writes one line of JSON for each step of the game.

mod events;

use std::path::Path;

use bevy::prelude::*;
pub use events::EventLine;
use serde::Serialize;

use crate::{
    base::{
        files::{FileError, JsonLines},
        step::{GameSystems, STEPS_PER_SECOND},
    },
    game::{
        bubbles::Bubbles,
        events::GameEvent,
        household::{Gift, Household, Stage},
        item_kinds::ItemKind,
        items::{Chest, Holder, Item},
        menu::{Menu, Panel},
        pet::{ActivityName, Body, Hatchery, Pet, PetStatus, Probe, Support, Thought},
    },
    input::{Side, Tracking, Zoom},
    world::{
        baked_home::BakedHome,
        home::{Home, changes::Block},
    },
};

/// An open trace file. The game records into it while it is a resource.
#[derive(Resource)]
pub struct Trace {
    /// The index of the script's running step.
    pub step: usize,
    file: JsonLines,
    lines: u64,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Ok(Self { step: 0, file: JsonLines::create(path)?, lines: 0 })
    }

    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self).add_systems(FixedUpdate, record.in_set(GameSystems::Record));
    }

    pub fn flush(&mut self) -> Result<(), FileError> {
        self.file.flush()
    }
}

#[derive(Serialize)]
struct TraceLine {
    t: f64,
    step: usize,
    head: Vec3,
    gaze: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    zoom: Option<Zoom>,
    hands: HandsLine,
    pets: Vec<PetLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    egg: Option<EggLine>,
    items: Vec<ItemLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chest: Option<Vec3>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bubbles: Vec<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rebaked: Option<BakeLine>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buttons: Vec<ButtonLine>,
    events: Vec<EventLine>,
}

#[derive(Serialize)]
struct ButtonLine {
    caption: String,
    pos: Vec3,
}

#[derive(Serialize)]
struct BakeLine {
    added: Vec<[Vec3; 2]>,
    cleared: Vec<[Vec3; 2]>,
    floor_m2: f32,
}

impl BakeLine {
    fn of(home: &Home) -> Self {
        let corners =
            |blocks: &[Block]| blocks.iter().map(|block| [block.min, block.max]).collect();
        Self {
            added: corners(&home.changes.added),
            cleared: corners(&home.changes.cleared),
            floor_m2: home.rooms.iter().map(|room| room.floor.area()).sum(),
        }
    }
}

#[derive(Serialize)]
struct HandsLine {
    left: Option<Vec3>,
    right: Option<Vec3>,
}

#[derive(Serialize)]
struct PetLine {
    state: &'static str,
    activity: ActivityName,
    stage: Stage,
    size: f32,
    hat: Option<Gift>,
    pos: Vec3,
    forward: Vec3,
    airborne: bool,
    support: Support,
    mouth: Vec3,
    scan: Option<Probe>,
    thought: Option<Thought>,
}

#[derive(Serialize)]
struct EggLine {
    pos: Vec3,
    cracked: f32,
}

#[derive(Serialize)]
struct ItemLine {
    kind: ItemKind,
    pos: Vec3,
    held_by: Option<&'static str>,
}

fn record(
    mut trace: If<ResMut<Trace>>,
    (tracking, zoom): (Res<Tracking>, Option<Res<Zoom>>),
    (hatchery, household): (Res<Hatchery>, Res<Household>),
    pets: Query<(&Pet, &Body, &PetStatus)>,
    (items, chest, bubbles): (Query<(&Item, &Transform)>, Res<Chest>, Res<Bubbles>),
    (baked_home, menu): (Res<BakedHome>, Res<Menu>),
    mut events: MessageReader<GameEvent>,
) {
    let palm = |side: Side| tracking.hands[side].map(|joints| joints.palm().translation);
    let index_of = |id| pets.iter().filter(|(pet, ..)| pet.id < id).count();
    let pets =
        pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id).map(|(pet, body, status)| PetLine {
            state: status.state.name(),
            activity: status.activity,
            stage: household.dragons[pet.id].stage,
            size: body.physique.size,
            hat: household.hat_of(pet.id),
            pos: body.position(),
            forward: body.forward(),
            airborne: body.is_airborne(),
            support: body.support,
            mouth: body.mouth(),
            scan: status.scan.map(|find| find.by),
            thought: status.look.thought,
        });
    let items =
        items.iter().sort_by_key::<&Item, _>(|item| item.id.index).map(|(item, pose)| ItemLine {
            kind: item.id.kind,
            pos: pose.translation,
            held_by: match item.holder {
                Holder::Nobody => None,
                Holder::Hand { side, .. } => Some(side.name()),
                Holder::Pet(_) => Some("pet"),
                Holder::Chest => Some("chest"),
            },
        });

    let egg = hatchery.egg.as_ref().zip(household.egg);
    let line = TraceLine {
        t: trace.lines as f64 / f64::from(STEPS_PER_SECOND),
        step: trace.step,
        head: tracking.head.translation,
        gaze: *tracking.head.forward(),
        zoom: zoom.as_deref().copied(),
        hands: HandsLine { left: palm(Side::Left), right: palm(Side::Right) },
        pets: pets.collect(),
        egg: egg.map(|(egg, cracked)| EggLine { pos: egg.centre(), cracked }),
        items: items.collect(),
        chest: chest.pose().map(|pose| pose.translation),
        bubbles: bubbles.all.iter().map(|bubble| bubble.position).collect(),
        rebaked: (baked_home.is_changed() && trace.lines > 0)
            .then(|| BakeLine::of(&baked_home.home)),
        buttons: menu
            .panel
            .iter()
            .flat_map(Panel::buttons)
            .map(|(caption, pos)| ButtonLine { caption: caption.into(), pos })
            .collect(),
        events: events.read().map(|&event| EventLine::new(event, index_of)).collect(),
    };
    trace.lines += 1;
    trace.file.write(&line);
}
