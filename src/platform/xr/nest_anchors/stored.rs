//! The nest's stored anchors. Their UUIDs are of no use on another device, so they are listed
//! beside the save and not in it.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, tasks::IoTaskPool};
use bevy_mod_openxr::spaces::OxrSpaceExt;
use bevy_mod_xr::spaces::XrSpace;
use openxr::{Event, SpaceComponentTypeFB as Component, sys};

use super::warn_of;
use crate::{
    base::files,
    platform::xr::{
        check,
        entities::{EntityApi, Request, Uuid},
        frame::Locator,
        scene::RELOCALISING,
    },
};

/// The list's name in the save's folder.
const FILE: &str = "nest-anchors.json";
/// The most places that are remembered.
const MOST: usize = 8;
/// The wait before asking again for anchors that the headset has not recognised.
const ASK_EVERY_S: f32 = 2.5;

#[derive(Clone, Copy, PartialEq)]
pub struct NestAnchor {
    pub space: sys::Space,
    pub uuid: Uuid,
}

#[derive(Default)]
pub struct StoredAnchors {
    file: PathBuf,
    /// The latest choice is first.
    uuids: Vec<Uuid>,
    loaded: Vec<NestAnchor>,
    query: Option<Request>,
    searched_for: f32,
    /// The value of `searched_for` at which the next query is made.
    ask_at: f32,
}

impl StoredAnchors {
    pub fn listed_in(folder: &Path) -> Self {
        let file = folder.join(FILE);
        let parse = |text: &str, _: &mut _| files::from_json(&files::parse_json(text)?);
        let read = file.exists().then(|| files::read(&file, files::FileKind::Save, parse));
        let uuids = read.and_then(|read| read.map_err(warn_of).ok()).unwrap_or_default();
        Self { file, uuids, ..default() }
    }

    /// Call when the headset may be somewhere new.
    pub fn search_again(&mut self) {
        (self.searched_for, self.ask_at) = (0.0, 0.0);
    }

    /// Call once a frame. It asks for as long as a headset may take to recognise a room.
    pub fn search(&mut self, api: &mut EntityApi, seconds: f32) -> openxr::Result<()> {
        self.searched_for += seconds;
        if self.searched_for > RELOCALISING.as_secs_f32() {
            self.query = None;
        } else if self.searched_for >= self.ask_at && self.query.is_none() {
            self.ask_at = self.searched_for + ASK_EVERY_S;
            // An anchor that has been loaded may yet have failed to be made locatable.
            let enabled = self.enable_loaded(api);
            let missing: Vec<Uuid> =
                self.uuids.iter().copied().filter(|&uuid| self.anchor(uuid).is_none()).collect();
            let query = (!missing.is_empty()).then(|| api.query_anchors(&missing)).transpose();
            self.query = query.inspect_err(|&error| _ = api.drops_filter_after(error))?;
            enabled?;
        }
        Ok(())
    }

    pub fn handle(&mut self, event: Event, api: &mut EntityApi) -> openxr::Result<()> {
        let is_ours = |request: openxr::AsyncRequestIdFB| self.query == Some(request.into_raw());
        match event {
            Event::SpaceQueryResultsAvailableFB(found) if is_ours(found.request_id()) => {
                let results = api.results(found.request_id().into_raw())?;
                self.loaded
                    .extend(results.into_iter().map(|(space, uuid)| NestAnchor { space, uuid }));
                self.enable_loaded(api)
            }
            Event::SpaceQueryCompleteFB(done) if is_ours(done.request_id()) => {
                self.query = None;
                check(done.result()).inspect_err(|&error| _ = api.drops_filter_after(error))
            }
            Event::SpaceEraseCompleteFB(erased) => {
                api.destroy(erased.space());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Each with its place from the tracking origin, and the latest choice first.
    pub fn located(
        &self,
        api: &EntityApi,
        locator: &Locator,
    ) -> impl Iterator<Item = (NestAnchor, Vec3)> {
        let loaded = self.uuids.iter().filter_map(|&uuid| self.anchor(uuid));
        loaded.filter(|anchor| api.has(anchor.space, Component::LOCATABLE)).filter_map(|anchor| {
            let pose = locator.locate(XrSpace::from_raw_openxr_space(anchor.space))?;
            Some((anchor, pose.translation))
        })
    }

    pub fn add(
        &mut self,
        anchor: NestAnchor,
        replaced: &[NestAnchor],
        api: &EntityApi,
    ) -> openxr::Result<()> {
        self.uuids.retain(|&uuid| replaced.iter().all(|old| old.uuid != uuid));
        self.uuids.insert(0, anchor.uuid);
        self.uuids.truncate(MOST);
        self.loaded.push(anchor);
        let (file, list) = (self.file.clone(), serde_json::json!(self.uuids).to_string());
        let write = async move { files::write_atomically(&file, list).unwrap_or_else(warn_of) };
        IoTaskPool::get().spawn(write).detach();
        let mut unlisted = self.loaded.extract_if(.., |old| !self.uuids.contains(&old.uuid));
        unlisted.try_for_each(|old| api.erase(old.space).map(drop))
    }

    fn anchor(&self, uuid: Uuid) -> Option<NestAnchor> {
        self.loaded.iter().copied().find(|anchor| anchor.uuid == uuid)
    }

    /// An anchor must be storable to be erased. One's failure does not hold up the others.
    fn enable_loaded(&self, api: &EntityApi) -> openxr::Result<()> {
        let wanted = self.loaded.iter().flat_map(|anchor| {
            [Component::LOCATABLE, Component::STORABLE].map(|component| (anchor.space, component))
        });
        let lacking = wanted.filter(|&(space, component)| !api.has(space, component));
        let outcomes: Vec<_> =
            lacking.map(|(space, component)| api.enable(space, component)).collect();
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}
