//! Answers Android's calls to the activity, and forwards lifecycle changes to the game's thread.
//!
//! Android's own thread waits for each answer, and closes an app that takes 5 s. The game's thread
//! cannot promise that: startup takes seconds, and the runtime may block a frame.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use android_activity::{AndroidApp, InputStatus, MainEvent, PollEvent};
use bevy::{platform::cell::SyncCell, prelude::*, window::AppLifecycle};

use super::{end_process, java};
use crate::platform::Failure;

/// The game thread's stack, as large as a desktop's main thread's. Rust's default is a quarter.
const GAME_STACK_BYTES: usize = 8 << 20;
/// How long a destroyed activity waits for the game to save and end.
const LAST_SAVE: Duration = Duration::from_secs(4);
/// How long Android gets to close the activity of a game that has ended by itself.
const CLOSING: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum LifecycleChange {
    Resumed,
    Paused,
    Destroyed,
}

/// Whether the activity is in front. False during sleep, Space Setup or a permission prompt.
#[derive(Resource, Default, Deref)]
pub struct Resumed(bool);

/// The game's end of the channel from the activity.
#[derive(Resource)]
pub struct ActivityLink(SyncCell<Receiver<LifecycleChange>>);

impl ActivityLink {
    /// Keeps [`Resumed`] up to date, has the game save at a pause, and ends it on destruction.
    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self)
            .init_resource::<Resumed>()
            .add_message::<AppLifecycle>()
            .add_systems(First, follow_activity);
    }
}

fn follow_activity(
    mut activity: ResMut<ActivityLink>,
    mut resumed: ResMut<Resumed>,
    mut stages: MessageWriter<AppLifecycle>,
    mut exit: MessageWriter<AppExit>,
) {
    for change in activity.0.get().try_iter() {
        resumed.0 = matches!(change, LifecycleChange::Resumed);
        match change {
            LifecycleChange::Resumed => _ = stages.write(AppLifecycle::Running),
            LifecycleChange::Paused => _ = stages.write(AppLifecycle::WillSuspend),
            LifecycleChange::Destroyed => _ = exit.write(AppExit::Success),
        }
    }
}

/// Runs `play` on its own thread. Soon after `play` returns, the process exits with that status.
pub fn run(
    android: &AndroidApp,
    play: impl FnOnce(ActivityLink) -> Result<(), Failure> + Send + 'static,
) {
    let ((changes, for_game), (ending, ended)) = (mpsc::channel(), mpsc::channel());
    let waker = android.create_waker();
    let game = move || {
        java::attach_this_thread();
        let outcome = play(ActivityLink(SyncCell::new(for_game)));
        let status = outcome.inspect_err(|failure| error!("the game stopped: {failure}")).is_err();
        let _ = ending.send(i32::from(status));
        waker.wake();
    };
    let builder = thread::Builder::new().name("game".into()).stack_size(GAME_STACK_BYTES);
    builder.spawn(game).expect("a new process can start a thread");

    let status = loop {
        if answer(android, &changes) {
            end_process(ended.recv_timeout(LAST_SAVE).unwrap_or_else(|_| {
                warn!("the activity was destroyed while the game was busy");
                0
            }));
        }
        if let Ok(status) = ended.try_recv() {
            break status;
        }
    };
    // Returning from `android_main` has Android close the activity, so that it is not restarted.
    thread::spawn(move || {
        thread::sleep(CLOSING);
        end_process(status);
    });
}

/// Waits for one event. Returns whether the activity is being destroyed.
fn answer(android: &AndroidApp, changes: &Sender<LifecycleChange>) -> bool {
    let mut is_destroyed = false;
    android.poll_events(None, |event| {
        let (change, name) = match event {
            PollEvent::Main(MainEvent::Resume { .. }) => (LifecycleChange::Resumed, "resumed"),
            PollEvent::Main(MainEvent::Pause) => (LifecycleChange::Paused, "paused"),
            PollEvent::Main(MainEvent::Destroy) => (LifecycleChange::Destroyed, "destroyed"),
            PollEvent::Main(MainEvent::InputAvailable) => return drain_input(android),
            _ => return,
        };
        info!("the activity is {name}");
        is_destroyed = matches!(change, LifecycleChange::Destroyed);
        let _ = changes.send(change);
    });
    is_destroyed
}

/// The game has no use for keys, but Android closes an app that leaves one unanswered.
fn drain_input(android: &AndroidApp) {
    if let Ok(mut events) = android.input_events_iter() {
        while events.next(|_| InputStatus::Unhandled) {}
    }
}
