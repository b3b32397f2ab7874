//! A picture of a room from above, with +X to the right and +Z down.

use std::path::Path;

use bevy::prelude::*;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke};

use crate::{
    base::files::{self, FileError},
    view::lettering::{self, Rgba, paint},
    world::{baked_home::BakedHome, room::Label},
};

/// The length of the plan's longer side, which sets its scale.
const LONGEST_SIDE_PX: f32 = 1000.0;
/// The picture's least width, so that the legend fits under a narrow room.
const NARROWEST_PX: f32 = 640.0;
/// The height of the legend's strip, under the plan.
const LEGEND_PX: f32 = 40.0;
/// The height of the letters in labels and in the legend.
const TEXT_PX: f32 = 16.0;

/// The background colour.
const PAPER: Rgba = [255, 255, 255, 255];
/// The colour of text, walls and furniture outlines.
const INK: Rgba = [40, 40, 48, 255];
/// The colour of the metre grid and of the navmesh's edges.
const GRID: Rgba = [0, 0, 0, 28];
/// The colour of the floor where nothing else is drawn.
const FLOOR: Rgba = [238, 232, 220, 255];
/// The colour of the scan mesh's obstacles.
const CLUTTER: Rgba = [176, 172, 168, 255];
/// The colour of the navmesh's largest island.
const WALKABLE: Rgba = [128, 204, 150, 255];
/// The colour of the navmesh's other islands, which have no walking route to the start.
const CUT_OFF: Rgba = [150, 190, 232, 255];
/// The colour of labelled furniture. Translucent, so that the navmesh shows through.
const FURNITURE: Rgba = [224, 130, 50, 110];
/// The colour of the navmesh on the furniture.
const ON_FURNITURE: Rgba = [240, 214, 96, 255];

pub fn save_plan(baked_home: &BakedHome, path: &Path) -> Result<(), FileError> {
    files::save_png(&draw(baked_home).pixels, path)
}

/// Draws the storey that the player starts on.
fn draw(baked_home: &BakedHome) -> PlanCanvas {
    let home = &baked_home.home;
    let eyes = baked_home.start().y + 1.0;
    let is_level = |&index: &usize| {
        index == 0 || (home.rooms[index].floor.lowest()..home.rooms[index].top).contains(&eyes)
    };
    let storey: Vec<usize> = (0..home.rooms.len()).filter(is_level).collect();
    let bounds = storey
        .iter()
        .fold(Rect::EMPTY, |bounds, &room| bounds.union(home.rooms[room].floor.bounds()));
    let mut canvas = PlanCanvas::new(bounds.inflate(0.5));
    storey.iter().for_each(|&room| draw_room(&mut canvas, baked_home, room));
    canvas.text("(start)", canvas.pixel(baked_home.start().xz()));
    canvas.axes();
    canvas.legend(&[
        ("walkable", WALKABLE),
        ("cut off", CUT_OFF),
        ("furniture", FURNITURE),
        ("its top", ON_FURNITURE),
        ("scan", CLUTTER),
    ]);
    canvas
}

fn draw_room(canvas: &mut PlanCanvas, baked_home: &BakedHome, index: usize) {
    let (room, nav) = (&baked_home.home.rooms[index], &baked_home.nav);
    for triangle in room.floor.triangles() {
        canvas.fill(&triangle.vertices, FLOOR);
    }
    for triangle in &room.scan {
        if (0.1..1.0).contains(&room.floor.height_above(triangle.centroid())) {
            canvas.fill(&triangle.vertices, CLUTTER);
        }
    }
    for edge in room.floor.outline() {
        canvas.outline(&edge, INK, 4.0);
    }
    room.thresholds.iter().for_each(|triangle| canvas.fill(&triangle.vertices, FLOOR));
    let (on_furniture, on_floor): (Vec<_>, Vec<_>) =
        nav.triangles(index).partition(|(_, island)| island.is_furniture);
    for (triangle, island) in on_floor {
        let colour = if island == baked_home.spots[0].island { WALKABLE } else { CUT_OFF };
        canvas.fill(&triangle.vertices, colour);
        canvas.outline(&triangle.vertices, GRID, 1.0);
    }
    for volume in &room.volumes {
        canvas.fill(&volume.section(1.0), FURNITURE);
        canvas.outline(&volume.section(1.0), INK, 1.0);
    }
    on_furniture.iter().for_each(|(triangle, _)| canvas.fill(&triangle.vertices, ON_FURNITURE));
    for volume in &room.volumes {
        // What stands on furniture is named a line lower, so that both can be read.
        let line = if matches!(volume.label, Label::Table | Label::Storage) { -0.6 } else { 0.6 };
        let name = format!("{:?}", volume.label).to_lowercase();
        canvas.text(&name, canvas.pixel(volume.centre.xz()) + Vec2::Y * line * TEXT_PX);
    }
}

