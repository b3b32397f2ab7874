//! The egg that a new game begins with. Its nest floats in the player's view and within their
//! reach. Touching it hastens the hatching, which also comes by itself.

use std::ops::Range;

use crate::{
    base::geometry::Capsule,
    game::{events::GameEvent, household::Household, prelude::*},
    input::{HandJoints, OFFER_UPTURN, PerHand},
};

/// The egg's height.
const HEIGHT_M: f32 = 0.2;
/// The egg's radius, where it is widest.
const RADIUS_M: f32 = 0.076;
/// How long an egg that nobody touches takes to crack all round.
const ALONE_S: f32 = 30.0;
/// How much of the cracking each new touch does.
const TAP_SHARE: f32 = 0.16;
/// How long a hand that strokes or cups the egg takes to crack it all round.
const WARMING_S: f32 = 7.0;
/// How long a fully cracked egg shakes before it bursts.
const BURSTING_S: f32 = 1.2;
/// A touch begins at this gap from the shell.
const TOUCHING_M: f32 = 0.022;
/// It ends at this gap.
const LEAVING_M: f32 = 0.045;
/// From the egg's base to where a hand cups the nest.
const UNDERSIDE: Vec3 = vec3(0.0, -0.12, 0.0);
/// How near to that the palm must be.
const CUPPED_M: f32 = 0.15;
/// The distances from the eyes at which a place for the egg is looked for, in order.
const DISTANCES_M: [f32; 4] = [0.62, 0.52, 0.75, 0.44];
/// The turns from the way that the player faces at which a place is looked for, in order.
const TURNS_RAD: [f32; 11] = [0.0, 0.25, -0.25, 0.5, -0.5, 0.9, -0.9, 1.5, -1.5, 2.3, -2.3];
/// How far below the eyes the egg lies, whatever the gaze.
const PITCH_RAD: Range<f32> = -0.65..-0.25;
/// The rises from that pitch at which a place is looked for, as over a desk.
const RISES_RAD: [f32; 3] = [0.0, 0.2, 0.4];
/// The nest moves once the player has faced this far away from it...
const TURNED_AWAY_RAD: f32 = 0.9;
/// ...or gone this far from it.
const WALKED_AWAY_M: f32 = 1.1;
/// How long the nest waits for such a player to come back.
const PATIENCE_S: f32 = 1.5;
/// The decay rate at which the nest drifts to a new place.
const DRIFT_PER_S: f32 = 3.0;
/// The egg bursts only this near its place, where the dragon is known to fit.
const SETTLED_M: f32 = 0.01;

#[derive(Resource, Default)]
pub struct Hatchery {
    /// The hatchling takes the egg's place, in the step in which the household loses its egg.
    pub egg: Option<Egg>,
}

pub struct Egg {
    /// Where the egg stands.
    pub base: Vec3,
    pub is_touched: PerHand<bool>,
    /// Seconds since it had cracked all round.
    pub bursting_for: f32,
    /// Where the nest is drifting to.
    pub(super) place: Vec3,
    astray_for: f32,
}

impl Egg {
    pub fn centre(&self) -> Vec3 {
        self.base + Vec3::Y * HEIGHT_M / 2.0
    }

    pub fn shell(&self) -> Capsule {
        let [start, end] = [RADIUS_M, HEIGHT_M - RADIUS_M].map(|up| self.base + Vec3::Y * up);
        Capsule { start, end, radius: RADIUS_M }
    }

    /// Where a palm goes to cup the nest.
    pub fn underside(&self) -> Vec3 {
        self.base + UNDERSIDE
    }

    fn feels(&self, hand: &HandJoints, side: Side) -> bool {
        let reach = if self.is_touched[side] { LEAVING_M } else { TOUCHING_M };
        let is_cupped = hand.upturn() > OFFER_UPTURN
            && hand.hollow().distance(self.underside()) < CUPPED_M + reach;
        is_cupped || hand.pads().any(|pad| self.shell().distance(pad) < reach)
    }

    fn keep_to_player(&mut self, baked_home: &BakedHome, player: &Tracking) {
        let offset = self.place - player.head.translation;
        let is_astray = heading(player.yaw()).angle_to(offset.xz()).abs() > TURNED_AWAY_RAD
            || offset.length() > WALKED_AWAY_M
            || offset.y > 0.0;
        self.astray_for = if is_astray { self.astray_for + STEP } else { 0.0 };
        if self.astray_for > PATIENCE_S && self.bursting_for == 0.0 {
            (self.place, self.astray_for) = (find_place(baked_home, player), 0.0);
        }
        self.base.smooth_nudge(&self.place, DRIFT_PER_S, STEP);
    }
}

pub fn is_unhatched(household: Res<Household>) -> bool {
    household.egg.is_some()
}

pub fn incubate(
    (mut hatchery, mut household): (ResMut<Hatchery>, ResMut<Household>),
    (baked_home, player): (Res<BakedHome>, Res<Tracking>),
    hands: Res<Hands>,
    mut events: MessageWriter<GameEvent>,
) {
    let egg = hatchery.egg.get_or_insert_with(|| {
        let place = find_place(&baked_home, &player);
        Egg { base: place, is_touched: default(), bursting_for: 0.0, place, astray_for: 0.0 }
    });
    if baked_home.is_changed() {
        egg.place = find_place(&baked_home, &player);
    }
    egg.keep_to_player(&baked_home, &player);

    let mut cracked = household.egg.unwrap_or_default() + STEP / ALONE_S;
    for side in Side::BOTH {
        let is_touching = hands[side].joints.is_some_and(|hand| egg.feels(&hand, side));
        if !std::mem::replace(&mut egg.is_touched[side], is_touching) && is_touching {
            cracked += TAP_SHARE;
            events.write(GameEvent::EggTouched(side));
        }
        cracked += f32::from(is_touching) * STEP / WARMING_S;
    }
    egg.bursting_for += if cracked >= 1.0 { STEP } else { 0.0 };
    let bursts = egg.bursting_for > BURSTING_S && egg.base.distance(egg.place) < SETTLED_M;
    (household.egg, household.awaits_name) = ((!bursts).then_some(cracked.min(1.0)), bursts);
}

/// Somewhere that the hatchling can hover and fly from. Failing that, the floor by the player.
fn find_place(baked_home: &BakedHome, player: &Tracking) -> Vec3 {
    let (BakedHome { solid, air, physique, .. }, eyes) = (baked_home, player.head.translation);
    let pitch =
        player.head.forward().y.clamp(-1.0, 1.0).asin().clamp(PITCH_RAD.start, PITCH_RAD.end);
    let ways = TURNS_RAD.into_iter().flat_map(|turn| {
        RISES_RAD.map(|rise| {
            let (up, out) = (pitch + rise).sin_cos();
            at_height(heading(player.yaw() + turn) * out, up)
        })
    });
    let mut places = ways
        .flat_map(|way| DISTANCES_M.map(|distance| eyes + way * distance))
        .filter(|&centre| solid.is_clear(eyes, centre))
        .map(|centre| centre - Vec3::Y * HEIGHT_M / 2.0);
    let region = baked_home.air_near(eyes);
    let suits = |&feet: &Vec3| {
        Destination::hover_at(solid, *physique, feet).is_some()
            && region.is_some_and(|region| air.reaches(solid, region, feet + physique.middle()))
    };
    let ahead = eyes + at_height(heading(player.yaw()), 0.0) * DISTANCES_M[0];
    places.find(suits).unwrap_or_else(|| baked_home.spots_near(eyes).nearest(ahead).point)
}
