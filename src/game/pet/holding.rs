//! The dragon in the player's hands: how they take it, move it and let it go.

use bevy::prelude::*;

use super::{
    Behaviour, Body, Navigator, Pet, arrival,
    crowd::{Crowd, Others},
};
use crate::{
    base::{step::STEP, tuning::Tuning},
    game::{
        events::{EventName, GameEvent},
        items::{Item, gap_to_hand},
    },
    input::{HandJoints, Hands, Side, Tracking},
    world::{playground::Playground, room::Solid},
};

/// A hand that closes this near its skin takes it, unless an item is this near.
const GRIP_M: f32 = 0.045;
const ITEM_FIRST_M: f32 = 0.13;
/// Two palms clasp it within the first distance of its flanks, and let go the second apart.
const CLASP_M: f32 = 0.03;
const PARTED_M: f32 = 0.36;
/// One palm scoops from within this of the middle of its belly.
const SCOOP_M: f32 = 0.09;
/// Open hands take it only by rising this fast, which no stroke does.
const LIFTING_M_S: f32 = 0.15;
/// It hops off a palm that tilts further than the first, or moves faster than the second.
const LEVEL_UPTURN: f32 = 0.55;
const JOLT_M_S: f32 = 2.0;
/// It follows the hands at this rate and at most this speed, and slips out if left this far behind.
const FOLLOW_PER_S: f32 = 22.0;
const FASTEST_M_S: f32 = 3.0;
const SLIPS_M: f32 = 0.5;
/// How far its middle keeps from every surface.
const HULL_M: f32 = 0.17;
/// From its feet to the hand that holds its back, with -Z ahead, and to two that clasp it.
const BY_THE_BACK: Vec3 = vec3(0.0, 0.18, 0.06);
const CLASPED_M: f32 = 0.12;
/// From a palm's hollow down to its skin.
const SOLES_M: f32 = 0.014;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// In a closed hand.
    Grip(Side),
    /// Between two open ones.
    Clasp,
    /// Standing on one.
    Palm(Side),
}

impl Hold {
    pub fn uses(self, side: Side) -> bool {
        self.side().is_none_or(|own| own == side)
    }

    pub(super) fn event(self, name: EventName) -> GameEvent {
        GameEvent { hand: self.side(), ..GameEvent::new(name) }
    }

    /// Where its feet are on a palm whose hollow is here.
    pub(super) fn on_palm(hollow: Vec3) -> Vec3 {
        hollow - Vec3::Y * SOLES_M
    }

    fn side(self) -> Option<Side> {
        match self {
            Self::Grip(side) | Self::Palm(side) => Some(side),
            Self::Clasp => None,
        }
    }

