//! A dragon's face on a board: white layers that its coat tints, under those that every coat shares.

use bevy::prelude::*;

use super::{
    board::Board,
    icons::{
        Icon,
        dragon_face::{CREAM, EYE, IRIS_RADIUS},
    },
    theme::{BUTTON, PANEL},
};
use crate::game::household::{Coat, Markings};

/// The colours of the skin, the accent and the iris in `art/dragon/coats.py`.
fn palette(coat: Coat) -> [Srgba; 3] {
    let colours = match coat {
        Coat::Fern => [0x3cc484, 0xff7f45, 0xffc23d],
        Coat::Ember => [0xea5a30, 0x9a3560, 0x8df07a],
        Coat::Sky => [0x70c6fa, 0xffb838, 0xffb259],
        Coat::Plum => [0x9052c2, 0x2fc4b6, 0x6fe6ff],
        Coat::Honey => [0xfccc46, 0xe8566e, 0x7cc8ff],
    };
    colours.map(u32::to_be_bytes).map(|[_, red, green, blue]| Srgba::rgb_u8(red, green, blue))
}

impl Board<'_> {
    /// A dragon's face, or else the egg.
    pub fn portrait(&mut self, looks: Option<(Coat, Markings)>, centre: Vec2, size: f32) {
        self.disc(centre, size / 2.0, BUTTON);
        let Some((coat, markings)) = looks else {
            return self.icon(Icon::Egg, centre, 0.86 * size, Srgba::WHITE);
        };
        let [coat, accent, iris] = palette(coat);
        self.icon(Icon::Head, centre, size, coat);
        if matches!(markings, Markings::Stripes | Markings::StripesAndBlaze) {
            self.icon(Icon::Stripes, centre, size, coat.mix(&Srgba::BLACK, 0.5));
        }
        if matches!(markings, Markings::Blaze | Markings::StripesAndBlaze) {
            self.icon(Icon::Blaze, centre, size, Srgba::from_u8_array(CREAM));
        }
        self.icon(Icon::Trim, centre, size, accent);
        for side in [-1.0, 1.0] {
            self.disc(centre + EYE * vec2(side, 1.0) * size / 2.0, 0.6 * IRIS_RADIUS * size, iris);
        }
        self.icon(Icon::Face, centre, size, Srgba::WHITE);
    }

    /// Draws over the eyes of a portrait.
    pub fn shut_eyes(&mut self, coat: Coat, centre: Vec2, size: f32) {
        let ([skin, ..], radius) = (palette(coat), 0.66 * IRIS_RADIUS * size);
        for side in [-1.0, 1.0] {
            let eye = centre + EYE * vec2(side, 1.0) * size / 2.0;
            self.disc(eye, radius, skin);
            self.plate(Rect::from_center_half_size(eye, vec2(0.9, 0.2) * radius), f32::MAX, PANEL);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use strum::VariantArray;
    use tiny_skia::Pixmap;

    use super::*;
    use crate::view::model::DragonModel;

    /// What becomes of linear RGB, row by row, in the model of Machado, Oliveira and Fernandes.
    const PROTANOPIA: [f32; 9] = [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052];
    const DEUTERANOPIA: [f32; 9] = [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969];

    /// The commonest colour in each of the model's coats.
    fn painted_coats() -> Vec<Srgba> {
        let model = DragonModel::default();
        let coats = model.surfaces[0].materials.iter().map(|material| {
            let texture = Pixmap::decode_png(material.colour_map.as_ref().unwrap()).unwrap();
            let mut counts = HashMap::new();
            for texel in texture.pixels() {
                *counts.entry([texel.red(), texel.green(), texel.blue()]).or_insert(0) += 1;
            }
            let (commonest, _) = counts.into_iter().max_by_key(|&(_, count)| count).unwrap();
            Srgba::from_u8_array_no_alpha(commonest)
        });
        coats.collect()
    }

    #[test]
    fn a_portrait_has_the_colour_of_the_models_coat() {
        let portraits: Vec<Srgba> = Coat::VARIANTS.iter().map(|&coat| palette(coat)[0]).collect();
        assert_eq!(portraits, painted_coats());
    }

    #[test]
    fn the_coats_differ_to_a_player_who_is_red_green_colour_blind() {
        let coats = painted_coats();
        for sight in [Mat3::IDENTITY.to_cols_array(), PROTANOPIA, DEUTERANOPIA] {
            let seen = |coat: Srgba| {
                let rgb =
                    Mat3::from_cols_array(&sight).transpose() * LinearRgba::from(coat).to_vec3();
                100.0 * Laba::from(LinearRgba::from_vec3(rgb.max(Vec3::ZERO))).to_vec3()
            };
            for (index, &coat) in coats.iter().enumerate() {
                for &other in &coats[..index] {
                    // In CIELAB, where about 2 is the least difference that can be seen.
                    let difference = seen(coat).distance(seen(other));
                    assert!(difference > 25.0, "{coat:?} and {other:?}: {difference}");
                }
            }
        }
    }
}
