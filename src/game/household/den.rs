//! The furnishings that the dragon builds round its hoard: one for each theme that it has collected.

use strum::VariantArray;

use super::{Household, sets::SetTheme};

#[derive(Debug, Clone, Copy)]
pub struct Den {
    first: SetTheme,
    built: usize,
    earned: usize,
}

impl Den {
    /// The oldest first.
    pub fn furnishings(self) -> impl ExactSizeIterator<Item = SetTheme> {
        (0..self.built).map(move |number| self.theme(number))
    }

    /// What has been earned, and is still to be built.
    pub fn next(self) -> Option<SetTheme> {
        (self.built < self.earned).then(|| self.theme(self.built))
    }

    fn theme(self, number: usize) -> SetTheme {
        SetTheme::VARIANTS[(self.first as usize + number) % SetTheme::VARIANTS.len()]
    }
}

impl Household {
    pub fn den(&self) -> Den {
        let earned =
            (self.life.sets_shown.min(self.complete_sets()) as usize).min(SetTheme::VARIANTS.len());
        Den { first: self.set(0).theme(), built: earned.min(self.life.built as usize), earned }
    }
}
