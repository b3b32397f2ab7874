//! All that lasts from one day to the next: the dragons, their story and the settings.

mod den;
mod dragon;
mod finds;
mod gifts;
mod growth;
mod life;
mod places;
mod sets;
mod settings;
mod treasures;

use std::collections::BTreeSet;

use bevy::prelude::*;
pub use den::Den;
pub use dragon::{Coat, Dragon, LONGEST_NAME, Markings};
pub use finds::{FIND_COLOURS, Find, FindMaterial, FindShape, PER_SET};
pub use gifts::{Gift, GiftKind, GiftSpec};
pub use growth::{Features, Stage};
pub use life::Life;
pub use places::{Placed, Places};
use serde::{Deserialize, Serialize};
pub use sets::{FindSet, SetTheme};
pub use settings::Settings;
pub use treasures::Treasure;

use crate::{
    base::{files::in_any_case, local_time::LocalTime, tuning::Tuning},
    world::{physique::Physique, places::PlaceByLandmark},
};

/// The most dragons in a household, counting the player's own. Each needs a name and a coat.
pub const MOST_DRAGONS: usize = 4;

/// A dragon's place in [`Household::dragons`], which never changes.
pub type DragonId = usize;

/// The player's own dragon. The others are its friends.
pub const OWN_DRAGON: DragonId = 0;

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Household {
    /// The player's own, which is always present, and then its friends.
    pub dragons: Vec<Dragon>,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default, deserialize_with = "in_any_case")]
    pub lessons_done: BTreeSet<Lesson>,
    /// How far the egg has cracked, from 0 to 1, until the player's own dragon has hatched.
    #[serde(default)]
    pub egg: Option<f32>,
    /// The dragon has hatched, and the player has yet to name it or decline to.
    #[serde(default)]
    pub awaits_name: bool,
    #[serde(default)]
    pub life: Life,
    #[serde(default)]
    pub places: Places,
    /// From a save of format 2, until its room has been found.
    #[serde(default, rename = "nest")]
    pub old_nest: PlaceByLandmark,
    /// Gives each newcomer its personality, and orders the finds.
    #[serde(default)]
    seed: u32,
}

/// What a new player is taught, in order.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Lesson {
    Grab,
    Throw,
    Stroke,
    Feed,
    Beckon,
    Trick,
    Menu,
}

impl Household {
    pub fn new(seed: u64) -> Self {
        let seed = seed as u32;
        Self {
            dragons: vec![Dragon::hatch(&[], seed)],
            settings: default(),
            lessons_done: default(),
            egg: None,
            awaits_name: false,
            life: default(),
            places: default(),
            old_nest: default(),
            seed,
        }
    }

    /// A new player's. The seed also chooses the coat and the markings of the dragon in the egg.
    pub fn with_egg(seed: u64) -> Self {
        let mut household = Self { egg: Some(0.0), ..Self::new(seed) };
        household.dragons[OWN_DRAGON].choose_looks(household.seed);
        household.settings.camera_follows = true;
        household.set_stage(Stage::Hatchling);
        household
    }

    /// What a save's fields are laid over: youngsters that nothing has yet marked or shaped.
    pub fn blank(dragons: usize) -> Self {
        let mut household = Self::new(0);
        household.gather(dragons);
        for dragon in &mut household.dragons {
            (dragon.markings, dragon.features) = default();
        }
        household
    }

    /// Makes every dragon as it is on the first day of this stage.
    pub fn set_stage(&mut self, stage: Stage) {
        for dragon in &mut self.dragons {
            (dragon.stage, dragon.age) = (stage, stage.first_day());
        }
    }

    /// The dragons grow on every counted day but the first, which they are already in.
    pub fn count_day(&mut self, now: LocalTime) -> bool {
        let is_new = self.life.count_day(now);
        for dragon in self.dragons.iter_mut().filter(|dragon| dragon.present) {
            dragon.age = dragon.age.saturating_add((is_new && self.life.days > 1).into());
        }
        is_new
    }

    /// What the home must have room for. It counts a stage that is due, and friends who are away.
    /// A hatchling gets a youngster's room, so that the player starts in the same place with either.
    pub fn largest_physique(&self, tuning: &Tuning) -> Physique {
        let size = |dragon: &Dragon| dragon.stage_due().unwrap_or(dragon.stage).size_on(dragon.age);
        Physique { size: tuning.dragon.size * self.dragons.iter().map(size).fold(1.0, f32::max) }
    }

