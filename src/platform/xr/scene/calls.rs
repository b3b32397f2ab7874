//! Safe wrappers for Meta's scene extensions, which the `openxr` crate has only as raw pointers.
//!
//! Every call here is sound for the same reasons: `SceneApi` holds only the functions of enabled
//! extensions and keeps their session alive, the runtime checks handles, and each pointer is to a
//! local of the stated type or to a buffer of the stated capacity.
#![expect(unsafe_code, reason = "this is the OpenXR boundary")]

use std::{
    ffi::{CStr, c_void},
    ptr,
};

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToVec2, ToVec3},
    session::OxrSession,
};
use openxr::{
    AsyncRequestIdFB, Result, SpaceComponentTypeFB as Component, raw,
    sys::{self, Handle, Space, UuidEXT},
};

use crate::{platform::xr::check, world::room::Anchor};

/// The semantic labels that the game understands. The runtime reports any other as OTHER.
const KNOWN_LABELS: &CStr = c"FLOOR,CEILING,WALL_FACE,INVISIBLE_WALL_FACE,DOOR_FRAME,WINDOW_FRAME,\
    WALL_ART,TABLE,COUCH,BED,STORAGE,SCREEN,LAMP,PLANT,GLOBAL_MESH,OTHER";
/// The most rooms that one query asks the runtime for.
const MOST_ROOMS: u32 = 100;
/// The nil UUID, which fills buffers before the runtime writes to them.
const NO_UUID: UuidEXT = UuidEXT { data: [0; 16] };

pub type Uuid = [u8; 16];
pub type Request = u64;

pub struct SceneApi {
    session: OxrSession,
    entity: raw::SpatialEntityFB,
    query: raw::SpatialEntityQueryFB,
    container: raw::SpatialEntityContainerFB,
    scene: raw::SceneFB,
    capture: Option<raw::SceneCaptureFB>,
    mesh: Option<raw::SpatialEntityMeshMETA>,
    /// Whether queries ask only for what is stored on this headset, as Meta's samples do.
    pub filters_by_storage: bool,
}

#[derive(Default)]
pub struct Layout {
    pub floor: Uuid,
    pub ceiling: Uuid,
    pub walls: Vec<Uuid>,
}

/// The two-call idiom: `call` gets a capacity and a buffer, and returns its result and the count.
fn two_call<T: Clone>(
    blank: T,
    mut call: impl FnMut(u32, *mut T) -> (sys::Result, u32),
) -> Result<Vec<T>> {
    let (result, mut count) = call(0, ptr::null_mut());
    check(result)?;
    while count > 0 {
        let mut buffer = vec![blank.clone(); count as usize];
        match call(count, buffer.as_mut_ptr()) {
            (sys::Result::ERROR_SIZE_INSUFFICIENT, needed) if needed > count => count = needed,
            (result, written) => {
                buffer.truncate(written as usize);
                return check(result).map(|()| buffer);
            }
        }
    }
    Ok(Vec::new())
}

fn start(call: impl FnOnce(&mut AsyncRequestIdFB) -> sys::Result) -> Result<Request> {
    let mut request = AsyncRequestIdFB::from_raw(0);
    check(call(&mut request)).map(|()| request.into_raw())
}

impl SceneApi {
    /// There is none on a runtime without the extensions.
    pub fn new(session: &OxrSession) -> Option<Self> {
        let extensions = session.instance().exts();
        Some(Self {
            session: session.clone(),
            entity: extensions.fb_spatial_entity?,
            query: extensions.fb_spatial_entity_query?,
            container: extensions.fb_spatial_entity_container?,
            scene: extensions.fb_scene?,
            capture: extensions.fb_scene_capture,
            mesh: extensions.meta_spatial_entity_mesh,
            filters_by_storage: extensions.fb_spatial_entity_storage.is_some(),
        })
    }

    pub fn query_rooms(&self) -> Result<Request> {
        let local = on_this_headset();
        let filter = sys::SpaceComponentFilterInfoFB {
            ty: sys::SpaceComponentFilterInfoFB::TYPE,
            next: self.storage_filter(&local),
            component_type: Component::ROOM_LAYOUT,
        };
        self.query((&raw const filter).cast(), MOST_ROOMS)
    }

    pub fn query_anchors(&self, uuids: &[Uuid]) -> Result<Request> {
        let (local, mut uuids) =
            (on_this_headset(), uuids.iter().map(|&data| UuidEXT { data }).collect::<Vec<_>>());
        let filter = sys::SpaceUuidFilterInfoFB {
            ty: sys::SpaceUuidFilterInfoFB::TYPE,
            next: self.storage_filter(&local),
            uuid_count: uuids.len() as u32,
            uuids: uuids.as_mut_ptr(),
        };
        self.query((&raw const filter).cast(), filter.uuid_count)
    }

    fn storage_filter(&self, filter: &sys::SpaceStorageLocationFilterInfoFB) -> *const c_void {
        if self.filters_by_storage { ptr::from_ref(filter).cast() } else { ptr::null() }
    }

    fn query(
        &self,
        filter: *const sys::SpaceFilterInfoBaseHeaderFB,
        max_result_count: u32,
    ) -> Result<Request> {
        let info = sys::SpaceQueryInfoFB {
            ty: sys::SpaceQueryInfoFB::TYPE,
            next: ptr::null(),
            query_action: sys::SpaceQueryActionFB::LOAD,
            max_result_count,
            timeout: sys::Duration::NONE,
            filter,
            exclude_filter: ptr::null(),
        };
        start(|request| unsafe {
            (self.query.query_spaces)(self.session.as_raw(), (&raw const info).cast(), request)
        })
    }

