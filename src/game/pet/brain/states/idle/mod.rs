//! Runs one activity after another, with pauses between. Most are pastimes, which the dragon
//! chooses. The ones in this folder answer what has just happened.

mod answering;
mod arriving;
mod coming_to_palm;
mod dressing_up;
mod following;
mod greeting;
mod growing_up;
mod hatching;
mod hoping;
mod landing;
mod minding_the_nest;
mod pausing;
mod reacting;
mod showing_itself;

use answering::{Answering, Prompt};
use arriving::{Arriving, Watching};
use bevy::prelude::*;
use coming_to_palm::ComingToPalm;
use dressing_up::DressingUp;
use following::Following;
use hatching::Hatching;
use landing::Landing;
use minding_the_nest::MindingTheNest;
use reacting::Reacting;
use showing_itself::ShowingItself;

use self::{greeting::Welcoming, growing_up::GrowingUp};
use crate::{
    base::step::GameRng,
    game::{
        events::Agent,
        items::ItemAction,
        pet::brain::{
            activity::{Activity, Commitment, Next, Pause},
            pastimes::{self, inviting::Inviting, wandering},
            requests::Requests,
            senses::{Senses, Whereabouts},
            state::{Answer, Mood, Outcome, Priority, State, Status},
            urges::Entrance,
        },
    },
    world::baked_home::BakedHome,
};

/// How long a dragon waits to be petted for a trick that it is still learning.
const AWAITING_REWARD_S: f32 = 8.0;

#[derive(Debug)]
pub enum Idle {
    /// For one step.
    Starting,
    Pausing(Pause),
    Busy(Box<dyn Activity>),
}

impl State for Idle {
    fn bid(senses: &Senses) -> Option<(Priority, Self)> {
        let bid = if is_hailed(senses) { Priority::Beckoned } else { Priority::Leisure };
        Some((bid, Self::Starting))
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(if self.is(Commitment::Unstoppable) || senses.urges.entrance == Entrance::FromEgg {
            Priority::Hatching
        } else if is_hailed(senses) {
            Priority::Beckoned
        } else if self.is_at_leisure() {
            Priority::Leisure
        } else {
            Priority::Occupied
        })
    }

    fn enter(&mut self, mood: Mood, _: &Senses, _: &mut Requests) {
        if mood != Mood::Calm {
            *self = Self::feeling(mood);
        }
    }

    fn act(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<Outcome> {
        if let Some(next) = make_entrance(senses).or_else(|| self.answer_others(senses, rng)) {
            self.go_on_to(next, senses, rng);
        }
        let next = match self {
            Self::Starting if senses.urges.has_arrived && senses.dragon.is_fond() => {
                Some(Next::Leave(Outcome::Visits(Agent::Player)))
            }
            Self::Starting => Some(Next::Pause { still_for: 0.0 }),
            Self::Pausing(pause) => pausing::act(pause, senses, requests, rng),
            Self::Busy(activity) => activity.act(senses, requests, rng),
        };
        let in_mouth = senses.find_item(|item| item.whereabouts == Whereabouts::InMouth);
        if let Some(toy) =
            in_mouth.filter(|toy| !requests.keeps_toy && senses.agenda.current() != Some(toy.id))
        {
            requests.item(toy.id, ItemAction::Drop);
        }
        if senses.pet.touch.is_approached() {
            requests.intent.look_at = Some(senses.player.head.translation);
        }
        self.go_on_to(next?, senses, rng)
    }

    fn exit(&self) -> Mood {
        Mood::Calm
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        if let Self::Busy(activity) = self {
            activity.adapt(baked_home);
        }
    }

    fn status(&self) -> Status {
        Status {
            activity: match self {
                Self::Pausing(Pause { toy: Some(_), .. }) => "hoping",
                Self::Starting | Self::Pausing(_) => "looking_about",
                Self::Busy(activity) => activity.name(),
            },
            item: None,
            company: self.is(Commitment::WithPlayer).then_some(Agent::Player),
            is_approachable: self.is_at_leisure(),
            can_be_lifted: !self.is(Commitment::Unstoppable),
            is_worth_watching: self.is(Commitment::Unstoppable) || self.is(Commitment::Showing),
            is_hoping: matches!(self, Self::Pausing(Pause { toy: Some(_), .. })),
            answers_palm: Answer::IfLookedAt,
        }
    }
}

impl Idle {
    pub fn feeling(mood: Mood) -> Self {
        match mood {
            Mood::Calm => Self::Starting,
            Mood::Pleased | Mood::Hopeful(_) | Mood::Fed | Mood::Delighted | Mood::Dejected => {
                Self::Busy(Box::new(Reacting::to(mood)))
            }
            Mood::Merry => Self::Busy(Box::new(Welcoming::after_a_game())),
            Mood::Deserving => Self::Busy(Box::new(Inviting::here(AWAITING_REWARD_S))),
            Mood::Dropped => Self::Busy(Box::new(Landing::default())),
        }
    }

