//! Models each labelled box of a scan as a plain piece of furniture. Its seats and tops are at the
//! heights where the dragon stands on the scan.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::{
    base::geometry::{at_height, least_by},
    world::{
        room::{
            Label, Pieces, Room, Volume,
            built_in::{
                furniture::{self, BLUE, CHARCOAL, CREAM, OCHRE, WALNUT},
                joinery::Furnishing,
            },
        },
        solid::Solid,
    },
};

/// The colour of bedding.
const LILAC: Srgba = Srgba::rgb(0.72, 0.66, 0.82);
/// A box that ends within this height of the floor stands on it.
const STANDS_M: f32 = 0.2;
/// A table top's thickness, and a leg's.
const TIMBER_M: f32 = 0.045;
/// The thickness of a couch's back and arms, at most.
const PADDING_M: f32 = 0.24;
/// An edge must rise this far above the seat to be drawn as a back or an arm.
const RISE_M: f32 = 0.07;
/// A seat is drawn this far below the scan's median, so that shadows in its hollows still show.
const DIP_M: f32 = 0.02;
/// The shares of a box's half width at which heights are sampled.
const SAMPLES: [f32; 5] = [-0.6, -0.3, 0.0, 0.3, 0.6];

/// Returns the boxes that the furniture accounts for. The rest of the scan is clutter.
pub fn build(room: &Room, solid: &Solid, model: &mut Pieces) -> Vec<Volume> {
    let is_scanned = room.unscanned_volumes().is_empty();
    let mut drawn = Vec::new();
    for volume in &room.volumes {
        let piece = FurniturePiece::new(room, solid, volume);
        let bulk = match volume.label {
            Label::Table if is_scanned => piece.table(model),
            Label::Table | Label::Storage => piece.cupboard(room, model),
            Label::Couch => piece.upholstery(BLUE, model),
            Label::Bed => piece.upholstery(LILAC, model),
            Label::Screen => piece.screen(model),
            Label::Lamp => piece.stretched(furniture::lamp, model),
            Label::Plant => piece.stretched(furniture::plant, model),
            // The mesh knows such a thing's shape better than its box does.
            _ if is_scanned => continue,
            _ => piece.block(CREAM, model),
        };
        drawn.push(bulk);
    }
    drawn
}

#[derive(Clone, Copy)]
struct FurniturePiece<'a> {
    solid: &'a Solid,
    /// The middle of its underside. Its front is its +Z.
    base: Transform,
    size: Vec3,
}

impl<'a> FurniturePiece<'a> {
    fn new(room: &Room, solid: &'a Solid, volume: &Volume) -> Self {
        let (foot, ground) = (volume.point(Vec3::NEG_Y), room.ground_height(volume.centre));
        let bottom = if foot.y - ground < STANDS_M { ground - 0.02 } else { foot.y };
        let base = Transform::from_translation(foot.with_y(bottom)).with_rotation(volume.rotation);
        Self { solid, base, size: volume.size.with_y(volume.top() - bottom).max(Vec3::splat(0.03)) }
    }

    /// The same box, with each of its sides as the front.
    fn turns(self) -> [Self; 4] {
        [0_u8, 1, 2, 3].map(|quarters| Self {
            base: self.base
                * Transform::from_rotation(Quat::from_rotation_y(f32::from(quarters) * FRAC_PI_2)),
            size: if quarters % 2 == 0 { self.size } else { self.size.zyx() },
            ..self
        })
    }

    /// The scan's median height above the base, at these shares of the half size.
    fn height(self, points: impl Iterator<Item = Vec2>) -> f32 {
        let heights = points.map(|point| {
            let above = self.base * at_height(point * self.size.xz() / 2.0, self.size.y + 0.08);
            let hit = self.solid.below(above, self.size.y);
            hit.map_or(0.0, |hit| hit.point.y - self.base.translation.y)
        });
        let mut heights: Vec<f32> = heights.collect();
        heights.sort_by(f32::total_cmp);
        heights[heights.len() / 2]
    }

    fn top(self) -> f32 {
        self.height(SAMPLES.into_iter().flat_map(|x| SAMPLES.map(|z| vec2(x, z))))
    }

    /// The height along its back.
    fn back(self) -> f32 {
        let along = |z| self.height(SAMPLES.into_iter().map(|x| vec2(x, z)));
        along(-0.85).max(along(-0.7))
    }

    fn bulk(self, heights: std::ops::Range<f32>) -> Volume {
        Volume {
            label: Label::Other,
            centre: self.base * (Vec3::Y * heights.start.midpoint(heights.end)),
            rotation: self.base.rotation,
            size: self.size.with_y(heights.end - heights.start),
        }
    }

    fn block(self, colour: Srgba, model: &mut Pieces) -> Volume {
        Furnishing::at(model, self.base).finish(colour, 0.025).trim(self.size, Vec3::ZERO);
        self.bulk(0.0..self.size.y)
    }

