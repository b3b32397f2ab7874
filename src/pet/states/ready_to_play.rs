//! Follows a player who holds an item, and loses patience if they keep it.

use super::{Outcome, in_view::InView};
use crate::{
    events::EventName,
    game::STEP,
    geometry::Disc,
    items::ItemKind,
    pet::{Expression, Intent, intent::Go, mind::Mind},
};

/// A bout of impatience is a roar, and then jumps until it ends.
const ROAR_S: f32 = 0.7;
const BOUT_S: f32 = 1.8;
/// How far the player may drift from the following distance before the dragon moves.
const SLACK_M: f32 = 0.1;

#[derive(Debug, Clone)]
pub struct ReadyToPlay {
    pub item: ItemKind,
    waited: f32,
    /// Seconds since the latest bout of impatience began.
    since_bout: Option<f32>,
    /// Until it first arrives, it heads for where the player can see it.
    in_view: Option<InView>,
    catching_up: bool,
}

impl ReadyToPlay {
    pub fn new(item: ItemKind) -> Self {
        Self {
            item,
            waited: 0.0,
            since_bout: None,
            in_view: Some(InView::default()),
            catching_up: true,
        }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        intent.look_at = Some(mind.item(self.item).position);
        intent.expression = Expression::Eager;
        self.follow(mind, intent);
        self.lose_patience(mind, intent);
        None
    }

    fn follow(&mut self, mind: &Mind, intent: &mut Intent) {
        let (feet, radius) = (mind.player.feet(), mind.tuning.play.follow_m);
        let distance = mind.body.place.xz().distance(feet);
        let spot = self.in_view.as_mut().and_then(|in_view| in_view.spot(mind, radius));
        let to = spot.unwrap_or(feet);
        self.catching_up =
            distance > radius + SLACK_M || (self.catching_up && !mind.navigator.has_arrived(to));
        if self.catching_up {
            let stop_at = spot.is_none().then_some(Disc { centre: feet, radius });
            intent.go = Some(Go { to, stop_at, speed: mind.tuning.movement.run_m_s });
        }
        self.in_view.take_if(|in_view| !self.catching_up || in_view.player_walked_on());
        intent.face = Some(feet);
        intent.back_up = distance < radius - SLACK_M && mind.body.is_facing(feet);
    }

    fn lose_patience(&mut self, mind: &mut Mind, intent: &mut Intent) {
        let tuning = &mind.tuning.play;
        if self.waited >= tuning.patience_s
            && self.since_bout.is_none_or(|since| since >= tuning.impatience_repeat_s)
        {
            self.since_bout = Some(0.0);
            mind.announce(EventName::Impatient, self.item);
        }
        self.waited += STEP;
        if let Some(since) = &mut self.since_bout {
            if *since < ROAR_S {
                intent.expression = Expression::Roaring;
            }
            intent.jump = (ROAR_S..BOUT_S).contains(since);
            *since += STEP;
        }
    }
}
