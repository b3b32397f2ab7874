//! What the cursor points at. The hand reaches for it, so that the player need not judge depth.

use bevy::{camera::primitives::Aabb, prelude::*};

use super::{
    cursor::Cursor,
    head::Head,
    prompt_buttons::PromptButtons,
    rubbing::Rubbing,
    tray::{Tile, Tray},
};
use crate::{
    base::geometry::least_by,
    game::{
        household::DragonId,
        item_kinds::ItemId,
        items::Item,
        trinkets::{HAT_M, TrinketPlace},
    },
    input::{Side, TouchShape},
    platform::sight::Sight,
    view::Prop,
};

/// The cursor may miss an item by this angle and still aim at it; by less if on the dragon.
const ITEM_SLACK_RAD: f32 = 0.045;
/// The cursor may miss the dragon's body by this angle and still aim at it.
const PET_SLACK_RAD: f32 = 0.035;
/// Of items that overlap, the one whose middle is nearest wins. This is the weight of that angle.
const MIDDLE_WEIGHT: f32 = 0.1;
/// How far a petting hand is towards the far side, for each unit that it is above.
const FAR_SIDE: f32 = 1.3;
/// A cursor that moves over the egg faster than this, in window heights a second, strokes it.
const RUBBING_SPEED: f32 = 0.1;

#[derive(Resource, Default, Clone, Copy)]
pub enum Aim {
    #[default]
    Air,
    Item(ItemId),
    Trinket(TrinketPlace),
    /// A point on top of the dragon, or under its chin.
    Pet {
        id: DragonId,
        skin: Vec3,
        under: bool,
        is_rubbed: bool,
    },
    /// A point on the egg's shell, and whether the cursor is moving over it.
    Egg {
        point: Vec3,
        is_rubbed: bool,
    },
    /// A point on the menu.
    Menu(Vec3),
    Tray(Tile),
    /// A prompt that can be clicked.
    Prompt,
}

pub fn pick(
    (head, cursor, time, tray): (Res<Head>, Res<Cursor>, Res<Time>, Res<Tray>),
    (sight, prompts): (Sight, Res<PromptButtons>),
    (drawn, items): (Query<(&Prop, &Transform, &Aabb)>, Query<&Item>),
    mut aim: ResMut<Aim>,
    mut rubbing: Local<Rubbing>,
) {
    if let Some(tile) = tray.under(&cursor) {
        *aim = Aim::Tray(tile);
        return;
    }
    if prompts.under(&cursor).is_some() {
        *aim = Aim::Prompt;
        return;
    }
    let ray = head.ray(&cursor);
    let pets = sight.pets().filter_map(|(pet, body, status)| {
        // A prompt would give a hider away.
        let is_hidden =
            status.is_hidden && !sight.baked_home.solid.is_clear(ray.origin, body.middle());
        let aim = point_on_skin(ray, pet.id, &body.touch_shape()).filter(|_| !is_hidden)?;
        Some((aim, body.chest()))
    });
    let mut pet = least_by(pets, |(_, chest)| chest.distance(ray.origin)).map(|(aim, _)| aim);
    let is_empty = Side::BOTH.into_iter().all(|side| sight.held_in(side).is_none());
    let rubs = rubbing.update(&cursor, pet.is_some() && is_empty, time.delta_secs());
    if let Some(Aim::Pet { is_rubbed, under, id, .. }) = &mut pet {
        *is_rubbed = rubs;
        // A palm that is turned up under its chin would call it out of its nest.
        *under &= !sight.is_in_its_nest(*id);
    }
    let slack = if pet.is_some() { ITEM_SLACK_RAD / 4.0 } else { ITEM_SLACK_RAD };
    let is_behind_a_dragon = |item: &Item, at: Vec3| {
        item.holder.is_free()
            && sight.pets().any(|(_, body, _)| {
                let face = body.face();
                miss(ray, face.centre, face.radius) < 0.0
                    && face.centre.distance(ray.origin) < at.distance(ray.origin)
            })
    };
    let near = drawn.iter().filter_map(|(prop, pose, bounds)| {
        let item = items.get(prop.item).ok()?;
        let gap = miss_box(ray, pose, bounds);
        let is_free = item.can_be_grabbed() && item.hand().is_none();
        (is_free && gap < slack && !is_behind_a_dragon(item, pose.translation))
            .then(|| (item, gap + MIDDLE_WEIGHT * miss(ray, pose.translation, 0.0)))
    });
    let (nests, toys): (Vec<_>, Vec<_>) = near.partition(|(item, _)| item.spec().is_nest());
    let as_aim = |(item, gap): (&Item, f32)| (Aim::Item(item.id), gap);
    let hats = sight.trinkets.iter().map(|(place, middle)| {
        (
            Aim::Trinket(place),
            miss(
                ray,
                middle,
                if let TrinketPlace::Floor(_) | TrinketPlace::Den(_) = place {
                    2.5 * HAT_M
                } else {
                    HAT_M
                },
            ),
        )
    });
    let (worn, spare): (Vec<_>, Vec<_>) =
        hats.partition(|(aim, _)| matches!(aim, Aim::Trinket(TrinketPlace::Head(_))));
    // A rub goes on over a hat, and a hand with a hat in it is looking for a head.
    let is_dressing =
        pet.is_some() && Side::BOTH.into_iter().any(|side| sight.held_trinkets[side].is_some());
    let is_for_pet = is_dressing || (pet.is_some() && rubs);
    let spare = spare.into_iter().filter(|&(_, gap)| gap < slack && !is_for_pet);
    // A dragon lies on its hoard, and is what a player there means.
    let spare = spare.filter(|(aim, _)| {
        pet.is_none() || !matches!(aim, Aim::Trinket(TrinketPlace::Hoard(_) | TrinketPlace::Den(_)))
    });
    // A hat's sphere reaches down over the face, which is for petting and lifting.
    let to_a_face = sight
        .pets()
        .map(|(_, body, _)| miss(ray, body.face().centre, HAT_M))
        .fold(f32::MAX, f32::min);
    let worn = worn.into_iter().filter(|&(_, gap)| gap < to_a_face.min(0.0) && !is_for_pet);
    let toys = toys.into_iter().map(as_aim).filter(|_| !is_dressing);
    // A dragon that holds out a treasure means it to be taken, wherever the click lands.
    let offered = match pet {
        Some(Aim::Pet { id, .. }) if !is_for_pet => sight.pet(id).and_then(|(_, it)| it.offers),
        _ => None,
    };
    // Each of these may lie in the next, or under it.
    let thing = (least_by(toys.chain(spare), |(_, gap)| *gap))
        .or(least_by(worn, |(_, gap)| *gap))
        .map(|(aim, _)| aim)
        .or(offered.map(|treasure| Aim::Trinket(TrinketPlace::Mouth(treasure))))
        .or(pet)
        .or(nests.first().map(|(nest, _)| Aim::Item(nest.id)));
    let on_menu = sight.menu.panel.as_ref().and_then(|panel| {
        let plane = InfinitePlane3d::new(panel.pose.back());
        let point = ray.plane_intersection_point(panel.pose.translation, plane)?;
        let across = panel.pose.to_isometry().inverse_transform_point(point).xy();
        across.abs().cmplt(panel.layout.size / 2.0).all().then_some(point)
    });
    let on_egg = sight.hatchery.egg.as_ref().and_then(|egg| {
        let shell = egg.shell();
        let passing = ray.get_point((egg.centre() - ray.origin).dot(*ray.direction));
        let core = shell.core_near(passing);
        let outwards =
            (passing - core - ray.direction * shell.radius).normalize_or(-*ray.direction);
        (miss(ray, core, shell.radius) < PET_SLACK_RAD).then_some(core + outwards * shell.radius)
    });
    let is_rubbed = cursor.flick.length() > RUBBING_SPEED;
    let aimed = on_menu.map(Aim::Menu).or(on_egg.map(|point| Aim::Egg { point, is_rubbed }));
    *aim = aimed.or(thing).filter(|_| cursor.present).unwrap_or_default();
}

