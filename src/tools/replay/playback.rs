//! Takes a script's steps in turn, and gives the game what the scripted player's headset sees.

use std::{path::Path, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    context::{Action, StepContext},
    habits::Habits,
    headset::Headset,
    puppet::Puppet,
    script::Script,
    step::Step,
    voice::Voice,
};
use crate::{
    base::{
        geometry::at_height,
        step::{GameSystems, STEP},
    },
    game::{
        events::GameEvent, hearing::Hearing, household::Household, item_kinds::ItemKind,
        notices::Notices,
    },
    input::{PlayerCommand, SourceCommands, Tracking},
    platform::{
        hearing::WantedWord,
        quest_hands::{HandQuality, QuestHands},
        sight::Sight,
        simulated_depth::TrueRoom,
    },
    storage::trace::{EventLine, Trace},
    world::{baked_home::BakedHome, home::Home},
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (play_script, listen).chain().in_set(GameSystems::Track));
}

#[derive(Resource)]
pub struct Playback {
    /// The index of the running step.
    pub running: usize,
    steps: Vec<Step>,
    action: Action,
    puppet: Puppet,
    headset: Headset,
    voice: Voice,
    /// The kinds of event since the latest `grab` or `wait_for`.
    events: Vec<(&'static str, Option<ItemKind>)>,
    frames: u64,
    // What must happen before the next frame, outside the game.
    pub(super) rescan: Option<Arc<Home>>,
    pub(super) pause: Option<Duration>,
    pub(super) outcome: Option<Result<(), String>>,
}

impl Playback {
    pub fn new(
        script: Script,
        hands: HandQuality,
        seed: u64,
        baked_home: &BakedHome,
        save: Option<&Path>,
    ) -> Self {
        let start = baked_home.start();
        let wanted = at_height(script.start.unwrap_or(start.xz()), start.y);
        let feet = wanted.with_y(baked_home.home.foothold(wanted).y);
        let yaw = baked_home.spots_near(feet + Vec3::Y).best_outlook(feet.xz());
        Self {
            running: 0,
            steps: script.steps,
            action: default(),
            puppet: Puppet::new(feet, yaw, script.seated, Habits::new(hands, seed)),
            headset: Headset::new(QuestHands::new(hands, seed)),
            voice: Voice::new(save),
            events: Vec::new(),
            frames: 0,
            rescan: None,
            pause: None,
            outcome: None,
        }
    }

    pub(super) fn head(&self) -> Vec3 {
        self.puppet.head()
    }

    fn advance(
        &mut self,
        (sight, hearing): (&Sight, &Hearing),
        source: &mut SourceCommands,
        room: Option<&mut TrueRoom>,
    ) {
        let step = &self.steps[self.running];
        let mut context = StepContext {
            action: &mut self.action,
            settled: false,
            puppet: &mut self.puppet,
            headset: &mut self.headset,
            voice: &mut self.voice,
            hearing,
            rescan: &mut self.rescan,
            pause: &mut self.pause,
            commands: source,
            true_room: room,
            sight,
            events: &self.events,
            goals: default(),
        };
        let progress = context.perform(step);
        context.puppet.pursue(&context.goals, sight);
        match progress {
            Ok(false) => {}
            Ok(true) => {
                if let Step::Grab { .. } | Step::Scoop { .. } | Step::WaitFor { .. } = step {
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

fn play_script(
    mut playback: If<ResMut<Playback>>,
    (sight, hearing): (Sight, Res<Hearing>),
    (mut tracking, mut commands): (ResMut<Tracking>, ResMut<SourceCommands>),
    mut events: MessageReader<GameEvent>,
    (trace, mut true_room): (Option<ResMut<Trace>>, Option<ResMut<TrueRoom>>),
) {
    let playback = &mut **playback;
    if playback.outcome.is_some() {
        return;
    }
    for event in events.read().map(|&event| EventLine::new(event, |id| id)) {
        if !playback.events.contains(&(event.name, event.item)) {
            playback.events.push((event.name, event.item));
        }
    }
    if let Some(mut trace) = trace {
        trace.step = playback.running;
    }
    // The first frame only puts everything in place.
    if playback.frames > 0 {
        playback.advance((&sight, &hearing), &mut commands, true_room.as_deref_mut());
    } else if playback.steps.is_empty() {
        playback.outcome = Some(Ok(()));
    }
    playback.frames += 1;
    *tracking = playback.headset.track(playback.puppet.tracking());
}

fn listen(
    mut playback: If<ResMut<Playback>>,
    (household, hearing): (Res<Household>, Res<Hearing>),
    (mut source, mut notices): (ResMut<SourceCommands>, ResMut<Notices>),
    mut commands: MessageReader<PlayerCommand>,
) {
    let voice = &mut playback.voice;
    commands.read().for_each(|command| voice.ear.obey(command));
    voice.ear.want(WantedWord::of(&hearing));
    voice.advance(household.settings.is_listening);
    voice.ear.reports.drain(..).for_each(|report| report.deliver(&mut source, &mut notices));
}
