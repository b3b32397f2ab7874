//! Hats in the player's hands. Those that have been found stand along the chest's lid. A hand takes
//! one from there or from a dragon's head, and puts it on a dragon by letting go over its head.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    events::{GameEvent, PetEvent},
    hand_use::{self, HandAction, HandArbiter, HandUse, miss_by_pointing},
    household::{DragonId, Gift, Household},
    items::{Chest, Item, Mouth},
    pet::{Body, Pet, PlayerCall},
};
use crate::{
    base::{geometry::least_by, step::GameSystems, tuning::Tuning},
    input::{Hands, PerHand, Posture, Side},
};

/// About the radius of a hat.
pub const HAT_M: f32 = 0.04;
/// Fingertips take a hat from within this distance of its middle.
const REACH_M: f32 = 0.06;
/// A hat that is let go within this distance of its place on a head is put on.
const FITTING_M: f32 = 0.15;
/// The toys stand just below the hats, and are meant unless the arm is this much nearer to a hat.
const TOYS_FIRST_DEG: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<HeldHats>().add_systems(
        FixedUpdate,
        (take, carry_or_put_on)
            .chain()
            .after(hand_use::arbitrate)
            .before(hand_use::grab)
            .in_set(GameSystems::UseHands),
    );
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct HeldHats(PerHand<Option<Gift>>);

impl HeldHats {
    pub fn is_empty(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self[side].is_none())
    }
}

/// Where a hand can take a hat from. Friends may wear the same one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HatPlace {
    Lid(Gift),
    Head(DragonId),
}

/// The hats that no hand holds.
#[derive(SystemParam)]
pub struct HatPlaces<'w, 's> {
    household: Res<'w, Household>,
    chest: Res<'w, Chest>,
    pets: Query<'w, 's, (&'static Pet, &'static Body)>,
}

impl HatPlaces<'_, '_> {
    /// Each with its hat's middle.
    pub fn iter(&self) -> impl Iterator<Item = (HatPlace, Vec3)> {
        let on_lid = on_the_lid(&self.household, &self.chest)
            .map(|(hat, pose)| (HatPlace::Lid(hat), pose.translation + Vec3::Y * HAT_M / 2.0));
        let worn = self.pets.iter().filter(|(pet, _)| self.household.hat_of(pet.id).is_some());
        on_lid.chain(worn.map(|(pet, body)| (HatPlace::Head(pet.id), body.hat())))
    }

    /// The one that fingertips would take if they closed here.
    pub fn in_reach(&self, fingertips: Vec3) -> Option<HatPlace> {
        let gaps = self.iter().map(|(place, middle)| (place, middle.distance(fingertips)));
        least_by(gaps, |(_, gap)| *gap).filter(|(_, gap)| *gap < REACH_M).map(|(place, _)| place)
    }

    /// Fingers that close in the middle of a stroke are scratching.
    fn is_scratched(&self, place: HatPlace) -> bool {
        self.pets
            .iter()
            .any(|(pet, _)| place == HatPlace::Head(pet.id) && pet.touch.is_being_rubbed())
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
    (mut held, mut arbiter): (ResMut<HeldHats>, ResMut<HandArbiter>),
    (hands, posture, tuning): (Res<Hands>, Res<Posture>, Res<Tuning>),
    (items, mouths): (Query<(&Item, &Transform)>, Query<&Mouth>),
    mut wardrobe: ParamSet<(HatPlaces, ResMut<Household>)>,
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
            let on_lid = places.iter().filter(|(place, _)| matches!(place, HatPlace::Lid(_)));
            let misses = on_lid.filter_map(|(place, middle)| Some((place, miss_of(middle)?)));
            let (place, miss) = least_by(misses, |(_, miss)| *miss)?;
            (miss < widest).then_some(place)
        };
        let in_reach = places.in_reach(joints.pinch_point());
        held[side] = match in_reach.filter(|&place| !places.is_scratched(place)).or_else(pointed_at)
        {
            None => continue,
            Some(HatPlace::Lid(hat)) => Some(hat),
            Some(HatPlace::Head(id)) => {
                let mut household = wardrobe.p1();
                events.write(GameEvent::Pet(id, PetEvent::Dressed(None)));
                household.dragons[id].hat.take()
            }
        };
        arbiter.claim(side, HandUse::HoldingItem);
    }
}

/// A hat that is let go anywhere else is back on the lid.
fn carry_or_put_on(
    (mut held, mut arbiter): (ResMut<HeldHats>, ResMut<HandArbiter>),
    (hands, tuning, mut household): (Res<Hands>, Res<Tuning>, ResMut<Household>),
    (pets, mut call): (Query<(&Pet, &Body)>, ResMut<PlayerCall>),
    mut events: MessageWriter<GameEvent>,
) {
    call.hat = None;
    for side in Side::BOTH {
        let (hand, Some(hat)) = (&hands[side], held[side]) else {
            continue;
        };
        let fingertips = hand.joints.map(|joints| joints.pinch_point());
        if hand.grip.is_closed() && hand.lost_for < tuning.hands.lost_hold_s {
            arbiter.claim(side, HandUse::HoldingItem);
            call.hat = call.hat.or(fingertips);
            continue;
        }
        held[side] = None;
        let gaps =
            pets.iter().filter_map(|(pet, body)| Some((pet, body.hat().distance(fingertips?))));
        if let Some((pet, _)) = least_by(gaps, |(_, gap)| *gap).filter(|(_, gap)| *gap < FITTING_M)
        {
            household.dragons[pet.id].hat = Some(hat);
            events.write(GameEvent::Pet(pet.id, PetEvent::Dressed(Some(hat))));
        }
    }
}
