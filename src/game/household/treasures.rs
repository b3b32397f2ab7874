//! What the hoard holds: the keepsakes that were dug up, and then the finds.

use super::{
    Household,
    finds::Find,
    gifts::{Gift, GiftKind, GiftSpec},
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
            Self::Keepsake(_) => "I dug it up myself".into(),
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
        let keepsakes = self.keepsakes().count() as u32;
        keepsakes.saturating_add(self.life.spare_keepsakes).saturating_add(self.life.finds)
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

    fn keepsakes(&self) -> impl Iterator<Item = Gift> {
        Gift::all_of(GiftKind::Keepsake).filter(|gift| self.life.gifts.contains(gift))
    }
}
