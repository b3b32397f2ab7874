//! Reaches the renderer's own systems by name, as most are private and in no set of their own.

use bevy::{
    ecs::schedule::ConditionWithAccess,
    prelude::*,
    render::{Render, RenderApp},
};

/// Adds a run condition to a system that Bevy has already put in the `Render` schedule.
pub fn run_only_if<Marker>(app: &mut App, name: &str, condition: impl SystemCondition<Marker>) {
    let schedule = app.sub_app_mut(RenderApp).get_schedule_mut(Render);
    let systems = &mut schedule.expect("the renderer has this schedule").graph_mut().systems;
    let key = systems.iter().find(|(_, system, _)| &*system.name() == name).map(|(key, ..)| key);
    let conditions = key.and_then(|key| systems.get_conditions_mut(key));
    conditions
        .unwrap_or_else(|| panic!("this version of Bevy has no {name}"))
        .push(ConditionWithAccess::new(Box::new(IntoSystem::into_system(condition))));
}
