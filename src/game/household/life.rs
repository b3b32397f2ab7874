//! The household's story so far: the days that it has counted, and what it has found.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::gifts::{Gift, GiftKind};
use crate::{
    base::{files::in_any_case, local_time::LocalTime},
    game::{
        item_kinds::{ItemKind, Site},
        tricks::Trick,
    },
};

/// How many counted dates are kept. With two, a clock that goes to and fro adds only one day.
const KEPT_DATES: usize = 2;
/// The playing time after which the first gift is due.
const FIRST_GIFT_S: f64 = 240.0;
/// The playing time from each early gift to the next.
const BETWEEN_GIFTS_S: f64 = 300.0;
/// The dragon has a life of its own once this many days have been counted.
const DAYS_BEFORE_HABITS: u32 = 7;

/// How many gifts come from playing time alone.
const EARLY_GIFTS: f64 = 6.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Life {
    /// How many visits have been counted as days.
    pub days: u32,
    /// The latest of those days, as [`LocalTime::date`] gives them.
    last_dates: Vec<i64>,
    /// From a save of format 2: when the last day was counted. It takes a time zone to date that.
    last_day_at: Option<i64>,
    /// When the game last knew the time, in seconds since 1970.
    pub last_seen_at: Option<i64>,
    /// How long the game has run since the hatching.
    played_s: f64,
    #[serde(deserialize_with = "in_any_case")]
    pub gifts: BTreeSet<Gift>,
    /// Earned, and still to be brought.
    pub gifts_due: u32,
    /// The latest dates on which a gift or a find was brought.
    brought_on: Vec<i64>,
    /// Second copies of the keepsakes, which a save of format 3 or earlier may have.
    pub spare_keepsakes: u32,
    /// How many finds have been brought home.
    pub finds: u32,
    /// How many sets of them the dragon has shown off.
    pub sets_shown: u32,
    /// How many furnishings it has built for those.
    pub built: u32,
    /// How often the player's own dragon has noticed a passer-by.
    pub visitors: u32,
    /// How often the player has taken each toy.
    #[serde(deserialize_with = "in_any_case")]
    games: BTreeMap<ItemKind, u32>,
    /// From `--unlocked`, which lasts for one run.
    #[serde(skip)]
    pub is_unlocked: bool,
}

impl Life {
    /// Call when the player plays with a dragon. Returns whether that begins a new day.
    ///
    /// A clock that has gone back is believed, or one that was once years ahead would stop the days.
    pub fn count_day(&mut self, now: LocalTime) -> bool {
        if let Some(seconds) = self.last_day_at.take() {
            self.last_dates = vec![LocalTime { seconds, ..now }.date()];
        }
        let is_new = note_date(&mut self.last_dates, now);
        self.days = self.days.saturating_add(is_new.into());
        self.gifts_due =
            self.gifts_due.saturating_add((is_new && self.next_gift().is_some()).into());
        is_new
    }

    pub fn play_for(&mut self, seconds: f32) {
        let earned = |played: f64| {
            ((played - FIRST_GIFT_S) / BETWEEN_GIFTS_S + 1.0).clamp(0.0, EARLY_GIFTS) as u32
        };
        let before = earned(self.played_s);
        self.played_s += f64::from(seconds);
        self.gifts_due = self.gifts_due.saturating_add(earned(self.played_s) - before);
    }

    pub fn has_counted(&self, now: LocalTime) -> bool {
        self.last_dates.contains(&now.date())
    }

    pub fn has_habits(&self) -> bool {
        self.days >= DAYS_BEFORE_HABITS
    }

    pub fn next_gift(&self) -> Option<Gift> {
        Gift::VARIANTS.iter().copied().find(|gift| !self.gifts.contains(gift))
    }

    /// Once the gifts have run out, a find comes on each new date, and for any gift that was still due.
    /// It does not wait for the day to be counted, as the dragon may have been out since before the launch.
    pub fn is_find_due(&self, now: Option<LocalTime>) -> bool {
        let is_new_date = now.is_some_and(|now| !self.brought_on.contains(&now.date()));
        self.has_habits() && self.next_gift().is_none() && (is_new_date || self.gifts_due > 0)
    }

    pub fn receive(&mut self, gift: Gift, now: Option<LocalTime>) {
        self.gifts.insert(gift);
        self.gifts_due = self.gifts_due.saturating_sub(1);
        now.into_iter().for_each(|now| _ = note_date(&mut self.brought_on, now));
    }

    pub fn receive_find(&mut self, now: Option<LocalTime>) {
        let is_todays = now.is_some_and(|now| note_date(&mut self.brought_on, now));
        self.gifts_due = self.gifts_due.saturating_sub((!is_todays).into());
        self.finds = self.finds.saturating_add(1);
    }

    pub fn note_game(&mut self, toy: ItemKind) {
        let games = self.games.entry(toy).or_default();
        *games = games.saturating_add(1);
    }

    pub fn games_with(&self, toy: ItemKind) -> u32 {
        self.games.get(&toy).copied().unwrap_or_default()
    }

    /// The one that the player has taken most often.
    pub fn favourite_toy(&self) -> ItemKind {
        let toys = self.games.iter().filter(|&(&toy, _)| toy.spec().is_toy() && self.has_item(toy));
        toys.max_by_key(|(_, games)| **games).map_or(ItemKind::Ball, |(&toy, _)| toy)
    }

    pub fn has(&self, gift: Gift) -> bool {
        self.is_unlocked || self.gifts.contains(&gift)
    }

    pub fn has_item(&self, kind: ItemKind) -> bool {
        self.is_unlocked || self.has_earned_item(kind)
    }

    /// What is no gift is there from the start, but the nest comes with the first gift.
    pub fn has_earned_item(&self, kind: ItemKind) -> bool {
        match kind.spec().site {
            Site::Nest => !self.gifts.is_empty(),
            _ => Gift::all_of(GiftKind::Item(kind)).all(|gift| self.gifts.contains(&gift)),
        }
    }

    pub fn has_trick(&self, trick: Trick) -> bool {
        self.is_unlocked || self.has_earned_trick(trick)
    }

    pub fn has_earned_trick(&self, trick: Trick) -> bool {
        Gift::all_of(GiftKind::Trick(trick)).all(|gift| self.gifts.contains(&gift))
    }

    pub fn hats(&self) -> impl Iterator<Item = Gift> {
        Gift::all_of(GiftKind::Hat).filter(|&hat| self.has(hat))
    }
}

/// Returns whether the date is new.
fn note_date(dates: &mut Vec<i64>, now: LocalTime) -> bool {
    let is_new = !dates.contains(&now.date());
    if is_new {
        dates.insert(0, now.date());
        dates.truncate(KEPT_DATES);
    }
    is_new
}
