//! What the player asks of the dragons, and which one is meant.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{behaviour::Behaviour, state::Answer};
use crate::{
    base::{geometry::least_by, step::STEP, tuning::Tuning},
    game::{
        events::{GameEvent, PetEvent},
        hand_use::{HandAction, HandArbiter},
        household::DragonId,
        item_kinds::{Edible, Game, ItemId},
        items::Item,
        pet::{body::Body, identity::Pet},
    },
    input::{Greeting, Hands, Offer, PlayerCommand, Side, Tracking, Trick},
};

/// How long a sign waits for petting to end.
const WAITING_S: f32 = 1.5;
/// How long it waits for the last trick to end.
const IN_TURN_S: f32 = 6.0;

#[derive(Resource, Clone, Copy, Default)]
pub struct PlayerCall {
    /// A palm that is held out empty.
    pub palm: Option<Offer>,
    /// One that is held out with this food on it.
    pub food: Option<(ItemId, Offer)>,
    /// Asked for in this step, of all of them.
    pub trick: Option<Trick>,
    pub greeting: Option<Greeting>,
    /// The dragon that has been given a name in this step.
    pub named: Option<DragonId>,
    /// Where the player holds a hat. The hats' own systems set this.
    pub hat: Option<Vec3>,
    /// The dragon whose hat has been changed in this step.
    pub dressed: Option<DragonId>,
    /// The toy that asks for hide and seek, from when it is taken until a dragon hides.
    pub hide: Option<ItemId>,
    /// A trick that was asked for during petting or another trick, and how many seconds ago.
    waiting_trick: Option<(Trick, f32)>,
    /// The index of the one dragon that a high five is for.
    high_fiver: Option<usize>,
    /// The index of the dragon that the palms and the hat are for.
    addressee: Option<usize>,
}

impl PlayerCall {
    pub fn as_heard_by(self, pet: &Pet) -> Self {
        let trick = self
            .trick
            .filter(|&trick| trick != Trick::HighFive || self.high_fiver == Some(pet.index));
        let is_addressed = self.addressee == Some(pet.index);
        Self {
            trick,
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

pub fn listen(
    (player, hands, tuning): (Res<Tracking>, Res<Hands>, Res<Tuning>),
    arbiter: Res<HandArbiter>,
    foods: Query<&Item, With<Edible>>,
    pets: Query<(&Pet, &Body, &Behaviour)>,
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
    let now = PlayerCall { palm, food, hat: call.hat, ..default() };
    let before = std::mem::replace(&mut *call, now);
    for command in commands.read() {
        match *command {
            PlayerCommand::Perform(trick) => call.trick = Some(trick),
            PlayerCommand::Greet(greeting) => call.greeting = Some(greeting),
            PlayerCommand::Rename(id, ref name) if !name.trim().is_empty() => call.named = Some(id),
            _ => {}
        }
    }
    let is_hiding = pets.iter().any(|(.., behaviour)| behaviour.is_secret());
    call.hide = before.hide.filter(|_| !is_hiding);
    for event in events.p0().read() {
        match *event {
            GameEvent::Released { item, .. } if call.hide == Some(item) => call.hide = None,
            GameEvent::Grabbed { item, .. } if item.kind.spec().game == Some(Game::HideAndSeek) => {
                call.hide = Some(item)
            }
            GameEvent::Pet(index, PetEvent::Dressed(_)) => {
                call.dressed =
                    pets.iter().find(|(pet, ..)| pet.index == index).map(|(pet, ..)| pet.id)
            }
            _ => {}
        }
    }
    // Petting lasts a moment after the hand has left, and must not swallow a sign made then.
    let is_petted = pets.iter().any(|(.., behaviour)| matches!(behaviour, Behaviour::OnPatting(_)));
    let is_performing =
        pets.iter().any(|(.., behaviour)| matches!(behaviour, Behaviour::Performing(_)));
    let patience = if is_petted { WAITING_S } else { IN_TURN_S };
    let waiting = before.waiting_trick.filter(|(_, seconds)| *seconds < patience);
    let asked = call.trick.map(|trick| (trick, 0.0)).or(waiting);
    call.trick = asked.map(|(trick, _)| trick).filter(|_| !is_performing);
    // A palm that was raised for a high five would be gone by then.
    let waits = |&(trick, _): &(Trick, f32)| match is_performing {
        true => trick != Trick::HighFive && !is_petted,
        false => is_petted,
    };
    call.waiting_trick = asked.filter(waits).map(|(trick, seconds)| (trick, seconds + STEP));
    if call.trick == Some(Trick::HighFive) {
        let off_gaze = |body: &Body| {
            player.head.forward().angle_between(body.chest() - player.head.translation)
        };
        call.high_fiver =
            least_by(pets.iter().sort_by_key::<&Pet, _>(|pet| pet.index), |(_, body, _)| {
                off_gaze(body)
            })
            .map(|(pet, ..)| pet.index);
    }
    if let Some(offer) = call.offer().filter(|_| before.offer().is_none()) {
        events.p1().write(GameEvent::Beckoned(offer.side));
    }
    if call.offer().is_none() && call.hat.is_none() {
        return;
    }
    // In radians from the gaze. The one that is already coming beats any that is looked at.
    let rank = |(pet, body, behaviour): &(&Pet, &Body, &Behaviour)| match behaviour
        .status()
        .answers_palm
    {
        Answer::First if food.is_none() => -2.0,
        Answer::Last => TAU,
        _ if before.addressee == Some(pet.index) => -1.0,
        _ => player.head.forward().angle_between(body.chest() - player.head.translation),
    };
    call.addressee = least_by(pets.iter().sort_by_key::<&Pet, _>(|pet| pet.index), rank)
        .map(|(pet, ..)| pet.index);
}
