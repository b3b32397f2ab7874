//! The microphone as a source. Sound goes to another thread, and only what was heard comes back.

mod device;
mod ear;
mod worker;

use std::sync::{
    Arc, Mutex,
    mpsc::{self, Receiver, Sender},
};

use bevy::{platform::cell::SyncCell, prelude::*};
pub use device::{MicrophoneFeed, MicrophoneStream};
pub use ear::{Deafness, Ear, EarReport, WantedWord};
pub use worker::HearingDevices;

use self::worker::{EarOrder, EarWish, EarWorker};
use crate::{
    game::{hearing::Hearing, household::Household, notices::Notices},
    input::{PlayerCommand, SourceCommands},
    storage::save::Saver,
    view::{Sounds, Speakers},
};

pub fn add_to(app: &mut App, devices: HearingDevices) {
    let ((sender, orders), (reports, receiver)) = (mpsc::channel(), mpsc::channel());
    let wish = Arc::default();
    let worker = EarWorker { devices, wish: Arc::clone(&wish), orders, reports };
    let mut worker = SyncCell::new(Some(worker));
    // The save is added after the platform's plugins.
    let start = move |saver: Option<Res<Saver>>| {
        let save = saver.and_then(|saver| Some(saver.folder()?.to_owned()));
        let worker = worker.get().take().expect("a game starts once");
        std::thread::spawn(move || worker.run(save));
    };
    app.insert_resource(EarThread { orders: sender, reports: SyncCell::new(receiver), wish })
        .add_systems(Startup, start)
        .add_systems(PreUpdate, exchange);
}

#[derive(Resource)]
struct EarThread {
    orders: Sender<EarOrder>,
    reports: SyncCell<Receiver<EarReport>>,
    wish: Arc<Mutex<EarWish>>,
}

impl EarReport {
    pub fn deliver(self, source: &mut SourceCommands, notices: &mut Notices) {
        match self {
            Self::Heard(heard) => source.push(PlayerCommand::Hear(heard)),
            Self::Notice(notice) => notices.post(notice),
        }
    }
}

fn exchange(
    mut thread: ResMut<EarThread>,
    (household, hearing, time): (Res<Household>, Res<Hearing>, Res<Time<Virtual>>),
    (sounds, speakers): (Res<Sounds>, Option<Res<Speakers>>),
    (mut source, mut notices): (ResMut<SourceCommands>, ResMut<Notices>),
    mut commands: MessageReader<PlayerCommand>,
) {
    let is_on = household.settings.is_listening;
    let wish = EarWish {
        is_on,
        is_paused: time.is_paused(),
        is_game_sounding: is_on && speakers.is_some() && sounds.is_playing(),
        word: WantedWord::of(&hearing),
    };
    let before = std::mem::replace(
        &mut *thread.wish.lock().expect("nothing panics while it holds the wish"),
        wish,
    );
    if before != wish {
        let _ = thread.orders.send(EarOrder::Wake);
    }
    for command in commands.read() {
        let _ = thread.orders.send(EarOrder::Obey(command.clone()));
    }
    thread.reports.get().try_iter().for_each(|report| report.deliver(&mut source, &mut notices));
}
