//! Shows the player a treasure close up, watches while they hold it, and carries it to the hoard.

use crate::game::{
    household::{OWN_DRAGON, Treasure},
    pet::brain::{pastimes::tending::in_the_nest, prelude::*, tactics::CloseUp},
};

/// From its arrival, when the treasure counts as brought.
const HANDING_OVER_S: f32 = 0.7;
/// It waits this long for the player to take it.
const OFFERING_S: f32 = 9.0;
/// How near it stays to a player who holds one.
const WATCHING_M: f32 = 0.85;
/// In the hoard, it treads the treasure in until this time, and rolls in its gold until this one.
const TREADING_S: f32 = 1.8;
const GLOATING_S: f32 = 5.0;

/// A treasure that the player has taken from the hoard.
pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| {
        let treasure = senses.call.treasure.filter(|_| senses.pet.id == OWN_DRAGON)?;
        let phase = TreasurePhase::Watching(default());
        Some(Box::new(Treasuring { treasure, phase, seconds: 0.0 }))
    },
};

#[derive(Debug)]
pub struct Treasuring {
    treasure: Treasure,
    phase: TreasurePhase,
    /// Since the phase began or, while it shows the treasure, since it arrived.
    seconds: f32,
}

#[derive(Debug)]
enum TreasurePhase {
    Showing(CloseUp),
    Watching(Presenting),
    /// `None` until it has found the way.
    Carrying(Option<Walk>),
    Gloating,
}

impl Treasuring {
    /// For one that it has just come by.
    pub fn new(treasure: Treasure) -> Self {
        Self { treasure, phase: TreasurePhase::Showing(default()), seconds: 0.0 }
    }

    fn begin(&mut self, phase: TreasurePhase) {
        (self.phase, self.seconds) = (phase, 0.0);
    }

    fn is_offering(&self) -> bool {
        matches!(self.phase, TreasurePhase::Showing(_)) && self.seconds >= HANDING_OVER_S
    }

    fn event(&self) -> PetEvent {
        match self.treasure {
            Treasure::Keepsake(gift) => PetEvent::Gift(gift),
            Treasure::Find(find) => PetEvent::BroughtHome(find),
        }
    }
}

impl Activity for Treasuring {
    fn name(&self) -> &'static str {
        match self.phase {
            TreasurePhase::Showing(_) => "bringing_a_gift",
            TreasurePhase::Watching(_) => "proud_of_its_treasure",
            TreasurePhase::Carrying(_) => "taking_it_to_the_hoard",
            TreasurePhase::Gloating => "rolling_in_its_hoard",
        }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_watching = matches!(self.phase, TreasurePhase::Watching(_));
        Some(if is_watching && senses.call.treasure.is_some() {
            Priority::Called
        } else {
            Priority::Showing
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, was_offering) = (&mut requests.intent, self.is_offering());
        let in_mouth = Some(ShownProp::Treasure(self.treasure));
        intent.social.has_the_stage = true;
        intent.look.expression = Expression::Eager;
        self.seconds += STEP;
        match &mut self.phase {
            TreasurePhase::Showing(close_up) => {
                let had_come = close_up.has_come();
                (intent.movement.go, intent.look.prop) = (close_up.go(senses), in_mouth);
                if !close_up.has_come() {
                    self.seconds = 0.0;
                } else if !had_come && senses.urges.missed_h.is_some() {
                    requests.events.push(PetEvent::Greeted);
                } else if self.is_offering() && !was_offering {
                    requests.events.push(self.event());
                } else if self.seconds > OFFERING_S {
                    self.begin(TreasurePhase::Carrying(None));
                }
            }
            TreasurePhase::Watching(presenting) => {
                intent.movement.go = presenting.go(senses, WATCHING_M);
                if presenting.has_come() {
                    intent.look.expression = Expression::Dancing;
                }
                match senses.call.treasure {
                    Some(held) => self.treasure = held,
                    None => self.begin(TreasurePhase::Carrying(None)),
                }
            }
            TreasurePhase::Carrying(walk) => {
                intent.look.prop = in_mouth;
                if walk.is_none() && senses.try_claim_search() {
                    let Some(nest) =
                        stance::first_reachable(senses, in_the_nest(senses).into_iter())
                    else {
                        return Some(Next::after_showing(senses, Next::DONE));
                    };
                    *walk = Some(Walk::run_to(nest));
                }
                walk.as_mut()?.go(senses, intent)?;
                requests.events.push(PetEvent::Hoarded);
                self.begin(TreasurePhase::Gloating);
            }
            TreasurePhase::Gloating => {
                intent.look.expression = match self.seconds {
                    ..TREADING_S => Expression::Triumphant,
                    TREADING_S..GLOATING_S => Expression::Melting,
                    _ => return Some(Next::Pause { still_for: 0.0 }),
                };
            }
        }
        None
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = true;
        status.camera_priority = CameraPriority::Focus;
        status.offers = self.is_offering().then_some(self.treasure);
    }

    fn adapt(&mut self, _: &BakedHome) {
        match &mut self.phase {
            TreasurePhase::Showing(close_up) => close_up.adapt(),
            TreasurePhase::Watching(presenting) => *presenting = default(),
            TreasurePhase::Carrying(walk) => *walk = None,
            TreasurePhase::Gloating => {}
        }
    }
}
