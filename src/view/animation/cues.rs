//! Cues: the moments that play a sound or emit particles.

use bevy::prelude::*;
use serde::Serialize;

use super::{AnimationInput, mixer::Mixer};
use crate::{
    game::{
        bubbles::Burst,
        events::{GameEvent, PetEvent},
        pet::{Expression, FUMBLING_SKILL},
    },
    input::{Finger, Side, Tracking},
    view::model::{Clip, Pose},
};

/// The part of its clip in which a master breathes fire. A beginner runs out of breath sooner.
const JET_SHARES: std::ops::Range<f32> = 0.27..0.84;
/// How many puffs of fire the whole clip has time for.
const PUFFS: u8 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CueKind {
    Chirp,
    Cheer,
    Whimper,
    Roar,
    Flame,
    Yawn,
    Purr,
    Snore,
    Chew,
    Footstep,
    Landing,
    Wingbeat,
    Bounce,
    Fireball,
    Sparkle,
    Poof,
    Click,
    Peep,
    Crack,
    Shards,
    Sneeze,
    Lick,
    Scratch,
    Groan,
    Yip,
    Snap,
    Coo,
    Sigh,
    Sniff,
    Boop,
    Plead,
    Rustle,
    Hum,
    Puff,
    Pant,
    Dig,
    Growl,
    Giggle,
    Pop,
    Slap,
    Whoosh,
    Fanfare,
    Smoke,
    Hearts,
    Confetti,
    Straw,
}

#[derive(Message, Debug, Clone, Copy, Serialize)]
pub struct Cue {
    pub name: CueKind,
    pub at: Vec3,
    /// The direction that the cue's source faces.
    pub towards: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// A factor on the sound's pitch, which falls as a dragon grows.
    pub pitch: f32,
}

impl Cue {
    pub fn at(name: CueKind, at: Vec3) -> Self {
        Self { name, at, towards: Vec3::Y, strength: 1.0, pitch: 1.0 }
    }
}

/// Shows the player, at their hand, that the game has seen a gesture.
pub fn acknowledge(
    mut events: MessageReader<GameEvent>,
    player: Res<Tracking>,
    mut bursts: MessageReader<Burst>,
    mut cues: MessageWriter<Cue>,
) {
    cues.write_batch(bursts.read().map(|burst| Cue::at(CueKind::Pop, burst.0)));
    cues.write_batch(events.read().filter_map(|event| {
        let fingertip = |side: Side| Some(player.hands[side]?.tip(Finger::Index));
        Some(match *event {
            GameEvent::Beckoned(hand) => Cue::at(CueKind::Sparkle, player.hands[hand]?.hollow()),
            GameEvent::Clapped => Cue::at(CueKind::Sparkle, player.hands[Side::Right]?.hollow()),
            GameEvent::Signalled { hand, .. } | GameEvent::Waved(hand) => {
                Cue::at(CueKind::Sparkle, fingertip(hand)?)
            }
            GameEvent::Pressed(hand) | GameEvent::MenuOpened(hand) => {
                Cue::at(CueKind::Click, fingertip(hand)?)
            }
            _ => return None,
        })
    }));
}

/// What happens in each clip, and at what share of its length.
fn marks(clip: Clip) -> &'static [(f32, CueKind)] {
    use CueKind::*;
    match clip {
        Clip::Roar => &[(0.16, Roar), (0.34, Flame), (0.44, Flame), (0.54, Flame), (0.64, Flame)],
        Clip::Eat => &[(0.01, Chew), (0.51, Chew)],
        Clip::PetHead | Clip::PetChin | Clip::PetBack => &[(0.05, Purr), (0.55, Purr)],
        Clip::Sleep => &[(0.12, Snore)],
        Clip::Sulk => &[(0.05, Whimper)],
        Clip::Jump | Clip::Fly | Clip::DizzyAloft => &[(0.1, Wingbeat)],
        Clip::Land => &[(0.01, Landing)],
        Clip::Chatter => &[(0.08, Chirp), (0.42, Chirp)],
        Clip::Goodbye => &[(0.2, Cheer)],
        Clip::FidgetWonder => &[(0.08, Chirp)],
        Clip::FidgetYawn => &[(0.25, Yawn)],
        Clip::FidgetFlutter => &[(0.27, Wingbeat), (0.52, Wingbeat), (0.77, Wingbeat)],
        Clip::Groom => &[(0.14, Lick), (0.3, Lick), (0.46, Lick)],
        Clip::Scratch => &[(0.1, Scratch)],
        Clip::Stretch => &[(0.12, Groan), (0.6, Sigh)],
        Clip::ChaseTail => &[(0.25, Yip)],
        Clip::Swat => &[(0.25, Snap)],
        Clip::Gaze => &[(0.4, Coo)],
        Clip::Bask => &[(0.3, Sigh)],
        Clip::Sniff => &[(0.08, Sniff)],
        Clip::Nudge => &[(0.55, Boop)],
        Clip::PlayBow => &[(0.15, Plead)],
        Clip::Knead => &[
            (0.07, Rustle),
            (0.23, Rustle),
            (0.55, Rustle),
            (0.56, Straw),
            (0.8, Rustle),
            (0.81, Straw),
        ],
        Clip::Dance => &[(0.02, Hum), (0.52, Hum)],
        Clip::SmokeRing => &[(0.47, Puff)],
        Clip::Pant => &[(0.05, Pant)],
        Clip::Dig => &[(0.1, Dig), (0.6, Dig)],
        Clip::Nuzzle => &[(0.1, Coo), (0.2, Hearts)],
        Clip::Laugh => &[(0.1, Giggle)],
        Clip::Hide => &[(0.52, Giggle)],
        Clip::Tug | Clip::TugAloft => &[(0.45, Growl)],
        Clip::Tumble => &[(0.05, Yip), (0.8, Landing)],
        Clip::RollOver => &[(0.2, Rustle), (0.85, Chirp)],
        Clip::Topple => &[(0.3, Yip), (0.8, Landing)],
        Clip::HighFive => &[(0.4, Slap)],
        Clip::MissedHighFive => &[(0.28, Wingbeat), (0.36, Yip), (0.72, Whimper)],
        Clip::Leap => &[(0.05, Wingbeat)],
        Clip::BreatheFire => &[(0.27, Whoosh)],
        _ => &[],
    }
}

