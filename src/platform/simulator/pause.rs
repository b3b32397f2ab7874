//! Pauses the game, and resumes it on the same key or on a click. While the menu or the tray is open,
//! that key closes it instead.

use super::prelude::*;
use crate::{game::menu::Menu, view::Binding};

pub fn is_paused(time: Res<Time<Virtual>>) -> bool {
    time.is_paused()
}

pub fn draw(mut screen: Screen) {
    let window = screen.area();
    let mut board = screen.board();
    board.plate(window.inflate(EM), 1.0, theme::PANEL.with_alpha(0.55));
    board.panel(Rect::from_center_size(Vec2::ZERO, vec2(26.0, 10.0) * EM), EM);
    board.write_centred("Paused", Vec2::Y * 3.0 * EM, 1.6 * EM, theme::INK);
    for (control, words, x) in
        [(Control::Pause, "Play on", -4.5), (Control::KeyList, "All keys", 4.5)]
    {
        let width = board.label_width(control.into(), words, EM);
        board.label(control.into(), words, Vec2::X * (x * EM - width / 2.0), EM);
    }
    let footing = "The game saves as you play. To quit, close the window.";
    board.write_centred(footing, Vec2::NEG_Y * 3.0 * EM, 0.85 * EM, theme::FAINT);
}

pub fn toggle(
    mut input: ParamSet<(Controls, ResMut<ButtonInput<MouseButton>>)>,
    (mut time, menu, head): (ResMut<Time<Virtual>>, Res<Menu>, Res<Head>),
    tray: Res<Tray>,
) {
    let is_clicked = time.is_paused() && input.p0().just_pressed(Control::Grab);
    let has_something_to_leave =
        menu.panel.is_some() || head.is_at_hoard() || (tray.is_open() && !time.is_paused());
    if is_clicked || (input.p0().just_pressed(Control::Pause) && !has_something_to_leave) {
        if time.is_paused() { time.unpause() } else { time.pause() }
    }
    // The click that resumes takes nothing.
    if is_clicked && let Binding::Button(button) = Control::Grab.spec().binding {
        input.p1().reset(button);
    }
}
