//! A board that covers the window, so that the simulator's interface is the same as the game's.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    input::{PlayerCommand, SourceCommands, Tracking},
    view::{Board, Boards, CardLayout, NEAR_PLANE_M, theme},
};

/// The camera's vertical field of view, with no zoom. Any wider, and a face is too small to read.
pub const FOV_RAD: f32 = 1.05;
/// The size of ordinary text, in the screen's units.
pub const EM: f32 = 16.0;
/// The space between the window's edge and what is drawn along it.
const MARGIN: f32 = 16.0;
/// The height of the bar of prompts along the bottom.
pub const KEY_BAR: f32 = 2.5 * EM;
/// The fewest and the most units that the window is high. Between them a unit is a pixel.
const HEIGHTS: Range<f32> = 540.0..720.0;
/// The fewest units that the window is wide.
const NARROWEST: f32 = 840.0;

#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    boards: ResMut<'w, Boards>,
    layout: ResMut<'w, CardLayout>,
    tracking: Res<'w, Tracking>,
    window: Single<'w, 's, &'static Window>,
}

impl Screen<'_, '_> {
    /// The whole window, from its middle with +Y up.
    pub fn area(&self) -> Rect {
        let aspect = self.window.width() / self.window.height();
        let height = self.window.height().clamp(HEIGHTS.start, HEIGHTS.end).max(NARROWEST / aspect);
        Rect::from_center_size(Vec2::ZERO, vec2(aspect, 1.0) * height)
    }

    pub fn inside_margins(&self) -> Rect {
        self.area().inflate(-MARGIN)
    }

    /// Keeps cards off this area in the next frame.
    pub fn reserve(&mut self, area: Rect) {
        let area = self.in_layout(area);
        self.layout.prompts.push(area);
    }

    /// Whether something here would cover neither a face nor the menu nor a card.
    pub fn is_free(&self, area: Rect) -> bool {
        self.layout.is_free(self.in_layout(area))
    }

    /// Takes the free place nearest to `wanted`, for something of this size.
    pub fn place(&mut self, size: Vec2, wanted: Vec2) -> Vec2 {
        let unit = self.unit();
        self.layout.place(size * unit, wanted * unit, Vec2::ZERO) / unit
    }

    /// Where a point of the room is. One that is behind the player is far outside the window.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.layout.project(self.tracking.head, point) / self.unit()
    }

    /// Marks points of the room, so that they show against any colour. None is drawn on a face.
    pub fn dots(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let seen = points.into_iter().map(|point| self.project(point));
        let dots: Vec<Vec2> =
            seen.filter(|&at| self.is_free(Rect::from_center_size(at, Vec2::ONE))).collect();
        let mut board = self.board();
        for (radius, ink) in [(0.3 * EM, theme::PANEL), (0.21 * EM, theme::ACCENT)] {
            dots.iter().for_each(|&at| board.disc(at, radius, ink));
        }
    }

    /// The length of the screen's unit, 1 m from the eyes.
    fn unit(&self) -> f32 {
        2.0 * (FOV_RAD / 2.0).tan() / self.area().height()
    }

    fn in_layout(&self, area: Rect) -> Rect {
        Rect { min: area.min * self.unit(), max: area.max * self.unit() }
    }

    /// The board lies just beyond the near plane, where nothing can hide it.
    pub fn board(&mut self) -> Board<'_> {
        let pose = self.layout.board_pose(self.tracking.head, Vec2::ZERO, 1.1 * NEAR_PLANE_M);
        let pose = pose.with_scale(pose.scale * self.unit());
        self.boards.at(pose)
    }
}

/// Tells the layout where cards may go, and the game how much of the room the window shows.
pub fn measure(mut screen: Screen, mut commands: ResMut<SourceCommands>, mut told: Local<Vec2>) {
    let mut area = screen.inside_margins();
    area.min.y += KEY_BAR + MARGIN / 2.0;
    let bounds = screen.in_layout(area);
    screen.layout.bounds = bounds;
    screen.layout.prompts.clear();
    // A window that is minimised has no size.
    if bounds.min.is_finite() && std::mem::replace(&mut *told, -bounds.min) != -bounds.min {
        commands.push(PlayerCommand::SetFieldOfView(*told));
    }
}
