//! Notices where the player walks from one room into another with no doorway, and remembers it.

use bevy::prelude::*;

use super::household::{Household, Placed};
use crate::{
    input::Tracking,
    world::home::{CurrentHome, Doorway, Home},
};

/// A head that moves farther than this in one step has been relocated by the headset.
const LEAP_M: f32 = 0.5;
/// How far past the wall the head must go. Less may be someone who leans through a hatch.
const THROUGH_M: f32 = 0.3;

#[derive(Resource, Default)]
pub struct WalkedDoorways {
    /// The middle of each, in the current home.
    pub passages: Vec<Vec3>,
    head: Vec3,
    /// The room that the head was last in, and where.
    last_inside: Option<(usize, Vec3)>,
    /// The wall that the head has just crossed, as seen from the room that it left.
    crossing: Option<Doorway>,
}

pub fn follow_player(
    mut walked: ResMut<WalkedDoorways>,
    (home, player): (Res<CurrentHome>, Res<Tracking>),
    mut household: ResMut<Household>,
) {
    if home.is_changed() {
        let passages = household.places.added(Placed::Doorway, &home).collect();
        *walked = WalkedDoorways { passages, ..default() };
    }
    if home.rooms.len() > 1
        && let Some(middle) = walked.step(&home, player.head.translation)
    {
        walked.passages.push(middle);
        household.places.add(Placed::Doorway, &home, middle);
    }
}

impl WalkedDoorways {
    /// Returns the middle of a doorway that the player has just proved.
    fn step(&mut self, home: &Home, head: Vec3) -> Option<Vec3> {
        if std::mem::replace(&mut self.head, head).distance(head) > LEAP_M {
            (self.last_inside, self.crossing) = (None, None);
        }
        let room = Some(home.room_index(head)).filter(|&room| home.rooms[room].encloses(head))?;
        if let Some((left, from)) = self.last_inside.replace((room, head))
            && left != room
        {
            let has_drawn_back = self.crossing.take().is_some_and(|last| last.rooms[0] == room);
            let doorway = self.new_doorway(home, from.midpoint(head)).filter(|_| !has_drawn_back);
            self.crossing = doorway.and_then(|doorway| doorway.seen_from(left));
        }
        let proved = self.crossing.take_if(|doorway| {
            (head.xz() - doorway.centre).dot(doorway.onwards) > doorway.depth / 2.0 + THROUGH_M
        });
        proved.map(|doorway| doorway.middle())
    }

    fn new_doorway(&self, home: &Home, head: Vec3) -> Option<Doorway> {
        let known = Doorway::find_all(&home.rooms, &self.passages);
        known.iter().all(|doorway| !doorway.is_at(head)).then_some(())?;
        Doorway::walked_at(head, &home.rooms)
    }
}
