//! Shows the player a treasure close up, watches while they hold it, and carries it to the hoard.

use super::{
    nestling::Nestling,
    parading::Parading,
    showing_its_hoard::{beside_the_hoard, is_browsed},
};
use crate::game::{
    household::{FindShape, Gift, OWN_DRAGON, Treasure},
    pet::brain::{pastimes::tending::go_to_the_nest, prelude::*, tactics::CloseUp},
};

/// From its arrival, when the treasure counts as brought.
const HANDING_OVER_S: f32 = 0.7;
/// It waits this long for the player to take it.
const OFFERING_S: f32 = 10.0;
/// It holds it this far ahead of its feet.
const ON_PAWS_M: f32 = 0.12;
/// How near it stays to a player who holds one.
const WATCHING_M: f32 = 0.9;
/// A treasure within this distance is about to be put on.
const AT_ITS_HEAD_M: f32 = 0.3;
/// It acts out the treasure for this long, and then looks at them for as long.
const ADMIRING_S: f32 = 4.0;
/// In the hoard, it treads the treasure in until this time, and gloats until this one.
const TREADING_S: f32 = 1.8;
const GLOATING_S: f32 = 5.0;

const GLOATS: [Expression; 4] =
    [Expression::Melting, Expression::Dancing, Expression::Basking, Expression::Purring];

/// For a treasure that the player has taken from the hoard, or has asked for.
pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| {
        let held = senses.call.treasure.map(|held| (held, TreasurePhase::Watching(default())));
        let wanted =
            senses.call.wanted_treasure.map(|wanted| (wanted, TreasurePhase::Fetching(None)));
        let (treasure, phase) = held.or(wanted).filter(|_| senses.pet.id == OWN_DRAGON)?;
        Some(Box::new(Treasuring {
            treasure,
            phase,
            seconds: 0.0,
            is_new: false,
            beside_hoard: None,
        }))
    },
};

#[derive(Debug)]
pub struct Treasuring {
    treasure: Treasure,
    /// It has yet to lie on the hoard.
    is_new: bool,
    beside_hoard: Option<Destination>,
    phase: TreasurePhase,
    /// Since the phase began or, while it shows the treasure, since it arrived.
    seconds: f32,
}

#[derive(Debug)]
enum TreasurePhase {
    /// `None` until it has found the way.
    Fetching(Option<Walk>),
    Showing(CloseUp),
    Watching(Presenting),
    Carrying(Option<Walk>),
    Gloating,
}

