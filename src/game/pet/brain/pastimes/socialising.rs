//! Goes to see another dragon, or the player. The meeting itself is the `AgentInteract` state.

use super::Pastime;
use crate::{
    base::geometry::least_by,
    game::{
        events::Agent,
        pet::brain::{activity::Next, senses::Senses, state::Outcome},
    },
};

/// The weight of socialising among the pastimes, while the dragon misses someone.
const WEIGHT: f64 = 3.0;

pub const PASTIME: Pastime = Pastime {
    weight: |senses| missed(senses).map_or(0.0, |_| WEIGHT),
    begin: |senses, _| Some(Next::Leave(Outcome::Visits(missed(senses)?))),
};

/// Whom the dragon would like to see, if anyone.
fn missed(senses: &Senses) -> Option<Agent> {
    // Two who stood talking would be in its way.
    if senses.peers().any(|peer| peer.is_at_play) {
        return None;
    }
    let (tuning, dragon, urges) = (&senses.tuning.meeting, &senses.dragon, senses.urges);
    let patience = 1.15 - 0.3 * dragon.personality.sociable;
    let is_sought = |agent| senses.peers().any(|peer| peer.meeting == Some(agent));
    let friends = senses.peers().filter(|peer| {
        urges.without_friend > tuning.friend_after_s * patience
            && peer.is_approachable
            && peer.body.island() == senses.body.island()
            && !is_sought(Agent::Pet(peer.index))
    });
    let friend = least_by(friends, |peer| peer.body.xz().distance(senses.body.xz()))
        .map(|peer| Agent::Pet(peer.index));
    let misses_player =
        urges.without_player > tuning.player_after_s * patience * (1.0 - 0.6 * dragon.bond);
    let player = (misses_player && !is_sought(Agent::Player)).then_some(Agent::Player);
    friend.or(player).filter(|_| !is_sought(Agent::Pet(senses.pet.index)))
}
