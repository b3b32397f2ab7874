//! Goes to its hoard, and enjoys one of the things that it has built there.

use rand::seq::IteratorRandom;

use super::{Pastime, liking::if_at_ease, tending::go_to_the_nest};
use crate::{
    base::geometry::pose_at,
    game::{
        furnishings::{focal_point_of, place_in_use},
        household::{OWN_DRAGON, SetTheme},
        pet::brain::prelude::*,
    },
};

/// It is busy with the thing until this time, and then tells the player of it until this one.
const USING_S: f32 = 4.0;
const TELLING_S: f32 = 7.5;

pub const PASTIME: Pastime = Pastime {
    name: "enjoying_its_den",
    weight: |senses| {
        if_at_ease(senses, 0.9)
            * f64::from(senses.pet.id == OWN_DRAGON && senses.den.furnishings().len() > 0)
    },
    again_after_s: 100.0,
    begin: |senses, rng| {
        let theme = senses.den.furnishings().choose(rng)?;
        Some(Next::begin(EnjoyingItsDen { is_asked: false, ..EnjoyingItsDen::for_player(theme) }))
    },
};

/// For a furnishing that the player has touched.
pub const ASKED: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Told,
    begin: |senses, _| {
        let theme = senses.call.furnishing.filter(|_| senses.pet.id == OWN_DRAGON)?;
        Some(Box::new(EnjoyingItsDen::for_player(theme)))
    },
};

#[derive(Debug)]
pub struct EnjoyingItsDen {
    theme: SetTheme,
    is_asked: bool,
    walk: Option<Walk>,
    /// Since it arrived.
    seconds: f32,
}

impl EnjoyingItsDen {
    pub fn for_player(theme: SetTheme) -> Self {
        Self { theme, is_asked: true, walk: None, seconds: 0.0 }
    }
}

impl Activity for EnjoyingItsDen {
    fn name(&self) -> &'static str {
        way_to_enjoy(self.theme).activity
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        Some(match self.is_asked {
            true if senses.call.furnishing == Some(self.theme) => Priority::Told,
            true => Priority::Showing,
            false => Priority::Pastime,
        })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let intent = &mut requests.intent;
        intent.social.has_the_stage = self.is_asked;
        intent.look.expression = Expression::Eager;
        if self.seconds == 0.0 && !go_to_the_nest(&mut self.walk, senses, intent)? {
            return Some(Next::after_showing(senses, Next::DONE));
        }
        self.seconds += STEP;
        if self.seconds < USING_S {
            use_furnishing(self.theme, senses, intent);
        } else {
            show_furnishing(self.theme, senses, intent);
            let words = way_to_enjoy(self.theme).when_asked;
            intent.look.card = self.is_asked.then_some(GameCard::saying(words));
        }
        (self.seconds > TELLING_S).then(|| Next::after_showing(senses, Next::DONE))
    }

    fn report(&self, status: &mut PetStatus) {
        if self.is_asked {
            status.camera_priority = CameraPriority::Focus;
        }
    }

    fn adapt(&mut self, _: &BakedHome) {
        self.walk = None;
    }
}

/// Brings one to the side of a dragon in its nest, where no card may cover it. Returns the part to look at.
pub fn show_furnishing(theme: SetTheme, senses: &Senses, intent: &mut Intent) -> Vec3 {
    let stage = pose_at(senses.body.base(), yaw_of(senses.player.feet() - senses.body.xz()));
    let point = stage * senses.body.scaled(place_in_use(theme) + focal_point_of(theme));
    (intent.look.furnishing, intent.look.spectacle) = (Some(theme), Some(point));
    point
}

/// Turns to it, unless the player would then see only its back.
pub fn use_furnishing(theme: SetTheme, senses: &Senses, intent: &mut Intent) {
    let point = show_furnishing(theme, senses, intent);
    intent.look.expression = way_to_enjoy(theme).expression;
    if place_in_use(theme).z < 0.0 {
        (intent.movement.face, intent.look.gaze) = (Some(point.xz()), Some(point));
    }
}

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
            expression: Preening,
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
            expression: Bowing,
            when_found: "I saw you coming from miles away",
            when_asked: "I can see a planet!\nNo, that's a crumb",
        },
    }
}
