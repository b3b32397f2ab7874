//! Where each treasure is drawn: on the hoard, in a dragon's mouth, paws or show, on its head or in a hand.
//! It flies from one to the next.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    animation::{Figure, Prop},
    hands::DrawnHands,
    hats,
    model::{Clip, DragonModel},
    parade,
};
use crate::{
    base::geometry::blend,
    game::{
        hoard::{Hoard, TREASURE_M},
        household::{Household, Treasure},
        items::Item,
        menu::{Content, Menu},
        pet::ShownProp,
        trinkets::{HeldTrinkets, Trinket, TrinketPlaces},
    },
    input::{Hands, Side, Tracking},
};

/// A treasure is shown off at this many times its size.
const SHOWN_OFF: f32 = 1.75;
/// In the menu it has this share of that size, and stands this far in front.
const LISTED: f32 = 0.3;
const LISTED_M: f32 = 0.008;
/// It is worn at this many times its size, and is this tall then.
const WORN: f32 = 1.7;
const WORN_M: f32 = 2.0 * WORN * TREASURE_M;
/// The one that a closing hand would take swells by this factor.
const IN_REACH: f32 = 1.5;
/// In a hand it is this many times larger still.
const IN_HAND: f32 = 1.2;
/// From the bite to the base of a find that hangs from it, and of a keepsake, with -Z ahead.
const FIND_HELD_M: Vec3 = vec3(0.0, -0.076, -0.03);
const KEEPSAKE_HELD_M: Vec3 = vec3(0.0, -0.008, -0.026);
/// A keepsake lies flat, so it is tipped up by this much to be looked at.
const TIPPED_RAD: f32 = -1.2;
/// From between the paws to the base of one that is held out on them.
const ON_PAWS_M: Vec3 = vec3(0.0, -0.025, -0.07);
/// It is larger there by this factor, and by the dragon's size.
const ON_PAWS: f32 = 1.15;
/// There, and in a hand, it turns this far to either side, this fast.
const TURNING_RAD: f32 = 0.9;
const TURNING_RAD_S: f32 = 1.6;
/// The hoard draws in to this share of its size while the nest is carried, or it would fill the view.
const GATHERED: f32 = 0.55;
/// The decay rate at which it flies to a new holder.
const FLYING_PER_S: f32 = 7.0;

#[derive(Resource, Default)]
pub struct DrawnTreasures {
    /// The bank of gold, stretched to its height.
    pub bank: Option<Transform>,
    /// The hoard's own frame, as it is drawn.
    pub frame: Option<Transform>,
    drawn: Vec<DrawnTreasure>,
    /// How far the hoard has drawn in, from 0 to 1.
    gathered: f32,
}

struct DrawnTreasure {
    treasure: Treasure,
    pose: Transform,
    holder: TreasureHolder,
    /// The pose in which it left its last holder, and how much of that is left.
    left: (Transform, f32),
}

#[derive(Clone, Copy, PartialEq)]
enum TreasureHolder {
    Hoard,
    InReach,
    Mouth,
    Paws,
    Head,
    Show,
    Hand,
    Menu,
}

impl DrawnTreasures {
    /// Those that the player is looking at closely, each with its middle and whether it is worn.
    pub fn in_use(&self) -> impl Iterator<Item = (Treasure, Vec3, bool)> {
        use TreasureHolder::*;
        let used = self.drawn.iter().filter(|drawn| matches!(drawn.holder, Hand | Head | Show));
        used.map(|it| (it.treasure, it.pose * (Vec3::Y * TREASURE_M), it.holder == Head))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Treasure, Transform)> {
        self.drawn.iter().map(|drawn| (drawn.treasure, drawn.pose))
    }
}

fn shown_off(treasure: Treasure) -> Transform {
    let tip = if let Treasure::Keepsake(_) = treasure { TIPPED_RAD } else { 0.0 };
    Transform::from_rotation(Quat::from_rotation_x(tip)).with_scale(Vec3::splat(SHOWN_OFF))
}

fn on_paws(figure: &Figure, model: &DragonModel, share: f32) -> Transform {
    let [left, right] = [0, 1].map(|leg| figure.joint(model.rig.legs[leg].foot, share).translation);
    let body = figure.pose().body;
    let paws = body.with_translation(left.midpoint(right));
    paws.with_translation(paws * ON_PAWS_M).with_scale(body.scale * ON_PAWS)
}

