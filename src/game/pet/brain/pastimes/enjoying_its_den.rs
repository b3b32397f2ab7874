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
    pub when_found: &'static str,
    /// And to one who asks to see it.
    pub when_asked: &'static str,
}

pub fn way_to_enjoy(theme: SetTheme) -> Enjoyment {
    use Expression::*;
    match theme {
        SetTheme::TeaParty => Enjoyment {
            activity: "lazing_by_its_parasol",
            expression: Basking,
            when_found: "You're just in time for tea",
            when_asked: "One lump or two?\nI take eleven",
        },
        SetTheme::Jewels => Enjoyment {
            activity: "holding_court",
            expression: Waving,
            when_found: "You may approach the throne",
            when_asked: "I name you Knight of the Snacks.\nYou may rise",
        },
        SetTheme::Woodland => Enjoyment {
            activity: "swatting_at_apples",
            expression: Swatting,
            when_found: "One day an apple will fall. I can wait",
            when_asked: "Nearly... nearly...\nI didn't want it anyway",
        },
        SetTheme::Charms => Enjoyment {
            activity: "digging_under_its_rainbow",
            expression: Digging,
            when_found: "I've found the end of the rainbow. It's me!",
            when_asked: "There must be more gold under here",
        },
        SetTheme::Seaside => Enjoyment {
            activity: "keeping_its_lighthouse",
            expression: BlowingSmoke,
            when_found: "I made the fog, so it has a job to do",
            when_asked: "Fog ahoy! Ships, beware of the sofa",
        },
        SetTheme::Band => Enjoyment {
            activity: "dancing_to_its_gramophone",
            expression: Dancing,
            when_found: "They're playing our song!",
            when_asked: "Turn it up! Dance with me!",
        },
        SetTheme::Sweets => Enjoyment {
            activity: "sniffing_the_gingerbread",
            expression: Sniffing,
            when_found: "The roof was like that when I got here",
            when_asked: "I only sniff it.\nThose bites are from mice",
        },
        SetTheme::Sky => Enjoyment {
            activity: "using_its_telescope",
            expression: Gazing,
            when_found: "I saw you coming from miles away",
            when_asked: "I can see a planet!\nNo, that's a crumb",
        },
    }
}
