//! One made-up room, and the anchors that a headset would report for it.

use bevy::prelude::*;

use crate::{
    base::geometry::at_height,
    world::room::{Label, SceneAnchor},
};

/// The height of a ceiling.
pub const HEIGHT_M: f32 = 2.5;
/// The height of a door.
const DOOR_M: f32 = 2.0;
/// How many steps a flight of stairs has.
const STEPS: u8 = 15;
/// The thickness of a table's top and legs, and of a partition, in the mesh.
const SLAB_M: f32 = 0.05;

/// A rectangle that faces along the cross product of its sides.
#[derive(Clone, Copy)]
struct Quad {
    corner: Vec3,
    sides: [Vec3; 2],
}

pub struct RoomBuilder {
    pub area: Rect,
    floor: f32,
    height: f32,
    /// Where furniture must not stand.
    pub kept_free: Vec<Rect>,
    doors: Vec<Quad>,
    partitions: Vec<[Vec2; 2]>,
    /// Each tread, and the riser before it.
    steps: Vec<[Quad; 2]>,
    furniture: Vec<(Label, Rect, f32)>,
}

impl RoomBuilder {
    pub fn new(area: Rect, floor: f32, height: f32) -> Self {
        let (kept_free, doors, partitions, steps, furniture) = default();
        Self { area, floor, height, kept_free, doors, partitions, steps, furniture }
    }

    pub fn middle(&self) -> Vec3 {
        at_height(self.area.center(), self.floor)
    }

    /// Adds a door to the wall on this side, opposite `near`.
    pub fn door(&mut self, side: Vec2, near: Vec2, width: f32, sill: f32) {
        let middle = (near + side * 100.0).clamp(self.area.min, self.area.max);
        let half = side.perp() * width / 2.0;
        self.doors.push(Quad::upright(middle - half, middle + half, self.floor + sill, DOOR_M));
        self.kept_free.push(Rect::from_center_half_size(middle, Vec2::splat(1.0)));
    }

    pub fn partition(&mut self, from: Vec2, to: Vec2) {
        self.partitions.push([from, to]);
    }

    pub fn furniture(&mut self, label: Label, area: Rect, height: f32) {
        self.furniture.push((label, area, height));
    }

    /// Adds stairs that rise along +Z, with a landing of this length at each end.
    pub fn stairs(&mut self, landing: f32, rise: f32) {
        let Rect { min, max } = self.area;
        let (run, rise) =
            ((self.area.height() - 2.0 * landing) / f32::from(STEPS - 1), rise / f32::from(STEPS));
        for step in 0..STEPS {
            let (near, bottom) =
                (min.y + landing + run * f32::from(step), self.floor + rise * f32::from(step));
            let far = if step + 1 == STEPS { max.y } else { near + run };
            let tread = Quad::level(Rect::new(min.x, near, max.x, far), bottom + rise);
            self.steps
                .push([tread, Quad::upright(vec2(max.x, near), vec2(min.x, near), bottom, rise)]);
        }
    }

    /// With a mesh, only that shows the stairs, and it shuts every door. Without one, each tread is
    /// a labelled floor.
    pub fn anchors(&self, place: Transform, mesh_m: Option<f32>) -> Vec<SceneAnchor> {
        let before_stairs = self.steps.first().map_or(self.area.max.y, |[tread, _]| tread.corner.z);
        let bare =
            Quad::level(Rect { max: self.area.max.with_y(before_stairs), ..self.area }, self.floor);
        let floors = [bare].into_iter().chain(self.steps.iter().flatten().copied());
        let ceiling = Quad::level(self.area, self.floor + self.height).reversed();
        let walls = sides(self.area, self.floor, self.height).map(Quad::reversed);
        let labelled_floors: Vec<Quad> = match mesh_m {
            Some(_) => vec![Quad::level(self.area, self.floor)],
            None => floors.clone().collect(),
        };
        let partitions = self
            .partitions
            .iter()
            .map(|&[from, to]| Quad::upright(from, to, self.floor, self.height));
        let planes = (labelled_floors.into_iter().map(|face| (Label::Floor, face)))
            .chain([(Label::Ceiling, ceiling)])
            .chain(walls.into_iter().chain(partitions).map(|face| (Label::WallFace, face)))
            .chain(self.doors.iter().map(|&face| (Label::DoorFrame, face)));
        let mut anchors: Vec<SceneAnchor> =
            planes.map(|(label, face)| face.anchor(label)).collect();
        anchors.extend(self.furniture.iter().map(|&(label, area, height)| {
            let top = Quad::level(area, self.floor + height);
            let size = vec3(top.sides[0].length(), top.sides[1].length(), height);
            SceneAnchor {
                plane: None,
                volume: Some((Vec3::NEG_Z * height, size)),
                ..top.anchor(label)
            }
        }));
        let faces = floors.chain([ceiling]).chain(walls).chain(self.solids());
        anchors.extend(mesh_m.map(|detail| mesh(faces, detail)));
        anchors.iter_mut().for_each(|anchor| anchor.pose = place * anchor.pose);
        anchors
    }

