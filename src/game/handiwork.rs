//! What the dragon has made or chewed while the player was away. It lies on the floor.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Each has a mesh of its name in `art/handiwork.py`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Handiwork {
    Book,
    Toast,
    Tower,
    Sock,
    Painting,
    Wool,
    Seedling,
}

pub struct HandiworkSpec {
    /// What the dragon says as it stands by the thing.
    pub story: &'static str,
    /// And once they hold the thing.
    pub excuse: &'static str,
    pub is_mischief: bool,
}

impl Handiwork {
    /// The simulator's prompt for taking it.
    pub fn invitation(self) -> &'static str {
        match self {
            Self::Book => "Look at the book",
            Self::Toast => "Take the toast",
            Self::Tower => "Look at the castle",
            Self::Sock => "Look at the sock",
            Self::Painting => "Look at the portrait",
            Self::Wool => "Look at the wool",
            Self::Seedling => "Look at the mug",
        }
    }

    pub fn spec(self) -> HandiworkSpec {
        let (story, excuse, is_mischief) = match self {
            Self::Book => {
                ("I did not chew anything. Don't look", "It was a very tasty chapter. Sorry", true)
            }
            Self::Toast => ("I made you breakfast!", "I did it with my own breath!", false),
            Self::Tower => ("I built you a castle!", "You can live at the top", false),
            Self::Sock => ("A sock attacked me. I won", "It had that hole already. Mostly", true),
            Self::Painting => {
                ("I painted your portrait!", "I think I got your smile just right", false)
            }
            Self::Wool => {
                ("The wool unrolled all by itself", "I was only looking for the end. Sorry", true)
            }
            Self::Seedling => {
                ("I did some gardening!", "You weren't using that mug, were you?", false)
            }
        };
        HandiworkSpec { story, excuse, is_mischief }
    }
}

/// With the floor that it stands on.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub struct LeftOut(pub Option<(Handiwork, Vec3)>);
