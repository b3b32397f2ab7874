//! Decides when a dragon or a gesture gives a [`Cue`], and where.

use super::{mixer::Mixer, prelude::*};
use crate::{
    game::{
        bubbles::Burst,
        events::{GameEvent, PetEvent},
        pet::{FUMBLING_SKILL, PetState},
    },
    input::{Finger, Tracking},
    view::model::{Leg, Thumps},
};

/// A dragon that is this skilled ends its fire with a burst of sparks.
const FIREWORK_SKILL: f32 = 0.75;
/// How many puffs of fire the whole clip has time for.
const PUFFS: u8 = 50;
/// The strength of the thump of a petted dragon's foot, where a cross one's is 1.
const HAPPY_THUMP: f32 = 0.3;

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
            GameEvent::Gestured { hand: None, .. } => {
                Cue::at(CueKind::Sparkle, player.hands[Side::Right]?.hollow())
            }
            GameEvent::Admired(hand)
            | GameEvent::Signalled { hand, .. }
            | GameEvent::Gestured { hand: Some(hand), .. } => {
                Cue::at(CueKind::Sparkle, fingertip(hand)?)
            }
            GameEvent::Pressed(hand) | GameEvent::MenuOpened(hand) => {
                Cue::at(CueKind::Click, fingertip(hand)?)
            }
            _ => return None,
        })
    }));
}

/// The leg that has just come down.
fn thumping_leg(rig: &Rig, mixer: &Mixer) -> Leg {
    let turn = |beats: f32| (mixer.plays() * beats).round() as usize % 2;
    match mixer.clip().spec().thumps {
        Thumps::Happy => rig.legs[2],
        Thumps::Forefeet { beats } => rig.legs[1 - turn(beats)],
        Thumps::HindFeet { beats } => rig.legs[3 - turn(beats)],
    }
}

/// What goes with a fanfare. Confetti is kept for an achievement.
fn shower_for(now: &AnimationInput) -> CueKind {
    let shower = now.events.iter().find_map(|event| match event.about(now.pet.id)? {
        PetEvent::Gift(_) | PetEvent::BroughtHome(_) => Some(CueKind::Glitter),
        PetEvent::ShowedFavourite(_) => Some(CueKind::Hearts),
        _ => None,
    });
    shower.unwrap_or(CueKind::Confetti)
}

pub fn give(
    now: &AnimationInput,
    mixer: &Mixer,
    footfalls: &[Vec3],
    pose: &Pose,
    voice: f32,
    cues: &mut Vec<Cue>,
) {
    let (rig, spec) = (&now.model.rig, mixer.clip().spec());
    let chirp = now.in_mouth.is_none().then_some(CueKind::Chirp);
    let calls = now.events.iter().filter_map(|event| match *event {
        GameEvent::Grabbed { .. } => chirp,
        GameEvent::Pet(id, event) if id == now.pet.id => match event {
            PetEvent::Lifted(_) | PetEvent::Poked => chirp,
            PetEvent::Delivered(_) => Some(CueKind::Cheer),
            PetEvent::Ate(_) => Some(CueKind::Yum),
            PetEvent::Took => Some(CueKind::Yip),
            PetEvent::Heard(_) | PetEvent::Whistled => chirp,
            PetEvent::Gift(_)
            | PetEvent::Mastered(_)
            | PetEvent::BroughtHome(_)
            | PetEvent::ShowedSet(_)
            | PetEvent::Built(_)
            | PetEvent::Grew(_)
            | PetEvent::ShowedFavourite(_)
            | PetEvent::Learned(_) => Some(CueKind::Fanfare),
            PetEvent::PickedUp(_) => spec.pickup_cue,
            PetEvent::Game { moment, .. } if moment.snaps => Some(CueKind::Snap),
            PetEvent::Game { moment, .. } if moment.is_triumph => Some(CueKind::Fanfare),
            PetEvent::WishGranted | PetEvent::Greeted => Some(CueKind::Hearts),
            PetEvent::Joined => Some(CueKind::Poof),
            PetEvent::Hoarded { .. } => Some(CueKind::Glitter),
            PetEvent::NoticedSomeone => chirp,
            PetEvent::Rewarded(_) => Some(CueKind::Sparkle),
            _ => None,
        },
        _ => None,
    });
    let marked =
        spec.cues.iter().flat_map(|&(name, shares)| shares.iter().map(move |&share| (share, name)));
    let marked = marked.filter(|&(share, _)| mixer.just_passed(share));
    let purrs = mixer.clip() == Clip::Fly
        && now.pet.touch.stroke.is_some()
        && mixer.just_passed(0.5)
        && (mixer.plays() as u32).is_multiple_of(4);
    let chews = now.chews_in_flight(mixer.clip()) && mixer.just_passed(0.5);
    // The wings beat under what the dragon does as it hovers, at the rate of its flight.
    let beats =
        (now.model.clips.seconds(mixer.clip()) / now.model.clips.seconds(Clip::Fly)).round();
    let flaps = spec.is_flight()
        && (0..beats as u8).any(|beat| mixer.just_passed((f32::from(beat) + 0.1) / beats));
    let calls = calls.chain(flaps.then_some(CueKind::Wingbeat));
    let calls = calls.chain(purrs.then_some(CueKind::Purr)).chain(chews.then_some(CueKind::Chew));
    let naming = [CueKind::Cheer, CueKind::Sparkle, CueKind::Confetti];
    let calls = calls.chain(naming.into_iter().filter(|_| now.status.is_newly_named));
    let is_opening = mixer.plays() < 1.0 && mixer.just_passed(0.05);
    let calls = calls.chain(spec.opening_cue.filter(|_| is_opening));

    let skill = 1.0 - now.status.look.clumsiness;
    let marked = marked.filter_map(|(_, name)| match name {
        CueKind::Whoosh if skill < FUMBLING_SKILL => Some(CueKind::Sneeze),
        // The clip lasts a step longer than the meal.
        CueKind::Chew if now.status.state != PetState::Eating => None,
        // It does not hum over music.
        CueKind::Hum if now.status.look.progress.is_some() => None,
        CueKind::Firework if skill < FIREWORK_SKILL => None,
        _ => Some(name),
    });
    let towards = pose.facing(rig.head) * Vec3::NEG_Z;
    let jet =
        spec.fire_jet.map(|jet| jet.start..jet.start.lerp(jet.end, skill.max(FUMBLING_SKILL)));
    let is_puff = jet.is_some_and(|jet| {
        jet.contains(&mixer.plays())
            && (1..PUFFS).any(|puff| mixer.just_passed(f32::from(puff) / f32::from(PUFFS)))
    });
    let fire =
        is_puff.then_some(if skill < FUMBLING_SKILL { CueKind::Smoke } else { CueKind::Fireball });
    let calls = calls
        .chain(fire)
        .flat_map(|name| [Some(name), (name == CueKind::Fanfare).then(|| shower_for(now))])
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
        let strength = match name {
            CueKind::Fireball | CueKind::Whoosh => skill,
            CueKind::Thump if spec.thumps == Thumps::Happy => HAPPY_THUMP,
            _ => 1.0,
        };
        let pitch = match name {
            CueKind::Fanfare => 1.0,
            CueKind::Roar => voice * spec.roar_pitch,
            _ => voice,
        };
        Cue { name, at, towards, strength, pitch }
    }));
    // A trot puts two feet down at once, which is one sound.
    let strength = (0.35 + 0.4 * now.body.speed.abs()).min(1.0);
    let footstep = |&at| Cue { name: CueKind::Footstep, at, towards, strength, pitch: voice };
    cues.extend(footfalls.first().map(footstep));
}
