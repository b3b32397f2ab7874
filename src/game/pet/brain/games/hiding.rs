//! Hide and seek. The dragon hides behind the furniture, and peeks and giggles until it is found.

use std::{f32::consts::TAU, ops::Range};

use crate::game::{item_kinds::blindfold, pet::brain::prelude::*};

/// How many hiding places the dragon tries in one step.
const PLACES_PER_STEP: usize = 9;
/// For how many steps it searches, before it takes the best place.
const SEARCH_STEPS: u8 = 36;
/// A hiding place is at least this far from the player.
const NEAREST_M: f32 = 0.8;
/// It hides wherever it is after running for this long.
const RUNNING_S: f32 = 7.0;
/// How long it stays hidden between peeks.
const HIDDEN_S: f32 = 5.0;
/// The longest that a peek lasts.
const PEEKING_S: f32 = 3.0;
/// It ducks back once the player could have seen it for this share of the time that it has been hidden.
/// So the first peeks are only hints, and later ones give it away.
const GLIMPSE: f32 = 0.03;
/// How far it goes to peek round something.
const PEEK_M: Range<f32> = 0.2..0.7;
/// The rises at which it looks for a place to peek over something.
const OVER_M: [f32; 4] = [0.25, 0.45, 0.7, 1.0];
/// The player counts for this long, and then until the dragon is in its place.
const COUNT_S: f32 = 5.0;
/// What they hear in the dark in one game or another, from the last second to the first.
const COUNTING: [[&str; 5]; 3] = [
    [
        "{n}...\nTee hee",
        "{n}...\nOof. My tail won't fit",
        "{n}...\nNot there. Too easy",
        "{n}...\nPitter, patter",
        "{n}...\nNo peeking!",
    ],
    [
        "{n}...\nI am a cushion",
        "{n}...\nAh... ah... choo!",
        "{n}...\nSo much dust",
        "{n}...\nThat's too fast!",
        "{n}...\nCount slowly!",
    ],
    [
        "{n}...\nShh, tail. Keep still",
        "{n}...\nNothing broke",
        "{n}...\nBump!",
        "{n}...\nTiptoe, tiptoe",
        "{n}...\nI know just the place",
    ],
];
/// How long the player is then told to seek.
const TELLING_S: f32 = 1.8;
/// The dragon is found once it has been in plain sight for this long.
const FOUND_S: f32 = 1.2;
/// Within this angle of the gaze, that takes half as long.
const LOOKED_AT_RAD: f32 = 0.3;
/// Its tail and its horns, with -Z ahead. Unlike its face, they count only if they are looked at.
const TIPS_M: [Vec3; 3] = [vec3(0.0, 0.08, 0.2), vec3(0.0, 0.1, 0.3), vec3(0.0, 0.33, -0.05)];
/// The points of its outline that a place should hide: x is across the line of sight, and y is up.
const SILHOUETTE_M: [Vec2; 5] =
    [vec2(0.0, 0.05), vec2(-0.23, 0.12), vec2(0.23, 0.12), vec2(0.0, 0.2), vec2(0.0, 0.34)];
/// What a place loses in cover if the player would see the dragon there without turning.
const EXPOSED: f32 = 4.0;
/// They would see a wing of one that is within this angle of the way that they face, in the widest view.
const AT_THE_EDGE_RAD: f32 = 1.15;
/// What it gains for lying the way of the dragon's whim.
const WHIM: f32 = 0.45;
/// And for lying ahead of the player, where its peeks can be seen.
const AHEAD: f32 = 0.4;
/// A surface this near a table's block is part of that table.
const TABLE_M: f32 = 0.03;
/// It comes out by itself after this long.
const LONGEST_S: f32 = 50.0;
/// How long it laughs once the game is over.
const LAUGHING_S: f32 = 1.6;
/// It then runs to within this distance of the player.
const BACK_TO_M: f32 = 0.7;
/// They have this long to step back from its hiding place, and be followed.
const LEAVING_S: f32 = 1.0;
/// And bows for another game for this long.
const BOWING_S: f32 = 2.0;

pub const BID: Bid = Bid {
    state: PetState::Playing(Game::Hiding),
    priority: Priority::Game,
    begin: |senses, rng| {
        Some(Box::new(Hiding {
            toy: senses.toy_taken_for(Game::Hiding)?,
            whim: Vec2::from_angle(rng.random_range(0.0..TAU)),
            counting: COUNTING[rng.random_range(0..COUNTING.len())],
            phase: HidingPhase::Searching(SEARCH_STEPS),
            seconds: 0.0,
            counted_for: 0.0,
            hidden_for: 0.0,
            seen_for: 0.0,
            place: None,
            cover: f32::MIN,
            peek: None,
            approach: default(),
        }))
    },
};

