//! Animation, rendering and sound. The view reads gameplay and never changes it, and the game runs
//! without the view.

pub mod animation;
mod assembly;
mod belongings;
mod boards;
mod cue;
mod dragon;
mod effects;
mod egg;
mod finds;
mod furnishings;
mod hands;
mod hats;
mod items;
mod keymap;
pub mod lettering;
mod light;
mod loose_trinkets;
pub mod model;
mod occluders;
mod panning;
mod parade;
mod pose_log;
pub mod render;
mod room;
mod shadow;
mod simplify;
mod soft;
mod sound;
mod teaching;
mod textures;
mod treasure_effects;
mod treasures;

pub use animation::Prop;
use bevy::{camera::visibility::RenderLayers, prelude::*};
pub use boards::{Board, BoardSystems, Boards, ButtonState, CardLayout, Icon, Symbol, theme, wrap};
pub use hands::ModelledHands;
pub use keymap::{Binding, Control};
pub use occluders::is_building_occluder;
pub use pose_log::PoseLog;
pub use room::{DrawnHome, DrawnRoom, DrawnThing, is_ready, plugin as drawn_room_plugin};
pub use sound::{Sounds, Speakers, plugin as sound_plugin};
pub use teaching::{HintWording, Teaching};

use crate::{input::Tracking, world::baked_home::BakedHome};

/// The field of view of a replay's pictures: wide, to fit both the player's feet and the far wall.
const VERTICAL_FOV_RAD: f32 = 1.34;
/// The cameras' near clipping distance. Any farther would cut open a dragon at the face.
pub const NEAR_PLANE_M: f32 = 0.03;
/// What shows where nothing is drawn, as through a wall that is not there.
pub const BACKDROP: Srgba = Srgba::rgb(0.93, 0.9, 0.84);

// What a camera sees is a choice among three layers.
/// The render layer of the dragon, the items and their shadows: all that a headset adds.
pub const GAME_LAYER: usize = 0;
/// The render layer of the drawn room and hands, for a display that cannot show the real ones.
pub const DRAWN_WORLD_LAYER: usize = 1;
/// The render layer of the room's and hands' occluders, which hide the game but are clear.
pub const OCCLUDER_LAYER: usize = 2;

/// Everything but the sound and the drawing of the room, which have plugins of their own. The app
/// must already have a [`render::Gpu`].
pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(BACKDROP.into()))
        .add_plugins((
            animation::plugin,
            render::plugin,
            light::plugin,
            occluders::plugin,
            shadow::plugin,
            dragon::plugin,
            items::plugin,
            belongings::plugin,
            egg::plugin,
            teaching::plugin,
            hands::plugin,
            effects::plugin,
            boards::plugin,
        ))
        .configure_sets(
            Update,
            (ViewSystems::Creatures, ViewSystems::Props, ViewSystems::Shadows)
                .chain()
                .run_if(resource_exists::<BakedHome>),
        )
        .add_systems(Update, follow_head);
}

/// The order of drawing, as each is placed by the one before.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum ViewSystems {
    Creatures,
    Props,
    Shadows,
}

/// Marks a camera that looks out of the player's head.
#[derive(Component)]
pub struct Eye;

pub fn eye_camera() -> impl Bundle {
    let lens = PerspectiveProjection { fov: VERTICAL_FOV_RAD, near: NEAR_PLANE_M, ..default() };
    (
        Name::new("Eye"),
        Eye,
        Camera3d::default(),
        Projection::from(lens),
        RenderLayers::from_layers(&[GAME_LAYER, DRAWN_WORLD_LAYER]),
    )
}

fn follow_head(tracking: Res<Tracking>, mut eyes: Query<&mut Transform, With<Eye>>) {
    eyes.iter_mut().for_each(|mut eye| *eye = tracking.head);
}

fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
