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
    view::model::{Clip, Leg, Pose, Rig},
};

/// The part of its clip in which a master breathes fire. A beginner runs out of breath sooner.
const JET_SHARES: std::ops::Range<f32> = 0.27..0.72;
/// A dragon that is this skilled ends its fire with a burst of sparks.
const FIREWORK_SKILL: f32 = 0.75;
/// How many puffs of fire the whole clip has time for.
const PUFFS: u8 = 50;
/// A factor on the pitch of a tantrum's roar, which also draws it out.
const BELLOW_PITCH: f32 = 0.78;
/// The strength of the thump of a petted dragon's foot, where a cross one's is 1.
const HAPPY_THUMP: f32 = 0.3;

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
    Thump,
    Huff,
    Steam,
    Grumble,
    Yum,
    Squeak,
    Glitter,
    Firework,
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
        Clip::Roar | Clip::RoarAloft => &[
            (0.16, Roar),
            (0.34, Flame),
            (0.44, Flame),
            (0.54, Flame),
            (0.64, Flame),
            (0.86, Huff),
        ],
        Clip::Eat => &[(0.01, Chew), (0.51, Chew)],
        Clip::PetHead | Clip::PetBack => &[(0.05, Purr), (0.55, Purr)],
        Clip::PetChin => &[(0.05, Purr), (0.25, Thump), (0.43, Thump), (0.55, Purr), (0.61, Thump)],
        Clip::Sleep => &[(0.12, Snore)],
        Clip::Sulk => &[(0.05, Whimper)],
        Clip::Jump | Clip::DizzyAloft => &[(0.1, Wingbeat)],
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
        Clip::Tumble => &[(0.05, Squeak), (0.8, Landing)],
        Clip::RollOver => &[(0.2, Rustle), (0.85, Chirp)],
        Clip::Topple => &[(0.3, Yip), (0.8, Landing)],
        Clip::HighFive => &[(0.4, Slap)],
        Clip::MissedHighFive => &[(0.28, Wingbeat), (0.36, Yip), (0.72, Whimper)],
        Clip::Leap => &[(0.05, Wingbeat)],
        Clip::BreatheFire => &[(0.27, Whoosh), (0.72, Firework)],
        Clip::Stamp => &[
            (0.23, Thump),
            (0.26, Huff),
            (0.48, Thump),
            (0.73, Thump),
            (0.76, Huff),
            (0.97, Thump),
        ],
        Clip::Fume => &[
            (0.09, Roar),
            (0.12, Growl),
            (0.14, Flame),
            (0.17, Flame),
            (0.2, Flame),
            (0.23, Flame),
            (0.26, Flame),
            (0.29, Flame),
            (0.32, Flame),
            (0.4, Grumble),
            (0.42, Steam),
            (0.43, Thump),
            (0.5, Thump),
            (0.52, Steam),
            (0.57, Thump),
            (0.62, Steam),
            (0.64, Thump),
            (0.71, Thump),
            (0.72, Steam),
            (0.86, Landing),
            (0.92, Huff),
        ],
        Clip::FumeAloft => &[(0.1, Huff), (0.35, Growl), (0.7, Huff)],
        Clip::PurrAloft => &[(0.03, Purr), (0.28, Hearts), (0.53, Purr), (0.78, Hearts)],
        Clip::Pout | Clip::PoutAloft => &[(0.08, Huff), (0.46, Sigh)],
        Clip::Invite => &[(0.1, Coo)],
        Clip::Purr => &[
            (0.03, Purr),
            (0.125, Thump),
            (0.25, Thump),
            (0.28, Hearts),
            (0.375, Thump),
            (0.5, Thump),
            (0.53, Purr),
            (0.625, Thump),
            (0.75, Thump),
            (0.78, Hearts),
            (0.875, Thump),
            (0.999, Thump),
        ],
        Clip::Melt => &[(0.02, Purr), (0.2, Sigh), (0.35, Purr), (0.68, Purr)],
        Clip::Nibble | Clip::NibbleAloft => &[(0.1, Chew), (0.35, Chew), (0.6, Chew), (0.85, Chew)],
        Clip::Savour | Clip::SavourAloft => {
            &[(0.12, Lick), (0.34, Lick), (0.5, Coo), (0.52, Hearts), (0.72, Hearts)]
        }
        Clip::Cuddle | Clip::CuddleSeated => &[(0.1, Purr), (0.6, Purr)],
        Clip::Preen | Clip::PreenAloft => &[(0.08, Chirp), (0.5, Cheer), (0.56, Glitter)],
        Clip::Triumph | Clip::TriumphAloft => &[(0.04, Growl), (0.45, Hum), (0.47, Glitter)],
        _ => &[],
    }
}