    fn is(&self, commitment: Commitment) -> bool {
        matches!(self, Self::Busy(activity) if activity.commitment() == commitment)
    }

    fn is_at_leisure(&self) -> bool {
        !matches!(self, Self::Busy(_)) || self.is(Commitment::Casual)
    }

    fn answer_others(&self, senses: &Senses, rng: &mut GameRng) -> Option<Next> {
        let makes_way = matches!(self, Self::Pausing(_)) || self.is(Commitment::Yielding);
        let is_showing = self.is(Commitment::Showing);
        if self.is(Commitment::Unstoppable) {
            None
        } else if let Some(hours) = senses.urges.missed_h.filter(|_| !is_showing) {
            Some(Next::begin(Welcoming::after(hours)))
        } else if let Some(stage) =
            senses.dragon.stage_due().filter(|_| !is_showing && !self.is(Commitment::WithPlayer))
        {
            Some(Next::begin(GrowingUp::to(stage)))
        } else if DressingUp::is_due(senses) && !self.is(Commitment::WithPlayer) {
            Some(Next::begin(DressingUp::default()))
        } else if !self.is(Commitment::WithPlayer)
            && let Some(minding) = MindingTheNest::begin_if_due(senses)
        {
            Some(Next::begin(minding))
        } else if senses.call.palm.is_some()
            && !self.is(Commitment::WithPlayer)
            && let Some(coming) = ComingToPalm::begin(senses)
        {
            Some(Next::begin(coming))
        } else if let Some(prompt) = Prompt::of(senses)
            && !self.is(Commitment::WithPlayer)
            && (prompt.rouses() || !(self.is(Commitment::Absorbed) || is_showing))
        {
            Some(Next::begin(Answering::new(prompt)))
        } else if self.is_at_leisure() && following::is_left_behind(senses) {
            Some(Next::begin(Following::default()))
        } else if (self.is_at_leisure() || self.is(Commitment::Yielding))
            && let Some(showing) = ShowingItself::begin_if_due(senses)
        {
            Some(Next::begin(showing))
        } else if self.is_at_leisure()
            && !senses.body.is_airborne()
            && arriving::newcomer(senses).is_some()
        {
            Some(Next::begin(Watching::default()))
        } else if (self.is_at_leisure() || self.is(Commitment::Yielding))
            && let Some(romp) = pastimes::accept_invitation(senses)
        {
            Some(romp)
        } else if self.is(Commitment::Casual) && pausing::is_awaited(senses) {
            Some(Next::Pause { still_for: 0.0 })
        } else if makes_way && is_in_the_way(senses) {
            wandering::begin(senses, rng)
        } else {
            None
        }
    }

    fn go_on_to(&mut self, next: Next, senses: &Senses, rng: &mut GameRng) -> Option<Outcome> {
        match next {
            Next::Begin(activity) => *self = Self::Busy(activity),
            Next::Pause { still_for } => {
                return self.go_on_to(pausing::begin(still_for, senses, rng), senses, rng);
            }
            Next::Settle(pause) => *self = Self::Pausing(pause),
            Next::Leave(outcome) => return Some(outcome),
        }
        None
    }
}

fn make_entrance(senses: &Senses) -> Option<Next> {
    match senses.urges.entrance {
        Entrance::AlreadyHere => None,
        Entrance::FromEgg => Some(Next::begin(Hatching::default())),
        Entrance::Invited => Some(Next::begin(Arriving::default())),
    }
}

fn is_hailed(senses: &Senses) -> bool {
    senses.call.palm.is_some()
        || Prompt::of(senses).is_some()
        || DressingUp::is_due(senses)
        || MindingTheNest::begin_if_due(senses).is_some()
}

/// Whether this dragon is blocking a busy one.
fn is_in_the_way(senses: &Senses) -> bool {
    senses.peers().any(|peer| {
        !peer.is_idle
            && peer.goal.is_some()
            && peer.meeting.is_none()
            && peer.body.middle().distance(senses.body.middle()) < senses.beside(peer).elbow_room()
    })
}
