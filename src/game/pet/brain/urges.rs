//! A dragon's short-term drives, such as missing the player. They are not saved.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    base::{step::STEP, tuning::Tuning},
    game::{
        calendar::Calendar,
        events::{Agent, GameEvent, PetEvent},
        item_kinds::ItemKind,
        pet::{
            body::{Body, Support},
            identity::Pet,
            look::Thought,
            status::PetStatus,
        },
        tricks::Trick,
    },
};

/// Each second on the furniture is repaid by time on the floor. At 1, the dragon would spend at most
/// `perch_percent` of its time on the furniture.
const FLOOR_TIME_SHARE: f32 = 0.5;

/// For this long after hatching, a dragon keeps in the player's view.
const NEWBORN_S: f32 = 180.0;

/// A small wish, for an item or else to be petted.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Wish(pub Option<ItemKind>);

impl Wish {
    pub fn thought(self) -> Thought {
        self.0.map_or(Thought::Petting, Thought::Item)
    }
}

/// How a dragon has come into the room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Entrance {
    #[default]
    AlreadyHere,
    AtLaunch,
    FromEgg,
    Invited,
}

/// A dragon's short-term drives, which are not in the save file.
#[derive(Component, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Urges {
    /// Seconds since the dragon was last with the player, and with another dragon.
    pub without_player: f32,
    pub without_friend: f32,
    /// The dragon has just arrived, and has not yet said hello.
    pub has_arrived: bool,
    /// The player has invited it since the launch.
    pub is_invited: bool,
    /// An entrance that the dragon has yet to begin.
    pub entrance: Entrance,
    /// Seconds for which the dragon has been out of the player's view.
    pub unseen_for: f32,
    /// Seconds since a toy or food last brought it running.
    pub without_play: f32,
    /// The hours for which the player was away, until the dragon has greeted them.
    pub missed_h: Option<f32>,
    /// What it wishes for, and the seconds until it forgets that.
    pub wish: Option<(Wish, f32)>,
    /// Seconds since it chose each pastime.
    since_chosen: BTreeMap<String, f32>,
    newborn_time_left: f32,
    /// Seconds that it will spend on the floor before it wanders on to the furniture again.
    grounded_for: f32,
    /// Seconds since it was last on the furniture.
    pub without_perch: f32,
    /// The trick that a reward would be for, and the seconds that are left to give one.
    pub(super) reward_window: Option<(Trick, f32)>,
}

impl Urges {
    pub fn on_arrival(entrance: Entrance) -> Self {
        let newborn_time_left = if entrance == Entrance::FromEgg { NEWBORN_S } else { 0.0 };
        Self {
            has_arrived: true,
            is_invited: entrance == Entrance::Invited,
            entrance,
            newborn_time_left,
            ..default()
        }
    }

    /// Whether food or petting would now be a reward for a trick.
    pub fn deserves_reward(&self) -> bool {
        self.reward_window.is_some()
    }

    pub fn since_chosen(&self, name: &str) -> Option<f32> {
        self.since_chosen.get(name).copied()
    }

    pub fn has_chosen_within(&self, name: &str, seconds: f32) -> bool {
        self.since_chosen(name).is_some_and(|since| since <= seconds)
    }

    pub fn note_choice(&mut self, name: &str) {
        self.since_chosen.insert(name.into(), 0.0);
    }

    pub fn has_perched_lately(&self) -> bool {
        self.grounded_for > 0.0
    }

    pub fn is_newborn(&self) -> bool {
        self.newborn_time_left > 0.0
    }
}

pub fn note_absence(calendar: Res<Calendar>, mut pets: Query<&mut Urges>) {
    if calendar.absence_h.is_some() {
        pets.iter_mut().for_each(|mut urges| urges.missed_h = calendar.absence_h);
    }
}

impl Urges {
    fn tick(&mut self, status: &PetStatus) {
        self.entrance = default();
        self.newborn_time_left = (self.newborn_time_left - STEP).max(0.0);
        self.without_player += STEP;
        self.without_friend += STEP;
        self.since_chosen.values_mut().for_each(|since| *since += STEP);

        self.without_play = if status.item.is_some() { 0.0 } else { self.without_play + STEP };
        match status.company {
            None => return,
            Some(Agent::Pet(_)) => self.without_friend = 0.0,
            Some(Agent::Player) => (self.without_player, self.missed_h) = (0.0, None),
        }

        self.has_arrived = false;
    }
}

pub fn update_urges(
    tuning: Res<Tuning>,
    mut pets: Query<(&Pet, &Body, &PetStatus, &mut Urges)>,
    mut events: MessageReader<GameEvent>,
) {
    let events: Vec<GameEvent> = events.read().copied().collect();
    for (pet, body, status, mut urges) in &mut pets {
        urges.tick(status);
        let is_perched = matches!(body.support, Support::Furniture | Support::Perch);
        let floor_s_per_perched_s = 100.0 / tuning.idle.perch_percent.max(1.0) - 1.0;
        urges.without_perch = if is_perched { 0.0 } else { urges.without_perch + STEP };
        let change = if is_perched { FLOOR_TIME_SHARE * floor_s_per_perched_s } else { -1.0 };
        urges.grounded_for = (urges.grounded_for + STEP * change).max(0.0);
        if events.contains(&GameEvent::Pet(pet.id, PetEvent::Greeted)) {
            (urges.missed_h, urges.has_arrived) = (None, false);
        }
    }
}
