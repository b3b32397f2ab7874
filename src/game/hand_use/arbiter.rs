//! A hand has one meaning at a time. This is the one place that decides which, and so what each
//! hand may begin.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pointing::gap_to_hand;
use crate::{
    game::{
        items::{Holder, Item},
        prelude::*,
    },
    input::PerHand,
};

/// A hand this near an item that it could take cannot lift the dragon or make a sign.
const NEAR_ITEM_M: f32 = 0.13;

/// What a hand is doing. Of several, the latest in this list counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HandUse {
    #[default]
    Free,
    /// The palm is raised as a sign. A lying player's then faces up, but is not a call.
    RaisingPalm,
    AtMenu,
    /// The back of the wrist faces the eyes. A lying player's palm then faces up, but is not a call.
    ShowingWatch,
    Petting,
    NearItem,
    /// The hand would take a loose item if it closed.
    ReachingItem,
    /// The hand is in a pinch that belongs to the headset.
    SystemGesture,
    CarryingPet,
    HoldingItem,
}

/// What a hand might begin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HandAction {
    TakeItem,
    /// Closing on the dragon.
    GripPet,
    /// Lifting the dragon with open hands.
    ScoopPet,
    Stroke,
    /// Lying still on the dragon.
    RestOnPet,
    /// Holding out an empty palm.
    Beckon,
    /// Holding out a palm with an item on it.
    Present,
    /// A sign for a trick, or a gesture.
    Sign,
    WorkMenu,
}

impl HandUse {
    fn allows(self, action: HandAction) -> bool {
        use HandAction::*;
        match self {
            Self::Free => action != Present,
            Self::RaisingPalm => !matches!(action, Present | RestOnPet | Beckon),
            Self::AtMenu => !matches!(action, Present | Sign),
            Self::ShowingWatch => !matches!(action, Present | Sign | Beckon),
            Self::Petting => {
                matches!(action, TakeItem | GripPet | ScoopPet | Stroke | RestOnPet | WorkMenu)
            }
            Self::NearItem => {
                matches!(action, TakeItem | Stroke | Beckon | WorkMenu)
            }
            Self::ReachingItem => matches!(action, TakeItem | Beckon | WorkMenu),
            Self::SystemGesture => false,
            Self::CarryingPet => action == TakeItem,
            Self::HoldingItem => action == Present,
        }
    }

