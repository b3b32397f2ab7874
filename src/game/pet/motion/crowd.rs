//! Where the dragons are, so that none moves into another.

use bevy::prelude::*;

use crate::{
    base::geometry::Disc,
    game::{
        household::{DragonId, MOST_DRAGONS},
        items::Chest,
        pet::{body::Body, identity::Pet},
    },
    world::physique::Physique,
};

/// Updated as each dragon moves.
#[derive(Resource, Default)]
pub struct Crowd {
    dragons: [Option<CrowdMember>; MOST_DRAGONS],
    /// They steer round it, but it never stops them.
    chest: Option<Vec3>,
}

#[derive(Clone, Copy)]
struct CrowdMember {
    middle: Vec3,
    physique: Physique,
    /// How high it has jumped.
    lift: f32,
}

/// The crowd as one of its members sees it.
#[derive(Clone, Copy)]
pub struct Others<'a> {
    crowd: &'a Crowd,
    own: DragonId,
}

pub fn update_crowd(mut crowd: ResMut<Crowd>, pets: Query<(&Pet, &Body)>, chest: Res<Chest>) {
    crowd.chest = chest.pose().map(|pose| pose.translation + Physique::default().middle());
    crowd.dragons = default();
    pets.iter().for_each(|(pet, body)| crowd.moved(pet, body));
}

impl Crowd {
    pub fn around(&self, pet: &Pet) -> Others<'_> {
        Others { crowd: self, own: pet.id }
    }

    pub fn moved(&mut self, pet: &Pet, body: &Body) {
        self.dragons[pet.id] =
            Some(CrowdMember { middle: body.middle(), physique: body.physique, lift: body.lift() });
    }
}

impl Others<'_> {
    /// Each one's middle, and the size to measure the gap to it by.
    pub(super) fn members(self) -> impl Iterator<Item = (Vec3, Physique)> {
        let (dragons, own) = (&self.crowd.dragons, self.own);
        let others = dragons.iter().enumerate().filter(move |&(id, _)| id != own);
        others.filter_map(move |(_, other)| {
            let (own, CrowdMember { middle, physique, lift }) = dragons[own].zip(*other)?;
            // A jump cannot stop on the way down, so the air under it is taken too.
            let height = own.middle.y.max(middle.y - lift).min(middle.y);
            Some((middle.with_y(height), own.physique.mean_with(physique)))
        })
    }

    pub(super) fn chest(self) -> Option<Vec3> {
        self.crowd.chest
    }

    pub fn leave_room_at(self, middle: Vec3) -> bool {
        self.members().all(|(other, pair)| other.distance(middle) > pair.elbow_room())
    }

    /// The ground that they take up for a walker whose middle is at this height.
    pub fn discs(self, height: f32) -> impl Iterator<Item = Disc> {
        self.members().filter_map(move |(other, pair)| {
            let squared = pair.least_gap().powi(2) - (other.y - height).powi(2);
            (squared > 0.0).then(|| Disc { centre: other.xz(), radius: squared.sqrt() })
        })
    }

    /// One that is already too near may still move away.
    pub fn allow(self, from: Vec3, to: Vec3) -> bool {
        self.members().all(|(other, pair)| {
            other.distance(to) >= pair.least_gap().min(other.distance(from)) - 1e-4
        })
    }

    /// A step through the air, slid round them.
    pub fn slide(self, from: Vec3, to: Vec3) -> Vec3 {
        self.members().fold(to, |to, (other, pair)| {
            let allowed = pair.least_gap().min(other.distance(from));
            if other.distance(to) < allowed {
                other + (to - other).normalize_or(Vec3::Y) * allowed
            } else {
                to
            }
        })
    }
}
