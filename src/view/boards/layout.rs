//! Places cards in the view, so that no card covers a dragon's face, the menu or a prompt.
//!
//! Its lengths are on a plane 1 m in front of the eyes, from the middle of the view with +Y up. A zoom
//! moves that plane away, so that cards keep their size.

use std::mem::take;

use bevy::prelude::*;

use crate::{
    base::geometry::{Ball, least_by},
    game::{
        household::Household,
        menu::Menu,
        passer_by::PasserBy,
        pet::{Body, Pet, PetStatus, ShownProp},
    },
    input::{Tracking, Zoom},
    view::{animation::Figure, model::DragonModel},
};

/// Half of the part of a headset's view that is comfortable to read.
const READABLE: Vec2 = vec2(0.8, 0.55);
/// The radius of a sphere that holds a head, or a body.
const HEAD_M: f32 = 0.115;
/// How far above the top of the head the middle of the horns is, and their radius. The same for a hat.
const HORNS_M: (f32, f32) = (0.04, 0.075);
const HAT_M: (f32, f32) = (0.08, 0.105);
/// The radius of a sphere that holds a passer-by's head, wherever depth has missed it by.
const PASSER_BY_M: f32 = 0.24;
/// The radius of a sphere round the top of the head that holds a set's show.
const SHOW_M: f32 = 0.34;
/// The radius of one round whatever else a dragon wants watched.
const SPECTACLE_M: f32 = 0.2;
/// The space that a card leaves round what it avoids.
const GAP: f32 = 0.015;
/// What covering a unit of area costs, as a distance from the wanted place.
const FACE_COST: f32 = 10_000.0;
const PANEL_COST: f32 = 3000.0;
const HEADGEAR_COST: f32 = 1000.0;
const SCENERY_COST: f32 = 100.0;
/// The weight of staying where it was. Under 1, a card would flit from side to side.
const HABIT: f32 = 1.6;
/// A pinned card's place, as a share of the way to the top right corner. A hat is seldom there.
const PINNED: Vec2 = vec2(0.45, 1.0);

#[derive(Resource)]
pub struct CardLayout {
    /// Cards stay inside this.
    pub bounds: Rect,
    /// The simulator's prompts. They are drawn last, so these are from the frame before.
    pub prompts: Vec<Rect>,
    zoom: f32,
    faces: Vec<Rect>,
    headgear: Vec<Rect>,
    /// The menu, and the cards of this frame.
    panels: Vec<Rect>,
    /// What is better left uncovered, such as a body.
    scenery: Vec<Rect>,
}

impl Default for CardLayout {
    fn default() -> Self {
        Self {
            bounds: Rect::from_center_half_size(Vec2::ZERO, READABLE),
            prompts: default(),
            zoom: 1.0,
            faces: default(),
            headgear: default(),
            panels: default(),
            scenery: default(),
        }
    }
}

impl CardLayout {
    /// Where a point is in the view. One that is behind the player is far outside it.
    pub fn project(&self, head: Transform, point: Vec3) -> Vec2 {
        let seen = head.rotation.inverse() * (point - head.translation);
        if seen.z < -1e-2 {
            seen.xy() * self.zoom / -seen.z
        } else {
            seen.xy().normalize_or(Vec2::X) * 1e3
        }
    }

    /// The pose of a board that is this deep in the view, and has the layout's lengths.
    pub fn board_pose(&self, head: Transform, at: Vec2, depth: f32) -> Transform {
        let point = head * ((at / self.zoom).extend(-1.0) * depth);
        head.with_translation(point).with_scale(Vec3::splat(depth / self.zoom))
    }

