//! The small things that a hand can take, and that never fall: hats, treasures and handiwork.
//!
//! Hats stand along the chest's lid. A hand takes one from there or from a dragon's head, and puts it on a
//! dragon by letting go over its head. A treasure comes from the hoard or from a dragon that is showing it,
//! and can be worn as a hat. A furnishing of the den stays where it is, and pinching it calls the dragon there.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    events::{GameEvent, PetEvent},
    furnishings::{Furnishings, focal_point_of},
    hand_use::{self, HandAction, HandArbiter, HandUse, miss_by_pointing},
    handiwork::{Handiwork, LeftOut},
    hoard::{Hoard, TREASURE_M},
    household::{DragonId, Gift, Household, SetTheme, Treasure},
    items::{Chest, Item, Mouth},
    pet::{Body, Pet, PetStatus, PlayerCall},
};
use crate::{
    base::{geometry::least_by, step::GameSystems, tuning::Tuning},
    input::{Hands, PerHand, Posture, Side},
};

/// About the radius of a hat.
pub const HAT_M: f32 = 0.04;
/// Fingertips take one from within this distance of its middle.
const REACH_M: f32 = 0.06;
/// A hat that is let go within this distance of its place on a head is put on.
const FITTING_M: f32 = 0.15;
/// A treasure must also be no more than this below it. One that is any lower is being handed back.
const BROW_M: f32 = 0.03;
/// From the mouth down to the middle of a treasure that is held out.
const HANGING_M: f32 = 0.05;
/// The toys stand just below the hats, and are meant unless the arm is this much nearer to a hat.
const TOYS_FIRST_DEG: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<HeldTrinkets>().add_systems(
        FixedUpdate,
        (take, carry_or_put_on)
            .chain()
            .after(hand_use::arbitrate)
            .before(hand_use::grab)
            .in_set(GameSystems::UseHands),
    );
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trinket {
    Hat(Gift),
    Treasure(Treasure),
    Handiwork(Handiwork),
    Furnishing(SetTheme),
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct HeldTrinkets(PerHand<Option<Trinket>>);

impl HeldTrinkets {
    pub fn is_empty(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self[side].is_none())
    }

    pub fn hat_in(&self, side: Side) -> Option<Gift> {
        if let Trinket::Hat(hat) = self[side]? { Some(hat) } else { None }
    }

    pub fn treasure(&self) -> Option<Treasure> {
        Side::BOTH.into_iter().find_map(|side| match self[side]? {
            Trinket::Treasure(treasure) => Some(treasure),
            _ => None,
        })
    }

    pub fn handiwork_in(&self, side: Side) -> Option<Handiwork> {
        if let Trinket::Handiwork(handiwork) = self[side]? { Some(handiwork) } else { None }
    }
}

/// Where a hand can take one from. Friends may wear the same hat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TrinketPlace {
    Lid(Gift),
    Head(DragonId),
    /// The treasure with this number.
    Hoard(u32),
    /// A dragon is holding it out.
    Mouth(Treasure),
    Floor(Handiwork),
    Den(SetTheme),
}

