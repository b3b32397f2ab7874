//! Tug of war. The dragon bites the rope's free end and hauls, and is dragged or lifted by it. It
//! wins the rope from a hand that lets go or does not pull, and loses it to one that pulls hard.

use std::{f32::consts::TAU, ops::Range};

use super::contest::Contest;
use crate::game::{
    item_kinds::rope,
    pet::{
        body::{Body, TUMBLE_S},
        brain::{prelude::*, senses::SeenItem},
        look::Look,
        movement::Movement,
    },
};

/// The dragon goes for a rope that is this near.
const TEMPTED_M: f32 = 2.0;
/// It leaves the rope to a friend who is this much nearer.
const YIELDING_M: f32 = 0.15;
/// The dragon bites once its mouth is within this many lengths of the rope from the hand.
const BITING: f32 = 1.5;
/// The rope slips from its teeth at this many lengths.
const SLIPPING: f32 = 3.3;
/// A hanging dragon lands once the hand is lower than this.
const STANDING_M: f32 = 0.42;
/// A standing dragon is lifted once the hand is higher than this.
const HANGING_M: f32 = 0.48;
/// The dragon's speed for each metre that the rope is too long or too short.
const PULL_PER_S: f32 = 7.0;
/// Its top speed on the rope.
const FASTEST_PULL_M_S: f32 = 1.1;
/// The dragon pulls this far to one side of the player's line of sight, so that they see the rope.
const ASLANT_RAD: f32 = 1.0;
/// It throws its weight from side to side, by this angle and this often.
const THRASH_RAD: f32 = 0.5;
const THRASHES_PER_S: f32 = 0.7;
/// A heave stretches the rope by this share.
const HEAVE_STRETCH: f32 = 0.35;
/// The rope is this many times its length as the dragon is dragged in, and as it backs off to win.
const GROUND: Range<f32> = 1.2..2.1;
/// How often the dragon looks again for a place by the rope.
const SEARCH_S: f32 = 0.4;
/// How fast the dragon goes backwards as it begins to tumble.
const TUMBLE_M_S: f32 = 0.5;
/// A dragon that tumbles in the air sinks at this speed for each metre that it is too high.
const SINKING_PER_S: f32 = 3.0;
/// It sinks no faster than this.
const FASTEST_SINKING_M_S: f32 = 0.8;
/// The height that it sinks to, which leaves room for its head as it goes over.
const TUMBLING_M: f32 = 0.16;
/// A place is behind the player if it is this far round from their gaze...
const BEHIND_GAZE_RAD: f32 = 1.1;
/// ...and this far round their hand from straight beyond it.
const BEHIND_HAND_RAD: f32 = 2.1;
/// After this long behind the player, the dragon lets go and comes round.
const BEHIND_S: f32 = 1.0;
/// How long it shows off the rope that it has won.
const TRIUMPH_S: f32 = 1.8;
/// How long it gets its breath back after losing.
const PANTING_S: f32 = 2.0;

pub const BID: Bid = Bid {
    state: PetState::Playing(Game::Tugging),
    priority: Priority::HeldOut,
    begin: |senses, _| {
        let rope = senses.errand().filter(|item| {
            item.whereabouts == Whereabouts::InHand
                && item.id.kind.spec().game == Some(Game::Tugging)
        })?;
        let gap = |body: &Body| body.middle().distance(rope.position);
        // The nearest has it, and the others wait for a throw.
        let is_first = senses.peers().all(|peer| {
            peer.status.state != PetState::Playing(Game::Tugging)
                && (peer.status.item != Some(rope.id) || gap(&peer.body) >= gap(senses.body))
        });
        if !is_first || !senses.is_with_player() || gap(senses.body) >= TEMPTED_M {
            return None;
        }
        Some(Box::new(Tugging {
            rope: rope.id,
            phase: TugPhase::Coming,
            seconds: 0.0,
            behind_for: 0.0,
            contest: default(),
            destination: None,
        }))
    },
};

