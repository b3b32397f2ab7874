//! What the player must be told, such as that a save was damaged. The view shows it for a while.

use bevy::prelude::*;

use super::cards::{Card, Cards};
use crate::base::step::{GameSystems, STEP};

/// How long a notice stays on show.
const SHOWN_S: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(FixedUpdate, expire.in_set(GameSystems::Record));
}

/// Each with the seconds that it has left.
#[derive(Resource, Default)]
pub struct Notices(Vec<(String, f32)>);

impl Notices {
    pub fn post(&mut self, notice: String) {
        self.0.push((notice, SHOWN_S));
    }

    pub fn current(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(notice, _)| notice.as_str())
    }
}

fn expire(mut notices: ResMut<Notices>, mut cards: ResMut<Cards>) {
    if !cards.ask(Card::Notice, !notices.0.is_empty()) {
        return;
    }
    notices.0.retain_mut(|(_, seconds)| {
        *seconds -= STEP;
        *seconds > 0.0
    });
}
