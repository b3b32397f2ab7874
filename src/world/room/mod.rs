//! One model of a room, whatever it was read from. Metres, right-handed, +Y up.

mod anchor;
pub mod built_in;
mod floor;
pub(super) mod formats;
mod inferred;
mod label;
mod limits;
mod pieces;
mod plain_floor;
mod scanned_floor;
mod volume;

use std::collections::BTreeMap;

pub use anchor::{SceneAnchor, anchors_to_json};
use bevy::prelude::*;
pub use floor::Floor;
pub use label::Label;
pub use pieces::{Pieces, RoomSurface};
pub use plain_floor::FloorCircle;
pub use volume::Volume;

use crate::base::{files::Warnings, geometry::shifted};

/// How far the air goes above the highest floor of a room that has no ceiling.
const OPEN_TOP_M: f32 = 2.98;
/// The most air above the floor under a high ceiling: two storeys, for a stairwell.
const TALLEST_M: f32 = 6.0;

#[derive(Debug, Clone)]
pub struct Room {
    pub floor: Floor,
    /// The height at which the room's air ends.
    pub top: f32,
    pub walls: Vec<RoomSurface>,
    /// The other flat things: ceiling, doors, windows, art, table tops and the risers of steps.
    pub planes: Vec<RoomSurface>,
    pub volumes: Vec<Volume>,
    /// The scan mesh, facing the room's air. Empty if there is none.
    pub scan: Vec<Triangle3d>,
    /// Where each anchor but the furniture is, by its UUID. Empty if the scan names none.
    pub anchors: BTreeMap<String, Vec3>,
    /// What to draw of the furniture instead of the scan. Only the built-in room has any.
    pub scenery: Vec<(Triangle3d, Srgba)>,
    /// How far the scan's floor lies above the labelled one, if the scan covers the floor.
    pub scan_floor_offset: Option<f32>,
    /// Set if the room is a plain floor, and not a scan.
    pub plain: Option<FloorCircle>,
    /// The floor of this room's half of each doorway. Joining rooms into a home fills this in.
    pub thresholds: Vec<Triangle3d>,
    /// The scan's triangles that are treads of stairs. Joining rooms fills this in too.
    pub stairs: Vec<Triangle3d>,
    /// Solid blocks where live depth has seen something that the scan lacks.
    pub obstacles: Vec<Volume>,
}

impl Room {
    pub fn built_in() -> Self {
        Self::assemble(built_in::living_room(), &mut Warnings::new())
            .expect("the built-in room has a floor")
    }

    pub fn is_built_in(&self) -> bool {
        !self.scenery.is_empty()
    }

    /// A bare round floor, fenced in, for a player who has no scan.
    pub fn plain_floor(centre: Vec3, radius: f32) -> Result<Self, String> {
        Self::fenced_floor(centre, &[radius; plain_floor::SIDES])
            .map(|room| Self { plain: Some(FloorCircle { centre, radius }), ..room })
    }

    /// A fenced floor whose corners are these distances from `centre`, at evenly spaced angles.
    pub fn fenced_floor(centre: Vec3, spokes: &[f32]) -> Result<Self, String> {
        Self::assemble(plain_floor::pieces(centre, spokes), &mut Warnings::new())
    }

    pub fn assemble(mut pieces: Pieces, warnings: &mut Warnings) -> Result<Self, String> {
        limits::check_pieces(&pieces)?;
        pieces.drop_unusable(warnings);
        let (mut level, mut walls, mut planes) = (Vec::new(), Vec::new(), Vec::new());
        for mut surface in pieces.surfaces {
            if surface.label == Label::Floor {
                // A triangle of the floor that is not level is the riser of a step.
                level
                    .extend(surface.triangles.extract_if(.., |triangle| Floor::is_level(triangle)));
            }
            match surface.label {
                _ if surface.triangles.is_empty() => {}
                label if label.is_wall() => walls.push(surface),
                _ => planes.push(surface),
            }
        }
        let mut floor = Floor::new(level)
            .or_else(|| {
                inferred::floor(&walls, &pieces.scan).inspect(|_| {
                    warnings
                        .push("the room has no floor, so one is made from the rest of it".into())
                })
            })
            .ok_or_else(|| match warnings.last() {
                Some(warning) => format!("the room has no floor, after the game {warning}"),
                None => "the room has no floor".into(),
            })?;
        limits::check_floor(&floor)?;
        let flat = walls.iter().chain(&planes).flat_map(|surface| &surface.triangles);
        let all = flat.chain(floor.triangles()).chain(&pieces.scan).copied();
        limits::check_surface(&floor, all, &pieces.volumes)?;
        let Pieces { mut scan, mut volumes, anchors, scenery, .. } = pieces;
        let scan_floor_offset = scanned_floor::align(&mut scan, &mut floor, &mut walls, warnings);
        walls.extend(inferred::missing_walls(&floor, &walls));
        for plane in &planes {
            let Some(volume) = inferred::missing_box(plane, &floor, &volumes) else {
                continue;
            };
            if scan_floor_offset.is_some() && !inferred::is_shown(&volume, &scan) {
                warnings
                    .push(format!("the mesh misses a {}, so its box is added", plane.label.name()));
                scan.extend(volume.triangles());
            }
            volumes.push(volume);
        }
        Ok(Self {
            top: top(&floor, &planes),
            floor,
            walls,
            planes,
            volumes,
            scan,
            anchors,
            scenery,
            scan_floor_offset,
            plain: None,
            thresholds: Vec::new(),
            stairs: Vec::new(),
            obstacles: Vec::new(),
        })
    }

