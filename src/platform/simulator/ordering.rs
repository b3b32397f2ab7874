//! Turns keys and clicks into orders for the hand.

use std::ops::Range;

use super::{
    hand::MouseAction,
    placing::DropSpot,
    prelude::*,
    pressing::Press,
    throwing::{
        FLICK_SPEED, aimed_velocity, click_swaps, click_throws, flick_velocity, holds_glider,
        is_feeding,
    },
};
use crate::{
    game::{household::DragonId, menu::Button, trinkets::TrinketPlace},
    platform::sight::Target,
};

/// A press shorter than this is a click, and the hand keeps what it took.
const CLICK_S: f32 = 0.35;
/// A press that moves farther than this, in window heights, is a drag.
const DRAG: f32 = 0.03;
/// The nearest and the farthest that the hand can be set along the cursor's ray.
const REACH_M: Range<f32> = 0.3..4.0;

/// The factor by which holding a key for a second changes the hand's reach.
const REACH_PER_S: f32 = 3.0;

pub fn by_keys(
    (controls, time, head): (Controls, Res<Time>, Res<Head>),
    sight: Sight,
    mut hand: ResMut<MouseHand>,
) {
    let factor = REACH_PER_S.powf(controls.direction(Control::Reach).y * time.delta_secs());
    hand.reach = (hand.reach * factor).clamp(REACH_M.start, REACH_M.end);
    for control in Control::all() {
        let order = match control {
            // Only an empty palm calls a hider out.
            Control::OfferPalm if sight.is_seeking() => Order::Drop,
            Control::Sign(trick) => Order::Act(MouseAction::Sign(trick)),
            Control::Gesture(gesture) => Order::Act(MouseAction::Gesture(gesture)),
            Control::Menu => Order::Act(MouseAction::ToggleMenu),
            Control::Tray | Control::Pause if sight.menu.panel.is_some() => {
                Order::Act(MouseAction::CloseMenu)
            }
            Control::SwapHands => Order::SwapHands,
            _ => continue,
        };
        if !controls.just_pressed(control) {
            continue;
        }
        // It would be held up in front of the menu.
        if control == Control::Menu && sight.held_trinkets[hand.side()].is_some() {
            hand.order(Order::Drop);
        }
        hand.order(order);
    }
    // At the hoard, the menu opens at the hoard's page.
    if controls.just_pressed(Control::Menu) && head.is_at_hoard() {
        for button in [Button::Story, Button::Hoard] {
            hand.order(Order::Act(MouseAction::PressButton(button)));
        }
    }
}

/// Gives the orders that a player should not have to.
pub fn by_events(mut events: MessageReader<GameEvent>, sight: Sight, mut hand: ResMut<MouseHand>) {
    let held = sight.held_in(hand.side()).map(|(item, _)| item);
    for event in events.read() {
        match event {
            // The menu would hide a friend's entrance.
            GameEvent::Pet(_, PetEvent::Joined) if sight.menu.panel.is_some() => {
                hand.order(Order::Act(MouseAction::CloseMenu))
            }
            // A blindfold is put down in the dark, or it would be in front of the dragon that is found.
            GameEvent::Pet(_, PetEvent::Game { toy, moment })
                if (moment.ends_game || sight.is_darkened()) && held == Some(*toy) =>
            {
                hand.order(Order::Drop)
            }
            _ => {}
        }
    }
}

/// Gives the orders for a tile of the tray.
fn choose(tile: Tile, wearer: DragonId, hand: &mut MouseHand, sight: &Sight) {
    let held = sight.held_in(hand.side()).map(|(item, _)| item);
    let orders = match tile {
        Tile::Trick(trick) => return hand.order(Order::Act(MouseAction::Sign(trick))),
        Tile::Item(item) if held != Some(item) => vec![Order::Take(Target::Item(item))],
        Tile::Hat(hat) if sight.trinket_at(TrinketPlace::Lid(hat)).is_none() => return,
        Tile::Hat(hat) => {
            vec![Order::Take(Target::Trinket(TrinketPlace::Lid(hat))), Order::Dress(Some(wearer))]
        }
        Tile::BareHead => {
            vec![Order::Take(Target::Trinket(TrinketPlace::Head(wearer))), Order::Dress(None)]
        }
        Tile::Hoard => vec![],
        Tile::Item(_) | Tile::Meal(_) | Tile::Page(_) | Tile::Wearer(_) => {
            return;
        }
    };
    hand.is_full()
        .then_some(Order::Drop)
        .into_iter()
        .chain(orders)
        .for_each(|order| hand.order(order));
}

/// The latest press of the button that grabs.
#[derive(Default)]
pub struct Click {
    began_at: Vec2,
    /// It has chosen something, so its release lets go of nothing.
    has_chosen: bool,
    /// Seconds that the button has been down, if this press took something.
    taking_for: Option<f32>,
    on_dragon: Option<Press>,
}

