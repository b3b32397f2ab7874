//! Turns buttons, keys and flicks into orders for the hand.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use super::{
    aim::Aim,
    cursor::Cursor,
    hand::{Gesture, MouseHand, Order},
    head::Head,
    keys::Keys,
    placing::Landing,
    pressing::Press,
};
use crate::{
    base::geometry::{at_height, heading, yaw_of},
    game::{
        events::{GameEvent, PetEvent},
        item_kinds::Game,
    },
    input::Trick,
    platform::sight::{Sight, Target},
};

/// A press shorter than this is a click, and the hand keeps what it took.
const CLICK_S: f32 = 0.35;
/// A press that moves farther than this, in window heights, is a drag.
const DRAG: f32 = 0.03;
/// Letting go with the cursor faster than this, in window heights a second, throws.
const FLICK_SPEED: f32 = 0.45;
/// How long a throw takes to charge to full power.
const FULL_CHARGE_S: f32 = 1.0;
/// The speeds of the (weakest, strongest) throw.
const THROW_M_S: (f32, f32) = (2.0, 6.0);
/// The steepest that a charged throw goes. Any steeper would meet the ceiling.
const STEEPEST_LOB_RAD: f32 = 0.6;
/// The same speeds for a disc. It would cross the room before the dragon could get under it.
const GLIDE_M_S: (f32, f32) = (1.9, 3.4);
/// The angle at which a disc is thrown.
const GLIDE_RAD: f32 = 0.2;
/// The (nearest, farthest) that the hand can be set along the cursor's ray.
const REACH_M: (f32, f32) = (0.3, 4.0);
/// The factor by which one notch of the wheel changes the hand's reach.
const REACH_PER_NOTCH: f32 = 1.12;
/// The factor by which holding a key for a second changes the hand's reach.
const REACH_PER_S: f32 = 3.0;
/// How much of a touchpad's scrolling counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// Each (key, the gesture that it starts).
const GESTURE_KEYS: [(KeyCode, Gesture); 8] = [
    (KeyCode::Digit1, Gesture::Sign(Trick::Sit)),
    (KeyCode::Digit2, Gesture::Sign(Trick::Spin)),
    (KeyCode::Digit3, Gesture::Sign(Trick::Fire)),
    (KeyCode::Digit4, Gesture::Wave),
    (KeyCode::Digit5, Gesture::Clap),
    (KeyCode::Digit6, Gesture::Sign(Trick::RollOver)),
    (KeyCode::Digit7, Gesture::Sign(Trick::HighFive)),
    (KeyCode::KeyM, Gesture::ToggleMenu),
];

#[derive(Resource, Default)]
pub struct Controls {
    /// Seconds that the button has been down, if that press took an item.
    taking_for: Option<f32>,
    pressed_at: Vec2,
    on_dragon: Option<Press>,
    /// From 0 to 1, while a throw is being charged.
    pub charge: Option<f32>,
    /// Whether what the hand holds is thrown flat.
    pub glides: bool,
}