    pub(super) fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Takes the free place nearest to `wanted`. `shift` is how far the card was from that last time.
    pub fn place(&mut self, size: Vec2, wanted: Vec2, shift: Vec2) -> Vec2 {
        let room = (self.bounds.half_size() - size / 2.0).max(Vec2::ZERO);
        let inside =
            |at: Vec2| self.bounds.center() + (at - self.bounds.center()).clamp(-room, room);
        let (wanted, last) = (inside(wanted), inside(inside(wanted) + shift));
        let beside = |axis: usize| {
            let edges = self.taken().flat_map(move |(area, _)| {
                [area.min - size / 2.0 - GAP, area.max + size / 2.0 + GAP].map(|edge| edge[axis])
            });
            edges.chain([wanted[axis], last[axis]])
        };
        let places = || beside(0).flat_map(|x| beside(1).map(move |y| inside(vec2(x, y))));
        let cost = |&at: &Vec2| {
            let card = Rect::from_center_size(at, size);
            let covered = self
                .taken()
                .map(|(area, cost)| cost * card.intersect(area).size().element_product());
            covered.sum::<f32>() + at.distance(wanted) + HABIT * at.distance(last)
        };
        // No place costs less than the last one, if that is free.
        let card = Rect::from_center_size(last, size);
        let is_free = self.taken().all(|(area, _)| card.intersect(area).is_empty());
        let best = if is_free { last } else { least_by(places(), cost).unwrap_or(wanted) };
        self.panels.push(Rect::from_center_size(best, size));
        best
    }

    /// Takes the one place for a card that must hold still. It gives way only to a face or another panel.
    pub(super) fn pin(&mut self, size: Vec2) -> Vec2 {
        let lesser = (take(&mut self.headgear), take(&mut self.scenery));
        let at =
            self.place(size, self.bounds.center() + self.bounds.half_size() * PINNED, Vec2::ZERO);
        (self.headgear, self.scenery) = lesser;
        at
    }

    /// Whether something here would cover neither a face nor the menu nor a card.
    pub fn is_free(&self, area: Rect) -> bool {
        self.faces.iter().chain(&self.panels).all(|taken| taken.intersect(area).is_empty())
    }

    /// The move across the view that brings something down from over its top edge, and a little to the right.
    pub(super) fn way_into_view(&self, head: Transform, thing: Ball) -> Vec3 {
        let over =
            self.outline(head, thing).map_or(0.0, |it| (it.max.y - self.bounds.max.y).max(0.0));
        let depth = (thing.centre - head.translation).dot(*head.forward());
        head.rotation * vec3(0.5, -1.0, 0.0) * over * depth / self.zoom
    }

    pub(super) fn spare(&mut self, head: Transform, thing: Ball) {
        self.scenery.extend(self.outline(head, thing));
    }

    fn outline(&self, head: Transform, Ball { centre, radius }: Ball) -> Option<Rect> {
        let depth = (centre - head.translation).dot(*head.forward());
        let half_size = Vec2::splat(self.zoom * radius / depth);
        (depth > radius).then(|| Rect::from_center_half_size(self.project(head, centre), half_size))
    }

    fn taken(&self) -> impl Iterator<Item = (Rect, f32)> {
        let kinds = [
            (&self.faces, FACE_COST),
            (&self.panels, PANEL_COST),
            (&self.prompts, PANEL_COST),
            (&self.headgear, HEADGEAR_COST),
            (&self.scenery, SCENERY_COST),
        ];
        kinds.into_iter().flat_map(|(areas, cost)| areas.iter().map(move |&area| (area, cost)))
    }
}