    /// A scan seldom catches a table's legs.
    fn table(self, model: &mut Pieces) -> Volume {
        let top =
            Some(self.top()).filter(|top| (top - self.size.y).abs() < 0.12).unwrap_or(self.size.y);
        let mut table = Furnishing::at(model, self.base);
        table
            .finish(WALNUT.mix(&OCHRE, 0.4), 0.012)
            .trim(self.size.with_y(TIMBER_M), Vec3::Y * (top - TIMBER_M));
        for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let foot = at_height(corner * (self.size.xz() / 2.0 - TIMBER_M), 0.0);
            table
                .finish(WALNUT, 0.0)
                .trim(vec3(TIMBER_M, (top - TIMBER_M).max(0.01), TIMBER_M), foot);
        }
        self.bulk(top - 0.1..top)
    }

    /// Its doors are on the long side that is farther from the walls.
    fn cupboard(self, room: &Room, model: &mut Pieces) -> Volume {
        let middle = room.floor.bounds().center();
        let cost = |turn: &Self| {
            turn.base.forward().xz().dot(middle - turn.base.translation.xz()) - 10.0 * turn.size.x
        };
        let piece = least_by(self.turns(), cost).unwrap_or(self);
        let mut cupboard = Furnishing::at(model, piece.base);
        cupboard.finish(WALNUT.mix(&OCHRE, 0.6), 0.012).trim(piece.size, Vec3::ZERO);
        if piece.size.x.min(piece.size.y) > 0.25 {
            furniture::doors(&mut cupboard, (piece.size.x / 0.5).round() as u8, piece.size, CREAM);
        }
        piece.bulk(0.0..piece.size.y)
    }

    /// A couch or a bed: cushions on a base, and a back or an arm at each edge where the scan rises.
    fn upholstery(self, cloth: Srgba, model: &mut Pieces) -> Volume {
        let piece = least_by(self.turns(), |turn| -turn.back()).unwrap_or(self);
        let front = SAMPLES.into_iter().flat_map(|x| [0.0, 0.25, 0.5].map(|z| vec2(x, z)));
        let seat = Some(piece.height(front))
            .filter(|&seat| seat > 0.15)
            .map_or(piece.size.y, |seat| seat - DIP_M);
        for side in piece.turns().into_iter().filter(|side| side.back() > seat + RISE_M) {
            let size = vec3(side.size.x, side.back(), PADDING_M.min(side.size.z / 4.0));
            Furnishing::at(model, side.base)
                .finish(cloth, 0.06)
                .trim(size, Vec3::Z * (size.z - side.size.z) / 2.0);
        }
        let (mut thing, inside) = (Furnishing::at(model, piece.base), piece.size - 0.04);
        thing.finish(cloth, 0.02).trim(inside.with_y(0.65 * seat), Vec3::ZERO);
        let cushions = (inside.x / 0.75).round().clamp(1.0, 8.0);
        for cushion in 0..cushions as u8 {
            let x = inside.x * ((f32::from(cushion) + 0.5) / cushions - 0.5);
            let size =
                vec3(inside.x / cushions - 0.01, 0.35 * seat, inside.z).max(Vec3::splat(0.01));
            thing.finish(cloth.mix(&CREAM, 0.15), 0.05).trim(size, vec3(x, 0.65 * seat, 0.01));
        }
        piece.bulk(0.0..piece.size.y)
    }

    fn screen(self, model: &mut Pieces) -> Volume {
        let piece = least_by(self.turns(), |turn| turn.size.z).unwrap_or(self);
        let mut screen = Furnishing::at(model, piece.base);
        let is_standing = self.solid.below(piece.base * vec3(0.0, 0.05, 0.06), STANDS_M).is_some();
        let neck = if is_standing { 0.08 * piece.size.y } else { 0.0 };
        screen
            .finish(CHARCOAL, 0.012)
            .trim(vec3(piece.size.x, piece.size.y - neck, 0.05), Vec3::Y * neck);
        if is_standing {
            screen.finish(CHARCOAL, 0.0).trim(vec3(0.1, neck, 0.03), Vec3::ZERO);
            screen.trim(vec3(0.3 * piece.size.x, 0.012, piece.size.z.min(0.2)), Vec3::ZERO);
        }
        piece.bulk(0.0..piece.size.y)
    }

    /// A piece of the built-in room, made to fill the box.
    fn stretched(self, make: fn(&mut Pieces, Vec2), model: &mut Pieces) -> Volume {
        let mut own = Pieces::default();
        make(&mut own, Vec2::ZERO);
        let place = self.base.with_scale(self.size / own.volumes[0].size);
        model.scenery.extend(own.scenery.into_iter().map(|(triangle, colour)| {
            (Triangle3d { vertices: triangle.vertices.map(|vertex| place * vertex) }, colour)
        }));
        self.bulk(0.0..self.size.y)
    }
}