#[derive(Debug)]
struct Tugging {
    rope: ItemId,
    phase: TugPhase,
    /// Since the phase began.
    seconds: f32,
    behind_for: f32,
    contest: Contest,
    /// Where it is going: to the rope, or down to the floor with it.
    destination: Option<Destination>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum TugPhase {
    Coming,
    Hauling,
    Tumbling { has_won: bool },
    Triumphant,
    Panting,
}

impl Activity for Tugging {
    fn name(&self) -> &'static str {
        "tugging"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        let rope = senses.errand().filter(|item| item.id == self.rope)?;
        let gap = |body: &Body| body.middle().distance(rope.position);
        let is_nearer = |peer: &Peer| {
            peer.status.item == Some(rope.id) && gap(&peer.body) + YIELDING_M < gap(senses.body)
        };
        match (self.phase, rope.whereabouts) {
            // Those who wait may be standing wherever this one could.
            (TugPhase::Coming, _) if senses.peers().any(is_nearer) => None,
            (TugPhase::Tumbling { has_won: true } | TugPhase::Triumphant, whereabouts) => {
                (whereabouts == Whereabouts::InMouth).then_some(Priority::Fetch)
            }
            (_, Whereabouts::InHand) => Some(Priority::HeldOut),
            (TugPhase::Hauling, Whereabouts::Loose) => Some(Priority::Fetch),
            _ => None,
        }
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let rope = senses.item(self.rope);
        let length = rope.id.kind.spec().tug_length().unwrap_or_default();
        let lengths = senses.body.mouth().distance(rope.position) / length;
        requests.intent.movement.face = Some(rope.position.xz());
        requests.intent.look.gaze = Some(rope.position);
        let is_clear = senses.baked_home.solid.is_clear(senses.body.mouth(), rope.position);
        let is_behind = is_behind(senses, rope.position, senses.body.xz());
        let can_bite = is_clear && !is_behind && senses.body.is_facing(rope.position.xz());
        self.behind_for = if is_behind { self.behind_for + STEP } else { 0.0 };
        self.seconds += STEP;
        match self.phase {
            TugPhase::Coming if lengths < BITING && can_bite => {
                requests.game_moment(self.rope, &rope::BITTEN);
                self.contest.take_hold(rope.position);
                self.begin(TugPhase::Hauling);
            }
            TugPhase::Coming => self.come(senses, rope.position, length, &mut requests.intent),
            TugPhase::Hauling if rope.whereabouts == Whereabouts::Loose => {
                requests.item(self.rope, ItemAction::Take(senses.pet.id));
                self.tumble(true, requests);
            }
            TugPhase::Hauling if self.contest.players_share() <= 0.0 => {
                requests.item(self.rope, ItemAction::Snatch(senses.pet.id));
                self.tumble(true, requests);
            }
            TugPhase::Hauling if self.contest.players_share() >= 1.0 => {
                self.tumble(false, requests);
            }
            TugPhase::Hauling if lengths > SLIPPING || !is_clear || self.behind_for > BEHIND_S => {
                self.begin(TugPhase::Coming)
            }
            TugPhase::Hauling => {
                self.contest.follow(rope.position);
                self.haul(senses, rope, length, &mut requests.intent);
            }
            TugPhase::Triumphant => {
                requests.face_player(senses.player);
                requests.intent.look.expression = Expression::Triumphant;
                requests.intent.look.caption = Some("has won the rope");
                return (self.seconds > TRIUMPH_S).then_some(Next::PickedUp(self.rope));
            }
            TugPhase::Panting if self.seconds > PANTING_S => self.begin(TugPhase::Coming),
            TugPhase::Panting => {
                requests.face_player(senses.player);
                requests.intent.look.caption = Some("is out of breath");
                requests.intent.look.expression =
                    if senses.body.is_airborne() { Expression::Dizzy } else { Expression::Panting };
            }
            TugPhase::Tumbling { has_won } => {
                let spare = height(senses, senses.body.middle())
                    - senses.body.physique.middle().y
                    - senses.body.scaled(TUMBLING_M);
                let backwards =
                    -senses.body.forward() * TUMBLE_M_S * (1.0 - self.seconds / TUMBLE_S);
                let sinking = (SINKING_PER_S * spare).clamp(0.0, FASTEST_SINKING_M_S);
                requests.intent.movement =
                    Movement { drift: Some(backwards - Vec3::Y * sinking), ..default() };
                requests.intent.look = Look {
                    expression: Expression::Tumbling,
                    caption: Some("takes a tumble"),
                    ..default()
                };
                if self.seconds > TUMBLE_S {
                    self.begin(if has_won { TugPhase::Triumphant } else { TugPhase::Panting });
                }
            }
        }
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.destination = None;
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.rope);
        status.is_pulling = self.phase == TugPhase::Hauling;
        status.camera_priority = CameraPriority::Focus;
        status.is_worth_watching = true;
        status.is_reeling = matches!(self.phase, TugPhase::Tumbling { .. });
    }
}

