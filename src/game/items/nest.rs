//! Where the nest goes, and remembering where it has been put.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::item::Item;
use crate::{
    base::{geometry::least_by, step::STEP},
    game::{
        household::Household,
        item_kinds::{ItemKind, Site},
    },
    input::Tracking,
    world::{playground::Playground, room::RoomPlace},
};

/// The ground may be this much higher or lower than yesterday's.
const DRIFT_M: f32 = 0.08;
/// A nest that lies this far from where it is remembered has been moved.
const MOVED_M: f32 = 0.05;
/// A nest slower than this has come to rest.
const STILL_M_S: f32 = 0.01;
/// A place that it takes in a new scan is remembered only after this long, as the room with its own
/// place may still be on its way.
const SETTLING_S: f32 = 20.0;
/// The dragon chooses a place at least this far from the other items and from the player.
const APART_M: f32 = 0.55;

/// Its place of yesterday if that is still there, and else one that the dragon likes.
pub fn find_place(
    playground: &Playground,
    player: &Tracking,
    household: &Household,
    taken: &[Vec3],
) -> Vec3 {
    let chosen = || {
        let spots = playground.spots_near(player.head.translation);
        let is_free = |point: &Vec3| {
            taken
                .iter()
                .map(|other| other.xz())
                .chain([player.feet()])
                .all(|other| other.distance(point.xz()) > APART_M)
        };
        let beds = playground.beds(spots, household.dragons[0].personality.sleeps_on);
        let corners =
            spots.floor.iter().filter(|spot| !spot.covered && spot.place.island == spots.island);
        let corner = || {
            least_by(corners, |spot| spot.openness + f32::from(!is_free(&spot.point)))
                .unwrap_or(&spots.floor[0])
                .point
        };
        beds.into_iter().find(is_free).unwrap_or_else(corner)
    };
    remembered(playground, player, household).unwrap_or_else(chosen)
        + Vec3::Y * ItemKind::Nest.radius()
}

/// The ground at its place of yesterday.
fn remembered(playground: &Playground, player: &Tracking, household: &Household) -> Option<Vec3> {
    let (Playground { home, solid, .. }, radius) = (playground, ItemKind::Nest.radius());

    home.rooms.iter().flat_map(|room| household.nest.find_in(room)).find_map(|centre| {
        let ground = solid.below(centre + Vec3::Y * DRIFT_M, radius + 2.0 * DRIFT_M)?.point;
        is_in_the_open(playground, player, ground + Vec3::Y * radius).then_some(ground)
    })
}

/// Whether a new scan leaves it in the air, or shows that its place is elsewhere.
pub fn is_misplaced(
    playground: &Playground,
    player: &Tracking,
    household: &Household,
    at: Vec3,
) -> bool {
    playground.solid.below(at, DRIFT_M).is_none()
        || remembered(playground, player, household)
            .is_some_and(|place| place.distance(at) > APART_M)
}

pub fn is_in_the_open(playground: &Playground, player: &Tracking, point: Vec3) -> bool {
    let region = playground.air_near(player.head.translation);
    playground.home.contains(point)
        && region.is_some_and(|region| playground.air.reaches(&playground.solid, region, point))
}

/// A plain floor only stands in for the room, so it leaves the saved place alone.
pub fn remember(
    playground: Res<Playground>,
    mut household: ResMut<Household>,
    items: Query<(&Item, &Transform, &Velocity)>,
    (mut known, mut stays_in): (Local<Option<Vec3>>, Local<f32>),
) {
    let Some((nest, pose, velocity)) =
        items.iter().find(|(item, ..)| item.spec().site == Site::Perch)
    else {
        return;
    };
    *stays_in = match nest.hand() {
        Some(_) => 0.0,
        None if playground.is_changed() => SETTLING_S,
        None => *stays_in - STEP,
    };
    let at = pose.translation;
    if *stays_in < 0.0
        && nest.back_in.is_none()
        && velocity.linear.length() < STILL_M_S
        && known.is_none_or(|known| known.distance(at) > MOVED_M)
        && playground.home.plain().is_none()
    {
        (*known, household.nest) = (Some(at), RoomPlace::of(playground.home.room_at(at), at));
    }
}
