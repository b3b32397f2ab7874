//! What a launch finds the dragon doing. It has had a life while the player was away, by the hour and
//! by its habits.

use super::{foraging::Foraging, pausing::Pause};
use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{
        pastimes::{offering::Offering, tending::in_the_nest, window_watching},
        prelude::*,
        tactics::WayOut,
        urges::Entrance,
    },
};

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
            && senses.life.has_habits();
        let habit = Habit::at(senses.hour.filter(|_| is_due)?, senses)?;
        Some(Box::new(BeingFound {
            habit,
            scene: habit.scene(senses.life.days + senses.pet.id as u32),
            sight: None,
            seconds: 0.0,
        }))
    },
};

/// What it says on seeing the player, on one day after another.
const ON_WAKING: [&str; 7] = [
    "Mmm... is that you? It's so late",
    "I wasn't asleep. I was guarding",
    "Five more minutes...",
    "I was dreaming of you. And fish",
    "Oh! A midnight visitor",
    "Shh. The treasures are sleeping",
    "I only shut one eye. Then the other",
];
const AT_THE_WINDOW: [&str; 7] = [
    "Good morning! I was counting birds",
    "Morning! That cloud looks like me",
    "You're up! I beat the sun today",
    "Good morning! Those birds owe me a race",
    "Morning! I've been on watch since dawn",
    "The hills are still there. I checked",
    "Good morning! Is it breakfast yet?",
];
const WITH_A_TOY: [&str; 7] = [
    "At last! I've brought our favourite",
    "I've been holding this for hours",
    "Evening! One game before bed?",
    "Guess what I want to play",
    "You look like you need a game",
    "I got it out all by myself",
    "Home! Now, about that rematch...",
];
/// What it may be caught at by day.
const CAPERS: [(Expression, &str, &str); 7] = [
    (Expression::Dancing, "dancing", "Oh! You weren't meant to see that"),
    (Expression::BlowingSmoke, "blowing_smoke_rings", "Smoke? What smoke?"),
    (Expression::Basking, "basking", "The toys? They got out by themselves"),
    (Expression::Grooming, "grooming", "You're early! I'm not ready"),
    (Expression::Digging, "digging", "There's gold under here. I'm sure"),
    (Expression::Stretching, "stretching", "And reach! Oh, hello"),
    (Expression::Swatting, "chasing_a_moth", "I nearly had it! You saw, didn't you?"),
];
/// How long it then stays in bed, if it was asleep.
const DROWSY_S: f32 = 4.0;
/// A friend sleeps within this distance of the nest.
const BY_NEST_M: f32 = 1.2;
/// How far from it the toys lie that it has been playing with.
const STREWN_M: f32 = 0.45;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Habit {
    Sleeping,
    AtTheWindow,
    Exploring,
    Capering,
    Waiting(ItemId),
}

#[derive(Debug, Clone, Copy)]
struct Scene {
    activity: &'static str,
    expression: Expression,
    lasts_s: f32,
    words: &'static str,
}

impl Habit {
    fn at(hour: f32, senses: &Senses) -> Option<Self> {
        Some(match hour {
            _ if senses.dragon.is_abed_at(hour) => Self::Sleeping,
            _ if senses.pet.id != OWN_DRAGON => Self::Capering,
            ..NOON_H => Self::AtTheWindow,
            NOON_H..EVENING_H if senses.find_due.is_some() && senses.life.days % 3 != 2 => {
                Self::Exploring
            }
            NOON_H..EVENING_H => Self::Capering,
            _ => Self::Waiting(
                senses.find_item(|item| item.id.kind == senses.life.favourite_toy())?.id,
            ),
        })
    }

    fn scene(self, day: u32) -> Scene {
        let turn = day as usize % CAPERS.len();
        let (activity, expression, lasts_s, words) = match self {
            Self::Sleeping => ("sleeping", Expression::Asleep, 7.0, ON_WAKING[turn]),
            Self::AtTheWindow => {
                ("watching_at_the_window", Expression::Gazing, 4.0, AT_THE_WINDOW[turn])
            }
            Self::Capering | Self::Exploring => {
                (CAPERS[turn].1, CAPERS[turn].0, 4.0, CAPERS[turn].2)
            }
            Self::Waiting(_) => ("waiting_with_a_toy", Expression::Sitting, 1.0, WITH_A_TOY[turn]),
        };
        Scene { activity, expression, lasts_s, words }
    }
}

#[derive(Debug)]
struct BeingFound {
    habit: Habit,
    scene: Scene,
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
            Habit::Sleeping if senses.pet.id == OWN_DRAGON => {
                place = stance::first_reachable(senses, in_the_nest(senses).into_iter());
            }
            Habit::Sleeping => {
                let is_free = |spot: &FloorSpot| {
                    !spot.covered && stance::is_unclaimed(senses, spot.point.xz())
                };
                place = senses.nest().and_then(|nest| {
                    stance::nearest_floor(senses, nest.position, BY_NEST_M, is_free)
                });
            }
            Habit::Capering if senses.pet.id != OWN_DRAGON => {}
            Habit::Capering => {
                let toys = senses.items.iter().filter(|it| {
                    it.whereabouts == Whereabouts::InChest && it.id.kind.spec().fetchable.is_some()
                });
                for (toy, side) in toys.zip([-STREWN_M, STREWN_M]) {
                    let at = senses.body.transform() * vec3(side, 0.1, 0.0);
                    let at = senses.baked_home.solid.free_position(
                        senses.body.chest(),
                        at,
                        toy.id.kind.radius(),
                    );
                    requests.item(toy.id, ItemAction::Unpack(at));
                }
            }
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
        if self.seconds > self.scene.lasts_s { "greeting" } else { self.scene.activity }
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
        let (intent, Scene { expression, lasts_s, words, .. }) = (&mut requests.intent, self.scene);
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
            Habit::Sleeping => {
                requests.events.push(PetEvent::Greeted);
                Next::begin(Pause {
                    seconds_left: DROWSY_S,
                    glance: senses.player.head.translation,
                })
            }
            _ => Next::DONE,
        })
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_asleep = self.habit == Habit::Sleeping && self.seconds <= self.scene.lasts_s;
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
