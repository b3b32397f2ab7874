//! Yawns, goes to its favourite piece of furniture and sleeps there until it is rested.

use bevy::prelude::*;

use super::wandering::Walk;
use crate::{
    base::step::STEP,
    game::pet::{
        Expression, Intent, Support, Thought,
        mind::Mind,
        states::{Outcome, stance},
    },
    world::{playground::Station, room::Label},
};

/// However tired it is, it waits until the player has left it alone for this long.
const LEFT_ALONE_S: f32 = 10.0;
const YAWN_S: f32 = 2.0;
/// Where its mouth lies, from between its feet.
const PILLOW: Vec3 = vec3(0.0, 0.05, -0.22);

#[derive(Debug, Clone)]
pub struct Sleeping {
    seconds: f32,
    to_bed: Option<Walk>,
}

impl Sleeping {
    pub fn consider(mind: &Mind) -> Option<Self> {
        let is_due = mind.dragon.is_tired() && mind.urges.without_player > LEFT_ALONE_S;
        is_due.then(|| Self { seconds: 0.0, to_bed: favourite_bed(mind).map(Walk::to) })
    }

    pub fn act(&mut self, mind: &Mind, intent: &mut Intent) -> Option<Outcome> {
        self.seconds += STEP;
        if self.seconds < YAWN_S {
            (intent.expression, intent.thought) = (Expression::Yawning, Some(Thought::Sleep));
            return None;
        }
        self.to_bed.take_if(|walk| walk.go(mind, intent).is_some());
        if self.to_bed.is_some() {
            intent.thought = Some(Thought::Sleep);
            return None;
        }
        (intent.expression, intent.mouth_to) =
            (Expression::Asleep, Some(mind.body.transform() * mind.body.scaled(PILLOW)));
        // Being stepped on wakes it.
        let is_disturbed = mind.body.speed < 0.0 || mind.body.support == Support::Air;
        (mind.dragon.energy >= 1.0 || is_disturbed).then_some(Outcome::Finished)
    }
}

/// The largest piece of the kind that it likes best, so that it is the same one every day.
fn favourite_bed(mind: &Mind) -> Option<Station> {
    let liking =
        [mind.dragon.personality.sleeps_on, Label::Couch, Label::Bed, Label::Table, Label::Storage];
    let mut beds: Vec<(f32, Vec3)> = mind
        .playground
        .spots
        .perches
        .iter()
        .filter_map(|&perch| {
            let pieces =
                mind.playground.room.volumes.iter().filter(|piece| piece.contains(perch, 0.15));
            let costs = pieces.filter_map(|piece| {
                let rank = liking.iter().position(|&label| label == piece.label)?;
                Some(
                    1000.0 * rank as f32 - 20.0 * piece.size.x * piece.size.z
                        + perch.distance(piece.centre),
                )
            });
            Some((costs.min_by(f32::total_cmp)?, perch))
        })
        .collect();
    beds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let free = beds
        .into_iter()
        .map(|(_, perch)| Station::Perch(perch))
        .filter(|perch| stance::is_unclaimed(mind, perch.xz()));
    stance::first_in_range(mind, free)
}
