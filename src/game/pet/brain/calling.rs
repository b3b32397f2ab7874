//! What the player asks of the dragons, and which one is meant.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    base::{geometry::least_by, step::STEP, tuning::Tuning},
    game::{
        events::{GameEvent, PetEvent},
        hand_use::{HandAction, HandArbiter},
        handiwork::Handiwork,
        hearing::{Hearing, Understood},
        household::{DragonId, FindSet, Household, MOST_DRAGONS, SetTheme, Treasure},
        item_kinds::{Edible, ItemId},
        items::Item,
        pet::{
            body::Body,
            identity::Pet,
            status::{PetState, PetStatus},
        },
        tricks::Trick,
        words::Word,
    },
    input::{Gesture, Hands, Offer, PlayerCommand, Side, Tracking},
};

/// Petting lasts a moment after the hand has left, so a sign made then is kept for this long.
const KEPT_WHILE_PETTED_S: f32 = 1.5;
/// A sign that is made during a trick, a fetch, a meal, a spurt of growth or the bringing of a gift is kept for this long.
const KEPT_WHILE_BUSY_S: f32 = 6.0;

#[derive(Resource, Clone, Copy, Default)]
pub struct PlayerCall {
    /// A palm that is held out empty.
    pub palm: Option<Offer>,
    /// One that is held out with this food on it.
    pub food: Option<(ItemId, Offer)>,
    /// The trick that this dragon may begin in this step.
    pub trick: Option<Trick>,
    pub gesture: Option<Gesture>,
    /// The dragon that has been given a name in this step.
    pub named: Option<DragonId>,
    /// Where the player holds a hat. The trinkets' own systems set this.
    pub hat: Option<Vec3>,
    /// The treasure, the handiwork and the furnishing that they hold. The trinkets' systems set these too.
    pub treasure: Option<Treasure>,
    pub treasure_at: Option<Vec3>,
    pub handiwork: Option<Handiwork>,
    pub furnishing: Option<SetTheme>,
    /// The treasure that they have asked for in this step.
    pub wanted_treasure: Option<Treasure>,
    /// And the set whose show they have asked for.
    pub wanted_set: Option<FindSet>,
    /// The dragon whose hat has been changed in this step.
    pub dressed: Option<DragonId>,
    /// A toy that has a game, from when it is taken until a dragon plays with it or it is let go.
    pub toy: Option<ItemId>,
    /// Each dragon's latest sign, by its id, until it has had its chance to perform.
    asked: [Option<AskedTrick>; MOST_DRAGONS],
    /// The dragon that the palms and the hat are for.
    addressee: Option<DragonId>,
}

#[derive(Clone, Copy)]
struct AskedTrick {
    trick: Trick,
    waited_s: f32,
    /// Whether the dragon hears of it in this step. It does not while it is busy.
    is_offered: bool,
}

impl AskedTrick {
    /// Whether it is kept for another step, by a dragon that is now like this.
    fn is_kept_by(self, status: &PetStatus) -> bool {
        match status.state {
            PetState::OnPatting => self.waited_s < KEPT_WHILE_PETTED_S,
            // A hand that was raised for the dragon to come to would be gone by its turn.
            _ if is_busy(status) => {
                !self.is_offered
                    && !self.trick.spec().needs_hand
                    && self.waited_s < KEPT_WHILE_BUSY_S
            }
            _ => !self.is_offered,
        }
    }
}

fn is_busy(status: &PetStatus) -> bool {
    status.state == PetState::Performing
        || status.state.is_fetching()
        || status.refuses_lifting
        || status.is_bringing_a_gift
}

impl PlayerCall {
    pub fn as_heard_by(self, pet: &Pet) -> Self {
        let is_addressed = self.addressee == Some(pet.id);
        Self {
            trick: self.asked[pet.id].filter(|asked| asked.is_offered).map(|asked| asked.trick),
            palm: self.palm.filter(|_| is_addressed),
            food: self.food.filter(|_| is_addressed),
            hat: self.hat.filter(|_| is_addressed),
            ..self
        }
    }

    /// A palm that is held out, with food or without.
    pub fn offer(&self) -> Option<Offer> {
        self.food.map(|(_, offer)| offer).or(self.palm)
    }
}

