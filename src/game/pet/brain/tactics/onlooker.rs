//! Watches a friend from beyond it, where it hides nothing from the player.

use bevy::prelude::*;

use super::stance;
use crate::{
    base::geometry::{at_height, heading},
    game::pet::{
        brain::{peer::Peer, requests::Intent, senses::Senses},
        look::{Expression, Thought},
        movement::Go,
        status::PetState,
    },
    world::baked_home::Destination,
};

/// It looks for a place within this distance of a point this far ahead of the player.
const WITHIN_M: f32 = 1.0;
const AHEAD_M: f32 = 1.6;
/// That place is at least this far from the player, who sees it at least this angle from the friend.
const NEAREST_M: f32 = 1.3;
const ASIDE_RAD: f32 = 0.45;
/// It looks again once the player has moved this far, or the friend has and it is in the way.
const MOVED_M: f32 = 0.3;

#[derive(Debug, Clone, Default)]
pub struct Onlooker {
    /// The outer `None` means not searched yet.
    place: Option<Option<Destination>>,
    /// Where they were when that was picked.
    friend_was: Vec2,
    player_was: Vec2,
}

impl Onlooker {
    /// Call once a step.
    pub fn watch(&mut self, friend: &Peer, senses: &Senses, intent: &mut Intent) {
        let is_stale = senses.player.feet().distance(self.player_was) > MOVED_M
            || (friend.body.xz().distance(self.friend_was) > MOVED_M && hides(senses, friend));
        if (self.place.is_none() || is_stale) && senses.try_claim_search() {
            self.place = Some(place_to_watch(friend, senses));
            (self.friend_was, self.player_was) = (friend.body.xz(), senses.player.feet());
        }
        let speed = senses.tuning.movement.run_m_s;
        intent.movement.go = self.place.flatten().map(|place| Go::to(place, speed));
        intent.movement.face = Some(stance::half_turn_to(senses, friend.body.xz()));
        intent.look.gaze = Some(friend.body.middle());
        let (expression, caption, thought) = match friend.status.state {
            _ if friend.status.is_reeling => (Expression::Laughing, "is giggling", None),
            PetState::Eating => (
                Expression::Begging,
                "hopes for a bite",
                friend.status.item.map(|food| Thought::Item(food.kind)),
            ),
            PetState::OnPatting | PetState::Carried => {
                (Expression::Sitting, "wants a turn", Some(Thought::Petting))
            }
            PetState::Playing(_) => (Expression::Dancing, "cheers its friend on", None),
            _ => (Expression::Eager, "is watching", None),
        };
        (intent.look.expression, intent.look.caption, intent.look.thought) =
            (expression, Some(caption), thought);
    }
}

/// Whether this dragon is between the player and the friend.
pub fn hides(senses: &Senses, friend: &Peer) -> bool {
    let [own, other] = [senses.body, &friend.body].map(|body| body.xz() - senses.player.feet());
    own.length() < other.length() && own.angle_to(other).abs() < ASIDE_RAD
}

fn place_to_watch(friend: &Peer, senses: &Senses) -> Option<Destination> {
    let feet = senses.player.feet();
    // It keeps to its own side of the friend if there is room, or it would walk across the player's view.
    let side = (friend.body.xz() - feet).perp_dot(senses.body.xz() - feet).signum();
    [side, -side].into_iter().find_map(|side| place_on(side, friend, senses))
}

fn place_on(side: f32, friend: &Peer, senses: &Senses) -> Option<Destination> {
    let (feet, ahead) = (senses.player.feet(), heading(senses.player.yaw()));
    let point = at_height(
        feet + Vec2::from_angle(side * ASIDE_RAD).rotate(ahead) * AHEAD_M,
        senses.body.middle().y,
    );
    stance::nearest_floor(senses, point, WITHIN_M, |spot| {
        let way = spot.point.xz() - feet;
        way.length() > NEAREST_M
            && (friend.body.xz() - feet).angle_to(way).abs() > ASIDE_RAD
            && !spot.covered
            && stance::is_off_the_nest(senses, spot.point.xz())
            && stance::is_unclaimed(senses, spot.point.xz())
            && senses.has_line_of_sight(spot.point)
    })
}
