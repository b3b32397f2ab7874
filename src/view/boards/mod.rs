//! The whole interface, as flat panels: thought bubbles, hints, notices, the menu and the
//! simulator's prompts. Each is rebuilt every frame, and all of them together are one draw call.

mod atlas;
mod board;
mod floating;
mod games;
mod hints;
mod icons;
mod layout;
mod menu;
mod news;
mod portrait;
mod tags;
pub mod theme;
mod thoughts;
mod widgets;

use bevy::prelude::*;
pub use board::{Board, Boards};
pub use hints::wrap;
pub use icons::Icon;
pub use layout::CardLayout;
pub use widgets::{ButtonState, Symbol};

use super::{ViewSystems, quads::Quads, unlit::Unlit};

pub fn plugin(app: &mut App) {
    // The most pressing card asks first, so that two never show in one frame.
    let cards =
        (games::draw, tags::draw_news, tags::draw_sign, hints::draw_hint, hints::draw_notices);
    app.init_resource::<Boards>()
        .init_resource::<CardLayout>()
        .add_systems(Startup, spawn_canvas)
        .add_systems(
            Update,
            (layout::begin_frame, thoughts::draw, cards.chain(), menu::draw)
                .chain()
                .in_set(ViewSystems::Props),
        )
        .add_systems(PostUpdate, show.in_set(BoardSystems).before(bevy::asset::AssetEventSystems));
}

/// Hands the frame's boards to the renderer. What is drawn just before this lies over the rest.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoardSystems;

#[derive(Component)]
struct BoardCanvas;

fn spawn_canvas(mut commands: Commands, assets: Res<AssetServer>, mut boards: ResMut<Boards>) {
    let canvas =
        Quads::canvas(&assets, Unlit::translucent(assets.add(boards.atlas.first_image()), 100.0));
    commands.spawn((Name::new("Boards"), BoardCanvas, canvas));
}

fn show(
    mut boards: ResMut<Boards>,
    canvas: Single<(&Mesh3d, &MeshMaterial3d<Unlit>), With<BoardCanvas>>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
    mut materials: ResMut<Assets<Unlit>>,
) {
    let (mesh, material) = *canvas;
    std::mem::take(&mut boards.quads).show_on(mesh, &mut meshes);
    // Changing the material has it bind the new texture.
    if boards.atlas.has_grown()
        && let Some(material) = materials.get_mut(material).map(|material| material.into_inner())
        && let Some(mut image) =
            material.texture.as_ref().and_then(|texture| images.get_mut(texture))
    {
        boards.atlas.write_to(&mut image);
    }
}
