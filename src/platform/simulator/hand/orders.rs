//! What the hand can be told to do, and the queue in which those orders wait.

use bevy::prelude::*;

use super::{MouseHand, in_grip};
use crate::{
    game::{household::DragonId, menu::Button, tricks::Trick},
    input::{Gesture, hand_model::Swing},
    platform::sight::{Sight, Target},
};

/// How long a throwing hand takes from rest to its peak speed.
const THROW_RISE_S: f32 = 0.18;

#[derive(Debug, Clone, Copy)]
pub enum Order {
    Take(Target),
    Act(MouseAction),
    Drop,
    /// Carry the dragon or the nest to this ground, and let go.
    Place(Vec3),
    /// Put the hat on this dragon, or else away.
    Dress(Option<DragonId>),
    Throw(Vec3),
    SwapHands,
}

impl Order {
    fn is_a_sign(self) -> bool {
        matches!(self, Self::Act(MouseAction::Sign(_) | MouseAction::Gesture(_)))
    }
}

/// What the hand is doing now.
#[derive(Debug, Clone, Copy)]
pub enum HandTask {
    Follow,
    Take(Target),
    Act(MouseAction),
    Drop,
    Place(Vec3),
    Dress(Option<DragonId>),
    Throw { swing: Swing, from: Vec3 },
}

#[derive(Debug, Clone, Copy)]
pub enum MouseAction {
    Sign(Trick),
    Gesture(Gesture),
    ToggleMenu,
    /// Leave the menu from any page.
    CloseMenu,
    /// Press this button, if the menu shows it.
    PressButton(Button),
    /// Press the menu at this point.
    Press(Vec3),
    /// Tap the egg at this point.
    Tap(Vec3),
}

impl MouseAction {
    /// Whether it is a raised palm that the dragon comes to.
    pub fn raises_palm(self) -> bool {
        matches!(self, Self::Sign(trick) if trick.spec().needs_hand)
    }
}

impl MouseHand {
    /// A sign never holds up anything but another sign.
    pub fn order(&mut self, order: Order) {
        if !order.is_a_sign() {
            self.orders.retain(|waiting| !waiting.is_a_sign());
            if matches!(self.task, HandTask::Act(action) if Order::Act(action).is_a_sign()) {
                self.other = None;
                self.begin(HandTask::Follow);
            }
        }
        self.orders.push_back(order);
    }

    /// Whether the hand will be holding something after carrying out its orders.
    pub fn is_full(&self) -> bool {
        let now = matches!(self.task, HandTask::Take(_))
            || (self.holding && matches!(self.task, HandTask::Follow | HandTask::Act(_)));
        self.orders.iter().fold(now, |full, order| match order {
            Order::Take(_) => true,
            Order::Drop | Order::Place(_) | Order::Dress(_) | Order::Throw(_) => false,
            Order::SwapHands | Order::Act(_) => full,
        })
    }

    pub fn is_gesturing(&self) -> bool {
        matches!(self.task, HandTask::Act(_))
    }

    pub fn is_signing(&self) -> bool {
        matches!(self.task, HandTask::Act(MouseAction::Sign(_)))
    }

    pub fn is_palm_raised(&self) -> bool {
        matches!(self.task, HandTask::Act(gesture) if gesture.raises_palm())
    }

    /// The ground that the hand is taking the dragon or the nest to.
    pub fn placing(&self) -> Option<Vec3> {
        if let HandTask::Place(ground) = self.task { Some(ground) } else { None }
    }

    /// Where a throw at this velocity would let go.
    pub fn release_point(&self, velocity: Vec3) -> Vec3 {
        let (offset, _) = Swing::new(velocity, THROW_RISE_S).at(THROW_RISE_S);
        self.pose.fingertips + offset
    }

    /// Whether the hand has something to do, however still the cursor is.
    pub(super) fn is_busy(&self) -> bool {
        // The other hand makes a sign, and a gesture that takes only one.
        let is_free = match self.task {
            HandTask::Follow | HandTask::Act(MouseAction::Sign(_)) => true,
            HandTask::Act(MouseAction::Gesture(gesture)) => !gesture.spec().needs_both_hands,
            _ => false,
        };
        self.offer
            || !is_free
            || self.orders.iter().any(|order| matches!(order, Order::Take(_) | Order::Drop))
    }

    pub(super) fn begin(&mut self, task: HandTask) {
        (self.task, self.task_seconds, self.progress) = (task, 0.0, (f32::MAX, 0.0));
    }

    pub(super) fn take_next_order(&mut self, sight: &Sight) {
        if self.orders.front().is_some_and(|&order| self.rest.delays(order, self.velocity)) {
            return;
        }
        // Food would stay on a palm that opened before it had turned over.
        if matches!(self.orders.front(), Some(Order::Drop))
            && !self.offer
            && self.pose.joints().upturn() > 0.3
        {
            return;
        }
        // The palm would be down again before the dragon was free to slap it.
        if matches!(self.orders.front(), Some(Order::Act(gesture)) if gesture.raises_palm())
            && sight.is_a_trick_on()
        {
            return;
        }
        match self.orders.pop_front() {
            Some(Order::Take(target)) => self.begin(HandTask::Take(target)),
            Some(Order::Act(gesture)) => self.begin_gesture(gesture, sight),
            Some(Order::Drop) if self.holding => self.begin(HandTask::Drop),
            Some(Order::Place(ground)) if self.holding => self.begin(HandTask::Place(ground)),
            Some(Order::Dress(dragon)) if self.holding => self.begin(HandTask::Dress(dragon)),
            Some(Order::Throw(velocity)) if self.holding => {
                let swing = Swing::new(velocity, THROW_RISE_S);
                self.begin(HandTask::Throw { swing, from: self.pose.fingertips });
            }
            Some(Order::SwapHands) => {
                if let Some(held) = in_grip(self.pose.side, sight) {
                    self.other = Some(self.pose);
                    self.begin(HandTask::Take(held));
                }
                (self.pose.side, self.pose.closure, self.holding) =
                    (self.pose.side.other(), 0.0, false);
            }
            _ => {}
        }
    }
}