    /// The room, assembled again from changed pieces, just as a recording of it would be.
    pub fn amended(&self, change: impl FnOnce(&mut Pieces)) -> Result<Self, String> {
        let mut pieces = Pieces {
            surfaces: self.surfaces().collect(),
            volumes: self.volumes.clone(),
            scan: self.scan.clone(),
            anchors: self.anchors.clone(),
            scenery: self.scenery.clone(),
        };
        change(&mut pieces);
        Self::assemble(pieces, &mut Warnings::new())
    }

    /// All that is flat and labelled, the floor first.
    pub fn surfaces(&self) -> impl Iterator<Item = RoomSurface> {
        let floor = RoomSurface { label: Label::Floor, triangles: self.floor.triangles().to_vec() };
        [floor].into_iter().chain(self.walls.iter().chain(&self.planes).cloned())
    }

    /// The height of the floor that things stand on, under or nearest to `point`.
    pub fn ground_height(&self, point: Vec3) -> f32 {
        self.floor.below(point).y + self.scan_floor_offset.unwrap_or(0.0)
    }

    /// Whether `point` is over its floor and under its top.
    pub fn encloses(&self, point: Vec3) -> bool {
        point.y < self.top
            && self.floor.lowest_at(point.xz()).is_some_and(|floor| point.y > floor - 0.1)
    }

    /// What items bounce off. The walls count even with a scan, which can run on through a window.
    pub fn solid_triangles(&self) -> impl Iterator<Item = Triangle3d> {
        let enclosure = self.enclosure().flat_map(|surface| &surface.triangles);
        let flat = self.scan.iter().chain(enclosure).chain(&self.thresholds).copied();
        let boxes = self.unscanned_volumes().iter().chain(&self.obstacles);
        flat.chain(self.underlay()).chain(boxes.flat_map(Volume::triangles))
    }

    /// The walls, and the planes that close the room with them.
    pub fn enclosure(&self) -> impl Iterator<Item = &RoomSurface> {
        use Label::*;
        let closes =
            |plane: &&RoomSurface| matches!(plane.label, Ceiling | DoorFrame | WindowFrame | Floor);
        self.walls.iter().chain(self.planes.iter().filter(closes))
    }

    /// The labelled floor, sunk just beneath the scan's so that it only fills the scan's holes.
    pub fn underlay(&self) -> impl Iterator<Item = Triangle3d> {
        let shift = Vec3::Y * self.scan_floor_offset.map_or(0.0, |offset| offset - 0.02);
        self.floor.triangles().iter().map(move |triangle| shifted(triangle, shift))
    }

    /// The volumes that must stand in for furniture, as no usable scan shows its real shape.
    pub fn unscanned_volumes(&self) -> &[Volume] {
        if self.scan_floor_offset.is_some() { &[] } else { &self.volumes }
    }
}

fn top(floor: &Floor, planes: &[RoomSurface]) -> f32 {
    let ceilings = planes.iter().filter(|plane| plane.label == Label::Ceiling);
    let corners = ceilings.flat_map(RoomSurface::corners);
    let highest = floor.highest();
    let ceiling = corners.map(|corner| corner.y).reduce(f32::max).filter(|y| *y > highest + 1.0);
    ceiling.map_or(highest + OPEN_TOP_M, |ceiling| ceiling.min(highest + TALLEST_M))
}
