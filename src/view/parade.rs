//! How a set of finds dances round the dragon that is showing it off. None passes before its face.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::game::household::{Find, FindSet, PER_SET, SetTheme};

/// A find is this many times its size in a show.
const SIZE: f32 = 1.7;

pub fn poses(
    set: FindSet,
    dragon: Transform,
    eyes: Vec3,
    seconds: f32,
) -> impl Iterator<Item = (Find, Transform)> {
    let stage = dragon.looking_at(eyes.with_y(dragon.translation.y), Vec3::Y);
    set.finds().zip(0_u8..).map(move |(find, place)| {
        (
            find,
            stage
                * figure(set.theme(), f32::from(place) / PER_SET as f32, seconds)
                    .with_scale(Vec3::splat(SIZE)),
        )
    })
}

/// From the dragon's feet, with -Z towards the player. `share` is how far round the find is from the first.
fn figure(theme: SetTheme, share: f32, seconds: f32) -> Transform {
    let round = |turns_per_s: f32| TAU * (share + turns_per_s * seconds).fract();
    let (at, rotation) = match theme {
        // Juggled over its head, and passed back behind it.
        SetTheme::TeaParty => {
            let (up, across) = round(0.42).sin_cos();
            (
                vec3(0.24 * across, 0.2 + 0.36 * up.max(0.3 * up), 0.06 - 0.14 * up.min(0.0)),
                Quat::from_rotation_z(0.9 * across),
            )
        }
        // A crown that turns above it.
        SetTheme::Jewels => {
            let (back, across) = round(0.25).sin_cos();
            (
                vec3(0.2 * across, 0.46 + 0.035 * back, 0.14 * back),
                Quat::from_rotation_y(0.6 * across),
            )
        }
        // They hop round it.
        SetTheme::Woodland => {
            let ((back, across), hop) = (round(0.16).sin_cos(), round(1.1).sin());
            (
                vec3(0.34 * across, 0.06 * hop.abs(), 0.36 * back),
                Quat::from_rotation_z(0.25 * hop) * Quat::from_rotation_y(-0.7 * back),
            )
        }
        // They sail past behind it, on a swell.
        SetTheme::Seaside => {
            let ((back, across), (swell, slope)) = (round(0.14).sin_cos(), round(0.7).sin_cos());
            (
                vec3(0.42 * across, 0.3 + 0.12 * back + 0.05 * swell, 0.24 + 0.1 * back),
                Quat::from_rotation_z(0.4 * slope),
            )
        }
        // They stand in a row, and bounce in turn.
        SetTheme::Band => {
            let (seat, beat) = (4.0 * share - 1.5, round(1.2).sin());
            (
                vec3((0.16 + 0.16 * seat.abs()).copysign(seat), 0.1 + 0.12 * beat.max(0.0), -0.04),
                Quat::from_rotation_z(0.3 * beat),
            )
        }
        // They are stacked on its head, and wobble.
        SetTheme::Sweets => {
            let lean = (2.6 * seconds - 2.0 * share).sin() * (0.2 + share);
            (vec3(0.07 * lean, 0.37 + 0.4 * share, -0.04), Quat::from_rotation_z(-0.4 * lean))
        }
        // They orbit its head.
        SetTheme::Sky => {
            let (up, across) = round(0.2).sin_cos();
            (
                vec3(0.38 * across, 0.26 + 0.26 * up, 0.1 - 0.14 * up),
                Quat::from_rotation_z(round(0.2)),
            )
        }
        // They swing to and fro along a rainbow.
        SetTheme::Charms => {
            let (up, across) = (PI * (0.2 + 0.8 * share) + 0.4 * (2.4 * seconds).sin()).sin_cos();
            (vec3(0.34 * across, 0.17 + 0.33 * up, 0.0), Quat::from_rotation_z(-0.6 * across))
        }
    };
    Transform::from_translation(at).with_rotation(rotation)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::hoard::TREASURE_M;

    #[test]
    fn no_find_jumps_or_passes_before_the_face() {
        let face = vec3(0.0, 0.27, -0.12);
        for &theme in SetTheme::VARIANTS {
            for (share, step) in [0.0, 0.25, 0.5, 0.75]
                .into_iter()
                .flat_map(|share| (0..720_u16).map(move |step| (share, step)))
            {
                let middle = |step: u16| {
                    figure(theme, share, f32::from(step) / 72.0) * (Vec3::Y * SIZE * TREASURE_M)
                };
                assert!(middle(step).distance(middle(step + 1)) < 0.02, "{theme:?}");
                assert!(
                    middle(step).z > 0.0 || middle(step).xy().distance(face.xy()) > 0.14,
                    "{theme:?}"
                );
            }
        }
    }
}