    /// On its first day a hatchling is fed before it brings anything. Feeding is no chore, so from
    /// the second day the gifts come anyway.
    pub fn awaits_first_meal(&self) -> bool {
        self.dragons[OWN_DRAGON].age == 1
            && self.life.gifts.is_empty()
            && !self.lessons_done.contains(&Lesson::Feed)
    }

    pub fn hat_of(&self, id: DragonId) -> Option<Gift> {
        self.dragons[id].hat.filter(|&hat| hat.kind() == GiftKind::Hat && self.life.has(hat))
    }

    /// After the last hat comes a bare head.
    pub fn change_hat(&mut self, id: DragonId) {
        if id < self.dragons.len() {
            let worn = self.hat_of(id);
            let next = self.life.hats().find(|&hat| Some(hat) > worn);
            self.dragons[id].wear(next);
        }
    }

    /// What is to be saved of a run with `--unlocked`, which began as `before`.
    pub fn less_what_was_unlocked(&self, before: &Self) -> Self {
        let mut lasting = self.clone();
        for (id, dragon) in lasting.dragons.iter_mut().enumerate() {
            let before = before.dragons.get(id);
            dragon.hat =
                before.and_then(|before| before.hat).filter(|_| dragon.wears_treasure.is_none());
            dragon.has_shown_favourite &= self.life.has_earned_item(dragon.favourite_food());
            dragon.tricks.retain(|&trick, _| self.life.has_earned_trick(trick));
            let kept = before.into_iter().flat_map(|before| &before.tricks);
            dragon.tricks.extend(kept.filter(|(trick, _)| !self.life.has_earned_trick(**trick)));
        }
        lasting
    }

    pub fn present(&self) -> impl Iterator<Item = DragonId> {
        (0..self.dragons.len()).filter(|&id| self.dragons[id].present)
    }

    /// The friend to send home: the one that is chosen, or else the last that is here.
    pub fn guest_for(&self, chosen: DragonId) -> Option<DragonId> {
        let is_guest = |&id: &DragonId| id != OWN_DRAGON;
        Some(chosen).filter(is_guest).or(self.present().filter(is_guest).last())
    }

    /// Who would come if invited: a friend who went home, or else a new one.
    pub fn next_guest(&self) -> Option<DragonId> {
        (0..MOST_DRAGONS).find(|&id| self.dragons.get(id).is_none_or(|dragon| !dragon.present))
    }

    /// The player's own dragon has no other home.
    pub fn send_home(&mut self, id: DragonId) {
        if let Some(friend) = self.dragons.get_mut(id).filter(|_| id > 0) {
            friend.present = false;
        }
    }

    pub fn invite(&mut self) -> Option<DragonId> {
        let id = self.next_guest()?;
        match self.dragons.get_mut(id) {
            Some(friend) => friend.present = true,
            None => self.dragons.push(Dragon::hatch(&self.dragons, self.seed)),
        }
        Some(id)
    }

    /// Invites friends, or sends them home, until this many dragons are present.
    pub fn gather(&mut self, count: usize) {
        while self.present().count() < count && self.invite().is_some() {}
        let present = self.dragons.iter_mut().filter(|dragon| dragon.present);
        present.skip(count.max(1)).for_each(|friend| friend.present = false);
    }

    /// Validates a household that was read from a file, and clamps its numbers into range.
    pub fn checked(mut self) -> Result<Self, String> {
        if !(1..=MOST_DRAGONS).contains(&self.dragons.len()) {
            return Err(format!("`dragons` must list from 1 to {MOST_DRAGONS}"));
        }
        self.dragons[OWN_DRAGON].present = true;
        self.dragons.iter_mut().for_each(Dragon::clamp);
        self.settings.clamp();
        self.places.drop_unsound();
        if !self.old_nest.is_sound() {
            self.old_nest = default();
        }
        // A dragon that has begun to grow has hatched, whatever `egg` says.
        let is_unborn =
            self.dragons[OWN_DRAGON].age == 1 && self.dragons[OWN_DRAGON].stage == Stage::Hatchling;
        self.egg = self.egg.filter(|_| is_unborn).map(|cracked| cracked.clamp(0.0, 1.0));
        Ok(self)
    }
}
