//! Safe wrappers for Meta's scene extensions, which the `openxr` crate has only as raw pointers.
//! They are sound for the same reasons as those in `entities.rs`.
#![expect(unsafe_code, reason = "this is the OpenXR boundary")]

use std::{ffi::CStr, ptr};

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToVec2, ToVec3},
    session::OxrSession,
};
use openxr::{
    Result, SpaceComponentTypeFB as Component, raw,
    sys::{self, Space},
};

use crate::{
    platform::xr::{
        check,
        entities::{EntityApi, NO_UUID, Request, Uuid, start, two_call},
    },
    world::room::SceneAnchor,
};

/// The semantic labels that the game understands. The runtime reports any other as OTHER.
const KNOWN_LABELS: &CStr = c"FLOOR,CEILING,WALL_FACE,INVISIBLE_WALL_FACE,DOOR_FRAME,WINDOW_FRAME,\
    WALL_ART,TABLE,COUCH,BED,STORAGE,SCREEN,LAMP,PLANT,GLOBAL_MESH,OTHER";

#[derive(Deref, DerefMut)]
pub struct SceneApi {
    #[deref]
    entities: EntityApi,
    container: raw::SpatialEntityContainerFB,
    scene: raw::SceneFB,
    capture: Option<raw::SceneCaptureFB>,
    mesh: Option<raw::SpatialEntityMeshMETA>,
}

#[derive(Default)]
pub struct RoomLayout {
    pub floor: Uuid,
    pub ceiling: Uuid,
    pub walls: Vec<Uuid>,
}

impl SceneApi {
    /// There is none on a runtime without the extensions.
    pub fn new(session: &OxrSession) -> Option<Self> {
        let extensions = session.instance().exts();
        Some(Self {
            entities: EntityApi::new(session)?,
            container: extensions.fb_spatial_entity_container?,
            scene: extensions.fb_scene?,
            capture: extensions.fb_scene_capture,
            mesh: extensions.meta_spatial_entity_mesh,
        })
    }

    /// Sends the player to Space Setup.
    pub fn capture(&self) -> Result<Request> {
        let capture = self.capture.ok_or(sys::Result::ERROR_EXTENSION_NOT_PRESENT)?;
        let info = sys::SceneCaptureRequestInfoFB {
            ty: sys::SceneCaptureRequestInfoFB::TYPE,
            next: ptr::null(),
            request_byte_count: 0,
            request: ptr::null(),
        };
        start(|request| unsafe {
            (capture.request_scene_capture)(self.session.as_raw(), &info, request)
        })
    }

    pub fn members(&self, room: Space) -> Result<Vec<Uuid>> {
        if !self.has(room, Component::SPACE_CONTAINER) {
            return Ok(Vec::new());
        }
        let uuids = two_call(NO_UUID, |capacity, uuids| {
            let mut out = sys::SpaceContainerFB {
                ty: sys::SpaceContainerFB::TYPE,
                next: ptr::null(),
                uuid_capacity_input: capacity,
                uuid_count_output: 0,
                uuids,
            };
            let result = unsafe {
                (self.container.get_space_container)(self.session.as_raw(), room, &mut out)
            };
            (result, out.uuid_count_output)
        })?;
        Ok(uuids.into_iter().map(|uuid| uuid.data).collect())
    }

    pub fn layout(&self, room: Space) -> Result<RoomLayout> {
        let mut layout = RoomLayout::default();
        if !self.has(room, Component::ROOM_LAYOUT) {
            return Ok(layout);
        }
        let walls = two_call(NO_UUID, |capacity, wall_uuids| {
            let mut out = sys::RoomLayoutFB {
                ty: sys::RoomLayoutFB::TYPE,
                next: ptr::null(),
                floor_uuid: NO_UUID,
                ceiling_uuid: NO_UUID,
                wall_uuid_capacity_input: capacity,
                wall_uuid_count_output: 0,
                wall_uuids,
            };
            let result = unsafe {
                (self.scene.get_space_room_layout)(self.session.as_raw(), room, &mut out)
            };
            // The floor and the ceiling are filled in only along with the walls.
            if capacity > 0 {
                (layout.floor, layout.ceiling) = (out.floor_uuid.data, out.ceiling_uuid.data);
            }
            (result, out.wall_uuid_count_output)
        })?;
        Ok(RoomLayout { walls: walls.into_iter().map(|uuid| uuid.data).collect(), ..layout })
    }

