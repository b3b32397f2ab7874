//! Watches a friend's tug of war from beyond it, where it hides neither the friend nor the rope.

use crate::game::pet::brain::prelude::*;

/// It looks for a place within this distance of a point this far ahead of the player.
const WITHIN_M: f32 = 1.0;
const AHEAD_M: f32 = 1.6;
/// That place is at least this far from the player, and this angle from the middle of their view.
const NEAREST_M: f32 = 1.3;
const ASIDE_RAD: f32 = 0.35;

#[derive(Debug, Clone, Default)]
pub struct Onlooker {
    /// The outer `None` means not searched yet.
    place: Option<Option<Destination>>,
}

impl Onlooker {
    /// Call once a step. Returns whether there is a tug to watch.
    pub fn watch(&mut self, senses: &Senses, intent: &mut Intent) -> bool {
        let is_tugging = |peer: &&Peer| peer.status.state == PetState::Playing(Game::Tugging);
        let Some(friend) = senses.peers().find(is_tugging) else {
            self.place = None;
            return false;
        };
        if self.place.is_none() && senses.try_claim_search() {
            self.place = Some(place_to_watch(senses));
        }
        let speed = senses.tuning.movement.run_m_s;
        intent.movement.go = self.place.flatten().map(|place| Go::to(place, speed));
        intent.movement.face = Some(friend.body.xz());
        intent.look.gaze = Some(friend.body.middle());
        intent.look.caption = Some("is cheering");
        if !friend.status.is_pulling {
            intent.look.expression = Expression::Laughing;
        }
        true
    }
}

fn place_to_watch(senses: &Senses) -> Option<Destination> {
    let (feet, ahead) = (senses.player.feet(), heading(senses.player.yaw()));
    let point = at_height(feet + ahead * AHEAD_M, senses.body.middle().y);
    stance::nearest_floor(senses, point, WITHIN_M, |spot| {
        let way = spot.point.xz() - feet;
        way.length() > NEAREST_M
            && ahead.angle_to(way).abs() > ASIDE_RAD
            && !spot.covered
            && stance::is_unclaimed(senses, spot.point.xz())
            && senses.has_line_of_sight(spot.point)
    })
}
