//! Keeps the window hidden until it has been drawn in, and covered until the room is ready.

use bevy::diagnostic::FrameCount;

use crate::{
    platform::simulator::prelude::*,
    view::{BACKDROP, DrawnRoom, Icon},
};

/// The window holds whatever was in the GPU's memory until about this frame.
const FIRST_SHOWN_FRAME: u32 = 3;
/// How long the cover takes to fade.
const FADING_S: f32 = 0.4;

pub fn plugin(app: &mut App) {
    let show = |mut window: Single<&mut Window>| window.visible = true;
    app.add_systems(Update, show.run_if(|frames: Res<FrameCount>| frames.0 == FIRST_SHOWN_FRAME));
}

pub fn draw(
    rooms: Query<(), With<DrawnRoom>>,
    time: Res<Time<Real>>,
    mut screen: Screen,
    mut faded: Local<f32>,
) {
    *faded += f32::from(!rooms.is_empty()) * time.delta_secs() / FADING_S;
    if *faded >= 1.0 {
        return;
    }
    let (window, opacity) = (screen.area(), 1.0 - *faded);
    let (egg, title) = (Vec2::Y * 3.0 * EM, Vec2::NEG_Y * 3.6 * EM);
    let mut board = screen.board();
    let rocking = Vec2::from_angle(0.15 * (6.0 * time.elapsed_secs()).sin());
    board.plate(window.inflate(EM), 1.0, BACKDROP.with_alpha(opacity));
    board.disc(egg, 4.4 * EM, theme::BUTTON.with_alpha(opacity));
    board.turned_icon(Icon::Egg, egg, 6.4 * EM, rocking, Srgba::WHITE.with_alpha(opacity));
    board.write_centred("Hearthling", title, 2.4 * EM, theme::PANEL.with_alpha(opacity));
}