    fn solids(&self) -> Vec<Quad> {
        let block = |area: Rect, bottom: f32, top: f32| {
            let lids = [
                Quad::level(area, self.floor + top),
                Quad::level(area, self.floor + bottom).reversed(),
            ];
            sides(area, self.floor + bottom, top - bottom)
                .into_iter()
                .chain(lids.into_iter().take(1 + usize::from(bottom > 0.0)))
        };
        let mut faces = Vec::new();
        for &[from, to] in &self.partitions {
            let area = Rect::from_corners(from, to).inflate(SLAB_M / 2.0);
            faces.extend(block(area, 0.0, self.height));
        }
        for &(label, area, height) in &self.furniture {
            if label == Label::Table {
                let legs = corners(area.inflate(-SLAB_M))
                    .map(|leg| Rect::from_center_size(leg, Vec2::splat(SLAB_M)));
                faces.extend(
                    legs.into_iter().flat_map(|leg| sides(leg, self.floor, height - SLAB_M)),
                );
            }
            let bottom = if label == Label::Table { height - SLAB_M } else { 0.0 };
            faces.extend(block(area, bottom, height));
        }
        faces
    }
}

impl Quad {
    /// Facing up.
    fn level(area: Rect, height: f32) -> Self {
        Self {
            corner: at_height(area.min, height),
            sides: [Vec3::Z * area.height(), Vec3::X * area.width()],
        }
    }

    fn upright(from: Vec2, to: Vec2, bottom: f32, height: f32) -> Self {
        Self {
            corner: at_height(from, bottom),
            sides: [at_height(to - from, 0.0), Vec3::Y * height],
        }
    }

    fn reversed(self) -> Self {
        Self { sides: [self.sides[1], self.sides[0]], ..self }
    }

    fn anchor(self, label: Label) -> SceneAnchor {
        let [(x, width), (y, height)] = self.sides.map(Vec3::normalize_and_length);
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)));
        SceneAnchor {
            labels: label.name(),
            pose: Transform::from_translation(self.corner).with_rotation(rotation),
            plane: Some(Rect::new(0.0, 0.0, width, height)),
            ..default()
        }
    }
}

fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(min.x, max.y), max, vec2(max.x, min.y)]
}

/// Facing out.
fn sides(area: Rect, bottom: f32, height: f32) -> [Quad; 4] {
    let corners = corners(area);
    [0, 1, 2, 3].map(|side| Quad::upright(corners[side], corners[(side + 1) % 4], bottom, height))
}

fn mesh(faces: impl Iterator<Item = Quad>, detail: f32) -> SceneAnchor {
    let mut mesh = SceneAnchor { labels: "GLOBAL_MESH".into(), ..default() };
    for Quad { corner, sides } in faces {
        let [columns, rows] = sides.map(|side| (side.length() / detail).ceil() as u32);
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let (own, above) =
                (mesh.vertices.len() as u32, mesh.vertices.len() as u32 + columns + 1);
            mesh.vertices.push(
                corner
                    + sides[0] * column as f32 / columns as f32
                    + sides[1] * row as f32 / rows as f32,
            );
            if row < rows && column < columns {
                mesh.indices.extend([own, own + 1, above + 1, own, above + 1, above]);
            }
        }
    }
    mesh
}
