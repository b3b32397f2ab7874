//! What a launch finds the dragon doing. It has had a life while the player was away, by the hour and
//! by its habits.

mod habit;

use self::habit::{Habit, Scene};
use super::{foraging::Foraging, pausing::Pause, pointing_out::PointingOut};
use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{
        pastimes::{
            enjoying_its_den::{show_furnishing, use_furnishing},
            offering::Offering,
            tending::way_into_the_nest,
            window_watching,
        },
        prelude::*,
        tactics::WayOut,
        urges::Entrance,
    },
};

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
        Some(Box::new(BeingFound { habit, scene: habit.scene(senses), sight: None, seconds: 0.0 }))
    },
};

/// How long it then stays in bed, if it was asleep.
const DROWSY_S: f32 = 4.0;
/// A friend is found this far short of the player's own dragon, and this far to one side.
const BESIDE_M: Vec2 = vec2(-0.25, 0.6);
/// Or else on the floor within this distance of there.
const NEARBY_M: f32 = 1.2;

/// How far from it the toys lie that it has been playing with.
const STREWN_M: f32 = 0.45;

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
            _ if senses.pet.id != OWN_DRAGON => {
                place = beside_the_host(senses, self.habit != Habit::Sleeping)
            }
            Habit::TaggingAlong => {}
            Habit::Sleeping | Habit::InItsDen(_) | Habit::CountingItsHoard => {
                place = way_into_the_nest(senses)
            }
            Habit::AtItsHandiwork(_, at) => {
                (place, self.sight) = (stance::beside(senses, at), Some(at))
            }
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
            Habit::AtTheWindow | Habit::Sleepless => {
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

/// Up with it, if it is on the furniture or in the air.
fn beside_the_host(senses: &Senses, may_hover: bool) -> Option<Destination> {
    let (host, solid, physique) =
        (&senses.peer(OWN_DRAGON)?.body, &senses.baked_home.solid, senses.body.physique);
    let away = (host.xz() - senses.player.feet()).normalize_or_zero();
    let sides = [1.0, -1.0]
        .map(|side| host.position() + at_height(away.rotate(BESIDE_M * vec2(1.0, side)), 0.0));
    let perches = sides.into_iter().filter_map(|feet| {
        Destination::perch_below(
            solid,
            physique,
            feet + physique.middle(),
            2.0 * physique.middle().y,
        )
    });
    let hovers = sides
        .into_iter()
        .filter(|_| may_hover)
        .filter_map(|feet| Destination::hover_at(solid, physique, feet));
    let aloft = perches
        .chain(hovers)
        .filter(|place| !host.is_on_floor() && stance::is_off_the_nest(senses, place.xz()));
    stance::first_reachable(senses, aloft).or_else(|| {
        stance::nearest_floor(senses, sides[0] + physique.middle(), NEARBY_M, |spot| {
            !spot.covered
                && stance::is_off_the_nest(senses, spot.point.xz())
                && stance::is_unclaimed(senses, spot.point.xz())
                && senses.has_line_of_sight(spot.point)
        })
    })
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
        let (intent, Scene { expression, lasts_s, card, .. }) = (&mut requests.intent, self.scene);
        self.seconds += STEP;
        if self.habit == Habit::TaggingAlong {
            intent.look.expression = expression;
            intent.look.card = Some(card);
            return (self.seconds > lasts_s).then(|| Next::after_showing(senses, Next::DONE));
        }
        if self.seconds <= lasts_s {
            intent.look.expression = expression;
            let sight = self.sight.unwrap_or(senses.player.head.translation);
            (intent.look.gaze, intent.movement.face) = (Some(sight), Some(sight.xz()));
            match self.habit {
                Habit::InItsDen(theme) => use_furnishing(theme, senses, intent),
                Habit::AtItsHandiwork(_, at) => intent.look.spectacle = Some(at),
                _ => {}
            }
            return next;
        }
        if let Habit::InItsDen(theme) = self.habit {
            show_furnishing(theme, senses, intent);
        }
        intent.look.card = (senses.pet.id == OWN_DRAGON).then_some(card);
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
            Habit::AtItsHandiwork(it, at) => {
                requests.events.push(PetEvent::Greeted);
                Next::begin(PointingOut::on_the_spot(it, at))
            }
            _ => Next::DONE,
        })
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_asleep = self.habit == Habit::Sleeping && self.seconds <= self.scene.lasts_s;
    }

    fn adapt(&mut self, _: &BakedHome) {}
}
