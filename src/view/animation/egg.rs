//! The egg rocks and peeps, answers each touch, and bursts. The hatchling wears its lid until it
//! sneezes, and its nest stays until the hatchling has left.

use std::f32::consts::TAU;

use super::{figure::Figure, prelude::*};
use crate::{
    base::step::GRAVITY,
    game::{
        events::GameEvent,
        household::Household,
        pet::{Body, Egg, Hatchery, PetStatus},
    },
    input::Tracking,
    view::model::DragonModel,
};

/// How many shapes the egg has, from whole to cracked all round.
const STAGES: f32 = 4.0;
/// The time from one fit of rocking to the next, while the egg is whole.
const WHOLE_FIT_EVERY_S: f32 = 3.2;
/// That time, once the egg is cracked all round.
const CRACKED_FIT_EVERY_S: f32 = 1.4;
/// How long a fit of rocking takes to die away.
const FIT_S: f32 = 1.1;
/// How far the egg rocks at the start of a fit.
const ROCKING_RAD: f32 = 0.22;
/// How many times a second it rocks.
const ROCKING_HZ: f32 = 3.2;
/// How far the egg leans away from a hand that touches it.
const LEAN_RAD: f32 = 0.14;
/// How long the nest takes to appear, and to vanish.
const FADING_S: f32 = 0.5;
/// The lid's velocity as it is sneezed off, with +Z towards the player.
const LID_M_S: Vec3 = vec3(0.55, 1.7, -0.2);
/// How long the lid flies for.
const LID_S: f32 = 0.75;
/// The height of the lid's middle above the egg's base.
const LID_M: f32 = 0.15;
/// From the head's joint to the middle of the lid that it wears, with -Z ahead, and that lid's slant.
const CAP_M: Vec3 = vec3(0.015, 0.138, -0.052);
const CAP_RAD: f32 = -0.25;

#[derive(Resource, Default)]
pub struct EggFigure {
    pub nest: Option<Transform>,
    /// With its stage of cracking.
    pub shell: Option<(Transform, usize)>,
    lid: Option<Lid>,
    presence: f32,
    /// Seconds since the last fit of rocking began.
    fit_age: f32,
    lean: Spring<Vec3>,
}

#[derive(Clone, Copy)]
enum Lid {
    Worn,
    /// With the pose of its middle as it left the head.
    Flying {
        from: Transform,
        age: f32,
    },
}

pub fn animate(
    mut figure: ResMut<EggFigure>,
    (hatchery, household, player): (Res<Hatchery>, Res<Household>, Res<Tracking>),
    (pets, figures, model): (Query<(&Body, &PetStatus)>, Query<&Figure>, Res<DragonModel>),
    mut events: MessageReader<GameEvent>,
    mut cues: MessageWriter<Cue>,
) {
    let is_touched =
        events.read().filter(|event| matches!(event, GameEvent::EggTouched(_))).count() > 0;
    let hatchling = pets.iter().find(|(_, status)| status.is_in_nest);
    let occupant =
        hatchery.egg.as_ref().map(|egg| egg.base).or(hatchling.map(|(body, _)| body.position()));
    if let Some(nest) = figure.nest.filter(|_| occupant.is_none() && figure.presence == 1.0) {
        let magic = [CueKind::Poof, CueKind::Sparkle];
        cues.write_batch(magic.map(|name| Cue::at(name, nest.translation)));
    }
    figure.presence = approach(figure.presence, f32::from(occupant.is_some()), STEP / FADING_S);
    let Some(base) =
        occupant.or(figure.nest.map(|nest| nest.translation)).filter(|_| figure.presence > 0.0)
    else {
        (figure.nest, figure.lid) = (None, None);
        return;
    };
    let facing = Quat::from_rotation_y(yaw_of(base.xz() - player.feet()));
    let hatched_in = figure.nest.filter(|_| hatchery.egg.is_none());
    let scale = Vec3::splat(EaseFunction::BackOut.sample_clamped(figure.presence));
    let rotation = hatched_in.map_or(facing, |nest| nest.rotation);
    let place = Transform { translation: base, rotation, scale };
    figure.nest = Some(place);
    match (&hatchery.egg, household.egg) {
        (Some(egg), Some(cracked)) => {
            let heard = figure.rock(egg, cracked, is_touched, place, &player);
            cues.write_batch(heard.map(|name| Cue::at(name, egg.centre())));
        }
        _ if figure.shell.take().is_some() => {
            figure.lid = Some(Lid::Worn);
            let burst = [CueKind::Crack, CueKind::Shards, CueKind::Sparkle];
            cues.write_batch(burst.map(|name| Cue::at(name, base + Vec3::Y * LID_M / 2.0)));
        }
        _ => {}
    }
    let keeps_it_on = hatchling.is_some_and(|(_, it)| it.look.expression != Expression::Sneezing);
    figure.lid = match figure.lid {
        Some(Lid::Worn) if !keeps_it_on => figures.iter().next().map(|wearer| Lid::Flying {
            from: on_the_head(wearer.joint_facing_ahead(model.rig.head, 1.0)),
            age: 0.0,
        }),
        Some(Lid::Flying { from, age }) => {
            (age < LID_S).then_some(Lid::Flying { from, age: age + STEP })
        }
        lid => lid,
    };
}

