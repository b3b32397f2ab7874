//! Goes to stand by its handiwork, tells the player what it has done, and waits for them to look.

use super::owning_up::OWNING_UP;
use crate::game::{handiwork::Handiwork, household::OWN_DRAGON, pet::brain::prelude::*};

/// It stands this far beyond the thing, and this far to one side.
const BESIDE_M: Vec2 = vec2(0.1, 0.33);
/// It takes the nearest floor within this distance of there.
const WITHIN_M: f32 = 0.6;
/// It noses the thing until this time, and waits until this one.
const NOSING_S: f32 = 1.4;
const WAITING_S: f32 = 8.0;
const NAME: &str = "showing_its_handiwork";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        let (handiwork, at) = senses.handiwork.filter(|_| senses.pet.id == OWN_DRAGON)?;
        let is_news =
            [NAME, OWNING_UP].iter().all(|name| senses.urges.since_chosen(name).is_none());
        (is_news && senses.is_in_players_room() && senses.try_claim_search()).then_some(())?;
        let away = (at.xz() - senses.player.feet()).normalize_or_zero();
        let beside = at + at_height(away.rotate(BESIDE_M), senses.body.physique.middle().y);
        let place = stance::nearest_floor(senses, beside, WITHIN_M, |spot| {
            spot.point.distance(at) > 0.8 * BESIDE_M.y
                && stance::is_unclaimed(senses, spot.point.xz())
        });
        Some(Box::new(PointingOut { handiwork, at, walk: place.map(Walk::run_to), seconds: 0.0 }))
    },
};

#[derive(Debug)]
struct PointingOut {
    handiwork: Handiwork,
    at: Vec3,
    walk: Option<Walk>,
    /// Since it arrived.
    seconds: f32,
}

impl Activity for PointingOut {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Showing)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(NAME);
        let (intent, spec) = (&mut requests.intent, self.handiwork.spec());
        intent.social.has_the_stage = true;
        (intent.look.expression, intent.look.spectacle) = (Expression::Eager, Some(self.at));
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        self.seconds += STEP;
        intent.look.card = Some(GameCard::saying(spec.story));
        if self.seconds < NOSING_S {
            (intent.movement.face, intent.look.gaze) = (Some(self.at.xz()), Some(self.at));
            intent.look.expression = Expression::Sniffing;
        } else {
            (intent.look.expression, intent.look.caption) = match spec.is_mischief {
                true => (Expression::Dejected, Some("looks guilty")),
                false => (Expression::Begging, Some("has made you something")),
            };
        }
        (self.seconds > WAITING_S).then_some(Next::Pause { still_for: 0.0 })
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.points_out = Some(self.handiwork);
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}
