//! Hands the runtime's events to the systems that want them. bevy_oxr's own plugin for this panics
//! when the runtime has gone.

use bevy::{ecs::system::SystemId, prelude::*};
use bevy_mod_openxr::{poll_events::OxrEventIn, resources::OxrInstance};

#[derive(Resource, Default, Clone)]
struct Handlers(Vec<SystemId<OxrEventIn<'static>>>);

pub trait AddEventHandler {
    /// The system runs for each event, after those that were added before it.
    fn add_event_handler<Marker>(
        &mut self,
        system: impl IntoSystem<OxrEventIn<'static>, (), Marker> + 'static,
    ) -> &mut Self;
}

impl AddEventHandler for App {
    fn add_event_handler<Marker>(
        &mut self,
        system: impl IntoSystem<OxrEventIn<'static>, (), Marker> + 'static,
    ) -> &mut Self {
        let handler = self.register_system(system);
        self.world_mut().get_resource_or_init::<Handlers>().0.push(handler);
        self
    }
}

/// Handles every event that is waiting.
pub fn poll(world: &mut World) -> openxr::Result<()> {
    let instance = world.resource::<OxrInstance>().clone();
    let mut buffer = openxr::EventDataBuffer::default();
    while let Some(event) = instance.poll_event(&mut buffer)? {
        for handler in world.resource::<Handlers>().clone().0 {
            if let Err(error) = world.run_system_with(handler, event) {
                error!("an OpenXR event was not handled: {error}");
            }
        }
    }
    Ok(())
}