    pub fn labels(&self, space: Space) -> Result<String> {
        use sys::SemanticLabelsSupportFlagsFB as Flags;
        if !self.has(space, Component::SEMANTIC_LABELS) {
            return Ok(String::new());
        }
        let support = sys::SemanticLabelsSupportInfoFB {
            ty: sys::SemanticLabelsSupportInfoFB::TYPE,
            next: ptr::null(),
            flags: Flags::MULTIPLE_SEMANTIC_LABELS
                | Flags::ACCEPT_DESK_TO_TABLE_MIGRATION
                | Flags::ACCEPT_INVISIBLE_WALL_FACE,
            recognized_labels: KNOWN_LABELS.as_ptr(),
        };
        let bytes = two_call(0_u8, |capacity, buffer| {
            let mut out = sys::SemanticLabelsFB {
                ty: sys::SemanticLabelsFB::TYPE,
                next: (&raw const support).cast(),
                buffer_capacity_input: capacity,
                buffer_count_output: 0,
                buffer: buffer.cast(),
            };
            let result = unsafe {
                (self.scene.get_space_semantic_labels)(self.session.as_raw(), space, &mut out)
            };
            (result, out.buffer_count_output)
        })?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())
    }

    /// An anchor's labels and every shape that it has.
    pub fn read(&self, space: Space, pose: Transform) -> Result<SceneAnchor> {
        let (session, mut anchor) =
            (self.session.as_raw(), SceneAnchor { labels: self.labels(space)?, pose, ..default() });
        if self.has(space, Component::BOUNDED_2D) {
            let mut plane = sys::Rect2Df::default();
            check(unsafe { (self.scene.get_space_bounding_box2_d)(session, space, &mut plane) })?;
            let min = vec2(plane.offset.x, plane.offset.y);
            let max = min + vec2(plane.extent.width, plane.extent.height);
            anchor.plane = Some(Rect { min, max });
            let boundary = two_call(sys::Vector2f::default(), |capacity, vertices| {
                let mut out = sys::Boundary2DFB {
                    ty: sys::Boundary2DFB::TYPE,
                    next: ptr::null(),
                    vertex_capacity_input: capacity,
                    vertex_count_output: 0,
                    vertices,
                };
                let result =
                    unsafe { (self.scene.get_space_boundary2_d)(session, space, &mut out) };
                (result, out.vertex_count_output)
            });
            // The rectangle will do for a plane that has no outline.
            anchor.boundary = boundary.unwrap_or_default().iter().map(ToVec2::to_vec2).collect();
        }
        if self.has(space, Component::BOUNDED_3D) {
            let mut volume = sys::Rect3DfFB::default();
            check(unsafe { (self.scene.get_space_bounding_box3_d)(session, space, &mut volume) })?;
            let sys::Rect3DfFB { offset, extent } = volume;
            let size = vec3(extent.width, extent.height, extent.depth);
            anchor.volume = Some((vec3(offset.x, offset.y, offset.z), size));
        }
        if let Some(mesh) = self.mesh.filter(|_| self.has(space, Component::TRIANGLE_MESH_M)) {
            (anchor.vertices, anchor.indices) = read_mesh(mesh, space)?;
        }
        Ok(anchor)
    }
}

/// The two-call idiom again, with two buffers.
fn read_mesh(mesh: raw::SpatialEntityMeshMETA, space: Space) -> Result<(Vec<Vec3>, Vec<u32>)> {
    let info = sys::SpaceTriangleMeshGetInfoMETA {
        ty: sys::SpaceTriangleMeshGetInfoMETA::TYPE,
        next: ptr::null(),
    };
    let call = |vertices: &mut [sys::Vector3f], indices: &mut [u32]| {
        let mut out = sys::SpaceTriangleMeshMETA {
            ty: sys::SpaceTriangleMeshMETA::TYPE,
            next: ptr::null_mut(),
            vertex_capacity_input: vertices.len() as u32,
            vertex_count_output: 0,
            vertices: if vertices.is_empty() { ptr::null_mut() } else { vertices.as_mut_ptr() },
            index_capacity_input: indices.len() as u32,
            index_count_output: 0,
            indices: if indices.is_empty() { ptr::null_mut() } else { indices.as_mut_ptr() },
        };
        check(unsafe { (mesh.get_space_triangle_mesh)(space, &info, &mut out) })
            .map(|()| (out.vertex_count_output as usize, out.index_count_output as usize))
    };
    let (vertex_count, index_count) = call(&mut [], &mut [])?;
    let (mut vertices, mut indices) = (vec![default(); vertex_count], vec![0; index_count]);
    let (vertex_count, index_count) = call(&mut vertices, &mut indices)?;
    indices.truncate(index_count);
    Ok((vertices.iter().take(vertex_count).map(ToVec3::to_vec3).collect(), indices))
}
