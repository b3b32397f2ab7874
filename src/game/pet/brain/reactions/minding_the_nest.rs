//! Watches the player carry its nest, and then goes to sniff it, tread it down and curl up in its new place.

use super::nestling::Nestling;
use crate::game::{
    household::OWN_DRAGON,
    pet::brain::{pastimes::tending::way_into_the_nest, prelude::*},
};

/// How near the dragon follows a player who has its nest. Any nearer, and it would be below their view.
const FOLLOW_M: f32 = 1.2;
/// The nest has landed once it has been slower than this...
const STILL_M_S: f32 = 0.05;
/// ...for this long.
const LANDING_S: f32 = 0.4;
/// Where the dragon cannot get in, it looks from the nearest floor within this distance.
const BESIDE_M: f32 = 1.5;
/// A nest within this distance of the player is by them.
const BY_PLAYER_M: f32 = 1.0;
/// And waits there for this long for a way in.
const SHUT_OUT_S: f32 = 6.0;
/// A nest this near a piece of furniture is on it.
const ON_FURNITURE_M: f32 = 0.08;
/// How long it sniffs the nest before it approves.
const SNIFFING_S: f32 = 1.5;
/// It then treads it down until this time, and tries it out until this one.
const TREADING_S: f32 = 3.0;
const TRYING_S: f32 = 6.5;
/// How long it complains, if the nest was taken in its sleep.
const GRUMBLING_S: f32 = 3.0;
/// Anything lower than this above a nest is a roof.
const ROOF_M: f32 = 0.9;

/// The nest belongs to the player's own dragon.
pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| {
        let nest = senses.find_item(|item| {
            item.id.kind.spec().is_nest() && item.whereabouts == Whereabouts::InHand
        });
        let (nest, phase) = (
            nest.filter(|_| senses.pet.id == OWN_DRAGON)?.id,
            NestPhase::Watching(default(), default()),
        );
        Some(Box::new(MindingTheNest {
            nest,
            phase,
            seconds: 0.0,
            is_shut_out: false,
            verdict: None,
            grumbling_left: if senses.was_asleep() { GRUMBLING_S } else { 0.0 },
        }))
    },
};

#[derive(Debug)]
struct MindingTheNest {
    nest: ItemId,
    phase: NestPhase,
    /// Since the phase began.
    seconds: f32,
    is_shut_out: bool,
    verdict: Option<(&'static str, Expression)>,
    grumbling_left: f32,
}

#[derive(Debug)]
enum NestPhase {
    Watching(Approach, Staging),
    Going(Walk),
    Inspecting,
}

impl MindingTheNest {
    fn begin(&mut self, phase: NestPhase) {
        (self.phase, self.seconds) = (phase, 0.0);
    }
}

/// What it says of the place, and how it tries it out.
fn verdict(senses: &Senses, nest: Vec3) -> (&'static str, Expression) {
    let is_roofed =
        !senses.baked_home.solid.is_clear(senses.body.middle(), nest + Vec3::Y * ROOF_M);
    let room = senses.baked_home.home.room_at(nest);
    let furniture = room.volumes.iter().find(|volume| volume.contains(nest, ON_FURNITURE_M));
    match furniture.map(|volume| volume.label) {
        Some(Label::Couch | Label::Bed) => ("So soft! I could sleep for days", Expression::Melting),
        _ if is_roofed => ("A secret cave! Nobody will find me", Expression::Hiding),
        _ if !senses.body.is_on_floor() => {
            ("Up high! I can see everything", Expression::Triumphant)
        }
        _ if nest.xz().distance(senses.player.feet()) < BY_PLAYER_M => {
            ("Right by you. Perfect!", Expression::Purring)
        }
        _ => ("A spot all of my own!", Expression::Basking),
    }
}

impl Activity for MindingTheNest {
    fn name(&self) -> &'static str {
        match self.phase {
            NestPhase::Watching(..) => "watching_its_nest",
            NestPhase::Going(_) | NestPhase::Inspecting => "inspecting_its_nest",
        }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(match self.phase {
            NestPhase::Watching(..) => Priority::Called,
            NestPhase::Going(_) | NestPhase::Inspecting => Priority::Showing,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (nest, intent) = (senses.item(self.nest), &mut requests.intent);
        intent.social.has_the_stage = true;
        self.seconds += STEP;
        match &mut self.phase {
            NestPhase::Watching(approach, staging) => {
                let aside = staging.go(senses, FOLLOW_M);
                intent.movement.go = aside.or_else(|| Some(approach.go(senses, FOLLOW_M)));
                intent.look.gaze = Some(nest.position);
                intent.look.expression = Expression::Begging;
                intent.look.thought = Some(Thought::Question);
                self.grumbling_left -= STEP;
                if self.grumbling_left > 0.0 {
                    intent.look.expression = Expression::Stamping;
                    intent.look.card = Some(GameCard::saying("Hey! I was dreaming!"));
                }
                if nest.whereabouts != Whereabouts::Loose || nest.speed() > STILL_M_S {
                    self.seconds = 0.0;
                } else if self.seconds > LANDING_S && senses.try_claim_search() {
                    let inside = way_into_the_nest(senses);
                    self.is_shut_out = inside.is_none();
                    let place = inside.or_else(|| {
                        stance::nearest_floor(senses, nest.position, BESIDE_M, |_| true)
                    });
                    self.begin(
                        place.map(Walk::run_to).map_or(NestPhase::Inspecting, NestPhase::Going),
                    );
                }
            }
            NestPhase::Going(walk) => {
                intent.look.expression = Expression::Eager;
                intent.look.thought = Some(Thought::Idea);
                intent.look.gaze = Some(nest.position);
                walk.go(senses, intent)?;
                self.begin(NestPhase::Inspecting);
            }
            NestPhase::Inspecting
                if self.is_shut_out
                    && senses.try_claim_search()
                    && let Some(inside) = way_into_the_nest(senses) =>
            {
                self.is_shut_out = false;
                self.begin(NestPhase::Going(Walk::run_to(inside)));
            }
            // The player is often still standing over the nest.
            NestPhase::Inspecting if self.is_shut_out => {
                intent.look.expression = Expression::Begging;
                intent.look.gaze = Some(nest.position);
                return (self.seconds > SHUT_OUT_S).then_some(Next::Pause { still_for: 0.0 });
            }
            NestPhase::Inspecting => {
                let (words, trying) =
                    *self.verdict.get_or_insert_with(|| verdict(senses, nest.position));
                intent.look.expression = match self.seconds {
                    ..SNIFFING_S => Expression::Sniffing,
                    SNIFFING_S..TREADING_S => Expression::Kneading,
                    TREADING_S..TRYING_S => trying,
                    _ => {
                        let nap = Nestling::if_in_the_nest(senses).map(Nestling::trodden);
                        return Some(nap.map_or(Next::Pause { still_for: 0.0 }, Next::begin));
                    }
                };
                if self.seconds >= SNIFFING_S {
                    intent.look.thought = Some(Thought::Love);
                    intent.look.card = Some(GameCard::saying(words));
                }
            }
        }
        None
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        match &mut self.phase {
            NestPhase::Watching(approach, staging) => (*approach, *staging) = default(),
            NestPhase::Going(walk) => walk.adapt(baked_home),
            NestPhase::Inspecting => {}
        }
    }
}
