//! The whole interface, as flat panels: thought bubbles, hints, notices, the menu and the
//! simulator's prompts. Each is rebuilt every frame, and all of them together are one draw call.

mod atlas;
mod board;
mod floating;
mod games;
mod gauge;
mod greetings;
mod hearing;
mod hints;
mod icons;
mod layout;
mod menu;
mod news;
mod portrait;
mod tags;
pub mod theme;
mod thoughts;
mod treasure;
mod widgets;

use bevy::prelude::*;
pub use board::{Board, Boards};
pub use hints::wrap;
pub use icons::Icon;
pub use layout::CardLayout;
pub use widgets::{ButtonState, Symbol};

use super::{
    ViewSystems,
    render::{GpuAssets, ImagePatch, Material, Quads, RenderSystems, Shading},
};

pub fn plugin(app: &mut App) {
    // The most pressing card asks first, so that two never show in one frame.
    let cards = (
        games::draw,
        treasure::draw,
        hearing::draw_card,
        tags::draw_news,
        tags::draw_sign,
        hints::draw_hint,
        hints::draw_notices,
    );
    app.init_resource::<Boards>()
        .init_resource::<CardLayout>()
        .add_systems(Startup, spawn_canvas)
        .add_systems(
            Update,
            (
                layout::begin_frame,
                thoughts::draw,
                hearing::draw_microphone,
                cards.chain(),
                menu::draw,
            )
                .chain()
                .in_set(ViewSystems::Props),
        )
        .add_systems(PostUpdate, show.in_set(BoardSystems).before(RenderSystems::Upload));
}

/// Hands the frame's boards to the renderer. What is drawn just before this lies over the rest.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoardSystems;

#[derive(Component)]
struct BoardCanvas;

fn spawn_canvas(
    mut commands: Commands,
    (mut boards, mut images): (ResMut<Boards>, ResMut<Assets<Image>>),
) {
    let material = Material::textured(Shading::Board, images.add(boards.atlas.first_image()));
    commands.spawn((Name::new("Boards"), BoardCanvas, Quads::default(), material));
}

fn show(
    mut boards: ResMut<Boards>,
    canvas: Single<(&mut Quads, &Material), With<BoardCanvas>>,
    mut assets: ResMut<GpuAssets>,
) {
    let (mut quads, material) = canvas.into_inner();
    quads.clear();
    quads.append(&mut boards.quads);
    for (corner, picture) in boards.atlas.take_new_cells() {
        assets.patch(ImagePatch { image: material.colour_map.id(), corner, picture });
    }
}