impl Treasuring {
    /// For one that it has just come by.
    pub fn new(treasure: Treasure) -> Self {
        Self {
            treasure,
            phase: TreasurePhase::Showing(default()),
            seconds: 0.0,
            is_new: true,
            beside_hoard: None,
        }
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

fn way_to_admire(treasure: Treasure) -> Expression {
    use FindShape::*;
    let find = match treasure {
        Treasure::Find(find) => find,
        Treasure::Keepsake(Gift::Feather) => return Expression::Laughing,
        Treasure::Keepsake(Gift::Shell | Gift::Marble) => return Expression::Gazing,
        Treasure::Keepsake(_) => return Expression::Dancing,
    };
    match find.shape() {
        Teapot | Bottle | Trumpet | Rocket => Expression::BlowingSmoke,
        Key | Duck | Whale => Expression::Puzzled,
        Star | Moon | Planet | Balloon => Expression::Gazing,
        Bell | Horseshoe | Drum | Guitar => Expression::Dancing,
        Mushroom | Boot => Expression::Sniffing,
        Ring | Goblet => Expression::Preening,
        Heart | Harp => Expression::Purring,
        Cupcake | Doughnut | Lollipop | Sundae => Expression::Begging,
        Crab | Kite => Expression::Swatting,
        Anchor | Boat => Expression::Waving,
        Acorn => Expression::Digging,
        Snail | Gem => Expression::Laughing,
    }
}

impl Activity for Treasuring {
    fn name(&self) -> &'static str {
        match self.phase {
            TreasurePhase::Fetching(_) => "fetching_a_treasure",
            TreasurePhase::Showing(_) => "bringing_a_gift",
            TreasurePhase::Watching(_) => "proud_of_its_treasure",
            TreasurePhase::Carrying(_) => "taking_it_to_the_hoard",
            TreasurePhase::Gloating => "enjoying_its_hoard",
        }
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(match self.phase {
            _ if senses.call.treasure.is_some() => Priority::Told,
            // The treasure has been put on a head.
            TreasurePhase::Watching(_) if senses.call.dressed.is_some() => return None,
            TreasurePhase::Gloating if self.seconds > TREADING_S => Priority::Absorbed,
            _ => Priority::Showing,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, was_offering) = (&mut requests.intent, self.is_offering());
        let in_mouth = Some(ShownProp::Treasure(self.treasure));
        intent.social.has_the_stage = true;
        intent.look.expression = Expression::Eager;
        self.seconds += STEP;
        if senses.call.treasure.is_some() && !matches!(self.phase, TreasurePhase::Watching(_)) {
            self.begin(TreasurePhase::Watching(default()));
        }
        match &mut self.phase {
            TreasurePhase::Fetching(walk) => {
                go_to_the_nest(walk, senses, intent)?;
                self.begin(TreasurePhase::Showing(default()));
            }
            TreasurePhase::Showing(close_up) => {
                let had_come = close_up.has_come();
                (intent.movement.go, intent.look.prop) = (close_up.go(senses), in_mouth);
                if close_up.has_come() {
                    intent.look.expression = Expression::Offering;
                    intent.look.spectacle = Some(
                        senses.body.position()
                            + senses.body.forward() * senses.body.scaled(ON_PAWS_M),
                    );
                }
                if !close_up.has_come() {
                    self.seconds = 0.0;
                } else if !had_come && senses.urges.missed_h.is_some() {
                    requests.events.push(PetEvent::Greeted);
                } else if self.is_new && self.is_offering() && !was_offering {
                    requests.events.push(self.event());
                } else if self.seconds > OFFERING_S {
                    self.begin(TreasurePhase::Carrying(None));
                }
            }
            TreasurePhase::Watching(presenting) => {
                if self.beside_hoard.is_none() && is_browsed(senses) && senses.try_claim_search() {
                    self.beside_hoard = beside_the_hoard(senses);
                }
                let go = self
                    .beside_hoard
                    .filter(|_| is_browsed(senses))
                    .map(|place| Go::to(place, senses.tuning.movement.run_m_s));
                // Once it has stood back, it lets a hand come that is bringing the treasure to its head.
                let is_near = (presenting.has_come() || go.is_some())
                    && senses
                        .call
                        .treasure_at
                        .is_some_and(|at| at.distance(senses.body.hat()) < AT_ITS_HEAD_M);
                intent.movement.go =
                    go.or_else(|| presenting.go(senses, WATCHING_M)).filter(|_| !is_near);
                if self.seconds % (2.0 * ADMIRING_S) < ADMIRING_S {
                    intent.look.expression = way_to_admire(self.treasure);
                }
                match senses.call.treasure {
                    Some(held) => {
                        (self.is_new, self.treasure) = (self.is_new && held == self.treasure, held)
                    }
                    None => self.begin(TreasurePhase::Carrying(None)),
                }
            }
            TreasurePhase::Carrying(walk) => {
                intent.look.prop = in_mouth;
                let is_there = go_to_the_nest(walk, senses, intent)?;
                requests.events.push(PetEvent::Hoarded { is_new: self.is_new });
                if !is_there {
                    return Some(Next::after_showing(senses, Next::DONE));
                }
                self.begin(TreasurePhase::Gloating);
            }
            TreasurePhase::Gloating => {
                intent.look.expression = match self.seconds {
                    ..TREADING_S => Expression::Triumphant,
                    _ if let Some(set) = senses.new_set => {
                        return Some(Next::begin(Parading::new(set)));
                    }
                    TREADING_S..GLOATING_S => GLOATS[senses.life.finds as usize % GLOATS.len()],
                    _ => {
                        let is_night =
                            senses.hour.is_some_and(|hour| senses.dragon.is_abed_at(hour));
                        let nap = Nestling::if_in_the_nest(senses).filter(|_| is_night);
                        return Some(nap.map_or(Next::Pause { still_for: 0.0 }, Next::begin));
                    }
                };
            }
        }
        None
    }

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = true;
        status.camera_priority = CameraPriority::Focus;
        status.is_bringing_a_gift =
            self.is_new && matches!(self.phase, TreasurePhase::Showing(_)) && !self.is_offering();
        status.offers = self.is_offering().then_some(self.treasure);
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.beside_hoard = None;
        match &mut self.phase {
            TreasurePhase::Showing(close_up) => close_up.adapt(),
            TreasurePhase::Watching(presenting) => *presenting = default(),
            TreasurePhase::Fetching(walk) | TreasurePhase::Carrying(walk) => *walk = None,
            TreasurePhase::Gloating => {}
        }
    }
}
