//! Stands or hovers by a palm that is held out, to put its mouth to what is on it.

use bevy::prelude::*;

use super::stance;
use crate::{
    base::geometry::{at_height, heading, yaw_of},
    game::pet::{
        brain::{requests::Intent, senses::Senses},
        movement::Go,
        search_inputs::SearchInputs,
    },
    input::Offer,
    world::baked_home::Destination,
};

/// Where the dragon's feet hover: x is the distance out from the palm, and y is down.
const BY_PALM_M: Vec2 = vec2(0.22, 0.16);
/// It stands on the floor by a palm that is lower than this.
const STANDING_M: f32 = 0.22;

/// It is beyond the palm within this angle of the player's line to that.
const BEYOND_RAD: f32 = 1.3;
/// It backs to a place that is behind it within the angle with this cosine, and stops this near.
const BEHIND: f32 = 0.7;
const THERE_M: f32 = 0.03;

/// A palm that moves farther than this is followed, unless it is coming towards the dragon.
const MOVED_M: f32 = 0.05;
/// A palm that comes nearer to the dragon's feet than this is under its chin, and it makes room.
const TOO_NEAR_M: f32 = 0.08;

#[derive(Debug, Clone, Default)]
pub struct ByPalm {
    /// Where the dragon is to be, and where the palm was when that place was chosen.
    place: Option<(Destination, Vec3)>,
    /// Where the palm and everyone were when a search last failed.
    no_room: SearchInputs,
}

impl ByPalm {
    /// Call once a step. Returns whether the dragon is in place, or `None` if there is no room.
    pub fn go(&mut self, senses: &Senses, offer: Offer, intent: &mut Intent) -> Option<bool> {
        self.place.take_if(|&mut (destination, palm)| {
            let has_left = palm.distance(offer.hollow) > MOVED_M
                && !has_come_nearer(senses, destination, palm, offer.hollow);
            has_left || !stance::is_vacant(senses, destination)
        });
        if self.place.is_none() {
            let found =
                self.no_room.retry(senses.search_inputs_at(offer.hollow), || find(senses, offer));
            self.place = found.map(|destination| (destination, offer.hollow));
        }
        let (destination, _) = self.place?;
        let (body, palm) = (senses.body, offer.hollow.xz());
        intent.movement.face = Some(palm);
        // To walk to a place that is just behind it, it would turn its back on the palm.
        let (way, gap) = (destination.xz() - body.xz()).normalize_and_length();
        let is_behind = way.dot((palm - body.xz()).normalize_or_zero()) < -BEHIND;
        if body.is_on_floor()
            && matches!(destination, Destination::Ground(_))
            && (is_behind || gap < THERE_M)
        {
            intent.movement.back_up = gap >= THERE_M && body.is_squarely_facing(palm);
            return Some(gap < THERE_M && body.is_facing(palm));
        }
        let go = Go::to(destination, senses.tuning.movement.run_m_s);
        intent.movement.go = Some(go);
        Some(senses.navigator.has_arrived(go) && body.is_facing(palm))
    }
}

/// Whether a palm that has moved is nearer to the destination than it was, and in the mouth's reach.
fn has_come_nearer(senses: &Senses, destination: Destination, from: Vec3, to: Vec3) -> bool {
    let feet = destination.feet(&senses.baked_home.solid);
    let nearer = senses.body.scaled(TOO_NEAR_M)..feet.xz().distance(from.xz());
    nearer.contains(&feet.xz().distance(to.xz()))
        && senses.body.could_reach(senses.baked_home, feet, to + Vec3::Y * MOVED_M, 0.0)
}

/// Beyond the palm if there is room, so that the dragon faces the player. It keeps a little to the
/// side away from their arm, as from straight ahead its head would hide its body.
fn find(senses: &Senses, offer: Offer) -> Option<Destination> {
    let away = yaw_of(offer.hollow.xz() - senses.player.feet());
    let offset = senses.body.scaled(BY_PALM_M);
    let inwards = offer.side.mirror(Vec3::X).x;
    let round = [0.75, -0.75, 0.0, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0]
        .map(|turn| offer.hollow.xz() + heading(away + inwards * turn) * offset.x);
    // One that is beyond the palm already has only to step forwards or back.
    let own = (senses.body.xz() - offer.hollow.xz()).normalize_or_zero();
    let is_beyond = senses.body.is_on_floor() && heading(away).angle_to(own).abs() < BEYOND_RAD;
    let in_line = is_beyond.then_some(offer.hollow.xz() + own * offset.x);
    let floor = in_line.into_iter().chain(round).filter_map(|point| {
        let place = senses.baked_home.nav.nearest(at_height(point, offer.hollow.y));
        let is_low =
            (0.0..senses.body.scaled(STANDING_M)).contains(&(offer.hollow.y - place.point.y));
        (is_low && place.xz().distance(point) < 0.01).then_some(Destination::Ground(place))
    });
    let feet = [offset.y, offset.y / 2.0, 0.0]
        .into_iter()
        .flat_map(|below| round.map(|point| at_height(point, offer.hollow.y - below)));
    let hovers = feet.filter_map(|feet| {
        Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
    });
    stance::first_reachable(senses, floor.chain(hovers))
}
