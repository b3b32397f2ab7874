//! What a dragon does about a player who keeps hold of the toy: three bouts, each crosser than the
//! last, and then a sulk.

use crate::game::pet::brain::prelude::*;

/// One bout. Each time is from its start.
struct Bout {
    /// What the dragon does in turn, and until when.
    displays: &'static [(Expression, f32)],
    /// It jumps from the end of the last display until this time.
    jumps_until_s: f32,
}

const BOUTS: [Bout; 3] = [
    Bout { displays: &[(Expression::Roaring, 0.7)], jumps_until_s: 1.8 },
    Bout {
        displays: &[(Expression::Roaring, 0.7), (Expression::Stamping, 2.5)],
        jumps_until_s: 3.0,
    },
    Bout { displays: &[(Expression::Fuming, 2.8)], jumps_until_s: 3.1 },
];
/// Each friend waits this much longer than the one before, so that they do not roar in step.
const STAGGER_S: f32 = 0.9;
/// How far a sulking dragon turns from the player. Any farther, and they would not see it pout.
const TURNED_AWAY_RAD: f32 = 0.8;
/// A sulking dragon steals a glance at the toy this often.
const GLANCE_EVERY_S: f32 = 3.6;
/// How long each glance lasts.
const GLANCE_S: f32 = 1.2;

#[derive(Debug, Clone, Default)]
pub struct Impatience {
    waited: f32,
    /// How many bouts have begun. The sulk counts as one more.
    bouts: usize,
    since_bout: f32,
}

impl Impatience {
    pub fn is_sulking(&self) -> bool {
        self.bouts > BOUTS.len()
    }

    /// Call once a step, after the dragon has been told where to go.
    pub fn show(&mut self, toy: ItemId, senses: &Senses, requests: &mut Requests) {
        let tuning = &senses.tuning.play;
        let is_due = self.bouts == 0 || self.since_bout >= tuning.impatience_repeat_s;
        if self.waited >= tuning.patience_s + STAGGER_S * senses.pet.id as f32
            && is_due
            && !self.is_sulking()
        {
            (self.bouts, self.since_bout) = (self.bouts + 1, 0.0);
            let event = if self.is_sulking() { PetEvent::Sulked } else { PetEvent::Impatient };
            requests.events.push(event(toy));
        }
        match self.bouts.checked_sub(1).map(|latest| BOUTS.get(latest)) {
            None => {}
            Some(Some(bout)) => bout.show(self.since_bout, senses, &mut requests.intent),
            Some(None) => sulk(self.since_bout, senses, &mut requests.intent),
        }
        (self.waited, self.since_bout) = (self.waited + STEP, self.since_bout + STEP);
    }
}

impl Bout {
    fn show(&self, seconds: f32, senses: &Senses, intent: &mut Intent) {
        match self.displays.iter().find(|(_, until)| seconds < *until) {
            Some(&(expression, _)) => {
                intent.look.expression = expression;
                intent.look.gaze = Some(senses.player.head.translation);
            }
            None => intent.movement.jump = seconds < self.jumps_until_s,
        }
    }
}

fn sulk(seconds: f32, senses: &Senses, intent: &mut Intent) {
    let (body, player) = (senses.body, senses.player);
    let to_player = player.feet() - body.xz();
    // Towards the middle of the view, so that it does not turn its face out of the picture.
    let side = to_player.perp_dot(heading(player.yaw()));
    let away = heading(yaw_of(to_player) - TURNED_AWAY_RAD.copysign(side));
    intent.look.expression = Expression::Sulking;
    intent.movement.face = Some(body.xz() + away);
    if seconds % GLANCE_EVERY_S < GLANCE_EVERY_S - GLANCE_S {
        intent.look.gaze = Some(body.mouth() + vec3(away.x, 0.5, away.y));
    }
}
