//! `--poses`: one line of JSON for each step, with what the view would draw and play.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{
    animation::{AnimationSystems, Figure, Prop},
    cue::Cue,
    hands::DrawnHands,
    model::DragonModel,
};
use crate::{
    base::files::JsonLines,
    game::{item_kinds::ItemId, items::Item},
    input::Side,
};

#[derive(Resource, Deref, DerefMut)]
pub struct PoseLog(pub JsonLines);

impl PoseLog {
    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self).add_systems(FixedPostUpdate, record.after(AnimationSystems));
    }
}

#[derive(Serialize)]
struct PoseLine<'a> {
    pets: Vec<FigureLine<'a>>,
    items: BTreeMap<String, Vec3>,
    hands: BTreeMap<&'static str, Vec<Vec3>>,
    cues: Vec<Cue>,
}

#[derive(Serialize)]
struct FigureLine<'a> {
    clip: &'static str,
    joints: BTreeMap<&'a str, JointLine>,
}

#[derive(Serialize)]
struct JointLine {
    pos: Vec3,
    facing: Quat,
    scale: Vec3,
}

fn record(
    mut log: ResMut<PoseLog>,
    model: Res<DragonModel>,
    figures: Query<&Figure>,
    (props, items): (Query<&Prop>, Query<&Item>),
    hands: DrawnHands,
    mut cues: MessageReader<Cue>,
) {
    let pets = figures.iter().sort_by_key::<&Figure, _>(|figure| figure.id).map(|figure| {
        let joints = model.skeleton.skinned.iter().map(|&joint| {
            let (place, facing) = (figure.joint(joint, 1.0), figure.pose().facing(joint));
            let line = JointLine { pos: place.translation, facing, scale: place.scale };
            (model.skeleton.names[joint].as_str(), line)
        });
        FigureLine { clip: figure.clip.name(), joints: joints.collect() }
    });
    let items = props.iter().filter_map(|prop| {
        let ItemId { index, kind } = items.get(prop.item).ok()?.id;
        // The first of each kind has the plain name.
        let is_first = items.iter().all(|other| other.id.kind != kind || other.id.index >= index);
        let name = if is_first { kind.name().into() } else { format!("{} {index}", kind.name()) };
        Some((name, prop.pose(1.0).translation))
    });
    let hands = Side::BOTH.into_iter().filter_map(|side| {
        Some((side.name(), hands.joints(side, 1.0)?.0.map(|joint| joint.position).to_vec()))
    });
    log.write(&PoseLine {
        pets: pets.collect(),
        items: items.collect(),
        hands: hands.collect(),
        cues: cues.read().copied().collect(),
    });
}
