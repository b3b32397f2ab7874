//! The best free place for each kind of thing.

use super::space::{ITEM_M, NEST_M, Space};
use crate::{
    game::{
        item_kinds::{ItemKind, Site},
        items::{Chest, Holder},
        prelude::*,
    },
    world::{baked_home::FloorSpot, room::Label},
};

// A place costs its distance from the ideal one, in metres. These add to that.
/// The cost of a reserved place, which is taken only where there is no other.
const RESERVED_COST_M: f32 = 40.0;
/// A spot in the player's sight is preferred to a hidden one up to this much nearer.
const WORTH_SEEING_M: f32 = 1.0;
/// The dragon puts its nest this far from the player, where there is room.
const NEST_FROM_PLAYER_M: f32 = 0.55;
/// And leaves this much more round it than the nest needs.
const NEST_BERTH_M: f32 = 0.2;

/// The chest's best distance from the player, and its least.
const CHEST_IDEAL_M: f32 = 0.9;
const CHEST_LEAST_M: f32 = 0.5;
/// How many times as much its distance counts when the player has asked for the chest.
const CALLED_WEIGHT: f32 = 4.0;
/// How much farther a table may be than the floor, and still be preferred for the chest.
const TABLE_WORTH_M: f32 = 1.0;
/// The cost of each metre of open floor round the chest, so that it keeps out of the way.
const OPENNESS_COST: f32 = 3.0;
/// The cost of a place where furniture hides the chest from the player.
const HIDDEN_COST_M: f32 = 1.5;
/// The cost of a place where the chest is too near the player or an item.
const CROWDED_COST_M: f32 = 10.0;
/// The cost of a place where the chest would overhang or meet something.
const MISFIT_COST_M: f32 = 20.0;
/// The most places for the chest that are tested against the room's triangles.
const MOST_TRIED: usize = 24;