impl EggFigure {
    /// `head` is the hatchling's, with -Z ahead.
    pub fn lid(&self, head: Option<Transform>) -> Option<Transform> {
        let middle = match self.lid? {
            Lid::Worn => on_the_head(head?),
            Lid::Flying { from, age } => {
                let flown =
                    self.nest?.rotation * LID_M_S * age - Vec3::Y * GRAVITY * age * age / 4.0;
                Transform {
                    translation: from.translation + flown,
                    rotation: from.rotation * Quat::from_rotation_z(7.0 * age),
                    scale: from.scale * ((LID_S - age) / (LID_S / 3.0)).clamp(0.0, 1.0),
                }
            }
        };
        Some(middle * Transform::from_translation(Vec3::NEG_Y * LID_M))
    }

    /// Returns what is heard.
    fn rock(
        &mut self,
        egg: &Egg,
        cracked: f32,
        is_touched: bool,
        nest: Transform,
        player: &Tracking,
    ) -> impl Iterator<Item = CueKind> + use<> {
        let begins_fit =
            is_touched || self.fit_age > WHOLE_FIT_EVERY_S.lerp(CRACKED_FIT_EVERY_S, cracked);
        self.fit_age = if begins_fit { 0.0 } else { self.fit_age + STEP };
        let fit = (self.fit_age * ROCKING_HZ * TAU).sin() * (1.0 - self.fit_age / FIT_S).max(0.0);
        let shaking = (egg.bursting_for * 3.0 * ROCKING_HZ * TAU).sin() * egg.bursting_for.min(1.0);
        let pushes =
            Side::BOTH.into_iter().filter(|&side| egg.is_touched[side]).filter_map(|side| {
                (egg.centre() - player.hands[side]?.palm().translation).try_normalize()
            });
        let lean = self.lean.settle(Vec3::Y.cross(pushes.sum()) * LEAN_RAD, 12.0);
        let roll = Quat::from_rotation_z(ROCKING_RAD * (fit + 0.6 * shaking));
        let squash = 0.05 * (fit + shaking);
        let shell = Transform {
            rotation: Quat::from_scaled_axis(lean) * nest.rotation * roll,
            scale: nest.scale * vec3(1.0 - squash / 2.0, 1.0 + squash, 1.0 - squash / 2.0),
            ..nest
        };
        let stage = (cracked * STAGES).min(STAGES - 1.0) as usize;
        let has_cracked = self.shell.replace((shell, stage)).is_some_and(|(_, old)| old != stage);
        [(begins_fit, CueKind::Peep), (has_cracked, CueKind::Crack), (is_touched, CueKind::Sparkle)]
            .into_iter()
            .filter_map(|(happens, name)| happens.then_some(name))
    }
}

fn on_the_head(head: Transform) -> Transform {
    (head * Transform::from_translation(CAP_M).with_rotation(Quat::from_rotation_z(CAP_RAD)))
        .with_scale(Vec3::ONE)
}
