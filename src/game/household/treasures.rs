//! What the hoard holds: the keepsakes that were dug up, and then the finds.

use super::{
    DragonId, Household,
    finds::{Find, PER_SET},
    gifts::{Gift, GiftKind, GiftSpec},
    sets::FindSet,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Treasure {
    Keepsake(Gift),
    Find(Find),
}

impl Treasure {
    pub fn name(self) -> String {
        match self {
            Self::Keepsake(gift) if let GiftSpec::Keepsake(title) = gift.spec() => title.into(),
            Self::Keepsake(gift) => gift.name().into(),
            Self::Find(find) => find.name(),
        }
    }

    pub fn origin(self) -> String {
        match self {
            Self::Keepsake(Gift::Pebble) => "I dug it up. It was my first".into(),
            Self::Keepsake(Gift::Shell) => "I dug it up, far from any sea".into(),
            Self::Keepsake(Gift::Feather) => "I dug it up, and sneezed".into(),
            Self::Keepsake(Gift::Button) => "It was under the floor. Is it yours?".into(),
            Self::Keepsake(Gift::Marble) => "I dug it up, and then chased it".into(),
            Self::Keepsake(_) => "I told you there was gold down there".into(),
            Self::Find(find) => format!("I found it {}", find.whereabouts()),
        }
    }

    /// What the dragon says of it.
    pub fn remark(self) -> &'static str {
        match self {
            Self::Keepsake(Gift::Pebble) => "My very first treasure",
            Self::Keepsake(Gift::Shell) => "Listen! There's a sea in it",
            Self::Keepsake(Gift::Feather) => "Careful, it tickles",
            Self::Keepsake(Gift::Button) => "Somewhere, a coat is flapping",
            Self::Keepsake(Gift::Marble) => "There's a tiny storm inside",
            Self::Keepsake(_) => "This is how real hoards begin",
            Self::Find(find) => find.remark(),
        }
    }
}

impl Household {
    pub fn treasure_count(&self) -> u32 {
        self.dug_up().saturating_add(self.life.finds)
    }

    /// From 0, in the order of finding. Beyond the last come the finds that are still to be made.
    pub fn treasure(&self, number: u32) -> Treasure {
        if let Some(keepsake) = self.keepsakes().nth(number as usize) {
            return Treasure::Keepsake(keepsake);
        }
        let later = number - self.keepsakes().count() as u32;
        let kinds = Gift::all_of(GiftKind::Keepsake);
        let is_spare = later < self.life.spare_keepsakes;
        match kinds.clone().nth(later as usize % kinds.count()).filter(|_| is_spare) {
            Some(spare) => Treasure::Keepsake(spare),
            None => Treasure::Find(Find::new(later - self.life.spare_keepsakes, self.seed)),
        }
    }

    pub fn next_find(&self) -> Find {
        Find::new(self.life.finds, self.seed)
    }

    /// Of two keepsakes that are alike, the first.
    pub fn number_of(&self, treasure: Treasure) -> Option<u32> {
        match treasure {
            Treasure::Keepsake(gift) => {
                self.keepsakes().position(|it| it == gift).map(|at| at as u32)
            }
            Treasure::Find(find) => self.dug_up().checked_add(find.number()),
        }
    }

    /// How many of the treasures are keepsakes.
    pub fn dug_up(&self) -> u32 {
        (self.keepsakes().count() as u32).saturating_add(self.life.spare_keepsakes)
    }

    pub fn treasure_worn_by(&self, id: DragonId) -> Option<Treasure> {
        let number = self.dragons[id].wears_treasure.filter(|_| self.hat_of(id).is_none())?;
        (number < self.treasure_count()).then(|| self.treasure(number))
    }

    /// Whether a dragon in the room wears the treasure with this number.
    pub fn is_worn(&self, number: u32) -> bool {
        self.present().any(|id| self.dragons[id].wears_treasure == Some(number))
    }

    /// Each treasure is the only one of its kind, so whoever wore it before gives it up.
    pub fn adorn(&mut self, id: DragonId, treasure: Treasure) {
        let number = self.number_of(treasure);
        for dragon in &mut self.dragons {
            dragon.wears_treasure.take_if(|worn| Some(*worn) == number);
        }
        (self.dragons[id].hat, self.dragons[id].wears_treasure) = (None, number);
    }

    /// From 0. The last is the one that is being collected.
    pub fn set(&self, number: u32) -> FindSet {
        FindSet::of(Find::new(number.saturating_mul(PER_SET), self.seed))
    }

    pub fn complete_sets(&self) -> u32 {
        self.life.finds / PER_SET
    }

    /// The latest set, if the player has yet to see its show.
    pub fn new_set(&self) -> Option<FindSet> {
        (self.complete_sets() > self.life.sets_shown).then(|| self.set(self.complete_sets() - 1))
    }

    fn keepsakes(&self) -> impl Iterator<Item = Gift> {
        Gift::all_of(GiftKind::Keepsake).filter(|gift| self.life.gifts.contains(gift))
    }
}