impl Tugging {
    fn tumble(&mut self, has_won: bool, requests: &mut Requests) {
        requests.game_moment(self.rope, &rope::TUMBLED);
        requests.game_moment(self.rope, if has_won { &rope::WON } else { &rope::LOST });
        self.contest = self.contest.next_round(has_won);
        self.begin(TugPhase::Tumbling { has_won });
    }

    fn begin(&mut self, phase: TugPhase) {
        (self.phase, self.seconds, self.destination) = (phase, 0.0, None);
    }

    fn come(&mut self, senses: &Senses, hand: Vec3, length: f32, intent: &mut Intent) {
        if self.seconds > SEARCH_S && senses.try_claim_search() {
            let is_good = |destination: &Destination| {
                destination.point().distance(hand) < length + senses.body.scaled(0.4)
                    && destination.xz().distance(hand.xz()) > length
                    && !is_behind(senses, hand, destination.xz())
                    && stance::is_vacant(senses, *destination)
            };
            (self.destination, self.seconds) =
                (self.destination.filter(is_good).or_else(|| place_by(senses, hand, length)), 0.0);
        }
        let speed = senses.tuning.movement.run_m_s;
        intent.movement.go = self.destination.map(|destination| Go::to(destination, speed));
        (intent.look.expression, intent.look.caption) = (Expression::Eager, Some("wants the rope"));
        // A place that it has reached without biting is no good.
        self.destination.take_if(|_| {
            intent.movement.go.is_some_and(|go| senses.navigator.has_arrived(go))
                && senses.body.is_squarely_facing(hand.xz())
        });
    }

