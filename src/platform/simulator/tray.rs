//! A row of the player's toys, hats or tricks, so that they can choose one without turning from the dragon.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    controls::Controls,
    cursor::Cursor,
    screen::{EM, Screen},
    spotlight::Spotlight,
};
use crate::{
    game::{
        household::{DragonId, Gift, GiftSpec, Household, OWN_DRAGON},
        item_kinds::{ItemId, ItemKind},
        tricks::Trick,
    },
    platform::sight::Sight,
    view::{ButtonState, Control, Icon, Symbol, theme},
};

/// The size of a tile, with the gap round it.
const TILE: Vec2 = vec2(5.0 * EM, 4.4 * EM);
/// The space between two tiles.
const GAP: f32 = 0.4 * EM;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tile {
    Item(ItemId),
    /// Food that a dragon is eating. It keeps its place, so that the other tiles do too.
    Meal(ItemKind),
    Hat(Gift),
    BareHead,
    /// Of several dragons, the one whose hat or skills are shown. A click chooses the next.
    Wearer(DragonId),
    Hoard,
    Trick(Trick),
    Page(TrayPage),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TrayPage {
    Things,
    Hats,
    Tricks,
}

#[derive(Resource, Default)]
pub struct Tray {
    page: Option<TrayPage>,
    pub wearer: DragonId,
    /// Where each was last drawn, in window heights from the window's middle.
    tiles: Vec<(Tile, Rect)>,
}

impl Tray {
    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    pub fn under(&self, cursor: &Cursor) -> Option<Tile> {
        let (tile, _) = self.tiles.iter().find(|(_, area)| area.contains(cursor.position))?;
        (self.is_open() && cursor.present).then_some(*tile)
    }
}

pub fn turn_page(
    (controls, cursor, sight, spotlight): (Controls, Res<Cursor>, Sight, Res<Spotlight>),
    (mut tray, mut had_menu): (ResMut<Tray>, Local<bool>),
) {
    let menu_has_opened =
        !std::mem::replace(&mut *had_menu, sight.menu.panel.is_some()) && *had_menu;
    let others =
        [Control::Listen, Control::OfferPalm, Control::Throw, Control::KeyList, Control::Pause];
    let signs = Trick::VARIANTS.iter().map(|&trick| Control::Sign(trick));
    let is_left = others.into_iter().chain(signs).any(|it| controls.just_pressed(it));
    if controls.just_released(Control::Grab) && matches!(tray.under(&cursor), Some(Tile::Wearer(_)))
    {
        tray.wearer += 1;
    }
    if !tray.is_open() {
        tray.wearer = spotlight.dragon();
    }
    if sight.pet(tray.wearer).is_none() {
        let later = sight.pets().map(|(pet, ..)| pet.id).filter(|&id| id > tray.wearer);
        tray.wearer = later.min().unwrap_or(OWN_DRAGON);
    }
    tray.page = match tray.under(&cursor) {
        _ if menu_has_opened || sight.is_seeking() => None,
        _ if controls.just_pressed(Control::Tray) => tray.page.xor(Some(TrayPage::Things)),
        _ if is_left => None,
        _ if !controls.just_released(Control::Grab) => tray.page,
        Some(Tile::Page(page)) => Some(page),
        // It stays, so that several hats or tricks can be tried.
        Some(Tile::Trick(_) | Tile::Hat(_) | Tile::BareHead | Tile::Wearer(_)) => tray.page,
        _ => None,
    };
}

fn tiles_of(page: TrayPage, tray: &Tray, household: &Household, sight: &Sight) -> Vec<Tile> {
    let (life, back) = (&household.life, [Tile::Page(TrayPage::Things)].into_iter());
    let choice = (sight.pets().count() > 1).then_some(Tile::Wearer(tray.wearer));
    match page {
        TrayPage::Things => {
            // Toys, then food, then the nest.
            let mut kinds = ItemKind::VARIANTS.to_vec();
            kinds.sort_by_key(|kind| (kind.spec().is_nest(), kind.spec().edible.is_some()));
            let items = kinds.into_iter().filter_map(|kind| {
                let all = sight.items().map(|(item, _)| item).filter(|item| item.id.kind == kind);
                let first = all.min_by_key(|item| (!item.can_be_grabbed(), item.id.index))?;
                Some(if first.can_be_grabbed() { Tile::Item(first.id) } else { Tile::Meal(kind) })
            });
            let pages =
                life.hats().next().map(|_| TrayPage::Hats).into_iter().chain([TrayPage::Tricks]);
            let hoard = (household.treasure_count() > 0).then_some(Tile::Hoard);
            items.chain(hoard).chain(pages.map(Tile::Page)).collect()
        }
        TrayPage::Hats => {
            back.chain(choice).chain(life.hats().map(Tile::Hat)).chain([Tile::BareHead]).collect()
        }
        TrayPage::Tricks => {
            let known = Trick::VARIANTS.iter().copied().filter(|&trick| life.has_trick(trick));
            back.chain(choice).chain(known.map(Tile::Trick)).collect()
        }
    }
}

impl Tile {
    /// A line parts the tray's toys, its food and the rest.
    fn group(self) -> u8 {
        match self {
            Self::Item(ItemId { kind, .. }) | Self::Meal(kind) if !kind.spec().is_nest() => {
                u8::from(kind.spec().edible.is_some())
            }
            _ => 2,
        }
    }

    fn label(self, household: &Household) -> (Symbol, String) {
        let (icon, name) = match self {
            Self::Trick(trick) => (trick.into(), trick.spec().name),
            Self::Wearer(id) => {
                let dragon = &household.dragons[id];
                return (Symbol::Portrait(dragon.colour, dragon.markings), dragon.label());
            }
            Self::Item(ItemId { kind, .. }) if kind.spec().is_nest() => (kind.into(), "Move nest"),
            Self::Item(ItemId { kind, .. }) | Self::Meal(kind) if kind.spec().edible.is_some() => {
                (kind.into(), kind.spec().called)
            }
            Self::Item(ItemId { kind, .. }) | Self::Meal(kind) => {
                (kind.into(), kind.spec().game.map_or(kind.name(), |game| game.spec().title))
            }
            Self::Hat(hat) if let GiftSpec::Hat(_, icon) = hat.spec() => (icon, hat.name()),
            Self::Hat(hat) => (Icon::Gift, hat.name()),
            Self::Hoard => (Icon::Gem, "Hoard"),
            Self::BareHead => (Icon::Cross, "No hat"),
            Self::Page(TrayPage::Things) => (Icon::BackArrow, "Back"),
            Self::Page(TrayPage::Hats) => (Icon::Hat, "Hats"),
            Self::Page(TrayPage::Tricks) => (Icon::Star, "Tricks"),
        };
        let mut name = name.replace('_', " ");
        name[..1].make_ascii_uppercase();
        (Symbol::Icon(icon), name)
    }
}

pub fn draw(
    (cursor, household, sight): (Res<Cursor>, Res<Household>, Sight),
    (mut tray, mut screen): (ResMut<Tray>, Screen),
) {
    let pointed_at = tray.under(&cursor);
    tray.tiles.clear();
    let Some(page) = tray.page else {
        return;
    };
    let (tiles, inside) = (tiles_of(page, &tray, &household, &sight), screen.inside_margins());
    let tile = TILE.with_x(TILE.x.min(inside.width() / tiles.len() as f32));
    let size = tile * vec2(tiles.len() as f32, 1.0) + GAP;
    let area = Rect::from_center_size(Vec2::Y * (inside.min.y + size.y / 2.0), size);
    let height = screen.area().height();
    let bare = household.treasure_worn_by(tray.wearer).is_none().then_some(Tile::BareHead);
    let worn = household.hat_of(tray.wearer).map(Tile::Hat).or(bare);
    screen.reserve(area);
    let mut board = screen.board();
    board.panel(area, EM);
    let widest =
        tiles.iter().map(|it| board.width_of(&it.label(&household).1, 1.0)).fold(0.0, f32::max);
    let em = (0.85 * EM).min((tile.x - 1.5 * GAP) / widest);
    for (index, &own) in tiles.iter().enumerate() {
        let corner = area.min + GAP / 2.0 + Vec2::X * tile.x * index as f32;
        let (cell, (symbol, name)) =
            (Rect::from_corners(corner, corner + tile), own.label(&household));
        if tiles[..index].last().is_some_and(|before| before.group() != own.group()) {
            let middle = vec2(cell.min.x, cell.center().y);
            board.plate(
                Rect::from_center_size(middle, vec2(GAP / 3.0, tile.y - GAP)),
                GAP / 6.0,
                theme::ACCENT,
            );
        }
        let state = match own {
            Tile::Meal(_) => ButtonState::Greyed,
            _ if Some(own) == worn => ButtonState::Achieved,
            _ if pointed_at == Some(own) => ButtonState::Hovered,
            _ => ButtonState::Ready,
        };
        board.button(cell.inflate(-GAP / 2.0), None, "", state, EM);
        let width = board.symbol_width(symbol, 1.35 * EM);
        let above = cell.center() + Vec2::Y * 0.6 * EM;
        board.symbol(symbol, above - Vec2::X * width / 2.0, 1.35 * EM);
        let badge = match own {
            Tile::Wearer(_) => Some(Icon::Arrow),
            _ => (Some(own) == worn).then_some(Icon::Tick),
        };
        badge
            .into_iter()
            .for_each(|icon| board.icon(icon, cell.max - 0.85 * EM, 0.8 * EM, theme::INK));
        if let Tile::Trick(trick) = own {
            let bar = vec2(cell.width() - 3.0 * GAP, 0.25 * EM);
            let bar = Rect::from_center_size(cell.center() - Vec2::Y * 0.45 * EM, bar);
            board.meter(bar, household.dragons[tray.wearer].skill(trick), theme::ACCENT);
            let corner = vec2(cell.min.x + GAP, cell.max.y - 0.85 * EM);
            board.symbol(Control::Sign(trick).into(), corner, 0.65 * EM);
        }
        board.write_centred(&name, cell.center() - Vec2::Y * 1.2 * EM, em, theme::INK);
        tray.tiles.push((own, Rect { min: cell.min / height, max: cell.max / height }));
    }
}
