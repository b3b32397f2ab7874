//! Dances in time to music that it hears.

use crate::game::pet::brain::{prelude::*, tactics::staging};

/// A dragon that the player cannot see comes this near to them to dance.
const STAGE_M: f32 = 1.0;
/// The longest dance.
const LONGEST_S: f32 = 25.0;
/// The rest between two dances, so that music in the room does not take its whole day.
const AGAIN_AFTER_S: f32 = 40.0;
/// How many beats the dance's clip has.
const CLIP_BEATS: f32 = 4.0;
/// Its cooldown is not that of the pastime, which needs no music.
const COOLDOWN: &str = "dancing_along";

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Busy,
    begin: |senses, _| {
        senses.hearing.rhythm?;
        if senses.urges.has_chosen_within(COOLDOWN, AGAIN_AFTER_S)
            || senses.body.is_airborne()
            || !senses.try_claim_search()
        {
            return None;
        }
        let is_seen = staging::shows_face(senses, senses.body.base());
        let stage = if is_seen { None } else { staging::on_floor(senses, STAGE_M) };
        Some(Box::new(DancingAlong { walk: stage.map(Walk::to), seconds: 0.0 }))
    },
};

#[derive(Debug)]
struct DancingAlong {
    walk: Option<Walk>,
    seconds: f32,
}

impl Activity for DancingAlong {
    fn name(&self) -> &'static str {
        "dancing"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        senses.hearing.rhythm.map(|_| Priority::Busy)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        if Walk::keep_going(&mut self.walk, senses, &mut requests.intent) {
            return None;
        }
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(COOLDOWN);
        requests.intent.look.expression = Expression::Dancing;
        requests.intent.look.thought = Some(Thought::Company);
        requests.intent.look.progress =
            senses.hearing.rhythm.map(|rhythm| rhythm.beats / CLIP_BEATS);
        self.seconds += STEP;
        (self.seconds > LONGEST_S || senses.body.support == Support::Air)
            .then_some(Next::Finished(Mood::Pleased))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::AwaitingPlayer;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
