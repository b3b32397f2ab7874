//! The kinds of item. Each has one [`ItemSpec`], in a file of its own, and no other code names a
//! kind in order to decide what to do with it.

mod ball;
mod berry;
mod blindfold;
mod disc;
mod fish;
mod food;
mod nest;
mod rope;
mod spec;
mod wand;

use serde::{Deserialize, Serialize};
pub use spec::{Edible, Feature, Fetchable, Game, Glides, ItemSpec, Knock, Site};

/// Items appear, and are listed in traces, in this order.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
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

/// One item among several of its kind. Items are numbered in the order of traces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ItemId {
    pub index: usize,
    pub kind: ItemKind,
}
