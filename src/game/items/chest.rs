//! The toy chest: where it stands, and where each thing stands in it.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::item::{Holder, Item};
use crate::{
    base::geometry::{at_height, heading, inverse, least_by, yaw_of},
    game::{
        events::GameEvent,
        household::Household,
        item_kinds::{ItemKind, ItemSpec, Site},
    },
    input::{PlayerCommand, Tracking},
    world::{playground::Playground, solid::Solid},
};

/// Half of the chest's width and depth.
const HALF_M: Vec2 = vec2(0.25, 0.1);
/// The least and the greatest corner of the trunk.
const TRUNK_M: (Vec3, Vec3) = (vec3(-HALF_M.x, 0.0, -HALF_M.y), vec3(HALF_M.x, 0.11, HALF_M.y));
/// The same for the open lid.
const LID_M: (Vec3, Vec3) = (vec3(-HALF_M.x, 0.11, -0.12), vec3(HALF_M.x, 0.26, -0.09));
/// The toys lean on the lid, so what lands on them rolls off at the front.
const TOP_NORMAL: Vec3 = vec3(0.0, 0.96, 0.28);
/// How far outside it an item is stopped, so that rounding does not let it in.
const CLEAR_M: f32 = 0.0005;
/// The height of the things in it, and the distance from each to the next.
const SLOTS_M: (f32, f32) = (0.115, 0.078);
/// The best distance from the player.
const IDEAL_M: f32 = 0.9;
/// How much farther a table may be than the floor, and still be preferred.
const TABLE_WORTH_M: f32 = 1.0;
/// The cost of each metre of open floor round the chest, so that it keeps out of the way.
const OPENNESS_COST: f32 = 3.0;
/// The cost of a place that furniture hides from the player.
const HIDDEN_COST_M: f32 = 1.5;
/// The cost of a place too near the player or an item. Only one that it does not fit costs more.
const CROWDED_COST_M: f32 = 10.0;
/// The cost of a place where it would overhang or meet something.
const MISFIT_COST_M: f32 = 20.0;
/// How far a toy leans back on the lid: (a flat one, the rope).
const LEAN_RAD: (f32, f32) = (1.3, 1.8);
/// How far its middle keeps from the player, and from anything that lies about.
const APART_M: (f32, f32) = (0.5, 0.4);
/// How uneven the ground under it may be.
const UNEVEN_M: f32 = 0.025;
/// The most places that are tested against the room's triangles.
const MOST_TRIED: usize = 24;

/// There is no chest until it has something to hold. It opens towards its own +Z.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Chest(Option<(Vec3, f32)>);

impl Chest {
    /// The radius of a circle that holds it.
    pub const RADIUS_M: f32 = 0.26;

    pub fn pose(&self) -> Option<Transform> {
        self.0.map(pose_of)
    }

    pub fn slot(&self, kind: ItemKind) -> Option<Transform> {
        let stored = || ItemKind::VARIANTS.iter().filter(|kind| kind.spec().site == Site::Chest);
        let place =
            stored().position(|&own| own == kind)? as f32 - (stored().count() - 1) as f32 / 2.0;
        // Each leans on the lid, and shows its face.
        let rotation = match kind.spec() {
            ItemSpec { edible: Some(_), .. } => Quat::from_rotation_z(FRAC_PI_2),
            spec if spec.tug_length().is_some() => Quat::from_rotation_x(LEAN_RAD.1),
            _ => Quat::from_rotation_x(LEAN_RAD.0),
        };
        Some(
            self.pose()?
                * Transform::from_xyz(place * SLOTS_M.1, SLOTS_M.0, 0.02).with_rotation(rotation),
        )
    }

    /// Whether something that is let go here falls in.
    pub fn is_under(&self, point: Vec3) -> bool {
        self.pose().map(|pose| inverse(pose) * point).is_some_and(|offset| {
            offset.xz().abs().cmplt(HALF_M).all() && (0.0..SLOTS_M.0).contains(&offset.y)
        })
    }

