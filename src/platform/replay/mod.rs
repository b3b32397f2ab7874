//! Plays the real game with a scripted player, as fast as it can and the same way every time.

mod actions;
mod pictures;
mod puppet;
mod script;

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};

pub use pictures::Pictures;
pub use script::Script;

use self::{
    actions::{Action, Stage},
    puppet::Puppet,
    script::Step,
};
use super::{Failure, sight::Sight};
use crate::{
    events::{EventName, GameEvent},
    game::{GamePlugin, GameSystems, STEP},
    player::Tracking,
    playground::{BakeFailed, Playground},
    trace::Trace,
    view::{PoseLog, animation},
};

pub struct Outputs {
    pub trace: Option<Trace>,
    pub pictures: Option<Pictures>,
    pub poses: Option<PoseLog>,
}

pub fn run(game: GamePlugin, script: Script, outputs: Outputs) -> Result<(), Failure> {
    let Outputs { trace, pictures, poses } = outputs;
    let mut app = App::new();
    match &pictures {
        Some(pictures) => pictures.add_to(&mut app)?,
        None => {
            app.add_plugins((MinimalPlugins, TransformPlugin));
            if poses.is_some() {
                app.add_plugins(animation::plugin);
            }
        }
    }
    app.add_plugins(game).add_systems(FixedUpdate, play_script.in_set(GameSystems::Track));
    if let Some(trace) = trace {
        trace.add_to(&mut app);
    }
    if let Some(poses) = poses {
        poses.add_to(&mut app);
    }
    // These systems are so small that handing them to other threads takes longer than running them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();

    let playground = bake(&mut app)?;
    let feet = script.start.unwrap_or_else(|| playground.spots.start(&playground.nav));
    let puppet = Puppet::standing_at(feet, playground.spots.best_outlook(feet), &playground.room);
    app.insert_resource(Playback {
        steps: script.steps,
        running: 0,
        action: default(),
        puppet,
        events: Vec::new(),
        frames: 0,
        outcome: None,
    });

    let outcome = loop {
        let frame = app.world().resource::<Playback>().frames;
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        if let Some(pictures) = &pictures {
            pictures.take_if_due(&mut app, frame)?;
        }
        if let Some(outcome) = app.world_mut().resource_mut::<Playback>().outcome.take() {
            break outcome;
        }
    };
    if let Some(mut trace) = app.world_mut().get_resource_mut::<Trace>() {
        trace.flush()?;
    }
    if let Some(mut poses) = app.world_mut().get_resource_mut::<PoseLog>() {
        poses.flush()?;
    }
    outcome.map_err(Failure::Run)
}

/// Waits for the room, with the game's clock stopped.
fn bake(app: &mut App) -> Result<&Playground, Failure> {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    while !app.world().contains_resource::<Playground>() {
        app.update();
        if let Some(BakeFailed(error)) =
            app.world_mut().resource_mut::<Messages<BakeFailed>>().drain().next()
        {
            return Err(error.into());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(app.world().resource())
}

#[derive(Resource)]
struct Playback {
    steps: Vec<Step>,
    running: usize,
    action: Action,
    puppet: Puppet,
    /// The kinds of event since the latest `grab` or `wait_for`.
    events: Vec<EventName>,
    frames: u64,
    outcome: Option<Result<(), String>>,
}

fn play_script(
    playback: ResMut<Playback>,
    sight: Sight,
    mut tracking: ResMut<Tracking>,
    mut events: MessageReader<GameEvent>,
    trace: Option<ResMut<Trace>>,
) {
    let playback = playback.into_inner();
    for event in events.read() {
        if !playback.events.contains(&event.name) {
            playback.events.push(event.name);
        }
    }
    if let Some(mut trace) = trace {
        trace.step = playback.running;
    }
    // The first frame only puts everything in place.
    if playback.frames > 0 {
        playback.advance(&sight);
    } else if playback.steps.is_empty() {
        playback.outcome = Some(Ok(()));
    }
    playback.frames += 1;
    *tracking = playback.puppet.tracking();
}

impl Playback {
    fn advance(&mut self, sight: &Sight) {
        let step = &self.steps[self.running];
        let mut stage =
            Stage { puppet: &mut self.puppet, sight, events: &self.events, goals: default() };
        let progress = self.action.perform(step, &mut stage);
        stage.puppet.pursue(&stage.goals, sight);
        match progress {
            Ok(false) => {}
            Ok(true) => {
                if let Step::Grab { .. } | Step::WaitFor { .. } = step {
                    self.events.clear();
                }
                (self.running, self.action) = (self.running + 1, default());
                self.outcome = (self.running == self.steps.len()).then_some(Ok(()));
            }
            Err(cause) => {
                let seconds = self.frames as f32 * STEP;
                self.outcome =
                    Some(Err(format!("step {} failed at {seconds:.2} s: {cause}", self.running)));
            }
        }
    }
}
