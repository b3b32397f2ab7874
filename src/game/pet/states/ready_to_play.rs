//! Follows a player who holds an item, and loses patience if they keep it.

use super::{Outcome, approach::Approach};
use crate::{
    base::step::STEP,
    game::{
        events::EventName,
        items::ItemKind,
        pet::{Expression, Intent, Support, mind::Mind},
    },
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
    approach: Approach,
    catching_up: bool,
}

impl ReadyToPlay {
    pub fn new(item: ItemKind) -> Self {
        Self {
            item,
            waited: 0.0,
            since_bout: None,
            approach: Approach::default(),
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
        let distance = mind.body.xz().distance(feet);
        let go = self.approach.go(mind, radius);
        let adrift = distance > radius + SLACK_M || mind.body.support == Support::Air;
        self.catching_up = adrift || (self.catching_up && !mind.navigator.has_arrived(go));
        if self.catching_up {
            intent.go = Some(go);
        } else {
            self.approach.stop_seeking_view();
        }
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
