//! Plays the real game from a script or a recording, deterministically and as fast as possible.

mod actions;
mod admiring;
mod carrying;
mod context;
mod dressing;
mod games;
mod gesturing;
mod habits;
mod handling;
mod hatching;
mod headset;
mod names;
mod pictures;
mod playback;
mod prelude;
mod puppet;
mod rearranging;
mod script;
mod sound_file;
mod speaking;
mod step;
mod stroking;
mod voice;

use std::{sync::Arc, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy, window::WindowFocused};
pub use pictures::Pictures;
pub use playback::Playback;
pub use script::Script;

use crate::{
    game::{GamePlugin, calendar::Calendar, household::Household, room_adaptation::RoomAdaptation},
    input::{PlayerCommand, SourceCommands},
    platform::{
        Failure, Records,
        live_room::LiveRoom,
        quest_hands::HandQuality,
        simulated_depth::{self, TrueRoom},
    },
    storage::{
        recording::{Recorder, Recording},
        save::Saver,
        trace::Trace,
    },
    view::{PoseLog, animation},
    world::{
        baked_home::{self, BakeFailed, BakedHome},
        home::{CurrentHome, Home},
    },
};

#[derive(Default)]
pub struct Outputs {
    pub records: Records,
    pub pictures: Option<Pictures>,
    pub poses: Option<PoseLog>,
}

/// A game whose clock moves only when it is told to.
pub struct Replay {
    pub app: App,
    /// Steps of the game in each update; at most 18.
    pub stride: u32,
    pictures: Option<Pictures>,
    frames: u64,
    seed: u64,
}

impl Replay {
    /// `extras` adds anything more to the app.
    pub fn new(
        game: GamePlugin,
        outputs: Outputs,
        extras: impl FnOnce(&mut App),
    ) -> Result<Self, Failure> {
        let Outputs { records, pictures, poses } = outputs;
        let mut app = App::new();
        if let Some(pictures) = &pictures {
            pictures.add_to(&mut app)?;
        } else {
            app.add_plugins((MinimalPlugins, TransformPlugin));
            if poses.is_some() {
                app.add_plugins(animation::plugin);
            }
        }
        poses.into_iter().for_each(|poses| poses.add_to(&mut app));
        extras(&mut app);
        Ok(Self { pictures, ..Self::in_app(app, game, records)? })
    }

    /// Adds the game to an app that already has the engine.
    pub fn in_app(mut app: App, game: GamePlugin, records: Records) -> Result<Self, Failure> {
        let seed = game.seed;
        app.add_plugins((game, playback::plugin, simulated_depth::plugin))
            .add_message::<WindowFocused>();
        records.add_to(&mut app);
        app.finish();
        app.cleanup();

        let mut replay = Self { app, stride: 1, pictures: None, frames: 0, seed };
        replay.wait_for_bake()?;
        Ok(replay)
    }

    /// The script plays as the app is updated.
    pub fn begin(&mut self, script: Script, hands: HandQuality) {
        if let Some(now) = script.now {
            self.app.world_mut().resource_mut::<SourceCommands>().set_clock(now);
        }
        if script.depth {
            let world = self.app.world_mut();
            world.insert_resource(TrueRoom::new(world.resource::<CurrentHome>()));
            world.resource_mut::<LiveRoom>().is_in_step = true;
        }
        let world = self.app.world();
        let save = world.get_resource::<Saver>().and_then(Saver::folder);
        let playback = Playback::new(script, hands, self.seed, world.resource(), save);
        self.app.insert_resource(playback);
    }

    pub fn play_script(&mut self, script: Script, hands: HandQuality) -> Result<(), Failure> {
        let is_unscanned = script.unscanned;
        self.begin(script, hands);
        if is_unscanned {
            self.forget_the_scan()?;
        }
        let outcome = loop {
            self.step()?;
            let mut playback = self.app.world_mut().resource_mut::<Playback>();
            let (room, pause) = (playback.rescan.take(), playback.pause.take());
            if let Some(outcome) = playback.outcome.clone() {
                break outcome;
            }
            room.map_or(Ok(()), |room| self.change_room(room))?;
            pause.into_iter().for_each(|pause| self.pause_for(pause));
        };
        self.flush()?;
        outcome.map_err(Failure::Run)
    }

    pub fn play_recording(&mut self, recording: Recording) -> Result<(), Failure> {
        // Each room that was played in is in the recording, at the step when it took effect.
        self.app.world_mut().remove_resource::<RoomAdaptation>();
        if let Some((checkpoint, first)) = recording.checkpoint.zip(recording.steps.first()) {
            // This step only spawns the dragon and the items.
            let household = self.app.world().resource::<Household>().clone();
            self.app.insert_resource(first.tracking.clone());
            self.step()?;
            self.app.insert_resource(checkpoint).insert_resource(household);
        }
        for step in recording.steps {
            step.home.map_or(Ok(()), |room| self.change_room(Arc::new(room)))?;
            if let Some(tuning) = step.tuning {
                self.app.insert_resource(tuning);
            }
            let mut source = self.app.world_mut().resource_mut::<SourceCommands>();
            step.commands.into_iter().for_each(|command| source.push(command));
            self.app.insert_resource(step.tracking);
            self.step()?;
        }
        self.flush()
    }

    fn step(&mut self) -> Result<(), Failure> {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(self.stride)).update();
        if baked_home::is_baking(self.app.world()) {
            self.wait_for_bake()?;
        }
        if let Some(pictures) = &self.pictures {
            pictures.take_if_due(&mut self.app, self.frames)?;
        }
        self.frames += 1;
        Ok(())
    }

    /// As on a headset without a scan, the game gets a plain floor round the player.
    fn forget_the_scan(&mut self) -> Result<(), Failure> {
        let world = self.app.world();
        let head = world.resource::<Playback>().head();
        let centre = head.with_y(world.resource::<BakedHome>().home.ground_height(head));
        let radius = world.resource::<Household>().settings.floor_radius(world.resource());
        self.change_room(Arc::new(Home::plain_floor(centre, radius).map_err(Failure::Run)?))
    }

    pub fn change_room(&mut self, room: Arc<Home>) -> Result<(), Failure> {
        self.app.insert_resource(CurrentHome(room));
        self.wait_for_bake()
    }

    /// The game's clock is stopped meanwhile.
    fn wait_for_bake(&mut self) -> Result<(), Failure> {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        loop {
            self.app.update();
            let world = self.app.world_mut();
            let failure = world.resource_mut::<Messages<BakeFailed>>().drain().next();
            if let Some(BakeFailed(error)) = failure {
                return Err(error.into());
            }
            if !baked_home::is_baking(world) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Real time passes and the game's does not, as in a headset without focus.
    fn pause_for(&mut self, pause: Duration) {
        let world = self.app.world_mut();
        if let Some(then) = world.resource::<Calendar>().now() {
            let now = PlayerCommand::SetClock(then + pause.as_secs() as i64);
            world.resource_mut::<SourceCommands>().push(now);
        }
        world.write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
        world.resource_mut::<Time<Virtual>>().pause();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(pause)).update();
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let world = self.app.world_mut();
        world.get_resource_mut::<Trace>().map_or(Ok(()), |mut trace| trace.flush())?;
        world.get_resource_mut::<PoseLog>().map_or(Ok(()), |mut poses| poses.flush())?;
        let household = world.resource::<Household>().clone();
        world.get_resource_mut::<Saver>().map_or(Ok(()), |mut saver| saver.save_now(&household))?;
        Ok(world.get_resource::<Recorder>().map_or(Ok(()), Recorder::outcome)?)
    }
}