pub fn read_player_call(
    (player, hands, tuning): (Res<Tracking>, Res<Hands>, Res<Tuning>),
    (arbiter, hearing, household): (Res<HandArbiter>, Res<Hearing>, Res<Household>),
    foods: Query<&Item, With<Edible>>,
    pets: Query<(&Pet, &Body, &PetStatus)>,
    mut call: ResMut<PlayerCall>,
    mut commands: MessageReader<PlayerCommand>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let arbiter = &arbiter;
    let free_to =
        |gesture| Side::BOTH.into_iter().filter(move |&side| arbiter.allows(side, gesture));
    let palm = free_to(HandAction::Beckon).find_map(|side| hands.offer(side, &tuning.hands));
    let food = free_to(HandAction::Present).find_map(|side| {
        let food = foods.iter().find(|food| food.hand() == Some(side))?;
        Some((food.id, hands.presentation(side, &tuning.hands)?))
    });
    let now = PlayerCall {
        palm,
        food,
        hat: call.hat,
        treasure: call.treasure,
        treasure_at: call.treasure_at,
        handiwork: call.handiwork,
        furnishing: call.furnishing,
        ..default()
    };
    let before = std::mem::replace(&mut *call, now);
    for command in commands.read() {
        if let PlayerCommand::FetchTreasure(number) = *command {
            call.wanted_treasure =
                (number < household.treasure_count()).then(|| household.treasure(number));
        }
        if let PlayerCommand::ShowSet(number) = *command {
            call.wanted_set = (number < household.complete_sets()).then(|| household.set(number));
        }
        if let PlayerCommand::Rename(id, name) = command
            && !name.trim().is_empty()
        {
            call.named = Some(*id);
        }
    }
    let is_in_play = |toy| {
        pets.iter().any(|(.., status)| {
            matches!(status.state, PetState::Playing(_)) && status.item == Some(toy)
        })
    };
    call.toy = before.toy.filter(|&toy| !is_in_play(toy));
    let mut signed = None;
    for event in events.p0().read() {
        match *event {
            GameEvent::Signalled { trick, .. } => signed = Some(trick),
            GameEvent::Gestured { gesture, .. } => call.gesture = Some(gesture),
            GameEvent::Released { item, .. } if call.toy == Some(item) => call.toy = None,
            GameEvent::Grabbed { item, .. } if item.kind.spec().game.is_some() => {
                call.toy = Some(item)
            }
            GameEvent::Pet(id, PetEvent::Dressed(_) | PetEvent::Adorned(_)) => {
                call.dressed = Some(id)
            }
            _ => {}
        }
    }
    if let Some(offer) = call.offer().filter(|_| before.offer().is_none()) {
        events.p1().write(GameEvent::Beckoned(offer.side));
    }

    let in_turn = || pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id);
    let off_gaze = |body: &Body| player.off_attention(body.chest());
    let spoken = |id| match hearing.new_for(id) {
        Some(Understood::Word(Word::Trick(trick))) => Some(trick),
        _ => None,
    };
    let asked_of = |id| signed.or(spoken(id));
    let watched = || {
        let asked = in_turn().filter(|(pet, ..)| asked_of(pet.id).is_some());
        least_by(asked, |(_, body, _)| off_gaze(body)).map(|(pet, ..)| pet.id)
    };
    for (pet, _, status) in &pets {
        let new =
            asked_of(pet.id).filter(|trick| !trick.spec().needs_hand || watched() == Some(pet.id));
        let kept = before.asked[pet.id].filter(|asked| asked.is_kept_by(status));
        let asked = new.map(|trick| (trick, 0.0)).or(kept.map(|it| (it.trick, it.waited_s + STEP)));
        let is_offered = !is_busy(status);
        call.asked[pet.id] =
            asked.map(|(trick, waited_s)| AskedTrick { trick, waited_s, is_offered });
    }
    if call.offer().is_some() || call.hat.is_some() {
        // In radians from the gaze. One with a toy to lay in the palm comes first, and then the
        // one that is already coming.
        let rank = |(pet, body, status): &(&Pet, &Body, &PetStatus)| match status.state {
            PetState::ReturnPickup if food.is_none() => -2.0,
            PetState::Carried => TAU,
            _ if before.addressee == Some(pet.id) => -1.0,
            _ => off_gaze(body),
        };
        call.addressee = least_by(in_turn(), rank).map(|(pet, ..)| pet.id);
    }
}
