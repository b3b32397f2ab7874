//! Minds someone who walks by. It steps out of their way, and then a shy dragon flutters to the player's
//! side, and a curious one flies up to them. A shy one is braver once it has met someone.

use crate::game::{
    passer_by::Walker,
    pet::brain::{
        prelude::*,
        tactics::giving_way::{is_in_the_way, refuge, shelter, vantage},
    },
};

/// It notices someone within this distance.
const NOTICED_M: f32 = 3.5;
/// How often it chooses a new place.
const KEEPING_UP_S: f32 = 0.4;
/// How near to the player it comes afterwards.
const BY_PLAYER_M: f32 = 0.8;
/// A dragon that is less sociable than this is shy.
const SHY: f32 = 0.5;
/// They have stopped to meet it once they have stood for this long.
const STOPPED_S: f32 = 1.5;
/// Someone who was leaving has changed their mind once they have stood for this long.
const RETURNED_S: f32 = 3.0;
/// How long it goes on once they have gone.
const LINGERING_S: f32 = 3.5;
/// Within this time afterwards it does no more than keep out of the way, as that is most likely them again.
const AGAIN_AFTER_S: f32 = 4.0;
/// What it does in turn for someone who has stopped, each for this long.
const SHOW: [(Expression, &str); 3] = [
    (Expression::Dancing, "says hello"),
    (Expression::BreathingFire, "shows off its fire"),
    (Expression::Preening, "strikes a pose"),
];
const TURN_S: f32 = 2.4;
const NAME: &str = "watching_a_passer_by";
/// What it says as they come, once they stop, and when they have gone, at one visit after another.
const SHY_WORDS: [[&str; 3]; 5] = [
    [
        "Eep! A giant! Stay close",
        "They're waving. At me?\nI can't look",
        "Have they gone? A cuddle would help.\nNext time I'll be braver",
    ],
    [
        "Another giant. Deep breath...",
        "H-hello. I'm a dragon",
        "I said hello! Did you see?\nNow pet me",
    ],
    [
        "I'm not scared. Much",
        "Hello again! Look what I can do",
        "I think we're friends now.\nI'd still like a cuddle",
    ],
    [
        "Such big feet! You go first",
        "Oh, you're the nice one!",
        "I was very brave.\nBrave dragons get petted",
    ],
    [
        "Quick, hide my gold!",
        "You may look. But no counting",
        "You kept it safe.\nNow pet me, please",
    ],
];
const CURIOUS_WORDS: [[&str; 3]; 5] = [
    ["Ooh, a giant! Who are you?", "Hello! Have you got any fish?", "No fish. But nice shoes"],
    [
        "Those shoes again! Wait for me",
        "I've been practising. Watch this!",
        "I think they were impressed",
    ],
    [
        "Halt! Who goes there?",
        "Oh, it's you. The password is fish",
        "I let them through. This time",
    ],
    [
        "My biggest fan is here!",
        "No photos, please. Well, just one",
        "Don't be jealous. I like you best",
    ],
    [
        "A visitor! Is my tail straight?",
        "Come and see my hoard!",
        "They'll be back. They always are",
    ],
];

/// Not even a greeting or a gift keeps it from noticing.
pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Called,
    begin: |senses, _| {
        let is_near = senses.passer_by?.feet.distance(senses.body.position()) < NOTICED_M;
        // A sleeper is left in peace, unless it would be trodden on.
        let is_news =
            is_near && !senses.was_asleep() && !senses.urges.has_chosen_within(NAME, AGAIN_AFTER_S);
        (is_news || is_underfoot(senses)).then(|| {
            Box::new(Noticing { earlier_visits: senses.life.visitors as usize, ..default() }) as _
        })
    },
};

fn is_underfoot(senses: &Senses) -> bool {
    senses.passer_by.is_some_and(|walker| is_in_the_way(walker, senses.body.position()))
}

fn is_shy(senses: &Senses) -> bool {
    senses.dragon.personality.sociable < SHY
}

#[derive(Debug, Default)]
struct Noticing {
    earlier_visits: usize,
    has_met: bool,
    /// They have walked on since then. Depth may take a last glimpse of them for another stop.
    is_parting: bool,
    place: Option<Destination>,
    /// Seconds since it chose that.
    chosen_for: Option<f32>,
    coming_out: Presenting,
    gone_for: f32,
}