pub fn give(
    now: &AnimationInput,
    mixer: &Mixer,
    footfalls: &[Vec3],
    pose: &Pose,
    voice: f32,
    cues: &mut Vec<Cue>,
) {
    let rig = &now.model.rig;
    let chirp = now.in_mouth.is_none().then_some(CueKind::Chirp);
    let calls = now.events.iter().filter_map(|event| match *event {
        GameEvent::Grabbed { .. } => chirp,
        GameEvent::Pet(index, event) if index == now.pet.index => match event {
            PetEvent::Lifted(_) | PetEvent::Poked => chirp,
            PetEvent::Delivered(_) | PetEvent::Ate(_) => Some(CueKind::Cheer),
            PetEvent::Gift(_) | PetEvent::Grew(_) => Some(CueKind::Fanfare),
            PetEvent::PickedUp(_) if mixer.clip() == Clip::Leap => Some(CueKind::Snap),
            PetEvent::Snapped => Some(CueKind::Snap),
            PetEvent::WishGranted | PetEvent::Greeted => Some(CueKind::Hearts),
            PetEvent::Joined => Some(CueKind::Poof),
            PetEvent::Rewarded(_) => Some(CueKind::Sparkle),
            _ => None,
        },
        _ => None,
    });
    let marked = marks(mixer.clip()).iter().filter(|(share, _)| mixer.just_passed(*share));
    let purrs = mixer.clip() == Clip::Fly
        && now.pet.touch.stroke.is_some()
        && mixer.just_passed(0.5)
        && (mixer.plays() as u32).is_multiple_of(4);
    let chews = mixer.clip() == Clip::Fly
        && now.intent.expression == Expression::Chewing
        && mixer.just_passed(0.5);
    let calls = calls.chain(purrs.then_some(CueKind::Purr)).chain(chews.then_some(CueKind::Chew));
    let calls =
        calls.chain([CueKind::Cheer, CueKind::Sparkle].into_iter().filter(|_| now.is_named));
    // The sneeze is the roar's motion, with no temper.
    let skill = 1.0 - now.intent.clumsiness;
    let marked = marked.filter_map(|&(share, name)| match (name, now.intent.expression) {
        (CueKind::Whoosh, _) if skill < FUMBLING_SKILL => Some(CueKind::Sneeze),
        (CueKind::Roar | CueKind::Flame, Expression::Sneezing) => {
            (name == CueKind::Flame && share < 0.4).then_some(CueKind::Sneeze)
        }
        _ => Some(name),
    });
    let towards = pose.facing(rig.head) * Vec3::NEG_Z;
    let jet = (mixer.clip() == Clip::BreatheFire).then(|| {
        JET_SHARES.start..JET_SHARES.start.lerp(JET_SHARES.end, skill.max(FUMBLING_SKILL))
    });
    let is_puff = jet.is_some_and(|jet| {
        jet.contains(&mixer.plays())
            && (1..PUFFS).any(|puff| mixer.just_passed(f32::from(puff) / f32::from(PUFFS)))
    });
    let fire =
        is_puff.then_some(if skill < FUMBLING_SKILL { CueKind::Smoke } else { CueKind::Fireball });
    let calls = calls
        .chain(fire)
        .flat_map(|name| [Some(name), (name == CueKind::Fanfare).then_some(CueKind::Confetti)])
        .flatten();
    cues.extend(calls.chain(marked).map(|name| {
        let at = match name {
            CueKind::Landing => now.body.position(),
            CueKind::Dig => now.body.position() + now.body.forward() * now.body.scaled(0.1),
            CueKind::Slap => pose.position(rig.legs[0].foot),
            CueKind::Wingbeat | CueKind::Poof => now.body.chest(),
            _ => pose.position(rig.bite),
        };
        let strength =
            if matches!(name, CueKind::Fireball | CueKind::Whoosh) { skill } else { 1.0 };
        Cue {
            name,
            at,
            towards,
            strength,
            pitch: if name == CueKind::Fanfare { 1.0 } else { voice },
        }
    }));
    // A trot puts two feet down at once, which is one sound.
    let strength = (0.35 + 0.4 * now.body.speed.abs()).min(1.0);
    cues.extend(footfalls.first().map(|&at| Cue {
        name: CueKind::Footstep,
        at,
        towards,
        strength,
        pitch: voice,
    }));
}
