//! If a room has nowhere to stand, its boxes or its mesh must be wrong. It is baked without them.

use std::sync::Arc;

use crate::{
    base::files::Warnings,
    world::{home::Home, nav::NavLayers, physique::Physique, room::Room},
};

/// A scan is plausible if this much of its floor can be walked on.
const PLAUSIBLE_M2: f32 = 0.5;
/// It is also plausible if this share of its floor can be.
const PLAUSIBLE_SHARE: f32 = 0.05;
/// In a home, a smaller room than this may really be full, as a cupboard is.
const SMALL_ROOM_M2: f32 = 4.0;
/// In a home, a room whose floors differ by more than this may really be all stairs.
const STAIRS_M: f32 = 1.0;

/// Bakes one room's navmesh. Whatever has to be left out is removed from `home` too.
pub fn bake_with_fallbacks(
    home: &mut Home,
    index: usize,
    physique: Physique,
    warnings: &mut Warnings,
) -> NavLayers {
    let whole = Arc::clone(&home.rooms[index]);
    let least = PLAUSIBLE_M2.min(PLAUSIBLE_SHARE * whole.floor.area());
    let layers = NavLayers::bake(home, index, physique);
    if layers.floor_area() >= least || (home.rooms.len() > 1 && may_be_full(&whole)) {
        return layers;
    }
    if !whole.obstacles.is_empty() {
        warnings.push("left out what depth has seen, which left nowhere to stand".into());
        Arc::make_mut(&mut home.rooms[index]).obstacles.clear();
        return bake_with_fallbacks(home, index, physique, warnings);
    }
    let fallbacks =
        [(true, false, "furniture"), (false, true, "mesh"), (true, true, "furniture and the mesh")];
    for (boxes, mesh, what) in fallbacks {
        let mut room = (*whole).clone();
        if boxes {
            room.volumes.clear();
        }
        if mesh {
            (room.scan, room.scan_floor_offset) = (Vec::new(), None);
        }
        home.rooms[index] = Arc::new(room);
        let layers = NavLayers::bake(home, index, physique);
        if layers.floor_area() >= least {
            let area = whole.floor.area();
            warnings.push(format!(
                "left out the {what} of a room of {area:.1} m2, which left nowhere to stand"
            ));
            return layers;
        }
    }
    home.rooms[index] = whole;
    NavLayers::default()
}

pub fn may_be_full(room: &Room) -> bool {
    let rise = room.floor.highest() - room.floor.lowest();
    room.floor.area() < SMALL_ROOM_M2 || rise > STAIRS_M || !room.stairs.is_empty()
}