#[derive(Debug)]
struct Hiding {
    toy: ItemId,
    /// The way that it would rather go this time. Otherwise it would always take the one best place.
    whim: Vec2,
    counting: [&'static str; 5],
    phase: HidingPhase,
    /// Since the phase began.
    seconds: f32,
    counted_for: f32,
    hidden_for: f32,
    seen_for: f32,
    place: Option<Destination>,
    /// How well that hides it.
    cover: f32,
    peek: Option<Destination>,
    approach: Approach,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum HidingPhase {
    /// With the steps of the search that are left.
    Searching(u8),
    Running,
    Hidden,
    Peeking,
    Laughing,
    Returning,
    Bowing,
}

impl Activity for Hiding {
    fn name(&self) -> &'static str {
        "hiding"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        // A held-out palm is the player giving up.
        let priority = if self.is_secret() { Priority::Game } else { Priority::LightGame };
        senses.call.palm.is_none().then_some(priority)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let go = |destination: Option<Destination>| {
            destination.map(|destination| Go::to(destination, senses.tuning.movement.run_m_s))
        };
        (self.seconds, self.counted_for) = (self.seconds + STEP, self.counted_for + STEP);
        let (to, expression) = match self.phase {
            HidingPhase::Searching(_) => (None, Expression::Eager),
            HidingPhase::Running => (self.place, Expression::Eager),
            HidingPhase::Hidden => (self.place, Expression::Hiding),
            HidingPhase::Peeking => (self.peek, Expression::Laughing),
            HidingPhase::Laughing => (self.peek, Expression::Laughing),
            HidingPhase::Returning => (None, Expression::Eager),
            HidingPhase::Bowing => (None, Expression::Bowing),
        };
        let back =
            (self.phase == HidingPhase::Returning).then(|| self.approach.go(senses, BACK_TO_M));
        requests.intent.movement.go = back.or(go(to));
        requests.intent.look.expression = expression;
        requests.intent.look.card = self.card(senses);
        requests.intent.look.darkens_view = self.count().is_some();
        requests.intent.look.caption = (!self.is_secret()).then_some("loved that game");
        let is_found = self.count().is_none() && self.is_secret() && self.is_found(senses);
        let next = match self.phase {
            HidingPhase::Searching(left) if senses.try_claim_search() => {
                if let Some((cover, place)) =
                    hiding_place(senses, self.whim, rng).filter(|(cover, _)| *cover > self.cover)
                {
                    (self.cover, self.place) = (cover, Some(place));
                }
                if left == 0 { HidingPhase::Running } else { HidingPhase::Searching(left - 1) }
            }
            HidingPhase::Running
                if self.seconds > RUNNING_S
                    || go(to).is_none_or(|go| senses.navigator.has_arrived(go)) =>
            {
                requests.game_moment(self.toy, &blindfold::HID);
                HidingPhase::Hidden
            }
            _ if is_found => {
                requests.game_moment(self.toy, &blindfold::FOUND);
                // It may have been found by its tail.
                self.peek = (!senses.has_line_of_sight(senses.body.position()))
                    .then(|| peeking_place(senses))
                    .flatten();
                HidingPhase::Laughing
            }
            HidingPhase::Hidden | HidingPhase::Peeking if self.hidden_for > LONGEST_S => {
                HidingPhase::Laughing
            }
            HidingPhase::Hidden
                if self.seconds.min(self.hidden_for) > HIDDEN_S && senses.try_claim_search() =>
            {
                self.peek = peeking_place(senses);
                HidingPhase::Peeking
            }
            HidingPhase::Peeking
                if self.seconds > PEEKING_S || self.seen_for > GLIMPSE * self.hidden_for =>
            {
                HidingPhase::Hidden
            }
            HidingPhase::Laughing if self.seconds > LAUGHING_S => HidingPhase::Returning,
            HidingPhase::Returning
                if self.seconds > RUNNING_S
                    || (self.seconds > LEAVING_S
                        && back.is_some_and(|go| senses.navigator.has_arrived(go))) =>
            {
                requests.game_moment(self.toy, &blindfold::CAME_OUT);
                HidingPhase::Bowing
            }
            HidingPhase::Bowing if self.seconds > BOWING_S => {
                return Some(Next::Finished(Mood::Merry));
            }
            same => same,
        };
        if next != self.phase {
            (self.phase, self.seconds) = (next, 0.0);
        }
        None
    }

    fn mood_when_ended(&self) -> Mood {
        Mood::Pleased
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.approach = default();
        for destination in [&mut self.place, &mut self.peek] {
            *destination = destination.and_then(|destination| baked_home.find_again(destination));
        }
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.toy);
        status.is_hidden = self.is_secret();
        // The player is still clicking where it was.
        status.refuses_lifting =
            matches!(self.phase, HidingPhase::Laughing | HidingPhase::Returning);
        status.is_worth_watching = true;
    }
}

impl Hiding {
    /// The seconds that the player has still to count, while they must not look.
    fn count(&self) -> Option<f32> {
        let is_running = matches!(self.phase, HidingPhase::Searching(_) | HidingPhase::Running);
        (is_running || self.counted_for < COUNT_S).then_some((COUNT_S - self.counted_for).max(0.0))
    }

