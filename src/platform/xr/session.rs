//! The session's lifecycle: start, focus, sleep, exit and loss.

use bevy::prelude::*;
use bevy_mod_openxr::{
    error::OxrError, poll_events::OxrEventIn, resources::OxrSessionStarted, session::OxrSession,
};
use bevy_mod_xr::session::{
    XrFirst, XrHandleEvents, XrPostSessionBegin, XrSessionCreated, XrState,
};
use openxr::{Event, SessionState, ViewConfigurationType, sys};

use super::{
    events::{self, AddEventHandler},
    runtime,
    swapchains::Swapchains,
};
use crate::{
    base::tuning::Tuning,
    game::household::Household,
    platform::Failure,
    storage::save::Saver,
    view::render::{Gpu, Pipelines},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Focused>()
        .add_event_handler(follow_session)
        .add_systems(XrFirst, poll_events.in_set(XrHandleEvents::Poll))
        .add_systems(XrFirst, answer_state.in_set(XrHandleEvents::SessionStateUpdateEvents));
}

/// Whether the game has the player's input. `XrState::Running` does not tell.
#[derive(Resource, Default, PartialEq, Deref)]
pub struct Focused(bool);

/// Why the game could not go on.
#[derive(Resource)]
pub struct SessionFailure(pub Failure);

/// Ends the game after this update, and begins no more frames.
pub fn stop(world: &mut World, cause: String) {
    world.get_resource_or_insert_with(|| SessionFailure(Failure::Run(cause)));
    world.insert_resource(OxrSessionStarted(false));
    world.write_message(AppExit::error());
}

fn poll_events(world: &mut World) {
    if let Err(error) = events::poll(world) {
        stop(world, format!("the OpenXR runtime no longer answers: {error}"));
    }
}

/// bevy_oxr's own systems for this panic when the runtime returns an error.
fn answer_state(world: &mut World) {
    let is_started = world.resource::<OxrSessionStarted>().0;
    match (*world.resource::<XrState>(), world.get_resource::<OxrSession>()) {
        (XrState::Available, None) => {
            if let Err(error) = create(world) {
                stop(world, format!("the runtime refused an OpenXR session: {error}"));
            }
        }
        (XrState::Ready, Some(session)) if !is_started => {
            match session.begin(ViewConfigurationType::PRIMARY_STEREO) {
                Ok(_) => {
                    world.insert_resource(OxrSessionStarted(true));
                    world.run_schedule(XrPostSessionBegin);
                }
                // The state has moved on, as when a system screen has just opened.
                Err(sys::Result::ERROR_SESSION_NOT_READY) => {}
                Err(error) => stop(world, format!("cannot begin the OpenXR session: {error}")),
            }
        }
        (XrState::Stopping, Some(session)) if is_started => {
            // The specification has the session stop even if this fails.
            if let Err(error) = session.end() {
                warn_once!("the OpenXR session did not end cleanly: {error}");
            }
            world.insert_resource(OxrSessionStarted(false));
        }
        _ => {}
    }
}

fn create(world: &mut World) -> Result<(), OxrError> {
    let (session, waiter, stream) = runtime::create_session(world)?;
    let (wanted, gpu) = (&world.resource::<Tuning>().headset, world.resource::<Gpu>());
    let swapchains =
        Swapchains::new(&session, *world.resource(), &gpu.device, wanted.render_scale)?;
    let samples = if wanted.antialias_samples < 4.0 { 1 } else { gpu.affordable_samples() };
    world.insert_resource(Pipelines::new(gpu, swapchains.format(), samples));
    world.insert_resource(session);
    world.insert_resource(waiter);
    world.insert_resource(stream);
    world.insert_resource(swapchains);
    world.run_schedule(XrSessionCreated);
    Ok(())
}

fn follow_session(
    event: OxrEventIn,
    mut commands: Commands,
    mut focused: ResMut<Focused>,
    saver: Option<ResMut<Saver>>,
    household: Res<Household>,
) {
    let state = match *event {
        Event::SessionStateChanged(change) => change.state(),
        Event::InstanceLossPending(_) => SessionState::LOSS_PENDING,
        _ => return,
    };
    let lost_focus = focused.set_if_neq(Focused(state == SessionState::FOCUSED)) && !**focused;
    if let Some(mut saver) = saver.filter(|_| lost_focus) {
        let _ = saver.save_now(&household);
    }
    match state {
        SessionState::EXITING => _ = commands.write_message(AppExit::Success),
        SessionState::LOSS_PENDING => commands.queue(|world: &mut World| {
            stop(world, "the OpenXR runtime lost the session; start Hearthling again".into());
        }),
        _ => {}
    }
}