    fn haul(&mut self, senses: &Senses, rope: SeenItem, length: f32, intent: &mut Intent) {
        let (body, hand) = (senses.body, rope.position);
        let is_winded =
            !self.contest.is_heaving() && !self.contest.is_winding_up() && !body.is_airborne();
        intent.look.expression = if is_winded { Expression::Panting } else { Expression::Tugging };
        intent.look.prop = Some(ShownProp::RopeEnd(rope.id));
        let (text, with_mouse, caption) = match self.contest.is_heaving() {
            true if self.contest.is_warm_up() => ("Pull harder!", "Shake the mouse!", "heaves"),
            true if self.contest.is_mistimed() => {
                ("Too soon! You're slipping", "Too soon! You're slipping", "is gaining")
            }
            true => ("Grrr! Just hold on", "Grrr! Hold still", "heaves"),
            false if self.contest.is_winding_up() && !self.contest.is_warm_up() => {
                ("Here I go...", "Here I go...", "digs its claws in")
            }
            false => ("Pull now!", "Shake the mouse now!", "is out of puff"),
        };
        let meter = Some(GameMeter::Contest {
            players_share: self.contest.players_share(),
            is_players_turn: self.contest.is_warm_up()
                || !(self.contest.is_heaving() || self.contest.is_winding_up()),
        });
        intent.look.card =
            Some(GameCard { mouse_text: Some(with_mouse), meter, ..GameCard::saying(text) });
        intent.look.caption = Some(caption);
        let is_flying = body.support == Support::Air;
        if is_flying && height(senses, hand) < body.scaled(STANDING_M) {
            if self.destination.is_none() && senses.try_claim_search() {
                self.destination = stance::landing(senses)
                    .filter(|ground| hand.y - ground.point().y < body.scaled(STANDING_M));
            }
            intent.movement.go = self.destination.map(Go::fly_to);
        } else {
            self.destination = None;
        }
        // It pulls away from the player, and hangs lower the higher it is lifted.
        let [own, away] =
            [body.xz() - hand.xz(), hand.xz() - senses.player.feet()].map(Vec2::normalize_or_zero);
        let thrashing = THRASH_RAD * (self.seconds * THRASHES_PER_S * TAU).sin();
        let aslant =
            Vec2::from_angle(ASLANT_RAD.copysign(away.perp_dot(own)) + thrashing).rotate(away);
        let outwards = own + 0.4 * aslant;
        let ground_won = GROUND.start.lerp(GROUND.end, 1.0 - self.contest.players_share());
        let length = length * (ground_won + HEAVE_STRETCH * self.contest.heave().max(0.0));
        let hangs = is_flying || hand.y - body.base().y > body.scaled(HANGING_M);
        let below = if hangs {
            0.6 * length
        } else {
            (hand.y - body.mouth().y).clamp(-0.8 * length, 0.8 * length)
        };
        let end = hand
            + at_height(
                outwards.normalize_or_zero() * (length * length - below * below).sqrt(),
                -below,
            );
        let pull = ((end - body.mouth()) * PULL_PER_S).clamp_length_max(FASTEST_PULL_M_S);
        intent.movement.drift = Some(if hangs { pull } else { pull.with_y(0.0) });
    }
}

fn height(senses: &Senses, point: Vec3) -> f32 {
    senses.baked_home.solid.below(point, 2.0).map_or(f32::MAX, |ground| point.y - ground.point.y)
}

fn is_behind(senses: &Senses, hand: Vec3, place: Vec2) -> bool {
    let (feet, hand) = (senses.player.feet(), hand.xz());
    heading(senses.player.yaw()).angle_to(place - feet).abs() > BEHIND_GAZE_RAD
        && (hand - feet).angle_to(place - hand).abs() > BEHIND_HAND_RAD
}

/// Beyond the hand if there is room, so that the dragon faces the player.
fn place_by(senses: &Senses, hand: Vec3, length: f32) -> Option<Destination> {
    let (BakedHome { solid, nav, .. }, body) = (senses.baked_home, senses.body);
    let away = yaw_of(hand.xz() - senses.player.feet());
    let round = [0.5, -0.5, 0.0, 1.0, -1.0, 1.5, -1.5, 2.0, -2.0]
        .map(|turn| hand.xz() + heading(away + turn) * (0.8 * length + body.scaled(0.2)));
    let floor = round.into_iter().filter_map(|point| {
        let place = nav.nearest(at_height(point, hand.y));
        (place.xz().distance(point) < 0.03 && hand.y - place.point.y < body.scaled(STANDING_M))
            .then_some(Destination::Ground(place))
    });
    let air = [0.3, 0.15]
        .into_iter()
        .flat_map(|below| round.map(|point| at_height(point, hand.y - body.scaled(below))));
    let places =
        floor.chain(air.filter_map(|feet| Destination::hover_at(solid, body.physique, feet)));
    stance::first_reachable(
        senses,
        places.filter(|place| body.has_line_to(senses.baked_home, place.point(), hand)),
    )
}