    /// Where the chest stops an item's step, and the normal there. What belongs in it can fall in.
    pub(super) fn stop(&self, spec: &ItemSpec, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let pose = self.pose()?;
        let into_chest = inverse(pose);
        let (from, to) = (into_chest * from, into_chest * to);
        let step = Segment3d::new(from, to);
        let ray = RayCast3d::new(from, step.try_direction().ok()?, step.length());
        [TRUNK_M, LID_M].into_iter().find_map(|(least, most)| {
            let (least, most) = (least - spec.radius, most + spec.radius);
            let bounds = Aabb3d::from_min_max(least, most);
            // One that was let go inside may leave.
            let entered = ray.aabb_intersection_at(&bounds).filter(|&after| after > 0.0)?;
            let entry = from + *step.direction() * entered;
            let axis = (entry - least).min(most - entry).min_position();
            let outwards = Vec3::AXES[axis] * (from - to)[axis].signum();
            let stopped = to + outwards * ((entry - to).dot(outwards) + CLEAR_M);
            let is_top = outwards == Vec3::Y;
            let normal = if is_top { TOP_NORMAL } else { outwards };
            (!is_top || spec.site != Site::Chest).then(|| (pose * stopped, pose.rotation * normal))
        })
    }

    fn by_player(playground: &Playground, player: &Tracking, taken: &[Vec3]) -> Self {
        let (head, feet) = (player.head.translation, player.feet());
        let (spots, wanted) = (playground.spots_near(head), feet + heading(player.yaw()) * IDEAL_M);
        let tables = spots.tables.iter().map(|&top| (0.0, top));
        let floor = spots
            .floor
            .iter()
            .filter(|spot| !spot.covered)
            .map(|spot| (TABLE_WORTH_M + OPENNESS_COST * spot.openness, spot.point));
        let crowding = |at: Vec3| {
            at.xz().distance(feet) < APART_M.0
                || taken.iter().any(|other| other.distance(at) < APART_M.1)
        };
        let mut places: Vec<(f32, Vec3)> = tables
            .chain(floor)
            .map(|(cost, at)| {
                (cost + at.xz().distance(wanted) + CROWDED_COST_M * f32::from(crowding(at)), at)
            })
            .collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Neighbours mostly fail alike, so the search thins out as it goes.
        let tried = (0..MOST_TRIED).filter_map(|number| places.get(number * number / 2));
        let posed = tried.map(|&(cost, at)| (cost, (at, yaw_of(at.xz() - feet))));
        let best = least_by(posed, |&(cost, place)| {
            let is_hidden = !playground.solid.is_clear(head, place.0 + Vec3::Y * SLOTS_M.0);
            cost + HIDDEN_COST_M * f32::from(is_hidden)
                + MISFIT_COST_M * f32::from(!fits(&playground.solid, pose_of(place)))
        });
        Self(best.map(|(_, place)| place))
    }
}

fn pose_of((at, yaw): (Vec3, f32)) -> Transform {
    Transform::from_translation(at).with_rotation(Quat::from_rotation_y(yaw))
}

fn fits(solid: &Solid, pose: Transform) -> bool {
    let middle = pose.translation + Vec3::Y * SLOTS_M.0;
    [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)].into_iter().all(|corner| {
        let above = pose * at_height(corner * HALF_M, SLOTS_M.0);
        solid.is_clear(middle, above)
            && solid
                .below(above, SLOTS_M.0 + UNEVEN_M)
                .is_some_and(|hit| hit.point.y < pose.translation.y + UNEVEN_M)
    })
}

/// The chest comes to the player's room, and to the player when they recall the toys.
pub fn place(
    (mut chest, household): (ResMut<Chest>, Res<Household>),
    (playground, player): (Res<Playground>, Res<Tracking>),
    mut commands: MessageReader<PlayerCommand>,
    mut items: Query<(&Item, &mut Transform)>,
    mut events: MessageWriter<GameEvent>,
) {
    let is_called =
        commands.read().filter(|command| **command == PlayerCommand::RecallToys).count() > 0;
    let is_needed = || {
        ItemKind::VARIANTS
            .iter()
            .any(|&kind| kind.spec().site == Site::Chest && household.life.has_item(kind))
    };
    let moves = chest.pose().map_or_else(is_needed, |pose| {
        let (home, head) = (&playground.home, player.head.translation);
        let is_elsewhere = home.room_index(pose.translation + Vec3::Y * SLOTS_M.0)
            != playground.spots_near(head).room;
        is_called || is_elsewhere || (playground.is_changed() && !fits(&playground.solid, pose))
    });
    if !moves {
        return;
    }
    let loose = items.iter().filter(|(item, _)| item.holder == Holder::Nobody);
    let taken: Vec<Vec3> = loose.map(|(_, pose)| pose.translation).collect();
    *chest = Chest::by_player(&playground, &player, &taken);
    for (item, mut pose) in items.iter_mut().sort_by_key::<&Item, _>(|item| item.id.index) {
        if let Some(slot) = chest.slot(item.id.kind).filter(|_| item.holder == Holder::Chest) {
            *pose = slot;
            events.write(GameEvent::Stowed(item.id));
        }
    }
}
