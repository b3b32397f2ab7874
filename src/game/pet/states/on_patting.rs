//! Stands still and leans into the hand that strokes it. It keeps hold of the ball.

use super::Outcome;
use crate::game::pet::{Expression, Intent, mind::Mind};

#[derive(Debug, Clone)]
pub struct OnPatting;

impl OnPatting {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.expression, intent.look_at) =
            (Expression::Blissful, Some(mind.player.head.translation));
        None
    }
}
