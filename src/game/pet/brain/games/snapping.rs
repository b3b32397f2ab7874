//! Runs, leaps and flies after bubbles. It snaps them from the far side, so that the player sees its face.

use crate::game::{
    bubbles::Bubble,
    item_kinds::wand,
    pet::{
        body::Body,
        brain::{prelude::*, tactics::staging},
    },
};

/// A bubble is left alone until it is this old, and has floated clear of the wand.
const RIPE_S: f32 = 0.9;
/// The dragon gives up on a bubble after this long.
const CHASE_S: f32 = 3.5;
/// How long it enjoys each snap.
const SNAP_S: f32 = 0.7;
/// It celebrates after this many snaps, and for this long.
const ROUND: usize = 10;
const TRIUMPH_S: f32 = 2.8;
/// How it takes each snap, in turn.
const RELISH: [Expression; 3] = [Expression::Savouring, Expression::Triumphant, Expression::Dizzy];
/// A bubble's skin bursts this near the mouth.
const JAWS_M: f32 = 0.06;
/// The dragon goes on foot to a bubble that is lower than this, and leaps for one above its mouth.
const LEAPING_M: f32 = 0.44;
/// It runs at a bubble only if that also takes it towards the player, within the angle with this cosine.
const TOWARDS_PLAYER: f32 = 0.55;
/// It waits this far beyond the bubbles.
const BEYOND_M: f32 = 0.3;
/// With none left, it begs from this far off.
const BEGGING_M: f32 = 0.9;
/// It goes straight to a bubble that is this near, and takes a route to the others.
const STRAIGHT_M: f32 = 1.3;
/// Its speed for each metre to the bubble.
const DARTING_PER_S: f32 = 6.0;
/// Its top speed.
const FASTEST_M_S: f32 = 1.4;
/// It lunges with open jaws from this far.
const LUNGE_M: f32 = 0.4;

pub const BID: Bid = Bid {
    state: PetState::Playing(Game::Snapping),
    priority: Priority::LightGame,
    begin: |senses, _| {
        senses.bubbles.first()?;
        let wand = senses.find_item(|item| item.id.kind.spec().game == Some(Game::Snapping))?.id;
        Some(Box::new(Snapping {
            wand,
            target: None,
            given_up: Vec::new(),
            snap_left: 0.0,
            snaps: 0,
            way: None,
        }))
    },
};

#[derive(Debug)]
struct Snapping {
    wand: ItemId,
    /// With the seconds for which it has been chased.
    target: Option<(u32, f32)>,
    given_up: Vec<u32>,
    snap_left: f32,
    snaps: usize,
    /// A place by the bubbles, while none is in a straight line, and the seconds left to get there.
    way: Option<(Destination, f32)>,
}

impl Activity for Snapping {
    fn name(&self) -> &'static str {
        "snapping_bubbles"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let is_on =
            !senses.bubbles.is_empty() || senses.item(self.wand).whereabouts == Whereabouts::InHand;
        (is_on || self.snap_left > 0.0).then_some(Priority::LightGame)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (body, intent) = (senses.body, &mut requests.intent);
        intent.look.expression = Expression::Eager;
        self.snap_left -= STEP;
        intent.look.card = Some(self.score(senses));
        if self.snap_left > 0.0 {
            intent.look.expression = match self.snaps % ROUND {
                0 => Expression::Dancing,
                snaps => RELISH[snaps % RELISH.len()],
            };
            return None;
        }
        if let Some(bubble) = senses.bubbles.iter().find(|bubble| {
            bubble.position.distance(body.mouth()) < bubble.radius + body.scaled(JAWS_M)
                && body.alignment_with(senses.player.feet()) > TOWARDS_PLAYER
        }) {
            (requests.bites, self.target, self.snap_left) = (Some(bubble.id), None, SNAP_S);
            self.snaps += 1;
            requests.game_moment(self.wand, &wand::SNAPPED);
            if self.snaps.is_multiple_of(ROUND) {
                self.snap_left = TRIUMPH_S;
                requests.game_moment(self.wand, &wand::SNAPPED_TEN);
            }
            return None;
        }
        if senses.bubbles.is_empty() {
            (intent.look.expression, intent.look.caption) =
                (Expression::Begging, Some("wants more bubbles"));
        }
        let Some(bubble) = self.choose(senses) else {
            intent.movement.go = self.way_to_the_bubbles(senses);
            return None;
        };
        self.way = None;
        intent.look.gaze = Some(bubble.position);
        let (gap, height) = (bubble.position - body.mouth(), bubble.position.y - body.base().y);
        if gap.length() < LUNGE_M {
            intent.look.expression = Expression::Leaping;
        }
        let dart = (gap * DARTING_PER_S + bubble.velocity).clamp_length_max(FASTEST_M_S);
        let [to_bubble, to_player] = [bubble.position.xz(), senses.player.feet()]
            .map(|point| (point - body.xz()).normalize_or_zero());
        let is_in_front = to_bubble.dot(to_player) > TOWARDS_PLAYER;
        if body.can_walk() && is_in_front && (0.0..body.scaled(LEAPING_M)).contains(&height) {
            intent.movement.face = Some(bubble.position.xz());
            intent.movement.drift = Some(dart.with_y(0.0));
            let is_near = gap.xz().length() < body.scaled(0.12);
            intent.movement.jump = is_near && gap.y > body.scaled(JAWS_M);
            intent.movement.mouth_to = (is_near && gap.y < 0.0).then_some(bubble.position);
        } else {
            intent.movement.drift = Some(if body.support == Support::Air { dart } else { Vec3::Y });
        }
        None
    }

    fn mood_when_ended(&self) -> Mood {
        Mood::Pleased
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.way = None;
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.wand);
        status.is_worth_watching = true;
    }
}

