//! The dragon in the player's hands: how they take it, move it and let it go.

use super::{
    arrival,
    body::Body,
    identity::{Hold, Pet},
    motion::{Crowd, Navigator, Others},
    status::PetStatus,
};
use crate::{
    game::{
        events::{GameEvent, PetEvent},
        hand_use::{HandAction, HandArbiter, HandUse},
        prelude::*,
    },
    input::{FreeHand, HandJoints, PerHand, Posture},
    world::solid::Solid,
};

/// A hand that closes this near the dragon's back or head grips the dragon.
const GRIP_M: f32 = 0.045;

/// Two palms clasp the dragon when each is this near a flank.
const CLASP_M: f32 = 0.03;
/// A clasp ends when the palms are this far apart.
const PARTED_M: f32 = 0.36;
/// A palm scoops the dragon from within this distance of the middle of its belly.
const SCOOP_M: f32 = 0.09;
/// Open hands must rise this fast to lift the dragon. Too low, and a stroke lifts it.
const LIFTING_M_S: f32 = 0.15;
/// A palm must face up more than this to scoop or carry the dragon, where 1 is straight up.
const LEVEL_UPTURN: f32 = 0.55;
/// The dragon hops off a palm that moves faster than this.
const JOLT_M_S: f32 = 2.0;
/// The exponential rate at which a held dragon follows the hands. Lower lags; higher jitters.
const FOLLOW_PER_S: f32 = 22.0;
/// The top speed at which a held dragon follows the hands.
const FASTEST_M_S: f32 = 3.0;
/// A held dragon slips free when left this far behind the hands, as by a wall.
const SLIPS_M: f32 = 0.5;
/// How far a held dragon's middle keeps from every surface.
const HULL_M: f32 = 0.17;
/// From the dragon's feet to a hand that grips its back, with -Z ahead.
const BY_THE_BACK: Vec3 = vec3(0.0, 0.18, 0.06);
/// The height of two clasping hands above the dragon's feet.
const CLASPED_M: f32 = 0.12;
impl Hold {
    fn claim(self, arbiter: &mut HandArbiter) {
        for side in Side::BOTH.into_iter().filter(|&side| self.uses(side)) {
            arbiter.claim(side, HandUse::CarryingPet);
        }
    }

    /// Where the hands would put the dragon's feet. `None` if a hand is not tracked.
    fn feet(self, hands: &Hands, body: &Body) -> Option<Vec3> {
        Some(match self {
            Self::Grip(side) => {
                hands[side].joints?.aim_point()
                    - body.transform().rotation * body.scaled(BY_THE_BACK)
            }
            Self::Clasp => {
                hands[Side::Left].joints?.hollow().midpoint(hands[Side::Right].joints?.hollow())
                    - Vec3::Y * body.scaled(CLASPED_M)
            }
            Self::Palm(side) => Self::on_palm(hands[side].joints?.hollow()),
        })
    }

    fn lasts(self, hands: &Hands, body: &Body, tuning: &Tuning) -> bool {
        let seen = Side::BOTH
            .into_iter()
            .all(|side| !self.uses(side) || hands[side].lost_for < tuning.hands.lost_hold_s);
        seen && match self {
            Self::Grip(side) => hands[side].grip.is_closed(),
            Self::Clasp => (hands[Side::Left].joints.zip(hands[Side::Right].joints)).is_none_or(
                |(left, right)| left.hollow().distance(right.hollow()) < body.scaled(PARTED_M),
            ),
            Self::Palm(side) => {
                hands[side].drift().length() < JOLT_M_S
                    && hands[side].joints.is_none_or(|joints| joints.upturn() > LEVEL_UPTURN)
            }
        }
    }
}

/// Whether two hands face each other on the dragon's flanks. Such hands are not stroking.
fn is_clasped(hands: &Hands, body: &Body) -> bool {
    let (Some(left), Some(right)) = (hands[Side::Left].joints, hands[Side::Right].joints) else {
        return false;
    };
    let back = body.touch_shape().back;
    let presses = |hand: &HandJoints, other: &HandJoints| {
        let across = (other.palm().translation - hand.palm().translation).normalize_or_zero();
        back.distance(hand.hollow()) < CLASP_M && hand.palm().down().dot(across) > 0.5
    };
    presses(&left, &right)
        && presses(&right, &left)
        && back.distance(left.hollow().midpoint(right.hollow())) < 0.0
}

pub fn feel_hands(
    (hands, mut arbiter): (Res<Hands>, ResMut<HandArbiter>),
    (posture, tuning): (Res<Posture>, Res<Tuning>),
    mut pets: Query<(&mut Pet, &Body)>,
    mut events: MessageWriter<GameEvent>,
) {
    for (mut pet, body) in pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id) {
        let free = PerHand::new(|side| {
            let is_waiting = !arbiter.allows(side, HandAction::RestOnPet);
            arbiter
                .allows(side, HandAction::Stroke)
                .then_some(FreeHand { hand: &hands[side], is_waiting })
        });
        let clasped = is_clasped(&hands, body);
        pet.touch.update(&body.touch_shape(), free, clasped, &posture, &tuning.stroke);
        for side in Side::BOTH.into_iter().filter(|&side| pet.touch.is_petted_by(side)) {
            arbiter.claim(side, HandUse::Petting);
        }
        if pet.touch.is_poked {
            events.write(GameEvent::Pet(pet.id, PetEvent::Poked));
        }
    }
}