/// What a clip that loops gives only the first time through.
fn opening(clip: Clip) -> Option<CueKind> {
    match clip {
        Clip::Cling | Clip::ClingSeated => Some(CueKind::Squeak),
        Clip::Strain => Some(CueKind::Grumble),
        _ => None,
    }
}

/// The leg that has just come down. The feet take turns in a temper, the left one first.
fn thumping_leg(rig: &Rig, mixer: &Mixer) -> Leg {
    let turn = |times_a_clip: f32| (mixer.plays() * times_a_clip).round() as usize % 2;
    match mixer.clip() {
        Clip::Stamp => rig.legs[1 - turn(4.0)],
        Clip::Fume => rig.legs[3 - turn(14.0)],
        _ => rig.legs[2],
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
            PetEvent::Delivered(_) => Some(CueKind::Cheer),
            PetEvent::Ate(_) => Some(CueKind::Yum),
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
        && matches!(now.intent.expression, Expression::Chewing | Expression::Nibbling)
        && mixer.just_passed(0.5);
    // The wings beat under what the dragon does as it hovers, at the rate of its flight.
    let beats =
        (now.model.clips.seconds(mixer.clip()) / now.model.clips.seconds(Clip::Fly)).round();
    let flaps = mixer.clip().is_flight()
        && (0..beats as u8).any(|beat| mixer.just_passed((f32::from(beat) + 0.1) / beats));
    let calls = calls.chain(flaps.then_some(CueKind::Wingbeat));
    let calls = calls.chain(purrs.then_some(CueKind::Purr)).chain(chews.then_some(CueKind::Chew));
    let calls =
        calls.chain([CueKind::Cheer, CueKind::Sparkle].into_iter().filter(|_| now.is_named));
    let is_opening = mixer.plays() < 1.0 && mixer.just_passed(0.05);
    let calls = calls.chain(opening(mixer.clip()).filter(|_| is_opening));
    // The sneeze is the roar's motion, with no temper.
    let skill = 1.0 - now.intent.clumsiness;
    let marked = marked.filter_map(|&(share, name)| match (name, now.intent.expression) {
        (CueKind::Whoosh, _) if skill < FUMBLING_SKILL => Some(CueKind::Sneeze),
        (CueKind::Firework, _) if skill < FIREWORK_SKILL => None,
        (CueKind::Roar | CueKind::Flame | CueKind::Huff, Expression::Sneezing) => {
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
            CueKind::Thump => pose.position(thumping_leg(rig, mixer).foot),
            CueKind::Steam | CueKind::Glitter | CueKind::Purr | CueKind::Hearts => {
                pose.position(rig.eyes[0]).midpoint(pose.position(rig.eyes[1]))
            }
            _ => pose.position(rig.bite),
        };
        let strength = match (name, mixer.clip()) {
            (CueKind::Fireball | CueKind::Whoosh, _) => skill,
            (CueKind::Thump, Clip::Purr | Clip::PetChin) => HAPPY_THUMP,
            _ => 1.0,
        };
        let pitch = match (name, mixer.clip()) {
            (CueKind::Fanfare, _) => 1.0,
            (CueKind::Roar, Clip::Fume) => voice * BELLOW_PITCH,
            _ => voice,
        };
        Cue { name, at, towards, strength, pitch }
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