impl Snapping {
    fn score(&self, senses: &Senses) -> GameCard {
        let in_round = self.snaps % ROUND;
        let is_won = in_round == 0 && self.snap_left > 0.0;
        let text = match self.snaps {
            _ if is_won => "Hooray! {n} bubbles snapped",
            _ if senses.item(self.wand).whereabouts != Whereabouts::InHand => "Snapped: {n}",
            _ if senses.bubbles.is_empty() => "Wave the wand for more! Snapped: {n}",
            ..ROUND => "You blow, I snap! {n} of 10",
            _ => "Ten more! Snapped: {n}",
        };
        let share = if is_won { 1.0 } else { in_round as f32 / ROUND as f32 };
        let meter = Some(GameMeter::Progress(share));
        GameCard { number: Some(self.snaps as u32), meter, ..GameCard::saying(text) }
    }

    fn way_to_the_bubbles(&mut self, senses: &Senses) -> Option<Go> {
        self.way = self
            .way
            .map(|(destination, left)| (destination, left - STEP))
            .filter(|(_, left)| *left > 0.0);
        if self.way.is_none() && senses.try_claim_search() {
            let (solid, physique) = (&senses.baked_home.solid, senses.body.physique);
            let places = senses.bubbles.iter().rev().filter_map(|bubble| {
                let away = (bubble.position - senses.player.head.translation).with_y(0.0);
                let beyond = bubble.position + away.normalize_or_zero() * BEYOND_M;
                Destination::hover_at(solid, physique, beyond - physique.middle())
            });
            self.way = stance::first_reachable(
                senses,
                places.filter(|place| stance::is_unclaimed(senses, place.xz())),
            )
            .or_else(|| {
                senses.bubbles.is_empty().then(|| staging::on_floor(senses, BEGGING_M)).flatten()
            })
            .map(|destination| (destination, CHASE_S));
            self.given_up.clear();
        }
        self.way.map(|(destination, _)| Go::to(destination, senses.tuning.movement.run_m_s))
    }

    /// The nearest in a straight line that no other dragon is nearer to.
    fn choose(&mut self, senses: &Senses) -> Option<Bubble> {
        let find = |id| senses.bubbles.iter().copied().find(|bubble| bubble.id == id);
        self.given_up.retain(|&id| find(id).is_some());
        self.given_up
            .extend(self.target.take_if(|(_, seconds)| *seconds > CHASE_S).map(|(id, _)| id));
        self.target = self
            .target
            .filter(|&(id, _)| find(id).is_some())
            .map(|(id, seconds)| (id, seconds + STEP));
        if self.target.is_none() {
            let gap = |body: &Body, bubble: &Bubble| body.mouth().distance(bubble.position);
            let own = senses.bubbles.iter().filter(|bubble| {
                bubble.age > RIPE_S
                    && !self.given_up.contains(&bubble.id)
                    && (bubble.position - senses.body.middle()).xz().length() < STRAIGHT_M
                    && senses.peers().all(|peer| {
                        peer.status.state != PetState::Playing(Game::Snapping)
                            || gap(&peer.body, bubble) > gap(senses.body, bubble)
                    })
            });
            let nearest = least_by(own, |bubble| gap(senses.body, bubble))?;
            self.target = Some((nearest.id, 0.0));
        }
        let bubble = find(self.target?.0)?;
        if !is_in_a_straight_line(senses, bubble.position) {
            self.given_up.extend(self.target.take().map(|(id, _)| id));
        }
        self.target.map(|_| bubble)
    }
}

/// Whether the whole body can go straight to where its mouth is at `point`.
fn is_in_a_straight_line(senses: &Senses, point: Vec3) -> bool {
    let (BakedHome { solid, air, .. }, body) = (senses.baked_home, senses.body);
    let from = body.middle();
    let to = from + point - body.mouth();
    // On foot it stoops for a low one.
    let to = if body.can_walk() { to.with_y(to.y.max(from.y)) } else { to };
    let fitting = air.clearance(solid, from, body.physique.flight_radius()) - 0.002;
    air.sweeps_clear(solid, from, to, fitting)
        && senses.player.column(senses.tuning.movement.avoid_player_m).distance_to_line(from, point)
            > 0.0
}