pub fn place(
    (hoard, held, hands, player): (Hoard, Res<HeldTrinkets>, Res<Hands>, Res<Tracking>),
    (model, steps, time): (Res<DragonModel>, Res<Time<Fixed>>, Res<Time>),
    (figures, props, items): (Query<&Figure>, Query<(&Prop, &Transform)>, Query<&Item>),
    (places, menu, household, drawn_hands): (TrinketPlaces, Res<Menu>, Res<Household>, DrawnHands),
    mut treasures: ResMut<DrawnTreasures>,
) {
    // The hoard keeps to the drawn nest, which is ahead of gameplay's while a hand carries it.
    let nest = props.iter().find_map(|(prop, drawn)| {
        let nest = items.get(prop.item).ok().filter(|item| item.spec().is_nest())?;
        Some((drawn.translation - Vec3::Y * nest.radius(), nest.hand().is_some()))
    });
    let is_carried = nest.is_some_and(|(_, is_carried)| is_carried);
    treasures.gathered.smooth_nudge(&f32::from(is_carried), FLYING_PER_S, time.delta_secs());
    let size = 1.0.lerp(GATHERED, treasures.gathered);
    let frame = hoard
        .pose()
        .zip(nest)
        .map(|(pose, (ground, _))| pose.with_translation(ground).with_scale(pose.scale * size));
    treasures.bank =
        frame.map(|frame| frame * Transform::from_scale(Vec3::ONE.with_y(hoard.height())));
    treasures.frame = frame;
    let on_hoard = hoard
        .treasures()
        .filter_map(|(_, it, slot)| Some((it, frame? * slot, TreasureHolder::Hoard)));
    let mut wanted: Vec<_> = on_hoard.collect();

    let in_reach =
        Side::BOTH.map(|side| places.treasure_in_reach(player.hands[side]?.pinch_point()));
    for (_, pose, holder) in wanted.iter_mut().filter(|(it, ..)| in_reach.contains(&Some(*it))) {
        (pose.scale, *holder) = (pose.scale * IN_REACH, TreasureHolder::InReach);
    }

    let turning = Transform::from_rotation(Quat::from_rotation_y(
        TURNING_RAD * (TURNING_RAD_S * time.elapsed_secs()).sin(),
    ));
    let in_mouths = figures.iter().filter_map(|figure| {
        let Some(ShownProp::Treasure(treasure)) = figure.prop else { return None };
        if figure.clip == Clip::OfferAloft {
            return Some((
                treasure,
                on_paws(figure, &model, steps.overstep_fraction()) * turning * shown_off(treasure),
                TreasureHolder::Paws,
            ));
        }
        let head = figure.joint_facing_ahead(model.rig.head, steps.overstep_fraction());
        let bite = head
            .with_translation(figure.joint(model.rig.bite, steps.overstep_fraction()).translation);
        let offset = if let Treasure::Find(_) = treasure { FIND_HELD_M } else { KEEPSAKE_HELD_M };
        let bite = bite.with_scale(figure.pose().body.scale.min(Vec3::ONE));
        Some((treasure, bite * shown_off(treasure).with_translation(offset), TreasureHolder::Mouth))
    });
    let in_hands = Side::BOTH.into_iter().filter_map(|side| {
        let Some(Trinket::Treasure(treasure)) = held[side] else { return None };
        let base = player.hands[hands.label(side)]?.pinch_point() + Vec3::Y * 0.012;
        let facing = Transform::from_translation(base).looking_at(player.head.translation, Vec3::Y);

        Some((
            treasure,
            facing * turning.with_scale(Vec3::splat(IN_HAND)) * shown_off(treasure),
            TreasureHolder::Hand,
        ))
    });
    let share = steps.overstep_fraction();
    let on_heads = figures.iter().filter_map(|figure| {
        let treasure = household.treasure_worn_by(figure.id)?;
        let hands: Vec<_> =
            Side::BOTH.into_iter().filter_map(|side| drawn_hands.joints(side, share)).collect();
        let seat = hats::worn(figure.joint_facing_ahead(model.rig.head, share), WORN_M, &hands);
        Some((treasure, seat * Transform::from_scale(Vec3::splat(WORN)), TreasureHolder::Head))
    });
    let in_shows = figures.iter().filter_map(|figure| {
        let Some(ShownProp::Set(set)) = figure.prop else { return None };
        let poses =
            parade::poses(set, figure.pose().body, player.head.translation, time.elapsed_secs());
        Some(poses.map(|(find, pose)| (Treasure::Find(find), pose, TreasureHolder::Show)))
    });
    for taken in on_heads.chain(in_shows.flatten()).chain(in_mouths).chain(in_hands) {
        match wanted.iter_mut().rfind(|(treasure, ..)| *treasure == taken.0) {
            Some(own) => *own = taken,
            None => wanted.push(taken),
        }
    }

    for panel in menu.panel.iter() {
        wanted.extend(panel.layout.cells.iter().filter_map(|cell| {
            let Content::Treasure { treasure, .. } = cell.content else { return None };
            let base = if let Treasure::Find(_) = treasure {
                cell.area.center().with_y(cell.area.min.y + 0.8 * LISTED_M)
            } else {
                cell.area.center()
            };
            let place = Transform::from_translation(base.extend(LISTED_M))
                .with_rotation(Quat::from_rotation_y(PI));
            let pose = panel.pose * place.with_scale(Vec3::splat(LISTED)) * shown_off(treasure);
            Some((treasure, pose, TreasureHolder::Menu))
        }));
    }

    let decay = (-FLYING_PER_S * time.delta_secs()).exp();
    let drawn = wanted.into_iter().enumerate().map(|(index, (treasure, goal, holder))| {
        let (from, share) = match treasures.drawn.get(index).filter(|old| old.treasure == treasure)
        {
            Some(old) if old.holder == holder => (old.left.0, old.left.1 * decay),
            Some(old) => (old.pose, 1.0),
            None => (goal, 0.0),
        };
        let pose = blend(goal, from, share);
        DrawnTreasure { treasure, pose, holder, left: (from, share) }
    });
    treasures.drawn = drawn.collect();
}