pub fn by_clicks(
    (controls, time, tray, sight): (Controls, Res<Time>, Res<Tray>, Sight),
    (cursor, head, aim, spot): (Res<Cursor>, Res<Head>, Res<Aim>, Res<DropSpot>),
    (household, mut hand): (Res<Household>, ResMut<MouseHand>),
    mut click: Local<Click>,
) {
    let (is_down, seconds) = (controls.pressed(Control::Grab), time.delta_secs());
    // In hide and seek, a click is a guess.
    let is_guess = sight.is_seeking() && sight.menu.panel.is_none();
    if controls.just_pressed(Control::Grab) {
        let tile = match *aim {
            Aim::Tray(tile) => Some(tile),
            Aim::Item(item) if click_swaps(head.ray(&cursor), &hand, &sight) => {
                Some(Tile::Item(item))
            }
            _ => None,
        };
        // A click is for an open menu or closes it, whatever the hand holds.
        let is_spent = is_feeding(&hand, &sight) || (sight.menu.panel.is_some() && hand.is_full());
        (click.began_at, click.has_chosen) = (cursor.position, tile.is_some() || is_spent);
        // A click beside the menu closes it, as the view may be about to move.
        if sight.menu.panel.as_ref().is_some_and(|panel| panel.typed().is_none())
            && !matches!(*aim, Aim::Menu(_))
        {
            hand.order(Order::Act(MouseAction::CloseMenu));
        }
        let order = match *aim {
            _ if let Some(tile) = tile => {
                choose(tile, tray.wearer, &mut hand, &sight);
                None
            }
            Aim::Menu(point) => Some(Order::Act(MouseAction::Press(point))),
            _ if hand.is_full() || is_guess => None,
            Aim::Item(item) => Some(Order::Take(Target::Item(item))),
            Aim::Trinket(place @ TrinketPlace::Den(_)) => {
                [Order::Take(Target::Trinket(place)), Order::Drop]
                    .into_iter()
                    .for_each(|order| hand.order(order));
                None
            }
            Aim::Trinket(place) => Some(Order::Take(Target::Trinket(place))),
            // The player tends to go on clicking after the egg has hatched.
            Aim::Pet { id, .. } if sight.is_in_its_nest(id) || household.awaits_name => None,
            Aim::Pet { id, .. }
                if let Some(treasure) = sight.pet(id).and_then(|(_, it)| it.offers) =>
            {
                Some(Order::Take(Target::Trinket(TrinketPlace::Mouth(treasure))))
            }
            // The hat hangs beside its jaw, where the cursor is on nothing.
            Aim::Pet { .. } | Aim::Air
                if let Some((id, hat)) = sight.hat_on_offer()
                    && sight.menu.panel.is_none() =>
            {
                choose(Tile::Hat(hat), id, &mut hand, &sight);
                None
            }
            Aim::Pet { id, .. } if sight.gift_shown_by(id).is_some() => None,
            Aim::Pet { id, .. } => {
                click.on_dragon = Some(Press::new(id, cursor.position));
                None
            }

            Aim::Egg { point, .. } => Some(Order::Act(MouseAction::Tap(point))),
            // The prompt offers these wherever the cursor is.
            Aim::Air => sight
                .pets()
                .filter(|_| sight.menu.panel.is_none())
                .find_map(|(.., it)| {
                    it.offers.map(TrinketPlace::Mouth).or(it.points_out.map(TrinketPlace::Floor))
                })
                .map(|place| Order::Take(Target::Trinket(place))),
            Aim::Tray(_) | Aim::Prompt => None,
        };
        click.taking_for = order.map(|_| 0.0);
        order.into_iter().for_each(|order| hand.order(order));
    } else if let (Some(taking_for), true) = (&mut click.taking_for, is_down) {
        *taking_for += seconds;
    }
    // Outside the window the hand keeps what it holds.
    if controls.just_released(Control::Grab)
        && cursor.present
        && hand.is_full()
        && !is_guess
        && !click.has_chosen
    {
        let clicked = click.taking_for.is_some_and(|seconds| seconds < CLICK_S);
        let dragged = cursor.position.distance(click.began_at) > DRAG;
        if dragged && cursor.flick.length() > FLICK_SPEED {
            let glides = holds_glider(&hand, &sight);
            hand.order(Order::Throw(flick_velocity(head.ray(&cursor), cursor.flick, glides)));
        } else if click.taking_for.is_none() && click_throws(head.ray(&cursor), &hand, &sight) {
            let velocity = aimed_velocity(head.ray(&cursor), &hand, &sight);
            hand.order(Order::Throw(velocity));
        } else if let Aim::Pet { id, .. } = *aim
            && sight.held_trinkets.treasure().is_some()
        {
            // A slow click on the dragon that was showing it has only taken it.
            if click.taking_for.is_none() || dragged {
                hand.order(Order::Dress(Some(id)));
            }
        } else if dragged || !clicked {
            hand.order(spot.map_or(Order::Drop, Order::Place));
        }
    }
    if let Some(press) =
        click.on_dragon.take_if(|press| press.lifts(cursor.position, is_down, seconds))
    {
        hand.order(Order::Take(Target::Pet(press.pet)));
        click.taking_for = Some(0.0);
    }
    click.on_dragon.take_if(|_| !is_down);
    hand.squeeze =
        is_down && !is_guess && click.on_dragon.is_none() && !matches!(*aim, Aim::Pet { .. });
}
