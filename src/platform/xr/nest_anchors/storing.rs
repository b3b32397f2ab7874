//! Makes an anchor at the player's latest choice, and saves it. Each step is a request that an
//! event answers. After a failure it starts again, or an older choice would come back.

use bevy::prelude::*;
use openxr::{Event, SpaceComponentTypeFB as Component};

use super::stored::NestAnchor;
use crate::platform::xr::{
    check,
    entities::{EntityApi, RETRY_S, Request},
    frame::Locator,
    scene::RELOCALISING,
};

/// A choice is given up after this many tries.
const TRIES: u8 = 4;

#[derive(Default)]
pub struct AnchorSaver {
    /// A place in the room that has yet to be saved.
    chosen: Option<Vec3>,
    /// With the place that it is for, which may no longer be the choice.
    step: Option<(SaveStep, Vec3)>,
    /// Seconds until a step is given up or, without one, until the next try.
    time_left: f32,
    tries: u8,
}

#[derive(Clone, Copy)]
enum SaveStep {
    Creating(Request),
    Enabling(NestAnchor),
    Saving(NestAnchor),
    Saved(NestAnchor),
}

impl AnchorSaver {
    pub fn choose(&mut self, place: Vec3) {
        (self.chosen, self.tries) = (Some(place), 0);
    }

    /// Call when the headset may have been moved, as another try would anchor the wrong place.
    pub fn try_no_more(&mut self) {
        self.tries = TRIES;
    }

    pub fn is_busy(&self) -> bool {
        self.chosen.is_some() || self.step.is_some()
    }

    /// Call once a frame. `from_origin` takes a place from the room's frame to the runtime's.
    pub fn go_on(
        &mut self,
        api: &EntityApi,
        locator: &Locator,
        from_origin: impl Fn(Vec3) -> Vec3,
        seconds: f32,
    ) -> openxr::Result<()> {
        self.time_left -= seconds;
        let Some(place) = self.chosen.filter(|_| self.time_left <= 0.0) else {
            return Ok(());
        };
        match self.step {
            Some((SaveStep::Saved(_), _)) => return Ok(()),
            Some(_) => return self.take(Err(openxr::sys::Result::TIMEOUT_EXPIRED), api),
            None if self.tries >= TRIES => {
                self.chosen = None;
                return Ok(());
            }
            None => (self.time_left, self.tries) = (RETRY_S, self.tries + 1),
        }
        let request =
            api.create_anchor(Transform::from_translation(from_origin(place)), locator)?;
        (self.step, self.time_left) =
            (Some((SaveStep::Creating(request), place)), RELOCALISING.as_secs_f32());
        Ok(())
    }

    pub fn handle(&mut self, event: Event, api: &EntityApi) -> openxr::Result<()> {
        let save = |anchor: NestAnchor| api.save(anchor.space).map(|_| SaveStep::Saving(anchor));
        let next = match (event, self.step.map(|(step, _)| step)) {
            (Event::SpatialAnchorCreateCompleteFB(made), Some(SaveStep::Creating(request)))
                if request == made.request_id().into_raw() =>
            {
                let anchor = NestAnchor { space: made.space(), uuid: made.uuid().data };
                self.take(check(made.result()).map(|()| SaveStep::Enabling(anchor)), api)?;
                let is_storable = api.enable(anchor.space, Component::STORABLE);
                is_storable
                    .and_then(|is| if is { save(anchor) } else { Ok(SaveStep::Enabling(anchor)) })
            }
            (Event::SpaceSetStatusCompleteFB(set), Some(SaveStep::Enabling(anchor)))
                if set.space() == anchor.space =>
            {
                check(set.result()).and_then(|()| save(anchor))
            }
            (Event::SpaceSaveCompleteFB(saved), Some(SaveStep::Saving(anchor)))
                if saved.space() == anchor.space =>
            {
                check(saved.result()).map(|()| SaveStep::Saved(anchor))
            }
            _ => return Ok(()),
        };
        self.take(next, api)
    }

    /// The anchor that has just been saved, and its place.
    pub fn take_saved(&mut self) -> Option<(NestAnchor, Vec3)> {
        let Some((SaveStep::Saved(anchor), place)) = self.step else {
            return None;
        };
        (self.step, self.time_left) = (None, 0.0);
        self.chosen.take_if(|chosen| *chosen == place);
        Some((anchor, place))
    }

    fn take(&mut self, next: openxr::Result<SaveStep>, api: &EntityApi) -> openxr::Result<()> {
        let last = self.step.take();
        if next.is_err() {
            self.time_left = RETRY_S;
            if let Some((SaveStep::Enabling(anchor) | SaveStep::Saving(anchor), _)) = last {
                api.destroy(anchor.space);
            }
        }
        let next = next?;
        self.step = last.map(|(_, place)| (next, place));
        Ok(())
    }
}
