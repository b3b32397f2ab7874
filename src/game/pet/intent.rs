//! What a state wants of the body in one step. The default is to stand still.

use bevy::prelude::*;

use crate::{
    base::geometry::Disc,
    game::{
        household::Gift,
        item_kinds::{ItemId, ItemKind},
    },
    world::baked_home::Destination,
};

/// The dragon's top speed while fluttering, as when it lands on a palm.
pub const FLUTTER_M_S: f32 = 0.65;

#[derive(Component, Debug, Clone, Default)]
pub struct Intent {
    pub go: Option<Go>,
    /// A point to turn towards while it has nowhere to go.
    pub face: Option<Vec2>,
    /// Shuffle backwards while it has nowhere to go.
    pub back_up: bool,
    /// Stay put even under the player's feet.
    pub stand_fast: bool,
    /// Turn to `face` even while a hand holds it still.
    pub turn_under_hand: bool,
    /// Stand on the floating nest. To all but the view, that is hovering.
    pub in_nest: bool,
    /// Fly straight there, without turning or waiting for a hand.
    pub hurry: bool,
    /// Fly slowly, and straight down if that is the way.
    pub flutter: bool,
    /// Move at this velocity, with no route, while it has nowhere to go. On foot it goes only along
    /// its heading, and takes off if this is steeply up.
    pub drift: Option<Vec3>,
    /// Jump, if it is on the ground and has the headroom.
    pub jump: bool,
    /// Where to put its mouth, as far as its neck allows.
    pub mouth_to: Option<Vec3>,
    /// What the dragon watches. Only the view acts on this, the expression and the thought.
    pub look_at: Option<Vec3>,
    pub expression: Expression,
    pub thought: Option<Thought>,
    /// How far through its expression the dragon is, where that does not go at its own pace.
    pub progress: Option<f32>,
    /// How unskilled it is at its trick, from 0 to 1.
    pub clumsiness: f32,
    pub prop: Option<ShownProp>,
    /// The dragon that it is playing with, and at what.
    pub playmate: Option<(usize, Romp)>,
    /// It is only now asking that dragon to play.
    pub invites: bool,
}

/// A dragon that is less skilled than this misses a high five, and breathes only smoke.
pub const FUMBLING_SKILL: f32 = 0.28;

/// Something that only the view draws, and that no hand can take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ShownProp {
    /// In its mouth.
    Gift(Gift),
    Moth(Vec3),
    /// The free end of this rope is in its mouth.
    RopeEnd(ItemId),
}

/// What two friends do together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Romp {
    Chase,
    Nuzzle,
    Tug,
}

#[derive(Debug, Clone, Copy)]
pub struct Go {
    pub to: Vec3,
    /// Without a destination, the dragon goes to the walkable floor nearest to `to`.
    pub destination: Option<Destination>,
    /// On foot the dragon stops early, on the edge of this disc.
    pub stop_at: Option<Disc>,
    /// On foot. With none, the dragon flies all the way.
    pub speed: f32,
}

impl Go {
    /// On foot if that is reasonable, and else by air.
    pub fn to(destination: Destination, speed: f32) -> Self {
        Self { destination: Some(destination), ..Self::towards(destination.point(), speed) }
    }

    pub fn towards(to: Vec3, speed: f32) -> Self {
        Self { to, destination: None, stop_at: None, speed }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Expression {
    #[default]
    Calm,
    Eager,
    Roaring,
    Straining,
    Dejected,
    Chewing,
    Blissful,
    Asleep,
    Yawning,
    Begging,
    Attentive,
    Chattering,
    Waving,
    Puzzled,
    Sitting,
    Dangling,
    Sneezing,
    Grooming,
    Scratching,
    Stretching,
    ChasingTail,
    Swatting,
    Gazing,
    Basking,
    Sniffing,
    Nudging,
    Bowing,
    Kneading,
    Dancing,
    BlowingSmoke,
    Panting,
    Digging,
    Nuzzling,
    Laughing,
    Nodding,
    Growing,
    Tugging,
    Tumbling,
    Hiding,
    Rolling,
    Toppling,
    Dizzy,
    BreathingFire,
    Slapping,
    /// At a high five.
    Missing,
    /// For a toy in the air.
    Leaping,
    /// The second step of impatience, after a roar.
    Stamping,
    /// The third step: a tantrum.
    Fuming,
    /// Its patience has run out. It sits half turned away, and steals glances.
    Sulking,
    /// It offers its head to be petted.
    Inviting,
    /// The second step of being petted, after `Blissful`.
    Purring,
    /// The third step: on its side.
    Melting,
    /// Eating from a hand.
    Nibbling,
    /// Licking its lips after a meal.
    Savouring,
    /// Gripping the hand that carries it.
    Clinging,
    /// Rubbing its cheek on the hand that carries it.
    Cuddling,
    /// Showing off a new hat.
    Preening,
    /// It has won the rope.
    Triumphant,
    /// Shaking itself out, after being carried.
    Shaking,
}

/// What its thought bubble shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Thought {
    Food,
    Sleep,
    Love,
    Company,
    Question,
    Idea,
    Petting,
    Gift,
    /// A wish for one.
    #[serde(untagged)]
    Item(ItemKind),
}
