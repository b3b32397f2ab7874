//! Goes to its hoard, and enjoys one of the things that it has built there.

use std::ops::Range;

use rand::seq::IteratorRandom;

use super::{Pastime, liking::if_at_ease, outing::Outing, tending::way_into_the_nest};
use crate::game::{
    household::{OWN_DRAGON, SetTheme},
    pet::brain::prelude::*,
};

/// How long it lasts, at random.
const LASTS_S: Range<f32> = 6.0..10.0;

pub const PASTIME: Pastime = Pastime {
    name: "enjoying_its_den",
    weight: |senses| {
        if_at_ease(senses, 0.9)
            * f64::from(senses.pet.id == OWN_DRAGON && senses.den.furnishings().len() > 0)
    },
    again_after_s: 100.0,
    begin: |senses, rng| {
        let Enjoyment { activity, expression, .. } =
            way_to_enjoy(senses.den.furnishings().choose(rng)?);
        let place = way_into_the_nest(senses)?;
        Some(Next::begin(Outing::to(activity, expression, rng.random_range(LASTS_S), place, None)))
    },
};

pub struct Enjoyment {
    pub activity: &'static str,
    pub expression: Expression,
    /// What it says to a player who finds it at that.
    pub words: &'static str,
    /// And to one who asks to see it.
    pub patter: &'static str,
}

pub fn way_to_enjoy(theme: SetTheme) -> Enjoyment {
    use Expression::*;
    let (activity, expression, words) = match theme {
        SetTheme::TeaParty => ("lazing_by_its_parasol", Basking, "You're just in time for tea"),
        SetTheme::Jewels => ("holding_court", Waving, "You may approach the throne"),
        SetTheme::Woodland => {
            ("swatting_at_apples", Swatting, "One day an apple will fall. I can wait")
        }
        SetTheme::Charms => {
            ("digging_under_its_rainbow", Digging, "I've found the end of the rainbow. It's me!")
        }
        SetTheme::Seaside => {
            ("keeping_its_lighthouse", BlowingSmoke, "I made the fog, so it has a job to do")
        }
        SetTheme::Band => ("dancing_to_its_gramophone", Dancing, "They're playing our song!"),
        SetTheme::Sweets => {
            ("sniffing_the_gingerbread", Sniffing, "The roof was like that when I got here")
        }
        SetTheme::Sky => ("using_its_telescope", Gazing, "I saw you coming from miles away"),
    };
    let patter = match theme {
        SetTheme::TeaParty => "One lump or two?\nI take eleven",
        SetTheme::Jewels => "I name you Knight of the Snacks.\nYou may rise",
        SetTheme::Woodland => "Nearly... nearly...\nI didn't want it anyway",
        SetTheme::Charms => "There must be more gold under here",
        SetTheme::Seaside => "Fog ahoy! Ships, beware of the sofa",
        SetTheme::Band => "Turn it up! Dance with me!",
        SetTheme::Sweets => "I only sniff it.\nThose bites are from mice",
        SetTheme::Sky => "I can see a planet!\nNo, that's a crumb",
    };
    Enjoyment { activity, expression, words, patter }
}
