//! What each treasure does while it is held, worn or shown off: a teapot steams, and a bell rings.

use bevy::prelude::*;

use super::{
    cue::{Cue, CueKind},
    treasures::DrawnTreasures,
};
use crate::game::household::{FindShape, Treasure};

/// The time from one effect to the next. A treasure that is worn has only one in this many, and is silent.
const EVERY_S: f32 = 0.9;
const WORN_ONE_IN: u32 = 6;
/// The pitch of its sound, against the dragon's.
const PITCH: f32 = 1.7;

pub fn give(
    treasures: Res<DrawnTreasures>,
    time: Res<Time>,
    mut cues: MessageWriter<Cue>,
    mut last: Local<u32>,
) {
    let beat = (time.elapsed_secs() / EVERY_S) as u32;
    if std::mem::replace(&mut *last, beat) == beat {
        return;
    }
    for (treasure, at, is_worn) in treasures.in_use() {
        let (effect, sound) = effect_of(treasure);
        let effect = Some(effect).filter(|_| !is_worn || beat.is_multiple_of(WORN_ONE_IN));
        let names = effect.into_iter().chain(sound.filter(|_| !is_worn && beat.is_multiple_of(2)));
        cues.write_batch(names.map(|name| Cue {
            pitch: PITCH,
            strength: 0.5,
            ..Cue::at(name, at)
        }));
    }
}

fn effect_of(treasure: Treasure) -> (CueKind, Option<CueKind>) {
    use FindShape::*;
    let Treasure::Find(find) = treasure else { return (CueKind::Twinkle, None) };
    match find.shape() {
        Teapot | Boot | Rocket | Balloon => (CueKind::Wisp, None),
        Goblet | Bottle | Snail | Anchor | Whale | Boat | Crab => (CueKind::Froth, None),
        Duck => (CueKind::Froth, Some(CueKind::Squeak)),
        Bell | Harp => (CueKind::Twinkle, Some(CueKind::Peep)),
        Drum => (CueKind::Twinkle, Some(CueKind::Bounce)),
        Trumpet | Guitar => (CueKind::Twinkle, Some(CueKind::Hum)),
        Heart | Ring | Cupcake | Doughnut | Lollipop | Sundae => (CueKind::Fondness, None),
        Mushroom | Acorn | Kite => (CueKind::Moths, None),
        Key | Gem | Horseshoe | Moon | Star | Planet => (CueKind::Twinkle, None),
    }
}
