//! Comes to a palm that is held out, and lands there if the palm stays flat and still.

use crate::{
    game::pet::{
        brain::{prelude::*, requests::PalmRequest, tactics::place_within_reach},
        identity::Hold,
    },
    input::Offer,
};

/// How long the dragon stays after the player lowers their palm.
const VISIT_S: f32 = 4.0;
/// With no flat palm to land on, the visit ends once the player is this far from the dragon's spot.
const LEFT_BEHIND_M: f32 = 1.0;
/// How long a palm must stay flat, with the dragon beside it, before the landing starts.
const TRUSTING_S: f32 = 1.0;
/// The height above the palm from which the dragon comes straight down.
const ABOVE_PALM_M: f32 = 0.1;
/// A palm that moves farther than this restarts the landing.
const STILL_M: f32 = 0.06;
/// The farthest that a hatchling hops to a palm.
const HOP_M: f32 = 0.5;

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| {
        if senses.call.palm.is_none() || !senses.try_claim_search() {
            return None;
        }
        // A hatchling's nest is in reach already, and it hops straight from there.
        let (body, solid) = (senses.body, &senses.baked_home.solid);
        let is_at_hand = senses.urges.is_newborn()
            && body.support == Support::Air
            && body.position().distance(senses.call.palm?.hollow) < HOP_M;
        let here =
            Destination::hover_at(solid, body.physique, body.position()).filter(|_| is_at_hand);
        Some(Box::new(ComingToPalm {
            at: Some(here.or_else(|| place_within_reach(senses))?),
            seconds_left: VISIT_S,
            has_come: here.is_some(),
            flat_for: here.map_or(0.0, |_| TRUSTING_S / 2.0),
            landing: None,
        }))
    },
};

#[derive(Debug, Clone)]
struct ComingToPalm {
    /// There is none once a new room has taken the place away.
    at: Option<Destination>,
    seconds_left: f32,
    has_come: bool,
    flat_for: f32,
    /// Where the feet will be on the palm, and whether the dragon is above that point yet.
    landing: Option<(Vec3, bool)>,
}

impl ComingToPalm {
    fn land(&mut self, senses: &Senses, offer: Offer, requests: &mut Requests) -> Option<Next> {
        let intent = &mut requests.intent;

        let on_palm = Hold::on_palm(offer.hollow);
        self.landing.take_if(|(feet, _)| feet.distance(on_palm) > STILL_M);
        let (feet, is_over) = self.landing.get_or_insert((on_palm, false));
        let target = *feet + Vec3::Y * if *is_over { 0.0 } else { ABOVE_PALM_M };
        let destination =
            Destination::hover_at(&senses.baked_home.solid, senses.body.physique, target).filter(
                |&destination| {
                    stance::is_clear_of_player(senses, destination.point())
                        && stance::is_vacant(senses, destination)
                },
            )?;
        intent.movement.go = Some(Go::fly_to(destination));
        intent.movement.flutter = true;
        let is_there = senses.body.position().distance(target) < 0.025;
        let was_over = std::mem::replace(is_over, *is_over || is_there);
        requests.palm = (was_over && is_there).then_some(PalmRequest::Alight(offer.side));
        requests.palm.map(|_| Next::Alighted)
    }
}

impl Activity for ComingToPalm {
    fn name(&self) -> &'static str {
        "coming_when_called"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Called)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let Some(at) = self.at else {
            return Some(Next::DONE);
        };
        let intent = &mut requests.intent;
        let head = senses.player.head.translation;
        let go = Go::to(at, senses.tuning.movement.run_m_s);
        intent.movement.go = Some(go);
        intent.look.expression = Expression::Eager;
        intent.movement.face = Some(head.xz());
        intent.look.gaze = Some(head);
        self.has_come |= senses.navigator.has_arrived(go);
        intent.look.thought = (!self.has_come).then_some(Thought::Idea);
        intent.look.caption = self.has_come.then_some("waits by your hand");
        let flat = senses.call.palm.filter(|offer| offer.is_flat && self.has_come);
        self.flat_for = flat.map_or(0.0, |_| self.flat_for + STEP);
        if let Some(offer) = flat.filter(|_| self.flat_for > TRUSTING_S) {
            return self.land(senses, offer, requests);
        }
        self.landing = None;
        // A hand at the menu is not coming to pet it.
        let is_approached = senses.pet.touch.is_approached() && senses.player_view.menu.is_none();
        let is_called = senses.call.palm.is_some();
        self.seconds_left =
            if is_called || is_approached { VISIT_S } else { self.seconds_left - STEP };
        let is_upstaged = !is_called && senses.peers().any(|peer| peer.social.is_arriving);
        (self.seconds_left <= 0.0 || is_upstaged || at.xz().distance(head.xz()) > LEFT_BEHIND_M)
            .then(|| Next::after_showing(senses, Next::DONE))
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.at = self.at.and_then(|at| baked_home.find_again(at));
    }
}
