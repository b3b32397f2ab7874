//! Goes to see another dragon, or the player. The meeting itself is the `AgentInteract` state.

use super::Pastime;
use crate::game::pet::brain::prelude::*;

/// The weight of socialising among the pastimes, while the dragon misses someone.
const WEIGHT: f64 = 15.0;
/// A visit to a friend is nearly due after this share of the usual time between them.
const NEARLY: f32 = 0.85;

pub const PASTIME: Pastime = Pastime {
    name: "socialising",
    again_after_s: 0.0,
    weight: |senses| missed(senses).map_or(0.0, |_| WEIGHT),
    begin: |senses, _| Some(Next::Visits(missed(senses)?)),
};

/// Whether a visit is nearly due. The dragon then begins nothing long, and so is free for it.
pub fn is_lonely(senses: &Senses) -> bool {
    let has_company = senses.peers().any(|peer| !peer.status.is_asleep);
    misses_player(senses)
        || (has_company
            && senses.urges.without_friend > NEARLY * senses.tuning.meeting.friend_after_s)
}

fn patience(senses: &Senses) -> f32 {
    1.15 - 0.3 * senses.dragon.personality.sociable
}

fn misses_player(senses: &Senses) -> bool {
    senses.urges.without_player
        > senses.tuning.meeting.player_after_s * patience(senses) * (1.0 - 0.6 * senses.dragon.bond)
}

/// Whom the dragon would like to see, if anyone.
fn missed(senses: &Senses) -> Option<Agent> {
    // Two who stood talking would be in its way.
    if senses.peers().any(|peer| peer.is_at_play()) {
        return None;
    }
    let (tuning, urges, patience) = (&senses.tuning.meeting, senses.urges, patience(senses));
    let is_sought = |agent| senses.peers().any(|peer| peer.meets() == Some(agent));
    let friends = senses.peers().filter(|peer| {
        urges.without_friend > tuning.friend_after_s * patience
            && peer.is_approachable()
            && peer.body.floor_island() == senses.body.floor_island()
            && !is_sought(Agent::Pet(peer.id))
    });
    let friend = least_by(friends, |peer| peer.body.xz().distance(senses.body.xz()))
        .map(|peer| Agent::Pet(peer.id));

    let player = (misses_player(senses) && !is_sought(Agent::Player)).then_some(Agent::Player);
    friend.or(player).filter(|_| !is_sought(Agent::Pet(senses.pet.id)))
}
