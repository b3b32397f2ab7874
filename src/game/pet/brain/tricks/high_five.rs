//! Flies up and slaps the player's raised palm. A clumsy dragon grazes it, or misses.

use super::routine::{Attempt, Routine};
use crate::{
    game::pet::{brain::prelude::*, look::FUMBLING_SKILL},
    input::Side,
};

/// How long a high five takes.
const SLAP_S: f32 = 1.4;
/// How long one takes that meets only air.
const MISSED_SLAP_S: f32 = 2.0;
/// Where the dragon's feet hover for one: x is the distance out from the palm, and y is down.
/// Any nearer, and its muzzle would get there before its paw.
const BY_PALM_M: Vec2 = vec2(0.32, 0.17);
/// How far to the side of the palm the clumsiest hit is.
const GRAZING_M: f32 = 0.06;
/// The same for the clumsiest miss.
const MISSING_M: f32 = 0.27;

pub const ROUTINE: Routine = Routine {
    place: by_raised_palm,
    act,
    aftermath: Some((Expression::Dizzy, "is dizzy")),
    captions: ["tries a high five", "gives you five"],
};

fn act(attempt: &Attempt, senses: &Senses, intent: &mut Intent) -> bool {
    let (expression, caption, lasts) = match senses.body.support {
        Support::Air if misses(attempt.clumsiness) => {
            (Expression::Missing, Some("misses! It is still learning"), MISSED_SLAP_S)
        }
        Support::Air => (Expression::Slapping, None, SLAP_S),
        // There was no room by the palm.
        _ => (Expression::Waving, None, SLAP_S),
    };
    (intent.look.expression, intent.look.caption) = (expression, caption);
    attempt.seconds > lasts
}

fn misses(clumsiness: f32) -> bool {
    1.0 - clumsiness < FUMBLING_SKILL
}

fn by_raised_palm(senses: &Senses, clumsiness: f32) -> Option<Destination> {
    let palms = Side::BOTH
        .into_iter()
        .filter_map(|side| Some(senses.player.hands[side]?.palm().translation));
    let palm = least_by(palms, |palm| -palm.y)?;
    let (away, offset) = (yaw_of(palm.xz() - senses.player.feet()), senses.body.scaled(BY_PALM_M));
    let aside = clumsiness * if misses(clumsiness) { MISSING_M } else { GRAZING_M };
    // It errs towards where the player is looking.
    let aside = aside.copysign(heading(away).perp_dot(heading(senses.player.yaw())));
    let places = [0.0, 0.4, -0.4, 0.8, -0.8].map(|turn| {
        let out = heading(away + turn);
        at_height(palm.xz() + out * offset.x + out.perp() * aside, palm.y - offset.y)
    });
    stance::first_reachable(
        senses,
        places.into_iter().filter_map(|feet| {
            Destination::hover_at(&senses.baked_home.solid, senses.body.physique, feet)
        }),
    )
}