struct PlanCanvas {
    pixels: Pixmap,
    area: Rect,
    pixels_per_metre: f32,
}

impl PlanCanvas {
    fn new(area: Rect) -> Self {
        let pixels_per_metre = LONGEST_SIDE_PX / area.size().max_element();
        let size = area.size() * pixels_per_metre;
        let mut pixels = Pixmap::new(size.x.max(NARROWEST_PX) as u32, (size.y + LEGEND_PX) as u32)
            .expect("the size is bounded");
        let [red, green, blue, alpha] = PAPER;
        pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));

        Self { pixels, area, pixels_per_metre }
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        (point - self.area.min) * self.pixels_per_metre
    }

    fn polygon(&self, corners: &[Vec3]) -> Option<tiny_skia::Path> {
        let mut corners = corners.iter().map(|corner| self.pixel(corner.xz()));
        let mut path = PathBuilder::new();
        let first = corners.next()?;
        path.move_to(first.x, first.y);
        corners.for_each(|corner| path.line_to(corner.x, corner.y));
        path.close();
        path.finish()
    }

    fn fill(&mut self, corners: &[Vec3], colour: Rgba) {
        if let Some(path) = self.polygon(corners) {
            // Smoothed edges would show the seams between triangles.
            let paint = Paint { anti_alias: false, ..paint(colour) };
            self.pixels.fill_path(&path, &paint, FillRule::Winding, default(), None);
        }
    }

    fn outline(&mut self, corners: &[Vec3], colour: Rgba, width: f32) {
        if let Some(path) = self.polygon(corners) {
            let stroke = Stroke { width, ..default() };
            self.pixels.stroke_path(&path, &paint(colour), &stroke, default(), None);
        }
    }

    fn square(&mut self, corner: Vec2, side: f32, colour: Rgba) {
        if let Some(square) = tiny_skia::Rect::from_xywh(corner.x, corner.y, side, side) {
            let paint = Paint { anti_alias: false, ..paint(colour) };
            self.pixels.fill_rect(square, &paint, default(), None);
        }
    }

    fn text(&mut self, text: &str, centre: Vec2) {
        lettering::write(&mut self.pixels, text, centre, TEXT_PX, INK);
    }

    /// A line at each metre, numbered so that positions for scripts can be read off.
    fn axes(&mut self) {
        let Rect { min, max } = self.area;
        let stride = (50.0 / self.pixels_per_metre).ceil() as usize;
        let marks = |from: f32, to: f32| {
            (from.ceil() as i32..=to.floor() as i32).step_by(stride).map(|mark| mark as f32)
        };
        for x in marks(min.x, max.x) {
            self.outline(&[vec3(x, 0.0, min.y), vec3(x, 0.0, max.y)], GRID, 1.0);
            self.text(&format!("x={x}"), self.pixel(vec2(x, min.y)) + Vec2::Y * TEXT_PX);
        }
        for z in marks(min.y, max.y) {
            self.outline(&[vec3(min.x, 0.0, z), vec3(max.x, 0.0, z)], GRID, 1.0);
            self.text(&format!("z={z}"), self.pixel(vec2(min.x, z)) + Vec2::X * 1.5 * TEXT_PX);
        }
    }

    fn legend(&mut self, entries: &[(&str, Rgba)]) {
        let y = self.pixels.height() as f32 - LEGEND_PX / 2.0;
        for (column, &(name, colour)) in entries.iter().enumerate() {
            let x = 20.0 + column as f32 * 150.0;
            self.square(vec2(x, y - TEXT_PX / 2.0), TEXT_PX, colour);
            self.text(&format!("{name:10}"), vec2(x + 4.0 * TEXT_PX, y));
        }
    }
}
