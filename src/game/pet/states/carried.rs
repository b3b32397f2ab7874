//! Dangles in the player's hands, or sits on their palm, and looks at them. `holding` moves it.

use super::Outcome;
use crate::game::{
    events::EventName,
    pet::{
        Expression, Hold, Intent,
        mind::{Mind, Whereabouts},
    },
};

#[derive(Debug, Clone)]
pub struct Carried;

impl Carried {
    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        (intent.face, intent.look_at) =
            (Some(mind.player.feet()), Some(mind.player.head.translation));
        let on_palm = matches!(mind.hold, Some(Hold::Palm(_)));
        intent.expression = match (on_palm, mind.touch.stroke) {
            (true, Some(_)) => Expression::Blissful,
            (true, None) => Expression::Sitting,
            (false, _) => Expression::Dangling,
        };
        // Nothing keeps it on a palm when there is something to play with.
        let is_tempted = mind
            .agenda
            .current()
            .is_some_and(|item| mind.item(item).whereabouts != Whereabouts::InMouth);
        if let Some(hold) = mind.hold.take_if(|_| on_palm && is_tempted) {
            mind.emit(hold.event(EventName::Released));
        }
        None
    }
}
