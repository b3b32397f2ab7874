//! What a launch finds the dragon doing. It has had a life while the player was away, by the hour and
//! by its habits.

use super::foraging::Foraging;
use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{
        pastimes::{offering::Offering, tending::in_the_nest, window_watching},
        prelude::*,
        tactics::WayOut,
        urges::Entrance,
    },
};

/// Until it has lived this many days, it only waits for the player.
const HABITS_FROM_DAY: u32 = 7;
/// The hours at which the calmest dragon gets up and goes to bed.
const RISING_H: f32 = 7.0;
const BEDTIME_H: f32 = 21.0;
/// The liveliest is up this much earlier, and later.
const LIVELY_H: f32 = 1.0;
/// When the morning ends, and the evening begins.
const NOON_H: f32 = 11.0;
const EVENING_H: f32 = 17.0;
/// How long it takes to notice the player, once it has stopped what it was doing.
const NOTICING_S: f32 = 2.6;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Showing,
    begin: |senses, _| {
        let is_due = senses.urges.entrance == Entrance::AtLaunch
            && senses.urges.missed_h.is_some()
            && senses.life.days >= HABITS_FROM_DAY;
        let habit = Habit::at(senses.hour.filter(|_| is_due)?, senses)?;
        Some(Box::new(BeingFound { habit, sight: None, seconds: 0.0 }))
    },
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Habit {
    Sleeping,
    AtTheWindow,
    Exploring,
    Tending,
    Waiting(ItemId),
}

impl Habit {
    /// Friends keep only the night's.
    fn at(hour: f32, senses: &Senses) -> Option<Self> {
        let longer = LIVELY_H * senses.dragon.personality.lively;
        Some(match hour {
            _ if !(RISING_H - longer..BEDTIME_H + longer).contains(&hour) => Self::Sleeping,
            _ if senses.pet.id != OWN_DRAGON => return None,
            ..NOON_H => Self::AtTheWindow,
            NOON_H..EVENING_H if senses.find_due.is_some() => Self::Exploring,
            NOON_H..EVENING_H => Self::Tending,
            _ => Self::Waiting(
                senses.find_item(|item| item.id.kind == senses.life.favourite_toy())?.id,
            ),
        })
    }

    /// How it looks, for how long, and what it says on seeing the player.
    fn scene(self) -> (Expression, f32, &'static str) {
        match self {
            Self::Sleeping => (Expression::Asleep, 10.0, "Mmm... is that you? It's so late"),
            Self::AtTheWindow => (Expression::Gazing, 4.0, "Good morning! I was counting birds"),
            Self::Tending | Self::Exploring => {
                (Expression::Kneading, 4.0, "Oh! I was just tidying my nest")
            }
            Self::Waiting(_) => (Expression::Sitting, 1.0, "At last! I've brought our favourite"),
        }
    }
}

#[derive(Debug)]
struct BeingFound {
    habit: Habit,
    /// What it is looking at, if not the player.
    sight: Option<Vec3>,
    seconds: f32,
}

impl BeingFound {
    /// In the game's first step, before anything has been drawn.
    fn take_its_place(
        &mut self,
        senses: &Senses,
        requests: &mut Requests,
        rng: &mut GameRng,
    ) -> Option<Next> {
        let (mut place, mut next) = (None, None);
        match self.habit {
            Habit::Sleeping | Habit::Tending if senses.pet.id == OWN_DRAGON => {
                place = stance::first_reachable(senses, in_the_nest(senses).into_iter());
            }
            Habit::Sleeping | Habit::Tending => {}
            Habit::AtTheWindow => {
                let seat = window_watching::seat(senses, rng);
                (place, self.sight) = seat.map(|(_, place, sight)| (place, sight)).unzip();
            }
            Habit::Exploring => {
                let (find, way) = senses.find_due.zip(WayOut::find(senses))?;
                requests.intent.look.afar = Some((way.vanishing_point, 1.0));
                (place, next) =
                    (Some(way.hover), Some(Next::begin(Foraging::already_out(find, way))));
            }
            Habit::Waiting(toy) => requests.item(toy, ItemAction::Bring(senses.pet.id)),
        }
        requests.intent.movement.appear_at = place;
        next
    }
}

impl Activity for BeingFound {
    fn name(&self) -> &'static str {
        match self.habit {
            _ if self.seconds > self.habit.scene().1 => "greeting",
            Habit::Sleeping => "sleeping",
            Habit::AtTheWindow => "watching_at_the_window",
            Habit::Exploring | Habit::Tending => "tending_its_nest",
            Habit::Waiting(_) => "waiting_with_a_toy",
        }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_roused = senses.call.gesture.is_some() && self.habit == Habit::Sleeping;
        (!is_roused).then_some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.intent.social.has_the_stage = senses.pet.id == OWN_DRAGON;
        requests.keeps_toy = true;
        let next =
            (self.seconds == 0.0).then(|| self.take_its_place(senses, requests, rng)).flatten();
        let (intent, (expression, lasts_s, words)) = (&mut requests.intent, self.habit.scene());
        self.seconds += STEP;
        if self.seconds <= lasts_s {
            intent.look.expression = expression;
            let sight = self.sight.unwrap_or(senses.player.head.translation);
            (intent.look.gaze, intent.movement.face) = (Some(sight), Some(sight.xz()));
            return next;
        }
        intent.look.card = (senses.pet.id == OWN_DRAGON).then_some(GameCard::saying(words));
        intent.look.expression =
            if self.habit == Habit::Sleeping { Expression::Yawning } else { Expression::Eager };
        (self.seconds > lasts_s + NOTICING_S).then(|| match self.habit {
            Habit::Waiting(toy) => {
                requests.events.push(PetEvent::Greeted);
                Next::begin(Offering::of(toy))
            }
            _ => Next::DONE,
        })
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_asleep = self.habit == Habit::Sleeping && self.seconds <= self.habit.scene().1;
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
