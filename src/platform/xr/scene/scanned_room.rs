//! One room of the headset's scene, as live anchors.

use bevy::prelude::*;
use bevy_mod_openxr::spaces::OxrSpaceExt;
use bevy_mod_xr::spaces::XrSpace;
use openxr::{SpaceComponentTypeFB, sys::Space};

use super::calls::{RoomLayout, SceneApi};
use crate::{
    platform::xr::{
        entities::{Request, Uuid},
        frame::Locator,
    },
    world::room::{Floor, Label, RoomSurface, SceneAnchor},
};

/// The ceiling height that is assumed for a room whose ceiling is unknown.
const USUAL_HEIGHT_M: f32 = 2.6;

pub struct ScannedRoom {
    pub space: Space,
    pub uuid: Uuid,
    pub layout: RoomLayout,
    /// How many anchors the room lists. The runtime may supply fewer.
    pub listed: usize,
    pub members: Vec<Member>,
}

pub struct Member {
    pub space: Space,
    pub uuid: Uuid,
    pub label: Label,
    /// `None` until the runtime has answered whether the anchor can be located.
    pub locatable: Option<bool>,
}

impl Member {
    pub fn xr_space(&self) -> XrSpace {
        XrSpace::from_raw_openxr_space(self.space)
    }

    pub fn locate(&self, locator: &Locator) -> Option<Transform> {
        self.locatable.filter(|&locatable| locatable).and_then(|_| locator.locate(self.xr_space()))
    }
}

impl ScannedRoom {
    /// Starts a query for the room's anchors, if it has any.
    pub fn ask_for_members(&mut self, api: &SceneApi) -> openxr::Result<Option<Request>> {
        self.layout = api.layout(self.space)?;
        let mut uuids = api.members(self.space)?;
        uuids.extend(self.layout.walls.iter().chain([&self.layout.floor, &self.layout.ceiling]));
        uuids.retain(|uuid| *uuid != Uuid::default());
        uuids.sort_unstable();
        uuids.dedup();
        self.listed = uuids.len();
        (!uuids.is_empty()).then(|| api.query_anchors(&uuids)).transpose()
    }

    pub fn admit(&mut self, api: &SceneApi, space: Space, uuid: Uuid) {
        let label = match uuid {
            _ if uuid == self.layout.floor => Label::Floor,
            _ if uuid == self.layout.ceiling => Label::Ceiling,
            _ => Label::parse(&api.labels(space).unwrap_or_default()),
        };
        let locatable = api
            .enable(space, SpaceComponentTypeFB::LOCATABLE)
            .map_or(Some(false), |ready| ready.then_some(true));
        self.members.push(Member { space, uuid, label, locatable });
    }

    pub fn is_partial(&self) -> bool {
        self.members.len() < self.listed.max(1)
    }

    pub fn is_only_part_of(&self, earlier: &Self) -> bool {
        let known = earlier.identity();
        self.is_partial()
            && self.members.len() < earlier.members.len()
            && self.identity().iter().all(|uuid| known.contains(uuid))
    }

    pub fn spaces(&self) -> impl Iterator<Item = Space> {
        self.members.iter().map(|member| member.space).chain([self.space])
    }

    /// The same for a room until it is scanned again.
    pub fn identity(&self) -> Vec<Uuid> {
        let mut uuids: Vec<Uuid> =
            self.members.iter().map(|member| member.uuid).chain([self.uuid]).collect();
        uuids.sort_unstable();
        uuids
    }

    /// Its first floor anchor that can be located, and where that is from the tracking origin.
    pub fn floor(&self, locator: &Locator) -> Option<(Uuid, Transform)> {
        let mut floors = self.members.iter().filter(|member| member.label == Label::Floor);
        floors.find_map(|floor| Some((floor.uuid, floor.locate(locator)?)))
    }

    /// Whether `head`, relative to the tracking origin, is over its floor and under its ceiling.
    pub fn encloses(&self, head: Vec3, api: &SceneApi, locator: &Locator) -> bool {
        let labelled = |label| self.members.iter().filter(move |member| member.label == label);
        let ceiling = labelled(Label::Ceiling).find_map(|ceiling| ceiling.locate(locator));
        labelled(Label::Floor).any(|floor| {
            let outline =
                floor.locate(locator).and_then(|pose| outline(&api.read(floor.space, pose).ok()?));
            outline.is_some_and(|outline| {
                let top = ceiling
                    .map_or(outline.highest() + USUAL_HEIGHT_M, |ceiling| ceiling.translation.y);
                outline.contains(head.xz()) && (outline.lowest()..top).contains(&head.y)
            })
        })
    }

    pub fn located_members(&self, locator: &Locator) -> usize {
        self.members.iter().filter(|member| member.locate(locator).is_some()).count()
    }

    /// Every anchor that can be located and read, in the frame in which `origin` is given.
    pub fn read(&self, origin: Transform, api: &SceneApi, locator: &Locator) -> Vec<SceneAnchor> {
        let anchors = self.members.iter().filter_map(|member| {
            let anchor = api.read(member.space, origin * member.locate(locator)?);
            let anchor =
                anchor.inspect_err(|error| warn!("cannot read a {:?}: {error}", member.label));
            Some(SceneAnchor { uuid: Some(u128::from_be_bytes(member.uuid)), ..anchor.ok()? })
        });
        let anchors: Vec<SceneAnchor> = anchors.collect();
        if anchors.len() < self.members.len() {
            warn!("left out {} anchor(s) of the room", self.members.len() - anchors.len());
        }
        anchors
    }
}

fn outline(anchor: &SceneAnchor) -> Option<Floor> {
    let to_world = anchor.pose.compute_affine();
    let surface = match anchor.boundary.len() {
        3.. if anchor.boundary.iter().all(|corner| corner.is_finite()) => {
            RoomSurface::polygon(Label::Floor, to_world, std::slice::from_ref(&anchor.boundary))
        }
        _ => RoomSurface::rectangle(Label::Floor, to_world, anchor.plane?),
    };
    Floor::new(surface.triangles)
}
