//! Thin lines in the room. Bevy's gizmos give the shapes, and each line is drawn as a ribbon that
//! faces the player.

use crate::{
    input::Tracking,
    platform::simulator::prelude::*,
    view::render::{Corner, Material, Quads, RenderSystems, Shading},
};

const WIDTH_PX: f32 = 2.0;

pub fn plugin(app: &mut App) {
    let spawn_canvas = |mut commands: Commands| {
        commands.spawn((Name::new("Lines"), LineCanvas, Material::new(Shading::Sprite)));
    };
    app.init_resource::<RoomLines>()
        .add_systems(Startup, spawn_canvas)
        .add_systems(PostUpdate, show.before(RenderSystems::Upload));
}

/// What has been drawn in this frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct RoomLines(GizmoAsset);

#[derive(Component)]
#[require(Quads)]
struct LineCanvas;

fn show(
    mut lines: ResMut<RoomLines>,
    (player, head, window): (Res<Tracking>, Res<Head>, Single<&Window>),
    mut quads: Single<&mut Quads, With<LineCanvas>>,
) {
    let (eye, ahead) = (player.head.translation, *player.head.forward());
    let half_width_rad = WIDTH_PX * head.half_view() / window.height();
    let ribbon = |(ends, colours): (&[Vec3], &[LinearRgba])| {
        let across = (ends[1] - eye).cross(ends[0] - eye).try_normalize()?;
        // This goes negative behind the player, which keeps the part in front evenly wide.
        let half_width = |end: Vec3| half_width_rad * ahead.dot(end - eye);
        Some([(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)].map(|(end, side)| Corner {
            position: ends[end] + across * side * half_width(ends[end]),
            uv: Vec2::ZERO,
            colour: colours[end],
        }))
    };
    let singles = lines.list_positions.chunks(2).zip(lines.list_colors.chunks(2));
    // Strips are parted by points that are not numbers, which make no ribbon.
    let strips = lines.strip_positions.windows(2).zip(lines.strip_colors.windows(2));
    quads.0 = singles.chain(strips).filter_map(ribbon).collect();
    lines.clear();
}
