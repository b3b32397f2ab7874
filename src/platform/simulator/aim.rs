//! What the cursor points at. The hand reaches for it, so that the player need not judge depth.

use bevy::prelude::*;

use super::{cursor::Cursor, head::Head, rubbing::Rubbing};
use crate::{
    base::geometry::least_by,
    game::{
        hats::{HAT_M, HatPlace},
        item_kinds::ItemId,
    },
    input::{Side, TouchShape},
    platform::sight::Sight,
};

/// The cursor may miss an item by this angle and still aim at it; by less if on the dragon.
const ITEM_SLACK_RAD: f32 = 0.045;
/// The cursor may miss the dragon's body by this angle and still aim at it.
const PET_SLACK_RAD: f32 = 0.035;
/// A cursor that moves over the egg faster than this, in window heights a second, strokes it.
const RUBBING_SPEED: f32 = 0.1;

#[derive(Resource, Default, Clone, Copy)]
pub enum Aim {
    #[default]
    Air,
    Item(ItemId),
    Hat(HatPlace),
    /// A point on top of the dragon, or under its chin.
    Pet {
        index: usize,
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
}

pub fn pick(
    (head, cursor, time): (Res<Head>, Res<Cursor>, Res<Time>),
    sight: Sight,
    mut aim: ResMut<Aim>,
    mut rubbing: Local<Rubbing>,
) {
    let ray = head.ray(&cursor);
    let grabbable =
        sight.items().filter(|(item, _)| item.can_be_grabbed() && item.hand().is_none());
    let items =
        grabbable.map(|(item, centre)| (Aim::Item(item.id), miss(ray, centre, item.radius())));
    let hats = sight.hats.iter().map(|(place, middle)| (Aim::Hat(place), miss(ray, middle, HAT_M)));
    let thing = least_by(items.chain(hats), |(_, miss)| *miss);
    let pets = sight.pets().filter_map(|(pet, body, _)| {
        Some((point_on_skin(ray, pet.index, &body.touch_shape())?, body.chest()))
    });
    let mut pet = least_by(pets, |(_, chest)| chest.distance(ray.origin)).map(|(aim, _)| aim);
    let is_empty = Side::BOTH.into_iter().all(|side| sight.held_in(side).is_none());
    let rubs = rubbing.update(&cursor, pet.is_some() && is_empty, time.delta_secs());
    if let Some(Aim::Pet { is_rubbed, .. }) = &mut pet {
        *is_rubbed = rubs;
    }
    // A rub goes on over a hat, and a hand with a hat in it is looking for a head.
    let is_for_pet = pet.is_some() && (rubs || !sight.held_hats.is_empty());
    let thing = thing.filter(|(thing, _)| !is_for_pet || (rubs && matches!(thing, Aim::Item(_))));
    let on_menu = sight.menu.panel.as_ref().and_then(|panel| {
        let point = ray.plane_intersection_point(
            panel.pose.translation,
            InfinitePlane3d::new(panel.pose.back()),
        )?;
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
    *aim = match (thing, pet) {
        _ if !cursor.present => Aim::Air,
        _ if let Some(point) = on_menu => Aim::Menu(point),
        _ if let Some(point) = on_egg => {
            Aim::Egg { point, is_rubbed: cursor.flick.length() > RUBBING_SPEED }
        }
        (Some((thing, miss)), _)
            if miss < if pet.is_some() { ITEM_SLACK_RAD / 4.0 } else { ITEM_SLACK_RAD } =>
        {
            thing
        }
        (_, Some(pet)) => pet,
        _ => Aim::Air,
    };
}

/// The angle by which a ray passes a sphere; negative if it hits.
fn miss(ray: Ray3d, centre: Vec3, radius: f32) -> f32 {
    let offset = centre - ray.origin;
    offset.angle_between(*ray.direction) - radius / offset.length()
}

/// A point on top of the capsule nearest to the ray, shifted to the side where the ray passes. For
/// the muzzle, the point is on the underside.
fn point_on_skin(ray: Ray3d, index: usize, shape: &TouchShape) -> Option<Aim> {
    let on_ray = |point: Vec3| ray.get_point((point - ray.origin).dot(*ray.direction));
    let cores = shape.capsules().into_iter().map(|capsule| {
        (capsule.core_near(on_ray(capsule.start.midpoint(capsule.end))), capsule.radius)
    });
    let near = cores.filter(|&(core, radius)| miss(ray, core, radius) < PET_SLACK_RAD);
    let (core, radius) =
        least_by(near, |&(core, radius)| miss(ray, core, radius) + core.distance(ray.origin))?;
    let under = core == shape.muzzle.start;
    let side = if under { Vec3::NEG_Y } else { Vec3::Y };
    let skin = core + (on_ray(core) - core + side * 1.5 * radius).normalize_or(side) * radius;
    Some(Aim::Pet { index, skin, under, is_rubbed: false })
}
