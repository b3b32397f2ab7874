//! All that there is to say about a kind of item, and the components for what an item can do.
//!
//! Each of these components is in a sparse set, so that all items share one table. Rapier then meets
//! them in the same order in every app. Bevy gives no order to different tables, and Rapier's
//! rounding depends on it, so a recording would otherwise drift once two items had touched.

use bevy::prelude::*;

use super::Game;
use crate::{base::tuning::Tuning, game::icon::Icon};

pub struct ItemSpec {
    /// What a card calls it, at the start of a sentence.
    pub called: &'static str,
    /// For its cards and a dragon's thoughts. `Icon::Toy` suits any toy.
    pub icon: Icon,
    /// What the dragon says to do with it, if it comes as a gift.
    pub advice: &'static str,
    /// What a prompt offers to a hand that is about to take it.
    pub invitation: &'static str,
    /// A `.glb` file. An edible item has a mesh for each stage, from whole to nearly eaten.
    pub model: &'static [u8],
    /// Of the sphere that it collides as, in metres.
    pub radius: f32,
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce.
    pub bounce: fn(&Tuning) -> f32,
    /// An item that does not roll keeps the tilt that it was let go with.
    pub rolls: bool,
    /// How it sounds when it hits something.
    pub knock: Knock,
    /// How many the game starts with.
    pub count: fn(&Tuning) -> usize,
    /// Where a new one appears.
    pub site: Site,
    /// What eating it, or playing with it, does to a dragon's looks.
    pub shapes: Feature,
    /// How it lies in a hand, from the grip and in the palm's frame. Without this it stays as it
    /// was taken. With it, it is also drawn flat while it is loose.
    pub held: Option<Transform>,
    /// The game that it is for, if that is more than fetch.
    pub game: Option<Game>,
    pub fetchable: Option<Fetchable>,
    pub edible: Option<Edible>,
    pub glides: Option<Glides>,
}

#[derive(Debug, Clone, Copy)]
pub enum Knock {
    Springy,
    Dull,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// Open floor in front of the player.
    Floor,
    /// The nearest table, or the floor in a room that has none.
    Table,
    /// A slot in the toy chest.
    Chest,
    /// Where the player has put it, or else furniture that the dragon likes.
    Nest,
}

impl Site {
    /// The others come as gifts.
    pub fn is_from_the_start(self) -> bool {
        matches!(self, Self::Floor | Self::Table)
    }
}

/// A part of a dragon's looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Feature {
    Horns,
    Wings,
    Tail,
    Ears,
    Belly,
    Stripes,
    Blaze,
}

impl ItemSpec {
    pub fn is_nest(&self) -> bool {
        self.site == Site::Nest
    }

    pub fn is_toy(&self) -> bool {
        self.fetchable.is_some() || self.game.is_some()
    }

    pub fn tug_length(&self) -> Option<f32> {
        self.game?.spec().tug_length
    }
}

/// A dragon brings it back to the player.
#[derive(Component, Debug, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct Fetchable;

/// A dragon eats it, and then a new one appears.
#[derive(Component, Debug, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct Edible {
    /// The share of it that is gone.
    pub eaten: f32,
    /// The colour of what falls from a dragon's mouth.
    pub crumbs: Srgba,
    pub taste: Taste,
}

/// It decides how a dragon eats, and what it does once it has licked its lips.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Taste {
    Smoky,
    Tart,
    Oily,
}

/// The air holds it up, and turns it the way that it spins.
#[derive(Component, Debug, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct Glides {
    /// Its upward acceleration for each metre a second of level speed.
    pub lift_per_s: f32,
    /// The share of its speed that it loses in a second.
    pub drag_per_s: f32,
    /// How far its course turns for each radian that it spins about the vertical.
    pub curve: f32,
}
