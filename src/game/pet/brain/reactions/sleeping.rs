//! Yawns, goes to its favourite piece of furniture and curls up there, facing the room, until it
//! is rested.

use crate::game::pet::brain::{pastimes::tending, prelude::*};

/// However tired, the dragon goes to bed only after this long without the player's company.
const LEFT_ALONE_S: f32 = 10.0;
/// How long the dragon yawns before it sets off for bed.
const YAWN_S: f32 = 2.0;
/// The longest that the dragon takes to turn round in its bed, as a hand may stop it.
const TURNING_S: f32 = 2.0;
/// Where a sleeping dragon's mouth lies, from between its feet, with -Z ahead.
const PILLOW: Vec3 = vec3(0.0, 0.05, -0.22);

/// A dragon with less energy than this joins a friend who is asleep.
const DROWSY: f32 = 0.75;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        let joins_a_sleeper = senses.dragon.energy < DROWSY && sleeper(senses).is_some();
        let is_sleepy = senses.dragon.is_tired() || joins_a_sleeper;
        if !is_sleepy || senses.urges.without_player <= LEFT_ALONE_S {
            return None;
        }
        let to_bed = beside_a_sleeper(senses).or_else(|| favourite_bed(senses)).map(Walk::to);
        Some(Box::new(Sleeping { seconds: 0.0, to_bed, turning_for: Some(0.0) }))
    },
};

#[derive(Debug)]
struct Sleeping {
    seconds: f32,
    to_bed: Option<Walk>,
    /// Seconds that it has turned in its bed, until it has lain down.
    turning_for: Option<f32>,
}

impl Activity for Sleeping {
    fn name(&self) -> &'static str {
        if self.turning_for.is_some() { "going_to_bed" } else { "sleeping" }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Absorbed)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        self.seconds += STEP;
        if self.seconds < YAWN_S {
            intent.look.expression = Expression::Yawning;
            intent.look.thought = Some(Thought::Sleep);
            return None;
        }
        if Walk::keep_going(&mut self.to_bed, senses, intent) {
            intent.look.thought = Some(Thought::Sleep);
            return None;
        }
        if let Some(seconds) = self.turning_for {
            let outlook = outlook(senses);
            let is_turning = seconds < TURNING_S && !senses.body.is_squarely_facing(outlook);
            intent.movement.face = Some(outlook);
            self.turning_for = is_turning.then_some(seconds + STEP);
            return None;
        }
        intent.look.expression = Expression::Asleep;
        intent.movement.mouth_to = Some(senses.body.transform() * senses.body.scaled(PILLOW));
        // Being stepped on wakes the dragon.
        let is_disturbed = senses.body.speed < 0.0 || senses.body.support == Support::Air;
        (senses.dragon.energy >= 1.0 || is_disturbed).then_some(Next::DONE)
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_asleep = self.turning_for.is_none();
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.to_bed.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}

/// The middle of the room, drawn towards the player if they are in it.
fn outlook(senses: &Senses) -> Vec2 {
    let middle = senses.baked_home.home.room_at(senses.body.middle()).floor.bounds().center();
    if senses.is_in_players_room() { middle.midpoint(senses.player.feet()) } else { middle }
}

fn sleeper<'a>(senses: &'a Senses) -> Option<&'a Peer> {
    senses.peers().find(|peer| peer.status.is_asleep)
}

/// As near to a friend who is asleep as two dragons can lie.
fn beside_a_sleeper(senses: &Senses) -> Option<Destination> {
    let (friend, BakedHome { solid, nav, .. }) = (sleeper(senses)?, senses.baked_home);
    let round = stance::ring(
        senses,
        friend.body.xz(),
        senses.mean_physique_with(friend).least_gap() + 0.035,
        12,
    );
    let beds = round.filter_map(|point| {
        let above = at_height(point, friend.body.middle().y);
        match friend.body.floor_island().map(|island| nav.nearest_on(island, above)) {
            Some(place) => (place.xz() == point).then_some(Destination::Ground(place)),
            None => Destination::perch_below(
                solid,
                senses.body.physique,
                above,
                2.0 * senses.body.physique.middle().y,
            ),
        }
    });
    stance::first_reachable(
        senses,
        beds.filter(|bed| {
            senses.peers().all(|peer| {
                peer.goal.is_none_or(|goal| {
                    goal.distance(bed.xz()) > senses.mean_physique_with(peer).least_gap()
                })
            })
        }),
    )
}

/// Its nest, or else its favourite furniture.
fn favourite_bed(senses: &Senses) -> Option<Destination> {
    let beds =
        senses.baked_home.beds(senses.spots_by_player(), senses.dragon.personality.sleeps_on);
    let beds =
        tending::in_the_nest(senses).into_iter().chain(beds.into_iter().map(Destination::Perch));
    stance::first_reachable(senses, beds.filter(|bed| stance::is_unclaimed(senses, bed.xz())))
}
