//! The kinds of item. Each has one [`ItemSpec`] in a file of its own, with a [`GameSpec`] if it is for
//! a game.

mod ball;
mod berry;
pub mod blindfold;
mod disc;
mod fish;
mod food;
mod game_spec;
mod nest;
pub mod rope;
mod spec;
pub mod wand;

pub use game_spec::{GameSpec, Moment};
use serde::{Deserialize, Serialize};
pub use spec::{Edible, Feature, Fetchable, Glides, ItemSpec, Knock, Site, Taste};
use strum::{IntoStaticStr, VariantArray};

/// Items appear, and are listed in traces, in this order.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ItemKind {
    Ball,
    Food,
    Nest,
    Disc,
    Berry,
    Rope,
    Wand,
    Blindfold,
    Fish,
}

impl ItemKind {
    pub fn spec(self) -> &'static ItemSpec {
        match self {
            Self::Ball => &ball::SPEC,
            Self::Food => &food::SPEC,
            Self::Nest => &nest::SPEC,
            Self::Disc => &disc::SPEC,
            Self::Berry => &berry::SPEC,
            Self::Rope => &rope::SPEC,
            Self::Wand => &wand::SPEC,
            Self::Blindfold => &blindfold::SPEC,
            Self::Fish => &fish::SPEC,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn radius(self) -> f32 {
        self.spec().radius
    }
}

/// The games that toys are for. Traces give this name as the state of a dragon that is playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Game {
    Tugging,
    Snapping,
    Hiding,
}

impl Game {
    pub fn spec(self) -> &'static GameSpec {
        match self {
            Self::Tugging => &rope::GAME,
            Self::Snapping => &wand::GAME,
            Self::Hiding => &blindfold::GAME,
        }
    }
}

/// One item among several of its kind. Items are numbered in the order of traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ItemId {
    pub index: usize,
    pub kind: ItemKind,
}