/// Those that no hand holds.
#[derive(SystemParam)]
pub struct TrinketPlaces<'w, 's> {
    household: Res<'w, Household>,
    chest: Res<'w, Chest>,
    hoard: Hoard<'w, 's>,
    furnishings: Res<'w, Furnishings>,
    left_out: Res<'w, LeftOut>,
    pets: Query<'w, 's, (&'static Pet, &'static Body, &'static PetStatus)>,
}

impl TrinketPlaces<'_, '_> {
    /// Each with the middle of what is there.
    pub fn iter(&self) -> impl Iterator<Item = (TrinketPlace, Vec3)> {
        let on_lid = on_the_lid(&self.household, &self.chest)
            .map(|(hat, pose)| (TrinketPlace::Lid(hat), pose.translation + Vec3::Y * HAT_M / 2.0));
        let worn = self.pets.iter().filter(|(pet, ..)| {
            self.household.hat_of(pet.id).is_some()
                || self.household.treasure_worn_by(pet.id).is_some()
        });
        let worn = worn.map(|(pet, body, _)| (TrinketPlace::Head(pet.id), body.hat()));
        let hoarded = self.hoard.pose().into_iter().flat_map(|hoard| {
            self.hoard.treasures().filter(|&(number, ..)| !self.household.is_worn(number)).map(
                move |(number, _, slot)| {
                    (TrinketPlace::Hoard(number), hoard * (slot * (Vec3::Y * TREASURE_M)))
                },
            )
        });
        let built = self.hoard.pose().into_iter().flat_map(|hoard| {
            self.furnishings.iter().map(move |&(theme, pose)| {
                (TrinketPlace::Den(theme), hoard * (pose * focal_point_of(theme)))
            })
        });
        let offered = self.pets.iter().filter_map(|(_, body, status)| {
            Some((
                TrinketPlace::Mouth(status.offers?),
                body.mouth() - Vec3::Y * body.scaled(HANGING_M),
            ))
        });
        on_lid
            .chain(worn)
            .chain(hoarded)
            .chain(built)
            .chain(offered)
            .chain(self.left_out.0.map(|(it, at)| (TrinketPlace::Floor(it), at + Vec3::Y * HAT_M)))
    }

    /// The one that fingertips would take if they closed here.
    pub fn in_reach(&self, fingertips: Vec3) -> Option<TrinketPlace> {
        let gaps = self.iter().map(|(place, middle)| (place, middle.distance(fingertips)));
        least_by(gaps, |(_, gap)| *gap).filter(|(_, gap)| *gap < REACH_M).map(|(place, _)| place)
    }

    pub fn treasure_in_reach(&self, fingertips: Vec3) -> Option<Treasure> {
        let TrinketPlace::Hoard(number) = self.in_reach(fingertips)? else { return None };
        Some(self.household.treasure(number))
    }