pub fn take_or_release(
    (hands, mut arbiter): (Res<Hands>, ResMut<HandArbiter>),
    (baked_home, tracking, tuning): (Res<BakedHome>, Res<Tracking>, Res<Tuning>),
    mut pets: Query<(&mut Pet, &mut Body, &mut Navigator, &PetStatus)>,
    mut events: MessageWriter<GameEvent>,
) {
    // A dragon may have landed on a palm since the last claim.
    pets.iter().filter_map(|(pet, ..)| pet.hold).for_each(|hold| hold.claim(&mut arbiter));
    for (mut pet, mut body, mut navigator, status) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id)
    {
        if let Some(hold) =
            new_hold(&pet, &body, &hands, &arbiter).filter(|_| !status.refuses_lifting)
        {
            hold.claim(&mut arbiter);
            (pet.hold, pet.touch, *navigator) = (Some(hold), default(), default());
            events.write(GameEvent::Pet(pet.id, PetEvent::Lifted(hold.side())));
        }
        let Some(hold) = pet.hold else {
            // However the hands were moving, the dragon starts from rest.
            if body.is_held() {
                let feet = body.position();
                body.take_off_from(feet);
                arrival::escape_if_enclosed(&baked_home, &tracking, &body, &mut navigator, &[]);
            }
            continue;
        };
        let slipped =
            hold.feet(&hands, &body).is_some_and(|feet| feet.distance(body.position()) > SLIPS_M);
        if slipped
            || !hold.lasts(&hands, &body, &tuning)
            || Side::BOTH
                .into_iter()
                .any(|side| hold.uses(side) && arbiter.use_of(side) == HandUse::HoldingItem)
        {
            pet.hold = None;
            events.write(GameEvent::Pet(pet.id, PetEvent::LetGo(hold.side())));
        } else {
            body.pick_up();
        }
    }
}

fn new_hold(pet: &Pet, body: &Body, hands: &Hands, arbiter: &HandArbiter) -> Option<Hold> {
    let shape = body.touch_shape();
    // Fingers that close in the middle of a stroke are scratching.
    let grips = |&side: &Side| {
        arbiter.allows(side, HandAction::GripPet)
            && !pet.touch.is_being_rubbed()
            && hands[side].joints.is_some_and(|joints| {
                [joints.pinch_point(), joints.hollow()].into_iter().any(|point| {
                    shape.back.distance(point).min(shape.head.distance(point)) < GRIP_M
                })
            })
    };
    let lifts = |side: Side| {
        let drift = hands[side].drift();
        arbiter.allows(side, HandAction::ScoopPet)
            // A palm that waits for the dragon may tremble.
            && !hands[side].is_calling
            && drift.y > LIFTING_M_S.max(drift.xz().length())
    };
    let scoops = |&side: &Side| {
        lifts(side)
            && hands[side].joints.is_some_and(|joints| {
                let from_belly = joints.hollow() - (body.position() + Vec3::Y * body.scaled(0.04));
                joints.upturn() > LEVEL_UPTURN && from_belly.length() < SCOOP_M
            })
    };
    let by_open_hands = || {
        let clasp =
            (Side::BOTH.into_iter().all(lifts) && is_clasped(hands, body)).then_some(Hold::Clasp);
        clasp.or(Side::BOTH.into_iter().find(scoops).map(Hold::Palm)).filter(|_| pet.hold.is_none())
    };
    Side::BOTH.into_iter().find(grips).map(Hold::Grip).or_else(by_open_hands)
}

pub fn carry(
    hands: Res<Hands>,
    baked_home: Res<BakedHome>,
    mut crowd: ResMut<Crowd>,
    mut pets: Query<(&Pet, &mut Body)>,
) {
    for (pet, mut body) in
        pets.iter_mut().sort_by_key::<&Pet, _>(|pet| pet.id).filter(|(_, body)| body.is_held())
    {
        let feet = pet.hold.and_then(|hold| hold.feet(&hands, &body)).unwrap_or(body.position());
        let pull = ((feet - body.position()) * (1.0 - (-FOLLOW_PER_S * STEP).exp()))
            .clamp_length_max(FASTEST_M_S * STEP);
        let middle = body.middle();
        let next = kept_clear(&baked_home.solid, crowd.around(pet), &body, middle + pull);
        body.fly_by(next - middle);
        crowd.moved(pet, &body);
    }
}

fn kept_clear(solid: &Solid, others: Others, body: &Body, to: Vec3) -> Vec3 {
    let (from, middle, hull) = (body.middle(), body.physique.middle(), body.scaled(HULL_M));
    // The dragon may have been standing nearer to something than it is now allowed.
    let hull = hull.min(solid.clearance(from, hull) + 0.002);
    let to = solid.free_position(from, others.slide(from, to), hull);
    let to = solid
        .below(to, middle.y)
        .map_or(to, |ground| from.move_towards(ground.point + middle, FASTEST_M_S * STEP));
    let fits = solid.clearance(to, hull) > hull - 0.01 && solid.is_clear(from, to);
    if fits && others.allow(from, to) { to } else { from }
}