    /// The results that have arrived for a query. Each can be read once.
    pub fn results(&self, request: Request) -> Result<Vec<(Space, Uuid)>> {
        let results = two_call(
            sys::SpaceQueryResultFB { space: Space::NULL, uuid: NO_UUID },
            |capacity, buffer| {
                let mut out = sys::SpaceQueryResultsFB {
                    ty: sys::SpaceQueryResultsFB::TYPE,
                    next: ptr::null_mut(),
                    result_capacity_input: capacity,
                    result_count_output: 0,
                    results: buffer,
                };
                let result = unsafe {
                    (self.query.retrieve_space_query_results)(
                        self.session.as_raw(),
                        AsyncRequestIdFB::from_raw(request),
                        &mut out,
                    )
                };
                (result, out.result_count_output)
            },
        )?;
        Ok(results.into_iter().map(|result| (result.space, result.uuid.data)).collect())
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

    /// Whether a component is supported, enabled and not about to change.
    pub fn has(&self, space: Space, component: Component) -> bool {
        let mut status = sys::SpaceComponentStatusFB {
            ty: sys::SpaceComponentStatusFB::TYPE,
            next: ptr::null_mut(),
            enabled: false.into(),
            change_pending: false.into(),
        };
        self.supports(space, component)
            && check(unsafe {
                (self.entity.get_space_component_status)(space, component, &mut status)
            })
            .is_ok()
            && status.enabled.into()
            && !bool::from(status.change_pending)
    }

    fn supports(&self, space: Space, component: Component) -> bool {
        let supported = two_call(Component::LOCATABLE, |capacity, buffer| {
            let mut count = 0;
            (
                unsafe {
                    (self.entity.enumerate_space_supported_components)(
                        space, capacity, &mut count, buffer,
                    )
                },
                count,
            )
        });
        supported.is_ok_and(|supported| supported.contains(&component))
    }

    /// Returns whether the anchor is locatable already. If not, an event will tell.
    pub fn make_locatable(&self, space: Space) -> Result<bool> {
        if !self.supports(space, Component::LOCATABLE) {
            return Err(sys::Result::ERROR_SPACE_COMPONENT_NOT_SUPPORTED_FB);
        }
        let info = sys::SpaceComponentStatusSetInfoFB {
            ty: sys::SpaceComponentStatusSetInfoFB::TYPE,
            next: ptr::null(),
            component_type: Component::LOCATABLE,
            enabled: true.into(),
            timeout: sys::Duration::NONE,
        };
        match start(|request| unsafe {
            (self.entity.set_space_component_status)(space, &info, request)
        }) {
            Err(sys::Result::ERROR_SPACE_COMPONENT_STATUS_ALREADY_SET_FB) => Ok(true),
            Ok(_) | Err(sys::Result::ERROR_SPACE_COMPONENT_STATUS_PENDING_FB) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub fn destroy(&self, space: Space) {
        if let Err(error) = check(unsafe { (self.session.instance().fp().destroy_space)(space) }) {
            warn!("cannot free an anchor: {error}");
        }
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
            (
                unsafe {
                    (self.container.get_space_container)(self.session.as_raw(), room, &mut out)
                },
                out.uuid_count_output,
            )
        })?;
        Ok(uuids.into_iter().map(|uuid| uuid.data).collect())
    }

    pub fn layout(&self, room: Space) -> Result<Layout> {
        let mut layout = Layout::default();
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
        Ok(Layout { walls: walls.into_iter().map(|uuid| uuid.data).collect(), ..layout })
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
            (
                unsafe {
                    (self.scene.get_space_semantic_labels)(self.session.as_raw(), space, &mut out)
                },
                out.buffer_count_output,
            )
        })?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())
    }

    /// An anchor's labels and every shape that it has.
    pub fn read(&self, space: Space, pose: Transform) -> Result<Anchor> {
        let (session, mut anchor) =
            (self.session.as_raw(), Anchor { labels: self.labels(space)?, pose, ..default() });
        if self.has(space, Component::BOUNDED_2D) {
            let mut plane = sys::Rect2Df::default();
            check(unsafe { (self.scene.get_space_bounding_box2_d)(session, space, &mut plane) })?;
            let corner = vec2(plane.offset.x, plane.offset.y);
            anchor.plane = Some(Rect {
                min: corner,
                max: corner + vec2(plane.extent.width, plane.extent.height),
            });
            let boundary = two_call(sys::Vector2f::default(), |capacity, vertices| {
                let mut out = sys::Boundary2DFB {
                    ty: sys::Boundary2DFB::TYPE,
                    next: ptr::null(),
                    vertex_capacity_input: capacity,
                    vertex_count_output: 0,
                    vertices,
                };
                (
                    unsafe { (self.scene.get_space_boundary2_d)(session, space, &mut out) },
                    out.vertex_count_output,
                )
            });
            // The rectangle will do for a plane that has no outline.
            anchor.boundary = boundary.unwrap_or_default().iter().map(ToVec2::to_vec2).collect();
        }
        if self.has(space, Component::BOUNDED_3D) {
            let mut volume = sys::Rect3DfFB::default();
            check(unsafe { (self.scene.get_space_bounding_box3_d)(session, space, &mut volume) })?;
            let sys::Rect3DfFB { offset, extent } = volume;
            anchor.volume = Some((
                vec3(offset.x, offset.y, offset.z),
                vec3(extent.width, extent.height, extent.depth),
            ));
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

fn on_this_headset() -> sys::SpaceStorageLocationFilterInfoFB {
    sys::SpaceStorageLocationFilterInfoFB {
        ty: sys::SpaceStorageLocationFilterInfoFB::TYPE,
        next: ptr::null(),
        location: sys::SpaceStorageLocationFB::LOCAL,
    }
}