/// The angle by which a ray passes a model's bounding box. A rope or a disc is far from a sphere.
fn miss_box(ray: Ray3d, pose: &Transform, bounds: &Aabb) -> f32 {
    let (to_room, to_model) = (pose.compute_affine(), pose.compute_affine().inverse());
    // Going to and fro between the two closes in on their nearest points.
    let nearest = (0..6).fold(to_room.transform_point3a(bounds.center), |point, _| {
        let on_ray = ray.get_point((Vec3::from(point) - ray.origin).dot(*ray.direction));
        let in_box = to_model.transform_point3a(on_ray.into()).clamp(bounds.min(), bounds.max());
        to_room.transform_point3a(in_box)
    });
    miss(ray, nearest.into(), 0.0)
}

/// The angle by which a ray passes a sphere; negative if it hits.
fn miss(ray: Ray3d, centre: Vec3, radius: f32) -> f32 {
    let offset = centre - ray.origin;
    offset.angle_between(*ray.direction) - radius / offset.length()
}

/// A point on top of the capsule nearest to the ray, shifted to the side where the ray passes. For
/// the muzzle, the point is on the underside.
fn point_on_skin(ray: Ray3d, id: DragonId, shape: &TouchShape) -> Option<Aim> {
    let on_ray = |point: Vec3| ray.get_point((point - ray.origin).dot(*ray.direction));
    let cores = shape.capsules().into_iter().map(|capsule| {
        (capsule.core_near(on_ray(capsule.start.midpoint(capsule.end))), capsule.radius)
    });
    let near = cores.filter(|&(core, radius)| miss(ray, core, radius) < PET_SLACK_RAD);
    let (core, radius) =
        least_by(near, |&(core, radius)| miss(ray, core, radius) + core.distance(ray.origin))?;
    let under = core == shape.muzzle.start;
    // A hand lies over the back of the crown, where it is clear of the eyes.
    let side = if under {
        Vec3::NEG_Y
    } else {
        Vec3::Y + ray.direction.with_y(0.0).normalize_or_zero() * FAR_SIDE
    };
    let skin = core + (on_ray(core) - core + side * 1.5 * radius).normalize_or(side) * radius;
    Some(Aim::Pet { id, skin, under, is_rubbed: false })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_thing_is_hit_along_its_whole_length() {
        let rope = Aabb::from_min_max(vec3(-0.02, -0.02, -0.24), Vec3::splat(0.02));
        let pose = Transform::from_xyz(0.0, 0.0, -1.0).looking_to(Vec3::X, Vec3::Y);
        let towards = |x, y| Ray3d::new(Vec3::ZERO, Dir3::new(vec3(x, y, -1.0)).unwrap());
        assert!([0.0, 0.12, 0.23].iter().all(|&x| miss_box(towards(x, 0.0), &pose, &rope) < 0.005));
        assert!(miss_box(towards(0.12, 0.1), &pose, &rope) > ITEM_SLACK_RAD);
    }
}