    /// Fingers that close in the middle of a stroke are scratching.
    fn is_scratched(&self, place: TrinketPlace) -> bool {
        self.pets
            .iter()
            .any(|(pet, ..)| place == TrinketPlace::Head(pet.id) && pet.touch.is_being_rubbed())
    }
}

/// Where each hat stands that has been found, and that some dragon could still put on.
pub fn on_the_lid(household: &Household, chest: &Chest) -> impl Iterator<Item = (Gift, Transform)> {
    let count = household.life.hats().count();
    let is_worn_by_all = |hat| household.present().all(|id| household.hat_of(id) == Some(hat));
    let hats = household.life.hats().enumerate().filter(move |&(_, hat)| !is_worn_by_all(hat));
    hats.filter_map(move |(number, hat)| Some((hat, chest.peg(number, count)?)))
}

fn take(
    (mut held, mut arbiter): (ResMut<HeldTrinkets>, ResMut<HandArbiter>),
    (hands, posture, tuning): (Res<Hands>, Res<Posture>, Res<Tuning>),
    (items, mouths): (Query<(&Item, &Transform)>, Query<&Mouth>),
    mut wardrobe: ParamSet<(TrinketPlaces, ResMut<Household>, ResMut<LeftOut>)>,
    mut events: MessageWriter<GameEvent>,
) {
    for side in Side::BOTH {
        let is_free = arbiter.allows(side, HandAction::TakeItem)
            && arbiter.use_of(side) < HandUse::ReachingItem
            && hands[side].grip.pinching;
        let Some(joints) = hands[side].joints.filter(|_| is_free) else {
            continue;
        };
        let places = wardrobe.p0();
        let pointed_at = || {
            let miss_of = |point| miss_by_pointing(point, mouths, (side, &joints), &posture);
            let toys = items.iter().filter(|(item, _)| item.holder.is_free());
            let widest = (toys.filter_map(|(_, pose)| miss_of(pose.translation)))
                .fold(tuning.hands.pointing_deg, |widest, miss| widest.min(miss - TOYS_FIRST_DEG));
            let far = places.iter().filter(|(place, _)| {
                matches!(
                    place,
                    TrinketPlace::Lid(_)
                        | TrinketPlace::Hoard(_)
                        | TrinketPlace::Floor(_)
                        | TrinketPlace::Den(_)
                )
            });
            let misses = far.filter_map(|(place, middle)| Some((place, miss_of(middle)?)));
            let (place, miss) = least_by(misses, |(_, miss)| *miss)?;
            (miss < widest).then_some(place)
        };
        let in_reach = places.in_reach(joints.pinch_point());
        held[side] = match in_reach.filter(|&place| !places.is_scratched(place)).or_else(pointed_at)
        {
            None => continue,
            Some(TrinketPlace::Lid(hat)) => Some(Trinket::Hat(hat)),
            Some(TrinketPlace::Hoard(number)) => {
                Some(Trinket::Treasure(places.household.treasure(number)))
            }
            Some(TrinketPlace::Floor(handiwork)) => {
                wardrobe.p2().0.take_if(|_| handiwork.spec().is_mischief);
                Some(Trinket::Handiwork(handiwork))
            }
            Some(TrinketPlace::Den(theme)) => Some(Trinket::Furnishing(theme)),
            Some(TrinketPlace::Mouth(treasure)) => Some(Trinket::Treasure(treasure)),
            Some(TrinketPlace::Head(id)) => {
                let mut household = wardrobe.p1();
                events.write(GameEvent::Pet(id, PetEvent::Dressed(None)));
                let treasure = household.treasure_worn_by(id).map(Trinket::Treasure);
                let hat = household.dragons[id].hat.map(Trinket::Hat);
                household.dragons[id].wear(None);
                hat.or(treasure)
            }
        };
        if held.hat_in(side).is_none() {
            events.write(GameEvent::Admired(side));
        }
        arbiter.claim(side, HandUse::HoldingItem);
    }
}

/// A hat that is let go anywhere else is back on the lid, and a treasure goes back to the dragon. Its
/// handiwork is put back, or tidied away if it was mischief.
fn carry_or_put_on(
    (mut held, mut arbiter): (ResMut<HeldTrinkets>, ResMut<HandArbiter>),
    (hands, tuning, mut household): (Res<Hands>, Res<Tuning>, ResMut<Household>),
    (pets, mut call): (Query<(&Pet, &Body)>, ResMut<PlayerCall>),
    mut events: MessageWriter<GameEvent>,
) {
    (call.hat, call.treasure_at) = (None, None);
    for side in Side::BOTH {
        let (hand, hat) = (&hands[side], held.hat_in(side));
        if held[side].is_none() {
            continue;
        }
        let fingertips = hand.joints.map(|joints| joints.pinch_point());
        if hand.grip.is_closed() && hand.lost_for < tuning.hands.lost_hold_s {
            arbiter.claim(side, HandUse::HoldingItem);
            call.hat = call.hat.or(hat.and(fingertips));
            if let Some(Trinket::Treasure(_)) = held[side] {
                call.treasure_at = fingertips;
            }
            continue;
        }
        let (trinket, Some(fingertips)) = (held[side].take(), fingertips) else { continue };
        let heads = pets.iter().map(|(pet, body)| (pet.id, fingertips - body.hat()));
        let head =
            least_by(heads, |(_, way)| way.length()).filter(|(_, way)| way.length() < FITTING_M);
        match (trinket, head) {
            (Some(Trinket::Hat(hat)), Some((id, _))) => {
                household.dragons[id].wear(Some(hat));
                events.write(GameEvent::Pet(id, PetEvent::Dressed(Some(hat))));
            }
            (Some(Trinket::Treasure(treasure)), Some((id, way))) if way.y > -BROW_M => {
                household.adorn(id, treasure);
                events.write(GameEvent::Pet(id, PetEvent::Adorned(treasure)));
            }
            _ => {}
        }
    }
    call.treasure = held.treasure();
    call.furnishing = Side::BOTH.into_iter().find_map(|side| {
        if let Trinket::Furnishing(theme) = held[side]? { Some(theme) } else { None }
    });
    call.handiwork = Side::BOTH.into_iter().find_map(|side| held.handiwork_in(side));
}
