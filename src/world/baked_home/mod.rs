//! A home made ready for play: its collider, its navmesh, its air and its good spots.

mod baking;
mod beds;
mod destination;
mod fallbacks;
mod spots;

use std::sync::Arc;

pub use baking::{Bake, BakeFailed, BakeSystems, is_baking, plugin};
use bevy::prelude::*;
pub use destination::Destination;
pub use spots::{FloorSpot, Spots};

use crate::{
    base::{
        files::{self, FileError, Warnings},
        geometry::least_by,
    },
    world::{
        home::Home,
        nav::{Airspace, NavMesh, Region},
        physique::Physique,
        solid::Solid,
    },
};

/// A perch that a new scan has up to this much higher or lower is the same perch.
const PERCH_DRIFT_M: f32 = 0.1;

/// A home with all that is worked out from it: what is solid, and where a dragon can go.
#[derive(Resource)]
pub struct BakedHome {
    /// The home as it was given, which is what a recording needs to bake the same again.
    pub given: Arc<Home>,
    /// The home as it is played in: with its doorways open, and without implausible pieces.
    pub home: Arc<Home>,
    /// The size of the largest dragon that the navmesh and the airspace have room for.
    pub physique: Physique,
    pub solid: Solid,
    pub nav: NavMesh,
    pub air: Airspace,
    /// For each room that has floor to stand on, in the home's order. Never empty.
    pub spots: Vec<Spots>,
}

impl BakedHome {
    pub fn bake(given: Arc<Home>, physique: Physique) -> Result<Self, FileError> {
        let mut warnings = Warnings::new();
        let mut home = given.joined(&mut warnings).changed();
        let layers = (0..home.rooms.len())
            .map(|room| fallbacks::bake_with_fallbacks(&mut home, room, physique, &mut warnings))
            .collect();
        let home = Arc::new(home);
        let baked = Solid::new(&home).and_then(|solid| {
            Some((NavMesh::join(Arc::clone(&home), layers, &solid, physique)?, solid))
        });
        let (nav, solid) = baked.ok_or_else(|| {
            FileError::new(&home.source, "the room has no free floor for the dragon to stand on")
        })?;
        warnings.iter().for_each(|warning| files::warn_once(&home.source, warning));
        let air = Airspace::bake(&home, &solid, physique);
        let mut baked_home = Self { given, home, physique, solid, nav, air, spots: Vec::new() };
        baked_home.spots = (0..baked_home.home.rooms.len())
            .filter_map(|room| Spots::find(&baked_home, room))
            .collect();
        Ok(baked_home)
    }

    /// The spots of the room that `point` is in, or else of the nearest room that has any.
    pub fn spots_near(&self, point: Vec3) -> &Spots {
        let room = self.home.room_index(point);
        let own = self.spots.iter().find(|spots| spots.room == room);
        own.or_else(|| {
            least_by(&self.spots, |spots| spots.nearest(point).point.distance(point - Vec3::Y))
        })
        .expect("some room has floor to stand on")
    }

    /// The floor nearest to the player. Its island and its air are the ones that they play in.
    pub fn spot_near(&self, head: Vec3) -> &FloorSpot {
        self.spots_near(head).nearest(head)
    }

    pub fn air_near(&self, head: Vec3) -> Option<Region> {
        self.spot_near(head).air(self)
    }

    /// The point of the floor where a player starts.
    pub fn start(&self) -> Vec3 {
        self.spots[0].start()
    }

    /// A destination from an earlier bake, as it is in this one.
    pub fn find_again(&self, destination: Destination) -> Option<Destination> {
        let (solid, physique) = (&self.solid, self.physique);
        match destination {
            Destination::Ground(place) => {
                Some(Destination::Ground(self.nav.nearest(place.point + physique.middle())))
            }
            Destination::Perch(feet) => {
                let above = feet + Vec3::Y * PERCH_DRIFT_M;
                Destination::perch_below(solid, physique, above, 2.0 * PERCH_DRIFT_M)
            }
            Destination::Hover(feet) => Destination::hover_at(solid, physique, feet),
        }
    }
}
