//! Where the den's furnishings are drawn. A new one springs up, and one that is in use comes to the dragon's side.

use std::f32::consts::TAU;

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    cue::{Cue, CueKind},
    treasures::DrawnTreasures,
};
use crate::{
    base::geometry::{approach, blend},
    game::{
        furnishings::{Furnishings, focal_point_of, place_in_use},
        household::SetTheme,
        pet::PetStatus,
    },
    input::Tracking,
};

/// How long a new one takes to spring up, and one that is in use to move and swell.
const SPRINGING_S: f32 = 1.4;
const SWELLING_S: f32 = 0.8;
/// What that adds to its size, and how far and how often it then bounces.
const SWELL: f32 = 0.15;
const BOUNCE: f32 = 0.04;
const BEAT_S: f32 = 0.5;

#[derive(Resource, Default)]
pub struct DrawnFurnishings {
    pub poses: Vec<(SetTheme, Transform)>,
    /// How many stand. The fraction is how far the newest has sprung up.
    standing: Option<f32>,
    /// For each theme, from 0 to 1.
    swollen: [f32; SetTheme::VARIANTS.len()],
}

pub fn place(
    (built, treasures, time): (Res<Furnishings>, Res<DrawnTreasures>, Res<Time>),
    (pets, player): (Query<&PetStatus>, Res<Tracking>),
    (mut drawn, mut cues): (ResMut<DrawnFurnishings>, MessageWriter<Cue>),
) {
    let (seconds, beats) = (time.delta_secs(), time.elapsed_secs() / BEAT_S);
    drawn.poses.clear();
    let Some(frame) = treasures.frame else { return };
    let standing = approach(
        drawn.standing.unwrap_or(built.len() as f32),
        built.len() as f32,
        seconds / SPRINGING_S,
    );
    drawn.standing = Some(standing);
    for (&(theme, pose), number) in built.iter().zip(0_u8..) {
        let is_used = pets.iter().any(|status| status.look.furnishing == Some(theme));
        let swollen =
            approach(drawn.swollen[theme as usize], f32::from(is_used), seconds / SWELLING_S);
        let size = EaseFunction::ElasticOut.sample_clamped(standing - f32::from(number)).max(0.01);
        let bounce = vec3(-1.0, 1.0, -1.0) * BOUNCE * (TAU * beats).sin();
        let stage = frame.looking_at(player.head.translation.with_y(frame.translation.y), Vec3::Y);
        let placed = blend(
            frame * pose,
            stage * Transform::from_translation(place_in_use(theme)),
            EaseFunction::SmoothStep.sample_clamped(swollen),
        );
        let pose = placed * Transform::from_scale(size * (1.0 + swollen * (SWELL + bounce)));
        if is_used && beats.fract() < seconds / BEAT_S {
            cues.write(Cue::at(effect_of(theme), pose * focal_point_of(theme)));
        }
        drawn.swollen[theme as usize] = swollen;
        drawn.poses.push((theme, pose));
    }
}

fn effect_of(theme: SetTheme) -> CueKind {
    match theme {
        SetTheme::TeaParty => CueKind::Wisp,
        SetTheme::Woodland => CueKind::Moths,
        SetTheme::Seaside => CueKind::Froth,
        SetTheme::Band | SetTheme::Sweets => CueKind::Fondness,
        SetTheme::Jewels | SetTheme::Charms | SetTheme::Sky => CueKind::Twinkle,
    }
}