    /// Where the hands would have its feet, if they are seen.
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

/// Whether two hands are on its flanks, facing each other. They are then not stroking it.
pub fn is_clasped(hands: &Hands, body: &Body) -> bool {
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

pub fn take_or_release(
    mut hands: ResMut<Hands>,
    (playground, tracking, tuning): (Res<Playground>, Res<Tracking>, Res<Tuning>),
    items: Query<(&Item, &Transform)>,
    mut pets: Query<(&mut Pet, &mut Body, &mut Navigator, &Behaviour)>,
    mut events: MessageWriter<GameEvent>,
) {
    let holds_item = |side| items.iter().any(|(item, _)| item.hand() == Some(side));
    let mut is_busy = Side::BOTH.map(|side| {
        holds_item(side)
            || pets.iter().any(|(pet, ..)| pet.hold.is_some_and(|hold| hold.uses(side)))
    });
    let is_at_item = |joints: &HandJoints| {
        items.iter().any(|(item, pose)| {
            item.hand().is_none()
                && item.can_be_grabbed()
                && gap_to_hand(joints, item.kind, pose.translation) < ITEM_FIRST_M
        })
    };
    for (mut pet, mut body, mut navigator, behaviour) in &mut pets {
        let free = |side: Side| {
            hands[side].joints.filter(|joints| {
                !is_busy[side as usize] && !hands[side].reserved && !is_at_item(joints)
            })
        };
        let may_be_taken = !matches!(behaviour, Behaviour::Eating(_));
        if let Some(hold) = new_hold(&pet, &body, &hands, free).filter(|_| may_be_taken) {
            for side in Side::BOTH.into_iter().filter(|&side| hold.uses(side)) {
                hands[side].grip.spend();
                is_busy[side as usize] = true;
            }
            (pet.hold, pet.touch, *navigator) = (Some(hold), default(), default());
            events.write(hold.event(EventName::Grabbed).by_pet(pet.index));
        }
        let Some(hold) = pet.hold else {
            // However the hands were moving, it starts from rest.
            if body.is_held() {
                let feet = body.position();
                body.take_off_from(feet);
                arrival::escape_if_enclosed(&playground, &tracking, &body, &mut navigator);
            }
            continue;
        };
        let slipped =
            hold.feet(&hands, &body).is_some_and(|feet| feet.distance(body.position()) > SLIPS_M);
        if slipped
            || !hold.lasts(&hands, &body, &tuning)
            || Side::BOTH.into_iter().any(|side| hold.uses(side) && holds_item(side))
        {
            pet.hold = None;
            events.write(hold.event(EventName::Released).by_pet(pet.index));
        } else {
            body.pick_up();
        }
    }
}

/// `free` gives the joints of a hand that has no other business.
fn new_hold(
    pet: &Pet,
    body: &Body,
    hands: &Hands,
    free: impl Fn(Side) -> Option<HandJoints>,
) -> Option<Hold> {
    let shape = body.touch_shape();
    // Fingers that close in the middle of a stroke are scratching.
    let grips = |&side: &Side| {
        hands[side].grip.is_grabbing()
            && !pet.touch.is_being_rubbed()
            && free(side).is_some_and(|joints| {
                [joints.pinch_point(), joints.hollow()].into_iter().any(|point| {
                    shape.back.distance(point).min(shape.head.distance(point)) < GRIP_M
                })
            })
    };
    let lifts = |side: Side| {
        let drift = hands[side].drift();
        free(side).is_some() && drift.y > LIFTING_M_S.max(drift.xz().length())
    };
    let scoops = |&side: &Side| {
        lifts(side)
            && free(side).is_some_and(|joints| {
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
    playground: Res<Playground>,
    mut crowd: ResMut<Crowd>,
    mut pets: Query<(&Pet, &mut Body)>,
) {
    for (pet, mut body) in pets.iter_mut().filter(|(_, body)| body.is_held()) {
        let feet = pet.hold.and_then(|hold| hold.feet(&hands, &body)).unwrap_or(body.position());
        let pull = ((feet - body.position()) * (1.0 - (-FOLLOW_PER_S * STEP).exp()))
            .clamp_length_max(FASTEST_M_S * STEP);
        let middle = body.middle();
        let next = kept_clear(&playground.solid, crowd.around(pet), &body, middle + pull);
        body.fly_by(next - middle);
        crowd.moved(pet, &body);
    }
}

fn kept_clear(solid: &Solid, others: Others, body: &Body, to: Vec3) -> Vec3 {
    let (from, middle, hull) = (body.middle(), body.physique.middle(), body.scaled(HULL_M));
    // It may have been standing nearer to something than it is now allowed.
    let hull = hull.min(solid.clearance(from, hull) + 0.002);
    let to = solid.free_position(from, others.slide(from, to), hull);
    let to = solid
        .below(to, middle.y)
        .map_or(to, |ground| from.move_towards(ground.point + middle, FASTEST_M_S * STEP));
    let fits = solid.clearance(to, hull) > hull - 0.01 && solid.is_clear(from, to);
    if fits && others.allow(from, to) { to } else { from }
}