    /// Whether the player has yet to find the dragon, and nothing may point to it.
    fn is_secret(&self) -> bool {
        !matches!(self.phase, HidingPhase::Laughing | HidingPhase::Returning | HidingPhase::Bowing)
    }

    fn card(&self, senses: &Senses) -> Option<GameCard> {
        match self.count() {
            Some(left @ 0.01..) => Some(GameCard {
                number: Some(left.ceil() as u32),
                ..GameCard::saying(self.counting[left as usize % self.counting.len()])
            }),
            Some(_) => Some(GameCard::saying("Nearly ready...")),
            None if self.is_secret() => {
                (self.hidden_for < TELLING_S).then_some(GameCard::saying("Now find me!"))
            }
            None if senses.peers().any(|peer| peer.status.is_hidden) => {
                Some(GameCard::saying("You found me! But who else is hiding?"))
            }
            None if self.hidden_for > LONGEST_S => Some(GameCard::saying("Here I am! I win")),
            None => Some(GameCard {
                number: Some(self.hidden_for.ceil().max(2.0) as u32),
                ..GameCard::saying(match self.hidden_for {
                    ..7.0 => "Only {n} seconds?\nYou peeked!",
                    7.0..15.0 => "You found me in {n} seconds!\nMy tail gave me away",
                    _ => "That took you {n} seconds!\nI'm getting good at this",
                })
            }),
        }
    }

    fn is_found(&mut self, senses: &Senses) -> bool {
        let (head, body) = (senses.player.head, senses.body);
        let shows = |part: Vec3| {
            senses.player_view.field.contains(head, part)
                && senses.baked_home.solid.is_clear(head.translation, part)
        };
        let is_looked_at = senses.player.off_gaze(body.middle()) < LOOKED_AT_RAD;
        let mut tips = TIPS_M.into_iter().map(|tip| body.transform() * body.scaled(tip));
        let is_seen = shows(body.face().centre)
            || (is_looked_at && (shows(body.middle()) || tips.any(shows)));
        let gained = if is_looked_at { 2.0 * STEP } else { STEP };
        (self.hidden_for, self.seen_for) =
            (self.hidden_for + STEP, if is_seen { self.seen_for + gained } else { 0.0 });
        self.seen_for > FOUND_S
    }
}

/// The best of a few, with how well it hides. In a bare room that is behind the player's back.
fn hiding_place(senses: &Senses, whim: Vec2, rng: &mut GameRng) -> Option<(f32, Destination)> {
    let (floor, feet) = (&senses.spots_by_player().floor, senses.player.feet());
    let spots = (0..PLACES_PER_STEP).map(|_| &floor[rng.random_range(0..floor.len())]);
    let free = spots.filter(|spot| {
        spot.point.xz().distance(feet) > NEAREST_M && stance::is_unclaimed(senses, spot.point.xz())
    });
    let rated = free.map(|spot| {
        let across = at_height((spot.point.xz() - feet).normalize_or_zero().perp(), 0.0);
        let parts = SILHOUETTE_M.map(|part| senses.body.scaled(across * part.x + Vec3::Y * part.y));
        let hidden = parts.iter().filter(|&&part| is_covered(senses, spot.point + part)).count();
        let (way, ahead) =
            ((spot.point.xz() - feet).normalize_or_zero(), heading(senses.player.yaw()));
        let is_exposed = hidden < parts.len() && ahead.angle_to(way).abs() < AT_THE_EDGE_RAD;
        (
            hidden as f32 + f32::from(spot.covered) / 2.0
                - EXPOSED * f32::from(is_exposed)
                - spot.openness / 2.0
                + way.dot(WHIM * whim + AHEAD * ahead),
            Destination::Ground(spot.place),
        )
    });
    least_by(rated, |(cover, _)| -cover)
        .filter(|&(_, place)| stance::first_reachable(senses, std::iter::once(place)).is_some())
}

/// A table is no cover. A scan may have it as a block, but the player can see between its legs.
fn is_covered(senses: &Senses, point: Vec3) -> bool {
    let BakedHome { solid, home, .. } = senses.baked_home;
    solid.cast(senses.player.head.translation, point).is_some_and(|hit| {
        let mut volumes = home.room_at(point).volumes.iter();
        !volumes.any(|volume| volume.label == Label::Table && volume.contains(hit.point, TABLE_M))
    })
}

fn peeking_place(senses: &Senses) -> Option<Destination> {
    let (body, solid) = (senses.body, &senses.baked_home.solid);
    let round = stance::nearest_floor(senses, body.middle(), PEEK_M.end, |spot| {
        spot.point.distance(body.position()) > PEEK_M.start
            && senses.has_line_of_sight(spot.point)
            && stance::is_unclaimed(senses, spot.point.xz())
    });
    let over = OVER_M
        .into_iter()
        .map(|rise| body.position() + Vec3::Y * rise)
        .filter(|&feet| senses.has_line_of_sight(feet));
    round.or_else(|| {
        stance::first_reachable(
            senses,
            over.filter_map(|feet| Destination::hover_at(solid, body.physique, feet)),
        )
    })
}