    /// How many seconds after this use the hand still cannot begin `action`.
    fn delays(self, action: HandAction) -> f32 {
        match (self, action) {
            // A hand that is still rising would take the dragon again at once.
            (Self::CarryingPet, HandAction::ScoopPet) => 0.5,
            // The dragon would hover by the hand, and never land.
            (Self::CarryingPet, HandAction::RestOnPet) => 2.5,
            (Self::RaisingPalm, HandAction::RestOnPet | HandAction::Beckon) => 0.3,
            _ => 0.0,
        }
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct HandArbiter(PerHand<HandRecord>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct HandRecord {
    now: HandUse,
    /// What the pet or the menu has claimed the hand for since the last step.
    claimed: HandUse,
    is_grabbing: bool,
    /// The hand has closed on something, and must open before it takes anything else.
    is_spent: bool,
    /// Seconds since the hand was last claimed for each use.
    since: BTreeMap<HandUse, f32>,
}

impl HandArbiter {
    /// Whether the hand is free for this. Taking and gripping also need it to have just closed.
    pub fn allows(&self, side: Side, action: HandAction) -> bool {
        let hand = &self.0[side];
        let must_close = matches!(action, HandAction::TakeItem | HandAction::GripPet);
        hand.now.allows(action)
            && (!must_close || (hand.is_grabbing && !hand.is_spent))
            && hand.since.iter().all(|(earlier, &seconds)| seconds >= earlier.delays(action))
    }

    pub fn use_of(&self, side: Side) -> HandUse {
        self.0[side].now
    }

    /// A claim lasts through the next step, so it must be made again in each.
    pub fn claim(&mut self, side: Side, purpose: HandUse) {
        let hand = &mut self.0[side];
        (hand.now, hand.claimed) = (hand.now.max(purpose), hand.claimed.max(purpose));
        hand.is_spent |= purpose >= HandUse::CarryingPet;
        hand.since.insert(purpose, 0.0);
    }

    /// Call once a step, with the use that the hand's surroundings show.
    fn rule(&mut self, side: Side, seen: HandUse, is_closed: bool, is_grabbing: bool) {
        let hand = &mut self.0[side];
        hand.since.values_mut().for_each(|seconds| *seconds += STEP);
        hand.now = seen.max(std::mem::take(&mut hand.claimed));
        (hand.is_grabbing, hand.is_spent) = (is_grabbing, hand.is_spent && is_closed);
    }
}

pub fn arbitrate(
    mut arbiter: ResMut<HandArbiter>,
    (hands, tuning): (Res<Hands>, Res<Tuning>),
    items: Query<(&Item, &Transform)>,
) {
    for side in Side::BOTH {
        let hand = &hands[side];
        let at_items = items.iter().map(|(item, pose)| {
            let gap =
                hand.joints.map_or(f32::MAX, |joints| gap_to_hand(&joints, item, pose.translation));
            match item.holder {
                Holder::Hand { side: holder, .. } if holder == side => HandUse::HoldingItem,
                Holder::Hand { .. } => HandUse::Free,
                Holder::Nobody | Holder::Chest if gap <= tuning.hands.grab_reach_m => {
                    HandUse::ReachingItem
                }
                _ if gap < NEAR_ITEM_M && item.can_be_grabbed() => HandUse::NearItem,
                _ => HandUse::Free,
            }
        });
        let at_system = hand.reserved.then_some(HandUse::SystemGesture);
        let seen = at_items.chain(at_system).max().unwrap_or_default();
        arbiter.rule(side, seen, hand.grip.is_closed(), hand.grip.is_grabbing());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HAND: Side = Side::Right;

    #[test]
    fn an_item_in_reach_comes_before_the_dragon() {
        let mut arbiter = HandArbiter::default();
        arbiter.rule(HAND, HandUse::ReachingItem, true, true);
        assert!(arbiter.allows(HAND, HandAction::TakeItem));
        assert!(
            !arbiter.allows(HAND, HandAction::GripPet) && !arbiter.allows(HAND, HandAction::Stroke)
        );
    }

    #[test]
    fn a_hand_that_waits_by_the_ball_in_its_mouth_is_not_resting_on_the_dragon() {
        let mut arbiter = HandArbiter::default();
        arbiter.claim(HAND, HandUse::Petting);
        arbiter.rule(HAND, HandUse::NearItem, false, false);
        assert!(
            arbiter.allows(HAND, HandAction::Stroke)
                && !arbiter.allows(HAND, HandAction::RestOnPet)
        );
    }

    #[test]
    fn one_closing_takes_one_thing() {
        let mut arbiter = HandArbiter::default();
        arbiter.rule(HAND, HandUse::Free, true, true);
        arbiter.claim(HAND, HandUse::CarryingPet);
        for _ in 0..3 {
            assert!(!arbiter.allows(HAND, HandAction::TakeItem));
            arbiter.rule(HAND, HandUse::Free, true, true);
        }
        arbiter.rule(HAND, HandUse::Free, false, false);
        arbiter.rule(HAND, HandUse::Free, true, true);
        assert!(arbiter.allows(HAND, HandAction::TakeItem));
    }

    #[test]
    fn a_hand_that_has_lost_the_dragon_waits_before_it_scoops_again() {
        let mut arbiter = HandArbiter::default();
        arbiter.claim(HAND, HandUse::CarryingPet);
        let steps = (1..100).find(|_| {
            arbiter.rule(HAND, HandUse::Free, false, false);
            arbiter.allows(HAND, HandAction::ScoopPet)
        });
        assert!(steps.is_some_and(|steps| (36..=38).contains(&steps)), "{steps:?}");
    }
}
