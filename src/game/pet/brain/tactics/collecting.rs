//! Walks up to a toy that lies on the floor, and takes it unasked.

use bevy::prelude::*;

use super::{stance, walk::Walk};
use crate::{
    base::step::STEP,
    game::{
        item_kinds::{ItemId, ItemSpec},
        items::ItemAction,
        pet::brain::{
            requests::Requests,
            senses::{SeenItem, Senses, Whereabouts},
        },
    },
    world::baked_home::{BakedHome, Destination},
};

/// A toy is left alone until the player has not played with the dragon for this long.
const BORED_S: f32 = 210.0;
/// The dragon gives up after this long.
const LONGEST_S: f32 = 14.0;

/// One that nobody is using, and that the dragon can walk to.
pub fn toy_on_the_floor(
    senses: &Senses,
    suits: impl Fn(&ItemSpec) -> bool,
) -> Option<(SeenItem, Destination)> {
    toy_left_for(BORED_S, senses, suits)
}

/// The same, once the player has not played for this long.
pub fn toy_left_for(
    seconds: f32,
    senses: &Senses,
    suits: impl Fn(&ItemSpec) -> bool,
) -> Option<(SeenItem, Destination)> {
    let is_free = |item: &&SeenItem| {
        let spec = item.id.kind.spec();
        spec.fetchable.is_some()
            && suits(spec)
            && item.whereabouts == Whereabouts::Loose
            && item.speed() == 0.0
            && stance::is_unclaimed(senses, item.position.xz())
    };
    let mut toys =
        senses.items.iter().rev().filter(|_| senses.urges.without_play > seconds).filter(is_free);
    toys.find_map(|&toy| Some((toy, stance::on_foot(senses, toy.position, &[])?)))
}

#[derive(Debug)]
pub struct Collecting {
    pub toy: ItemId,
    walk: Option<Walk>,
    seconds: f32,
}

impl Collecting {
    pub fn new((toy, stance): (SeenItem, Destination)) -> Self {
        Self { toy: toy.id, walk: Some(Walk::to(stance)), seconds: 0.0 }
    }

    /// For a toy that is in its mouth already.
    pub fn done(toy: ItemId) -> Self {
        Self { toy, walk: None, seconds: 0.0 }
    }

    /// Call once a step. Returns whether the dragon has the toy, or `None` if it never will.
    pub fn act(&mut self, senses: &Senses, requests: &mut Requests) -> Option<bool> {
        let (toy, intent) = (senses.item(self.toy), &mut requests.intent);
        requests.keeps_toy = true;
        if toy.whereabouts != Whereabouts::Loose {
            return (toy.whereabouts == Whereabouts::InMouth).then_some(true);
        }
        intent.movement.face = Some(toy.position.xz());
        intent.look.gaze = Some(toy.position);
        self.seconds += STEP;
        let has_arrived = self.walk.is_some() && !Walk::keep_going(&mut self.walk, senses, intent);
        let feet = senses.body.position();
        if has_arrived && !senses.body.could_reach(senses.baked_home, feet, toy.position, 0.0) {
            return None;
        }
        if self.walk.is_none() && senses.body.is_facing(toy.position.xz()) {
            intent.movement.mouth_to = Some(toy.position);
            if senses.body.mouth().distance(toy.position) < toy.id.kind.radius() / 2.0 {
                requests.item(self.toy, ItemAction::Take(senses.pet.id));
            }
        }
        (self.seconds < LONGEST_S).then_some(false)
    }

    pub fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
