//! Changes systems that Bevy has already scheduled. Most are private, so they are found by name.

use bevy::{ecs::schedule::SystemWithAccess, prelude::*};

/// The replacement keeps each system's place among its neighbours, and always runs.
pub fn replace_systems<Marker>(
    schedule: &mut Schedule,
    is_replaced: impl Fn(&str) -> bool,
    replacement: impl IntoSystem<(), (), Marker> + Copy,
) {
    let systems = &mut schedule.graph_mut().systems;
    let keys: Vec<_> = systems
        .iter()
        .filter_map(|(key, system, _)| is_replaced(&system.name()).then_some(key))
        .collect();
    for key in keys {
        if let Some(system) = systems.get_mut(key) {
            *system = SystemWithAccess::new(Box::new(IntoSystem::into_system(replacement)));
        }
        systems.get_conditions_mut(key).map(Vec::clear);
    }
}
