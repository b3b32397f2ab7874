//! Draws the watch that opens the menu, and the menu.

use bevy::prelude::*;

use super::{Boards, LIT, PANEL};
use crate::{
    game::menu::{self, Menu},
    input::Tracking,
};

/// The radius of the watch's face.
const WATCH_M: f32 = 0.02;
/// The colour of the menu's captions that are not buttons.
const PLAIN_TEXT: Srgba = Srgba::rgb(0.78, 0.77, 0.84);

pub fn draw(menu: Res<Menu>, player: Res<Tracking>, mut boards: ResMut<Boards>) {
    if let Some(watch) = menu.watch {
        let mut board = boards.facing(watch.point, player.head, 1.0);
        board.disc(Vec2::ZERO, WATCH_M, PANEL);
        board.disc(Vec2::ZERO, WATCH_M * watch.progress, LIT);
        board.text("Menu", Vec2::ZERO, 0.7 * WATCH_M);
    }
    let Some(panel) = &menu.panel else {
        return;
    };
    let mut board = boards.at(panel.pose);
    board.panel(menu::SIZE_M);
    for cell in &panel.cells {
        match cell.button {
            Some(_) => board.button(&cell.caption, cell.area, panel.poke.is_over(cell.area)),
            None => board.text_in(&cell.caption, cell.area, PLAIN_TEXT),
        }
    }
}
