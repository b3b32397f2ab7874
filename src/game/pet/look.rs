//! How a dragon looks in one step. The brain writes this, and only the view reads it.

use bevy::prelude::*;

use crate::game::{
    household::{FindSet, Gift, SetTheme, Treasure},
    item_kinds::{ItemId, ItemKind},
    words::Word,
};

#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    pub expression: Expression,
    /// The point that the dragon watches.
    pub gaze: Option<Vec3>,
    pub thought: Option<Thought>,
    pub ears: Ears,
    /// How far through its clip the dragon is, where that does not go at its own pace.
    pub progress: Option<f32>,
    /// How unskilled it is at its trick, from 0 to 1.
    pub clumsiness: f32,
    pub prop: Option<ShownProp>,
    /// The furnishing that it has set going.
    pub furnishing: Option<SetTheme>,
    /// A point beside the dragon, such as the top of its fire, that a camera should also show.
    pub spectacle: Option<Vec3>,
    /// It is drawn this share of the way to a point at which it would dwindle to nothing, as if far off.
    pub afar: Option<(Vec3, f32)>,
    /// What the simulator says after the dragon's name, in place of the state's usual words.
    pub caption: Option<&'static str>,
    pub card: Option<GameCard>,
    /// Whether the player's whole view is darkened, so that they cannot peek.
    pub darkens_view: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ears {
    /// As its clip has them.
    #[default]
    Relaxed,
    /// Both are turned to the player.
    Pricked,
    /// They are pricked, and its head is tilted to the left (-1) or the right (1).
    Cocked(i8),
}

/// What a game tells the player, for as long as the dragon goes on showing it.
#[derive(Debug, Clone, Copy)]
pub struct GameCard {
    pub text: &'static str,
    /// Other words for a player with a mouse.
    pub mouse_text: Option<&'static str>,
    /// It takes the place of `{n}` in the text.
    pub number: Option<u32>,
    pub meter: Option<GameMeter>,
}

#[derive(Debug, Clone, Copy)]
pub enum GameMeter {
    /// From 0 to 1.
    Progress(f32),
    /// The dragon wins at 0, and the player at 1.
    Contest { players_share: f32, is_players_turn: bool },
}

impl GameCard {
    pub const fn saying(text: &'static str) -> Self {
        Self { text, mouse_text: None, number: None, meter: None }
    }
}

/// A dragon that is less skilled than this misses a high five, and breathes only smoke.
pub const FUMBLING_SKILL: f32 = 0.28;

/// Something that only the view draws, and that no hand can take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ShownProp {
    /// In its mouth.
    Gift(Gift),
    Treasure(Treasure),
    /// These finds dance round it.
    Set(FindSet),
    Moth(Vec3),
    /// The free end of this rope is in its mouth.
    RopeEnd(ItemId),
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
    /// It is afraid of a stranger.
    Cowering,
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
    /// Holding a treasure out for the player to take.
    Offering,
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
    /// It has heard this, or is learning it.
    #[serde(untagged)]
    Word(Word),
}
