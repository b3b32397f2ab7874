//! Puts on a show with a complete set of finds.

use super::{building::Building, dressing_up::PREENING};
use crate::game::{
    household::{FindSet, OWN_DRAGON, SetTheme},
    pet::brain::{pastimes::tending::in_the_nest, prelude::*},
};

/// How far from the player it performs. Any nearer, and the finds would leave their view.
const STAGE_M: f32 = 0.95;
/// It performs on its hoard instead, if that is in view and this near.
const HOARD_M: f32 = 2.0;
/// The top of the show, above its feet.
const TOP_M: f32 = 0.7;
/// The show takes a find off its head, so it waits this long after it has been dressed.
const WEARING_S: f32 = 15.0;
/// It performs until this time, and takes a bow until this one.
const PERFORMING_S: f32 = 7.0;
const BOWING_S: f32 = 8.5;

/// For a set that it has just completed.
pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        Parading::begin(
            senses.new_set.filter(|_| !senses.urges.has_chosen_within(PREENING, WEARING_S))?,
            senses,
        )
    },
};

pub const ASKED: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| Parading::begin(senses.call.wanted_set?, senses),
};

#[derive(Debug)]
pub struct Parading {
    set: FindSet,
    presenting: Presenting,
    /// Its way on to the hoard. The outer `None` means not searched yet.
    to_hoard: Option<Option<Walk>>,
    /// Since it came to the player.
    seconds: f32,
}

impl Parading {
    pub fn new(set: FindSet) -> Self {
        Self { set, presenting: default(), to_hoard: None, seconds: 0.0 }
    }

    fn begin(set: FindSet, senses: &Senses) -> Option<Box<dyn Activity>> {
        (senses.pet.id == OWN_DRAGON).then(|| Box::new(Self::new(set)) as _)
    }
}

fn hoard_in_view(senses: &Senses) -> Option<Destination> {
    let place = in_the_nest(senses).filter(|place| {
        place.xz().distance(senses.player.feet()) < HOARD_M
            && senses.is_in_field_of_view(place.point())
            && senses.has_line_of_sight(place.point())
    });
    stance::first_reachable(senses, place.into_iter())
}

/// What it does in the first half of the show, and in the second.
fn routine(theme: SetTheme) -> [Expression; 2] {
    match theme {
        SetTheme::TeaParty => [Expression::Swatting, Expression::Dancing],
        SetTheme::Jewels => [Expression::Preening, Expression::Waving],
        SetTheme::Woodland => [Expression::Dancing, Expression::Laughing],
        SetTheme::Charms => [Expression::Triumphant, Expression::Dancing],
        SetTheme::Seaside => [Expression::Dizzy, Expression::Waving],
        SetTheme::Band => [Expression::Dancing, Expression::Chattering],
        SetTheme::Sweets => [Expression::Begging, Expression::Savouring],
        SetTheme::Sky => [Expression::Gazing, Expression::Preening],
    }
}

impl Activity for Parading {
    fn name(&self) -> &'static str {
        "showing_off_a_set"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, body) = (&mut requests.intent, senses.body);
        intent.social.has_the_stage = true;
        if self.to_hoard.is_none() && senses.try_claim_search() {
            self.to_hoard = Some(hoard_in_view(senses).map(Walk::run_to));
        }
        let has_come = match &mut self.to_hoard {
            Some(Some(walk)) => walk.go(senses, intent).is_some(),
            _ => {
                intent.movement.go = self.presenting.go(senses, STAGE_M);
                self.presenting.has_come()
            }
        };
        intent.look.expression = Expression::Eager;
        intent.look.prop = (self.seconds < PERFORMING_S).then_some(ShownProp::Set(self.set));
        if self.seconds == 0.0 && !has_come {
            intent.look.card = Some(GameCard::saying("That's the whole set!\nWatch this..."));
            return None;
        }
        requests.events.extend((self.seconds == 0.0).then_some(PetEvent::ShowedSet(self.set)));
        self.seconds += STEP;
        intent.look.spectacle = Some(body.base() + Vec3::Y * body.scaled(TOP_M));
        let half = (2.0 * self.seconds / PERFORMING_S) as usize;
        intent.look.expression =
            *routine(self.set.theme()).get(half).unwrap_or(&Expression::Bowing);
        (self.seconds > BOWING_S).then(|| {
            Building::if_due(senses).map_or(Next::after_showing(senses, Next::DONE), Next::begin)
        })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, _: &BakedHome) {
        (self.presenting, self.to_hoard) = default();
    }
}
