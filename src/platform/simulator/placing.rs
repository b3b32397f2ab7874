//! Where a carried dragon or nest would be put down: on the surface under the cursor.

use super::prelude::*;
use crate::{
    base::geometry::{Ball, ring},
    game::items::Chest,
    world::{baked_home::Destination, solid::Solid},
};

/// The farthest that the hand goes to put something down.
const FARTHEST_M: f32 = 7.0;
/// A surface whose normal points up more than this can be stood on.
const LEVEL: f32 = 0.7;
/// Pointing at an upright side means the ground this far in front of it, or the top this far behind.
const ASIDE_M: f32 = 0.22;
/// The top is chosen if it is no more than this above the cursor.
const UNDER_THE_TOP_M: f32 = 0.3;
/// How far from the cursor a better place is looked for, in turn.
const NEARBY_M: [f32; 3] = [0.08, 0.18, 0.32];
/// The dragon must be seen down to this height, or the ring would seem to lie on what hides it.
const ANKLES_M: f32 = 0.04;
/// A place is at least this far from the chest's middle.
const BY_THE_CHEST_M: f32 = Chest::RADIUS_M + 0.08;

/// A dragon goes into the nest if the cursor is this near that.
const NEST_PULL_M: f32 = 0.38;
/// The ring's radius for a dragon, and for the nest.
const RING_M: f32 = 0.14;
const NEST_RING_M: f32 = 0.22;
/// The ring's slope.
const TILT: f32 = 0.35;
/// How many dots the ring is made of.
const DOTS: u8 = 28;

#[derive(Resource, Default, Deref)]
pub struct DropSpot(Option<Vec3>);

pub fn find(
    (head, cursor, hand, sight): (Res<Head>, Res<Cursor>, Res<MouseHand>, Sight),

    mut spot: ResMut<DropSpot>,
) {
    let is_placing = cursor.present && hand.is_full() && sight.load_in(hand.side()).is_some();
    let (ray, baked_home) = (head.ray(&cursor), &*sight.baked_home);
    let pointed = is_placing.then(|| under(ray, &baked_home.solid)).flatten();
    let has_dragon = sight.carried_in(hand.side()).is_some();
    let nest = sight.items().find(|(item, _)| item.spec().is_nest() && has_dragon);
    let nest = nest.map(|(nest, at)| at - Vec3::Y * nest.radius());
    let pointed = pointed
        .map(|point| nest.filter(|nest| nest.distance(point) < NEST_PULL_M).unwrap_or(point));
    *spot =
        DropSpot(pointed.and_then(|point| footing(point, ray.origin, baked_home, &sight.chest)));
}

/// A place near `point`, or else on the way to it, where the dragon can stand and be seen.
fn footing(point: Vec3, eyes: Vec3, baked_home: &BakedHome, chest: &Chest) -> Option<Vec3> {
    let BakedHome { solid, physique, .. } = baked_home;
    let above = point + physique.middle();
    let round =
        NEARBY_M.into_iter().flat_map(|radius| ring(radius, 8)).map(|at| at_height(at, 0.0));
    let near = [Vec3::ZERO].into_iter().chain(round);
    let near = near.map(|offset| (above + offset, 1.5 * physique.middle().y));
    let on_the_way = (1..10).map(|tenth| (above.lerp(eyes, tenth as f32 / 10.0), FARTHEST_M));
    let perches = (near.chain(on_the_way))
        .filter_map(|(from, depth)| Destination::perch_below(solid, *physique, from, depth));
    perches.map(Destination::point).find(|&feet| {
        [physique.middle(), Vec3::Y * ANKLES_M]
            .iter()
            .all(|&part| solid.is_clear(eyes, feet + part))
            && !chest.hides(eyes, feet + physique.middle() / 2.0)
            && chest.pose().is_none_or(|chest| chest.translation.distance(feet) > BY_THE_CHEST_M)
    })
}

fn under(ray: Ray3d, solid: &Solid) -> Option<Vec3> {
    let hit = solid.cast(ray.origin, ray.get_point(FARTHEST_M))?;
    if hit.normal.y > LEVEL {
        return Some(hit.point);
    }
    let [before, beyond] = [1.0, -1.0].map(|side| hit.point + hit.normal * side * ASIDE_M);
    let [before, beyond] = [before, beyond].map(|point| point + Vec3::Y * UNDER_THE_TOP_M);
    let top = solid.below(beyond, UNDER_THE_TOP_M).filter(|_| solid.is_clear(before, beyond));
    Some(top.or_else(|| solid.below(before, FARTHEST_M))?.point)
}

/// The ring is drawn on the screen, as the load is often in front of it. It does not cross a dragon.
pub fn draw(
    (spot, hand, head): (Res<DropSpot>, Res<MouseHand>, Res<Head>),
    sight: Sight,
    mut screen: Screen,
) {
    let Some(ground) = hand.placing().or(**spot) else {
        return;
    };
    let radius = if sight.nest_in(hand.side()).is_some() { NEST_RING_M } else { RING_M };
    let (eyes, dragon) = (head.pose().translation, sight.carried_in(hand.side()));
    let chest = dragon
        .map(|(.., body)| Ball { centre: body.chest(), radius: body.physique.flight_radius() });
    // At eye level a flat ring would be a line, so it tilts towards the eyes.
    let away = (ground - eyes).xz().normalize_or_zero();
    let dots = ring(radius, DOTS)
        .map(|dot| Ball { centre: ground + at_height(dot, TILT * dot.dot(away)), radius: 0.0 });
    let seen = dots.filter(|&dot| chest.is_none_or(|chest| !chest.covers(dot, eyes)));
    screen.dots(seen.map(|dot| dot.centre));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::floor_with;

    #[test]
    fn a_place_is_not_half_hidden_behind_a_low_table() {
        let home = floor_with(&[(Vec2::ZERO, vec3(2.0, 0.3, 0.4))], default());
        let (eyes, behind) = (vec3(0.0, 1.0, 1.5), vec3(0.0, 0.0, -0.65));
        assert!(!home.solid.is_clear(eyes, behind + Vec3::Y * ANKLES_M));
        let feet = footing(behind, eyes, &home, &default()).unwrap();
        assert!(home.solid.is_clear(eyes, feet + Vec3::Y * ANKLES_M), "{feet}");
    }
}
