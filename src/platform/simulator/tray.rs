//! A row of everything that the player owns, so that they can take it without turning from the dragon.

use strum::VariantArray;

use super::{
    controls::Controls,
    cursor::Cursor,
    screen::{EM, Screen},
};
use crate::{
    base::geometry::least_by,
    game::{
        household::Household,
        item_kinds::{ItemId, ItemKind},
    },
    platform::sight::Sight,
    view::{ButtonState, Control, Icon, Symbol, theme},
};
use bevy::prelude::*;

/// The size of a tile, with the gap round it.
const TILE: Vec2 = vec2(4.7 * EM, 4.4 * EM);
/// The space between two tiles.
const GAP: f32 = 0.4 * EM;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tile {
    Item(ItemId),
    /// Leads to the chest, where the hats stand.
    Hats,
}

#[derive(Resource, Default)]
pub struct Tray {
    pub is_open: bool,
    /// Where each was last drawn, in window heights from the window's middle.
    tiles: Vec<(Tile, Rect)>,
}

impl Tray {
    pub fn under(&self, cursor: &Cursor) -> Option<Tile> {
        let (tile, _) = self.tiles.iter().find(|(_, area)| area.contains(cursor.position))?;
        (self.is_open && cursor.present).then_some(*tile)
    }
}

/// A click anywhere closes it, and so does anything that needs the bar of prompts.
pub fn toggle(controls: Controls, sight: Sight, mut tray: ResMut<Tray>, mut had_menu: Local<bool>) {
    let menu_has_opened =
        !std::mem::replace(&mut *had_menu, sight.menu.panel.is_some()) && *had_menu;
    tray.is_open ^= controls.just_pressed(Control::Tray);
    let is_left = [Control::Listen, Control::OfferPalm, Control::Throw, Control::KeyList]
        .into_iter()
        .any(|control| controls.just_pressed(control));
    tray.is_open &= !(is_left
        || menu_has_opened
        || controls.just_released(Control::Grab)
        || sight.is_seeking());
}

pub fn draw(
    (cursor, household, sight): (Res<Cursor>, Res<Household>, Sight),
    (mut tray, mut screen): (ResMut<Tray>, Screen),
) {
    if !tray.is_open {
        return tray.tiles.clear();
    }
    // Toys, then food, then the nest.
    let mut kinds = ItemKind::VARIANTS.to_vec();
    kinds.sort_by_key(|kind| (kind.spec().is_nest(), kind.spec().edible.is_some()));
    let items = kinds.into_iter().filter_map(|kind| {
        let free = sight.items().filter(|(item, _)| item.id.kind == kind && item.can_be_grabbed());
        least_by(free, |(item, _)| item.id.index as f32).map(|(item, _)| Tile::Item(item.id))
    });
    let tiles: Vec<Tile> = items.chain(household.life.hats().next().map(|_| Tile::Hats)).collect();
    let (inside, pointed_at) = (screen.inside_margins(), tray.under(&cursor));
    let tile = TILE.with_x(TILE.x.min(inside.width() / tiles.len() as f32));
    let size = tile * vec2(tiles.len() as f32, 1.0) + GAP;
    let area = Rect::from_center_size(Vec2::Y * (inside.min.y + size.y / 2.0), size);
    let height = screen.area().height();
    screen.reserve(area);
    let mut board = screen.board();
    board.panel(area, EM);
    tray.tiles.clear();
    for (index, own) in tiles.into_iter().enumerate() {
        let corner = area.min + GAP / 2.0 + Vec2::X * tile.x * index as f32;
        let cell = Rect::from_corners(corner, corner + tile);
        let (icon, mut name) = match own {
            Tile::Item(item) => (item.kind.spec().icon, item.kind.name().to_owned()),
            Tile::Hats => (Icon::Hat, "hats".into()),
        };
        name[..1].make_ascii_uppercase();
        let state = if pointed_at == Some(own) { ButtonState::Hovered } else { ButtonState::Ready };
        board.button(cell.inflate(-GAP / 2.0), None, "", state, EM);
        let width = board.symbol_width(Symbol::Icon(icon), 1.45 * EM);
        board.symbol(Symbol::Icon(icon), cell.center() + vec2(-width / 2.0, 0.6 * EM), 1.45 * EM);
        board.write_centred(&name, cell.center() - Vec2::Y * 1.2 * EM, 0.85 * EM, theme::INK);
        tray.tiles.push((own, Rect { min: cell.min / height, max: cell.max / height }));
    }
}