impl Space<'_> {
    pub fn for_new(&self, kind: ItemKind) -> (Transform, Holder) {
        let radius = kind.radius();
        let loose_at = |position| (Transform::from_translation(position), Holder::Nobody);
        match (self.chest.slot(kind), kind.spec().site, self.nest) {
            (Some(slot), ..) => (slot, Holder::Chest),
            (_, Site::Nest, Some(ground)) => loose_at(ground + Vec3::Y * radius),
            (_, Site::Table, _) => loose_at(self.on_table(radius)),
            (_, Site::Floor | Site::Chest | Site::Nest, _) => loose_at(self.on_floor(radius)),
        }
    }

    /// Open floor in front of the player, and if possible not behind the edge of their bed or desk.
    pub fn on_floor(&self, radius: f32) -> Vec3 {
        let (feet, head) = (self.player.feet(), self.player.head.translation);
        let wanted = feet + heading(self.player.yaw()) * self.tuning.items.appear_m;
        let island = self.spots.nearest(head).place.island;
        let cost = |spot: &FloorSpot| {
            let off_range = (spot.point.xz().distance(feet) - self.tuning.items.appear_m).abs();
            let awkward =
                spot.covered || spot.place.island != island || self.is_crowded(spot.point, ITEM_M);
            0.5 * spot.point.xz().distance(wanted) + off_range - spot.openness.min(0.3)
                + f32::from(awkward)
                + self.reserved_cost(spot.point, ITEM_M)
        };
        let floor = self.spots.floor.iter();
        let mut places: Vec<(f32, Vec3)> =
            floor.map(|spot| (cost(spot), spot.point + Vec3::Y * radius)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = *places.first().expect("there is a floor spot");
        let mut near = places.into_iter().take_while(|(cost, _)| *cost < best.0 + WORTH_SEEING_M);
        near.find(|&(_, place)| self.baked_home.solid.is_clear(head, place)).unwrap_or(best).1
    }

    /// The nearest table, or else the floor.
    fn on_table(&self, radius: f32) -> Vec3 {
        let head = self.player.head.translation;
        let distance = |point: &Vec3| point.xz().distance(head.xz());
        let tables = self.spots.tables.iter().map(|top| top + Vec3::Y * radius);
        let mut tables: Vec<Vec3> = tables.filter(|&point| self.is_free(point, ITEM_M)).collect();
        tables.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(nearest) = tables.first() else {
            return self.on_floor(radius);
        };
        let mut near =
            tables.iter().take_while(|point| distance(point) < distance(nearest) + WORTH_SEEING_M);
        *near.find(|&&point| self.baked_home.solid.is_clear(head, point)).unwrap_or(nearest)
    }

    /// A gift is let go at `mouth`, unless it would fall on something or in a doorway.
    pub fn for_gift(&self, mouth: Vec3, radius: f32) -> Vec3 {
        let solid = &self.baked_home.solid;
        let ground = solid.below(mouth, WORTH_SEEING_M).map_or(mouth, |hit| hit.point);
        let nearest_free = || {
            let open = self.spots.floor.iter().filter(|spot| !spot.covered);
            let free = open.map(|spot| spot.point).filter(|&point| self.is_free(point, ITEM_M));
            least_by(free, |point| point.distance(ground)).map(|point| point + Vec3::Y * radius)
        };
        (!self.is_free(ground, radius)).then(nearest_free).flatten().unwrap_or(mouth)
    }

    /// The ground on furniture of this kind, or else in a corner.
    pub fn for_nest(&self, favourite: Label) -> Vec3 {
        let is_roomy = |point: Vec3| {
            self.is_free(point, NEST_M + NEST_BERTH_M)
                && point.xz().distance(self.player.feet()) > NEST_FROM_PLAYER_M
        };
        let corner = || {
            let floor = self.spots.floor.iter();
            let open = floor.filter(|spot| !spot.covered && spot.place.island == self.spots.island);
            let cost = |spot: &&FloorSpot| {
                spot.openness
                    + f32::from(!is_roomy(spot.point))
                    + self.reserved_cost(spot.point, NEST_M)
            };
            least_by(open, cost).unwrap_or(&self.spots.floor[0]).point
        };
        let beds = self.baked_home.beds(self.spots, favourite);
        beds.into_iter().find(|&bed| is_roomy(bed)).unwrap_or_else(corner)
    }

    /// Within the player's sight and out of their way, and open towards them.
    pub fn for_chest(&self, is_called: bool) -> Chest {
        let (head, feet) = (self.player.head.translation, self.player.feet());
        let wanted = feet + heading(self.player.yaw()) * CHEST_IDEAL_M;
        let tables = self.spots.tables.iter().map(|&top| (0.0, top));
        let floor = (self.spots.floor.iter().filter(|spot| !spot.covered))
            .map(|spot| (TABLE_WORTH_M + OPENNESS_COST * spot.openness, spot.point));
        let cost = |at: Vec3| {
            let is_crowded =
                at.xz().distance(feet) < CHEST_LEAST_M || self.is_crowded(at, Chest::RADIUS_M);
            at.xz().distance(wanted) * if is_called { CALLED_WEIGHT } else { 1.0 }
                + CROWDED_COST_M * f32::from(is_crowded)
                + self.reserved_cost(at, Chest::RADIUS_M)
        };
        let mut places: Vec<(f32, Vec3)> =
            tables.chain(floor).map(|(own, at)| (own + cost(at), at)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Neighbours mostly fail alike, so the search thins out as it goes.
        let tried = (0..MOST_TRIED).filter_map(|number| places.get(number * number / 2));
        let chests = tried.map(|&(cost, at)| (cost, Chest::at(at, yaw_of(at.xz() - feet))));
        let solid = &self.baked_home.solid;
        let best = least_by(chests, |&(cost, chest)| {
            let is_hidden = chest.top().is_some_and(|top| !solid.is_clear(head, top));
            cost + HIDDEN_COST_M * f32::from(is_hidden)
                + MISFIT_COST_M * f32::from(!chest.fits(solid))
        });
        best.map(|(_, chest)| chest).unwrap_or_default()
    }

    fn reserved_cost(&self, point: Vec3, radius: f32) -> f32 {
        RESERVED_COST_M * f32::from(self.is_reserved(point, radius))
    }
}
