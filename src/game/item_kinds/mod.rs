//! The kinds of item. Each has one [`ItemSpec`], in a file of its own, and no other code names a
//! kind in order to decide what to do with it.

mod ball;
mod food;
mod spec;

use serde::{Deserialize, Serialize};
pub use spec::{Edible, Fetchable, Glides, ItemSpec, Knock, Site};

/// Items appear, and are listed in traces, in this order.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumCount,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ItemKind {
    Ball,
    Food,
}

impl ItemKind {
    pub fn spec(self) -> &'static ItemSpec {
        match self {
            Self::Ball => &ball::SPEC,
            Self::Food => &food::SPEC,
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