pub fn command_hand(
    keys: Keys,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    time: Res<Time>,
    (cursor, head, aim, landing): (Res<Cursor>, Res<Head>, Res<Aim>, Res<Landing>),
    (sight, mut events): (Sight, MessageReader<GameEvent>),
    mut controls: ResMut<Controls>,
    mut hand: ResMut<MouseHand>,
) {
    let (ray, seconds) = (head.ray(&cursor), time.delta_secs());
    let is_down = buttons.pressed(MouseButton::Left);
    let notches =
        scroll.delta.y / if scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
    let held = keys.axis(KeyCode::KeyR) - keys.axis(KeyCode::KeyF);
    hand.reach = (hand.reach * REACH_PER_NOTCH.powf(notches) * REACH_PER_S.powf(held * seconds))
        .clamp(REACH_M.0, REACH_M.1);
    // Nobody can hold C and type, so the palm stays out under a dragon that is being named.
    let is_naming = sight.menu.panel.as_ref().is_some_and(|panel| panel.typed().is_some());
    hand.offer = keys.pressed(KeyCode::KeyC)
        || (hand.offer && is_naming && sight.carried_in(hand.side()).is_some());
    // Only an empty palm calls a hider out.
    if keys.just_pressed(KeyCode::KeyC) && sight.is_seeking() {
        hand.order(Order::Drop);
    }

    for (_, gesture) in GESTURE_KEYS.into_iter().filter(|(key, _)| keys.just_pressed(*key)) {
        hand.order(Order::Gesture(gesture));
    }
    let held = sight.held_in(hand.side()).map(|(item, _)| item.kind.spec());
    for event in events.read() {
        match event {
            // The menu would hide a friend's entrance.
            GameEvent::Pet(_, PetEvent::Joined) if sight.menu.panel.is_some() => {
                hand.order(Order::Gesture(Gesture::ToggleMenu))
            }
            GameEvent::Pet(_, PetEvent::Found)
                if !sight.is_seeking()
                    && held.is_some_and(|spec| spec.game == Some(Game::HideAndSeek)) =>
            {
                hand.order(Order::Drop)
            }
            _ => {}
        }
    }
    // Alt+Tab belongs to the desktop.
    if keys.just_pressed(KeyCode::Tab)
        && !keys.pressed(KeyCode::AltLeft)
        && !keys.pressed(KeyCode::SuperLeft)
    {
        hand.order(Order::SwapHands);
    }
    if buttons.just_pressed(MouseButton::Left) {
        controls.taking_for = None;
        let order = match *aim {
            _ if hand.is_full() => None,
            Aim::Item(item) => Some(Order::Take(Target::Item(item))),
            Aim::Hat(place) => Some(Order::Take(Target::Hat(place))),
            // The clicks that have hatched the egg tend to go on.
            Aim::Pet { index, .. } if sight.is_in_its_nest(index) => None,
            Aim::Pet { index, .. } => {
                controls.on_dragon = Some(Press::new(index, cursor.position));
                None
            }
            Aim::Menu(point) => Some(Order::Gesture(Gesture::Press(point))),
            Aim::Egg { point, .. } => Some(Order::Gesture(Gesture::Tap(point))),
            Aim::Air => None,
        };
        if let Some(order) = order {
            hand.order(order);
            controls.taking_for = Some(0.0);
        }
    } else if let (Some(taking_for), true) = (&mut controls.taking_for, is_down) {
        *taking_for += seconds;
    }
    // Outside the window the hand keeps what it holds. In hide and seek, a click is a guess.
    let is_guess = sight.is_seeking() && sight.menu.panel.is_none();
    if buttons.just_released(MouseButton::Left) && cursor.present && hand.is_full() && !is_guess {
        let clicked = controls.taking_for.is_some_and(|seconds| seconds < CLICK_S);
        let dragged = !buttons.just_pressed(MouseButton::Left)
            && cursor.position.distance(controls.pressed_at) > DRAG;
        if dragged && cursor.flick.length() > FLICK_SPEED {
            hand.order(Order::Throw(flick_velocity(ray, cursor.flick, controls.glides)));
        } else if dragged || !clicked {
            hand.order(landing.0.map_or(Order::Drop, Order::Place));
        }
    }
    if let Some(press) =
        controls.on_dragon.take_if(|press| press.lifts(cursor.position, is_down, seconds))
    {
        hand.order(Order::Take(Target::Pet(press.pet)));
        controls.taking_for = Some(0.0);
    }
    controls.on_dragon.take_if(|_| !is_down);
    let is_on_dragon = controls.on_dragon.is_some() || matches!(*aim, Aim::Pet { .. });
    hand.squeeze = is_down && !is_on_dragon;
    if buttons.just_pressed(MouseButton::Left) {
        controls.pressed_at = cursor.position;
    }

    controls.glides = held.is_some_and(|spec| spec.glides.is_some());
    let charge = controls.charge.map(|charge| (charge + seconds / FULL_CHARGE_S).min(1.0));
    controls.charge = charge
        .or(keys.just_pressed(KeyCode::Space).then_some(0.0))
        .filter(|_| cursor.present && hand.is_full());
    if let Some(charge) = controls.charge.take_if(|_| !keys.pressed(KeyCode::Space)) {
        hand.order(Order::Throw(charged_velocity(ray, charge, controls.glides)));
    }
}

/// A lob in the cursor's direction. A higher cursor gives a higher lob.
pub fn charged_velocity(ray: Ray3d, charge: f32, glides: bool) -> Vec3 {
    let lob = (ray.direction.y.asin() + 0.85).clamp(0.1, STEEPEST_LOB_RAD);
    launch(yaw_of(ray.direction.xz()), lob, charge, glides)
}

/// A flick up throws ahead, one sideways throws to that side, and one down bounces the item.
fn flick_velocity(ray: Ray3d, flick: Vec2, glides: bool) -> Vec3 {
    let direction = flick.normalize();
    let elevation = if direction.y < -0.5 { -0.5 } else { 0.25 + 0.2 * direction.y };
    launch(
        yaw_of(ray.direction.xz()) - 0.7 * direction.x,
        elevation,
        0.15 + (flick.length() - FLICK_SPEED) / 4.0,
        glides && elevation > 0.0,
    )
}

fn launch(yaw: f32, elevation: f32, power: f32, glides: bool) -> Vec3 {
    let (elevation, speeds) = if glides { (GLIDE_RAD, GLIDE_M_S) } else { (elevation, THROW_M_S) };
    at_height(heading(yaw) * elevation.cos(), elevation.sin())
        * speeds.0.lerp(speeds.1, power.min(1.0))
}