impl Noticing {
    fn is_afraid(&self, senses: &Senses) -> bool {
        is_shy(senses) && !(self.has_met && self.earlier_visits > 0)
    }

    fn choose_place(&mut self, walker: Walker, senses: &Senses, requests: &mut Requests) {
        self.chosen_for = self.chosen_for.map(|seconds| seconds + STEP);
        if self.chosen_for.is_some_and(|seconds| seconds < KEEPING_UP_S)
            || !senses.try_claim_search()
        {
            return;
        }
        let (here, player) = (senses.body.middle(), senses.player);
        let (aloft, near) = match self.is_afraid(senses) {
            true => (
                shelter(walker, senses, self.place),
                at_height(player.feet() + heading(player.yaw()) * BY_PLAYER_M, here.y),
            ),
            false => (vantage(walker, senses), here),
        };
        let kept = self.place.filter(|it| !is_in_the_way(walker, it.point()));
        self.place = aloft.or(kept).or_else(|| refuge(walker, senses, near));
        let is_first = self.chosen_for.replace(0.0).is_none();
        requests.events.extend(is_first.then_some(PetEvent::NoticedSomeone));
    }

    /// With its caption.
    fn expression(&self, senses: &Senses) -> (Expression, &'static str) {
        match senses.passer_by {
            None if is_shy(senses) => (Expression::Inviting, "would like a cuddle"),
            None => (Expression::Eager, "is curious"),
            Some(_) if self.is_afraid(senses) => (Expression::Cowering, "is shy of strangers"),
            Some(walker) if walker.stood_for > STOPPED_S && !self.is_parting => {
                SHOW[(((walker.stood_for - STOPPED_S) / TURN_S) as usize + senses.pet.id)
                    % SHOW.len()]
            }
            Some(_) if self.has_met => (Expression::Waving, "sees them off"),
            Some(_) => (Expression::Waving, "has spotted someone"),
        }
    }
}

impl Activity for Noticing {
    fn name(&self) -> &'static str {
        NAME
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(if is_underfoot(senses) { Priority::Called } else { Priority::Showing })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        requests.restarts_cooldown = Some(NAME);
        if let Some(walker) = senses.passer_by {
            (self.gone_for, self.coming_out) = default();
            self.has_met |= walker.stood_for > STOPPED_S;
            self.is_parting = self.has_met
                && (walker.stood_for == 0.0 || (self.is_parting && walker.stood_for < RETURNED_S));
            self.choose_place(walker, senses, requests);
            let movement = &mut requests.intent.movement;
            movement.face = Some(stance::half_turn_to(senses, walker.feet.xz()));
            movement.go = self.place.map(|place| Go::to(place, senses.tuning.movement.run_m_s));
        } else {
            self.gone_for += STEP;
            requests.intent.movement.go = self.coming_out.go(senses, BY_PLAYER_M);
        }
        let (intent, (expression, caption)) = (&mut requests.intent, self.expression(senses));
        let visits = if is_shy(senses) { SHY_WORDS } else { CURIOUS_WORDS };
        // The first words are said only once.
        let visit =
            self.earlier_visits.checked_sub(1).map_or(0, |later| 1 + later % (visits.len() - 1));
        let words = match senses.passer_by {
            None => Some(visits[visit][2]),
            Some(_) if !self.has_met => Some(visits[visit][0]),
            // It has its say, and then leaves the show uncovered.
            Some(walker) if !self.is_parting => {
                (walker.stood_for < STOPPED_S + TURN_S).then_some(visits[visit][1])
            }
            Some(_) if self.is_afraid(senses) => Some("Are they going?"),
            Some(_) => Some("Bye! Come again!"),
        };
        (intent.look.expression, intent.look.caption) = (expression, Some(caption));
        intent.look.card = words.map(GameCard::saying);
        let lingers_s = if is_shy(senses) { 2.0 * LINGERING_S } else { LINGERING_S };
        (self.gone_for > lingers_s)
            .then(|| Next::after_showing(senses, Next::Pause { still_for: lingers_s }))
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
        status.is_worth_watching = true;
    }

    fn adapt(&mut self, _: &BakedHome) {
        (self.place, self.coming_out) = default();
    }
}
