//! The menu's rescan, which here reads the room's file again.

use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use super::prelude::*;
use crate::{
    base::files::FileError,
    game::notices::Notices,
    world::{
        baked_home::BakeFailed,
        home::{CurrentHome, Home},
    },
};

pub fn rescan(
    (mut events, mut failures): (MessageReader<GameEvent>, MessageReader<BakeFailed>),
    mut home: ResMut<CurrentHome>,
    (mut notices, mut toast): (ResMut<Notices>, ResMut<Toast>),
    mut reading: Local<Option<Task<Result<Home, FileError>>>>,
) {
    if events.read().filter(|event| **event == GameEvent::RescanAsked).count() > 0 {
        if home.is_built_in() {
            toast.show("A headset would scan your room now. This room is built in.");
        } else {
            let file = home.source.clone();
            *reading = Some(AsyncComputeTaskPool::get().spawn(async move { Home::load(&file) }));
        }
    }
    failures.read().for_each(|BakeFailed(error)| notices.post(error.to_string()));
    let Some(outcome) = reading.as_mut().and_then(check_ready) else {
        return;
    };
    *reading = None;
    match outcome {
        Ok(read) => {
            home.0 = Arc::new(read);
            toast.show("The room's file has been read again.");
        }
        Err(error) => notices.post(error.to_string()),
    }
}