pub fn begin_frame(
    (player, menu, model): (Res<Tracking>, Res<Menu>, Res<DragonModel>),
    (figures, pets): (Query<&Figure>, Query<(&Pet, &Body, &PetStatus)>),
    (household, passer_by): (Res<Household>, Res<PasserBy>),
    (mut layout, zoom): (ResMut<CardLayout>, Option<Res<Zoom>>),
) {
    let (head, layout) = (player.head, &mut *layout);
    layout.zoom = zoom.map_or(1.0, |zoom| zoom.0);
    [&mut layout.faces, &mut layout.headgear, &mut layout.panels, &mut layout.scenery]
        .into_iter()
        .for_each(Vec::clear);
    // A card that made way for a hider would give it away.
    let in_view = || pets.iter().filter(|(.., status)| !status.is_hidden);
    for figure in figures.iter().filter(|figure| in_view().any(|(pet, ..)| pet.id == figure.id)) {
        let skull = figure.joint(model.rig.head, 1.0);
        let snout = figure.joint(model.rig.bite, 1.0).translation;
        let centre = skull.translation.midpoint(snout);
        layout.faces.extend(layout.outline(head, Ball { centre, radius: HEAD_M * skull.scale.x }));
    }
    let stranger = passer_by.walker.map(|it| Ball { centre: it.face(), radius: PASSER_BY_M });
    layout.headgear.extend(stranger.and_then(|stranger| layout.outline(head, stranger)));
    for (pet, body, status) in in_view() {
        if let Some(ShownProp::Set(_)) = status.look.prop {
            let show = Ball { centre: body.hat(), radius: body.scaled(SHOW_M) };
            layout.headgear.extend(layout.outline(head, show));
        }
        let spectacle =
            status.look.spectacle.map(|centre| Ball { centre, radius: body.scaled(SPECTACLE_M) });
        layout.headgear.extend(spectacle.and_then(|spectacle| layout.outline(head, spectacle)));
        let is_dressed =
            household.hat_of(pet.id).is_some() || household.treasure_worn_by(pet.id).is_some();
        let (above, radius) = if is_dressed { HAT_M } else { HORNS_M };
        let centre = body.hat() + Vec3::Y * body.scaled(above);
        layout.headgear.extend(layout.outline(head, Ball { centre, radius: body.scaled(radius) }));
        layout.spare(head, Ball { centre: body.chest(), radius: body.scaled(HEAD_M) });
    }
    layout.panels.extend(menu.panel.as_ref().map(|panel| {
        let corners = [vec2(-0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, -0.5), vec2(0.5, 0.5)]
            .map(|corner| panel.pose * (corner * panel.layout.size).extend(0.0));
        let seen = corners.into_iter().map(|corner| layout.project(head, corner));
        seen.fold(Rect::EMPTY, |area, corner| area.union_point(corner))
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::grid;

    #[test]
    fn a_card_that_has_made_way_does_not_hop_to_the_other_side() {
        let (size, mut shift) = (vec2(0.5, 0.12), Vec2::ZERO);
        for height in [0.1, -0.02, -0.1] {
            let faces = vec![Rect::from_center_size(Vec2::Y * height, Vec2::splat(0.3))];
            shift = CardLayout { faces, ..default() }.place(size, Vec2::ZERO, shift);
            assert!(shift.y < 0.0);
        }
    }

    #[test]
    fn a_pinned_card_moves_for_a_face_but_not_for_a_hat() {
        let size = vec2(0.6, 0.12);
        let usual = CardLayout::default().pin(size);
        let there = Rect::from_center_size(usual, Vec2::splat(0.3));
        assert_eq!(CardLayout { headgear: vec![there], ..default() }.pin(size), usual);
        let moved = CardLayout { faces: vec![there], ..default() }.pin(size);
        assert!(Rect::from_center_size(moved, size).intersect(there).is_empty());
    }

    #[test]
    fn wherever_the_face_is_two_cards_cover_neither_it_nor_the_prompts_nor_each_other() {
        let (size, bar) = (vec2(0.6, 0.12), Rect::new(-0.7, -0.55, 0.7, -0.45));
        for at in grid(CardLayout::default().bounds, 0.07) {
            let face = Rect::from_center_size(at, Vec2::splat(0.4));
            let mut layout = CardLayout { faces: vec![face], prompts: vec![bar], ..default() };
            let [first, second] =
                [(); 2].map(|()| Rect::from_center_size(layout.place(size, at, Vec2::ZERO), size));
            for (card, other) in
                [(first, face), (second, face), (first, bar), (second, bar), (first, second)]
            {
                assert!(card.intersect(other).is_empty(), "{card:?} covers {other:?}");
                assert!(layout.bounds.inflate(1e-4).contains(card.min));
                assert!(layout.bounds.inflate(1e-4).contains(card.max));
            }
        }
    }
}
