//! Safe wrappers for Meta's spatial entities, which the `openxr` crate has only as raw pointers.
//! The scene's anchors and the game's own are both such entities.
//!
//! Every call here is sound for the same reasons: `EntityApi` holds only the functions of enabled
//! extensions and keeps their session alive, the runtime checks handles, and each pointer is to a
//! local of the stated type or to a buffer of the stated capacity.
#![expect(unsafe_code, reason = "this is the OpenXR boundary")]

use std::{ffi::c_void, ptr};

use bevy::prelude::*;
use bevy_mod_openxr::{helper_traits::ToPosef, session::OxrSession, spaces::OxrSpaceExt};
use bevy_mod_xr::spaces::XrSpace;
use openxr::{
    AsyncRequestIdFB, Result, SpaceComponentTypeFB as Component, raw,
    sys::{self, Handle, Space, UuidEXT},
};

use super::{check, frame::Locator};

/// The most rooms that one query asks the runtime for.
const MOST_ROOMS: u32 = 100;
/// The nil UUID, which fills buffers before the runtime writes to them.
pub const NO_UUID: UuidEXT = UuidEXT { data: [0; 16] };

/// The wait after a refused anchor. A headset that has only just started may not know the room yet.
pub const RETRY_S: f32 = 5.0;

pub type Uuid = [u8; 16];
pub type Request = u64;

pub struct EntityApi {
    pub session: OxrSession,
    entity: raw::SpatialEntityFB,
    query: raw::SpatialEntityQueryFB,
    storage: Option<raw::SpatialEntityStorageFB>,
    /// Whether queries ask only for what is stored on this headset, as Meta's samples do.
    filters_by_storage: bool,
}

/// The two-call idiom: `call` gets a capacity and a buffer, and returns its result and the count.
pub fn two_call<T: Clone>(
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

pub fn start(call: impl FnOnce(&mut AsyncRequestIdFB) -> sys::Result) -> Result<Request> {
    let mut request = AsyncRequestIdFB::from_raw(0);
    check(call(&mut request)).map(|()| request.into_raw())
}

impl EntityApi {
    /// There is none on a runtime without the extensions.
    pub fn new(session: &OxrSession) -> Option<Self> {
        let extensions = session.instance().exts();
        Some(Self {
            session: session.clone(),
            entity: extensions.fb_spatial_entity?,
            query: extensions.fb_spatial_entity_query?,
            storage: extensions.fb_spatial_entity_storage,
            filters_by_storage: extensions.fb_spatial_entity_storage.is_some(),
        })
    }

    /// Whether this error may be a refusal of the storage filter.
    pub fn refuses_filter(&self, error: sys::Result) -> bool {
        self.filters_by_storage && error == sys::Result::ERROR_VALIDATION_FAILURE
    }

    /// Returns whether later queries will go without that filter, because of this error.
    pub fn drops_filter_after(&mut self, error: sys::Result) -> bool {
        let drops = self.refuses_filter(error);
        self.filters_by_storage &= !drops;
        drops
    }

    pub fn can_store(&self) -> bool {
        self.storage.is_some()
    }

    /// `pose` is relative to the tracking origin. An event brings the anchor, which is locatable.
    pub fn create_anchor(&self, pose: Transform, locator: &Locator) -> Result<Request> {
        let info = sys::SpatialAnchorCreateInfoFB {
            ty: sys::SpatialAnchorCreateInfoFB::TYPE,
            next: ptr::null(),
            space: locator.base.as_raw_openxr_space(),
            pose_in_space: pose.to_posef(),
            time: locator.time(),
        };
        start(|request| unsafe {
            (self.entity.create_spatial_anchor)(self.session.as_raw(), &info, request)
        })
    }

    /// The anchor must have been made storable.
    pub fn save(&self, space: Space) -> Result<Request> {
        let storage = self.storage.ok_or(sys::Result::ERROR_EXTENSION_NOT_PRESENT)?;
        let info = sys::SpaceSaveInfoFB {
            ty: sys::SpaceSaveInfoFB::TYPE,
            next: ptr::null(),
            space,
            location: sys::SpaceStorageLocationFB::LOCAL,
            persistence_mode: sys::SpacePersistenceModeFB::INDEFINITE,
        };
        start(|request| unsafe { (storage.save_space)(self.session.as_raw(), &info, request) })
    }

    pub fn erase(&self, space: Space) -> Result<Request> {
        let storage = self.storage.ok_or(sys::Result::ERROR_EXTENSION_NOT_PRESENT)?;
        let info = sys::SpaceEraseInfoFB {
            ty: sys::SpaceEraseInfoFB::TYPE,
            next: ptr::null(),
            space,
            location: sys::SpaceStorageLocationFB::LOCAL,
        };
        start(|request| unsafe { (storage.erase_space)(self.session.as_raw(), &info, request) })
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
        let request = AsyncRequestIdFB::from_raw(request);
        let blank = sys::SpaceQueryResultFB { space: Space::NULL, uuid: NO_UUID };
        let results = two_call(blank, |capacity, buffer| {
            let mut out = sys::SpaceQueryResultsFB {
                ty: sys::SpaceQueryResultsFB::TYPE,
                next: ptr::null_mut(),
                result_capacity_input: capacity,
                result_count_output: 0,
                results: buffer,
            };
            let result = unsafe {
                (self.query.retrieve_space_query_results)(self.session.as_raw(), request, &mut out)
            };
            (result, out.result_count_output)
        });
        let results = match results {
            // A runtime may announce results again that have been read with earlier ones.
            Err(sys::Result::ERROR_VALIDATION_FAILURE) => Vec::new(),
            results => results?,
        };
        Ok(results.into_iter().map(|result| (result.space, result.uuid.data)).collect())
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
            let result = unsafe {
                (self.entity.enumerate_space_supported_components)(
                    space, capacity, &mut count, buffer,
                )
            };
            (result, count)
        });
        supported.is_ok_and(|supported| supported.contains(&component))
    }

    /// Returns whether the component is enabled already. If not, an event will tell.
    pub fn enable(&self, space: Space, component: Component) -> Result<bool> {
        if !self.supports(space, component) {
            return Err(sys::Result::ERROR_SPACE_COMPONENT_NOT_SUPPORTED_FB);
        }
        let info = sys::SpaceComponentStatusSetInfoFB {
            ty: sys::SpaceComponentStatusSetInfoFB::TYPE,
            next: ptr::null(),
            component_type: component,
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

    /// Through bevy_oxr, which makes the raw call do nothing for any space that it has located.
    pub fn destroy(&self, space: Space) {
        if let Err(error) = self.session.destroy_space(XrSpace::from_raw_openxr_space(space)) {
            warn!("cannot free an anchor: {error}");
        }
    }
}

fn on_this_headset() -> sys::SpaceStorageLocationFilterInfoFB {
    sys::SpaceStorageLocationFilterInfoFB {
        ty: sys::SpaceStorageLocationFilterInfoFB::TYPE,
        next: ptr::null(),
        location: sys::SpaceStorageLocationFB::LOCAL,
    }
}
