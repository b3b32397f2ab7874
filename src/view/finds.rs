//! Draws the finds. One texture has a patch for each material in each colour.

use std::f32::consts::TAU;

use bevy::{mesh::VertexAttributeValues, prelude::*};
use strum::VariantArray;

use super::{
    assembly::{Assembled, Assembly},
    model::{Surface, find_surfaces},
    render::{Material, Shading},
    textures::{add_mipmaps, texture},
    treasures::DrawnTreasures,
};
use crate::game::household::{FIND_COLOURS, Find, FindMaterial, Treasure};

/// The texture has this many patches along each side. Those after the finds' are gold.
const PATCHES: u32 = 9;
const PATCH_PX: u32 = 64;
/// The share of a patch that is left round its edge, so that its neighbours do not bleed in.
const MARGIN: f32 = 0.08;
const GOLD: Srgba = Srgba::rgb(1.0, 0.8, 0.22);

#[derive(Resource)]
pub struct FindShapes(Vec<Surface>);

pub fn spawn(
    mut commands: Commands,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
) {
    let shapes = find_surfaces();
    let mut colours = texture(PATCHES * PATCH_PX, |uv| match patch_at(uv) {
        Some((material, colour)) => paint(material, colour, (uv * PATCHES as f32).fract()),
        None => GOLD,
    });
    add_mipmaps(&mut colours);
    // Roughness is in green. Glass is smooth enough to catch the light as an eye does.
    let finish = texture(4 * PATCHES, |uv| match patch_at(uv) {
        Some((FindMaterial::Glass, _)) => Srgba::rgb(0.0, 0.3, 0.0),
        _ => Srgba::rgb(0.0, 0.62, 0.0),
    });
    let material = Material {
        finish_map: images.add(finish),
        ..Material::textured(Shading::Soft, images.add(colours))
    };
    commands.spawn((
        Name::new("Finds"),
        Assembly::<Find>::bundle(&shapes[0].mesh, &mut meshes),
        material,
    ));
    commands.insert_resource(FindShapes(shapes));
}

pub fn draw(
    (treasures, shapes): (Res<DrawnTreasures>, Res<FindShapes>),
    mut drawn: Single<Assembled<Find>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let finds = treasures.iter().filter_map(|(treasure, pose)| match treasure {
        Treasure::Find(find) => Some((find, pose)),
        Treasure::Keepsake(_) => None,
    });
    drawn.show(&finds.collect::<Vec<_>>(), |find| shapes.mesh_of(find), &mut meshes)
}

impl FindShapes {
    fn mesh_of(&self, find: Find) -> Mesh {
        let shape = self.0.iter().find(|shape| shape.name == find.shape().name());
        let mut mesh = shape.expect("art/finds.py makes every shape").mesh.clone();
        let patch = (find.material() as usize * FIND_COLOURS.len() + find.colour()) as u32;
        let corner = uvec2(patch % PATCHES, patch / PATCHES).as_vec2();
        if let Some(VertexAttributeValues::Float32x2(uvs)) =
            mesh.attribute_mut(Mesh::ATTRIBUTE_UV_0)
        {
            for uv in uvs {
                let painted = corner + MARGIN + Vec2::from(*uv) * (1.0 - 2.0 * MARGIN);
                let at = if uv[0] < 0.0 { Vec2::splat(PATCHES as f32 - 0.5) } else { painted };
                *uv = (at / PATCHES as f32).into();
            }
        }
        mesh
    }
}

fn patch_at(uv: Vec2) -> Option<(FindMaterial, Srgba)> {
    let cell = (uv * PATCHES as f32).as_uvec2();
    let patch = (cell.x + PATCHES * cell.y) as usize;
    let material = *FindMaterial::VARIANTS.get(patch / FIND_COLOURS.len())?;
    Some((material, colour_of(patch % FIND_COLOURS.len())))
}

/// By its place in [`FIND_COLOURS`].
pub fn colour_of(place: usize) -> Srgba {
    let [_, red, green, blue] = FIND_COLOURS[place].1.to_be_bytes();
    Srgba::rgb_u8(red, green, blue)
}

/// At a point from (0, 0) to (1, 1), with +Y up.
fn paint(material: FindMaterial, colour: Srgba, at: Vec2) -> Srgba {
    let contrast =
        if colour.luminance() > 0.5 { colour.mix(&Srgba::BLACK, 0.5) } else { Srgba::WHITE };
    let grid = |across: f32| {
        let point = at * across + Vec2::X * (at.y * across).floor() / 2.0;
        point.fract() - 0.5
    };
    // How far inside the pattern the point is, in widths of its soft edge.
    let (ink, depth) = match material {
        FindMaterial::Glass => (Srgba::WHITE, 0.5 * (0.75 - at.y)),
        FindMaterial::Spotted => (contrast, 9.0 * (0.33 - grid(6.0).length())),
        FindMaterial::Striped => (contrast, 2.0 * (6.0 * TAU * (at.y + 0.5 * at.x)).sin()),
        FindMaterial::Starry => (contrast, 9.0 * (0.7 - grid(4.0).abs().powf(0.6).element_sum())),
        FindMaterial::Gilded => {
            let zigzag = at.y + 0.12 * ((6.0 * at.x).fract() - 0.5).abs();
            (GOLD, 2.5 * ((4.0 * TAU * zigzag).sin() - 0.3))
        }
        FindMaterial::Marbled => {
            (contrast, 0.9 * (17.0 * at.x + 3.5 * (13.0 * at.y).sin() + 9.0 * at.y).sin())
        }
    };
    colour.mix(&ink, depth.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::household::Household;

    #[test]
    fn every_find_has_a_small_mesh() {
        let (shapes, mut household) = (FindShapes(find_surfaces()), Household::new(0));
        for _ in 0..40 {
            let triangles = shapes.mesh_of(household.next_find()).indices().unwrap().len() / 3;
            assert!((20..500).contains(&triangles), "{}", household.next_find().name());
            household.life.finds += 1;
        }
    }
}
