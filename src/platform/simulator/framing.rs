//! Turns the camera for the player: to keep the dragon and its toy in view, and to show a lesson
//! or a menu.

use std::mem::replace;

use bevy::prelude::*;

use super::{
    aim::Aim,
    controls::Controls,
    cursor::Cursor,
    hand::MouseHand,
    head::{Glance, Head},
    hud::Toast,
    keys::Keys,
};
use crate::{
    game::{
        events::{GameEvent, PetEvent},
        hats::HeldHats,
        household::Household,
        pet::{Behaviour, Body},
    },
    input::{PlayerCommand, SourceCommands},
    platform::sight::Sight,
    view::Teaching,
};

/// The dragon may be this far from the middle of the view before the camera turns: (across, up).
const SLACK_RAD: Vec2 = vec2(0.3, 0.17);
/// The same for anything else that must stay in the frame, and clear of the key bar.
const FRAME_RAD: Vec2 = vec2(0.55, 0.33);
/// Friends within this distance of the dragon share the frame with it.
const GROUP_M: f32 = 1.6;
/// What the dragon brings lands this far ahead of its feet.
const AT_ITS_FEET_M: f32 = 0.24;
/// Where its fire ends, from its feet with -Z ahead.
const TOP_OF_THE_FIRE_M: Vec3 = vec3(-0.35, 0.65, -0.25);
/// The camera leads a thrown toy by this long, or it would always be behind.
const LEAD_S: f32 = 0.15;
/// The camera turns square to a menu, if that leaves the menu's middle within this angle.
const MENU_SLACK_RAD: f32 = 0.42;
/// For this long, what a new lesson is about comes before the dragon if both do not fit.
const SHOWING_S: f32 = 10.0;
/// The eyes lean in to this distance from a dragon that is being petted.
const CLOSE_UP_M: f32 = 0.62;
/// But they stay this far from it along the floor, or it would back away from the player's feet.
const NEAREST_M: f32 = 0.34;
/// And they move no farther than this.
const FARTHEST_LEAN_M: f32 = 1.5;
/// The decay rate at which they lean in, and back.
const LEANING_PER_S: f32 = 1.6;
/// The lowest pitch from which a throw's arc and its landing show.
const THROWING_RAD: f32 = -0.52;
/// The same for the furniture that a load might go on.
const CARRYING_RAD: f32 = -0.42;
/// The same for a dragon that is in the air, or behind the furniture.
const LEVEL_RAD: f32 = -0.25;
/// How long the view takes to lift.
const LIFTING_S: f32 = 0.8;
/// How far above its place a load is looked at.
const LOAD_M: f32 = 0.25;
/// How long after a menu opens the camera turns to it.
const FACING_S: f32 = 0.7;

#[derive(Resource, Default)]
pub struct Following {
    /// The player has looked round, and has the camera until they next play with the dragon.
    is_suspended: bool,
    has_hat: bool,
}

impl Following {
    pub fn is_on(&self, household: &Household) -> bool {
        household.settings.camera_follows && !self.is_suspended
    }
}

/// T has the camera follow the dragon, and Shift+T stops that.
pub fn switch(
    (keys, hats, mut head): (Keys, Res<HeldHats>, ResMut<Head>),
    mut events: MessageReader<GameEvent>,
    (mut following, mut commands, mut toast): (
        ResMut<Following>,
        ResMut<SourceCommands>,
        ResMut<Toast>,
    ),
) {
    let takes_a_hat = !replace(&mut following.has_hat, !hats.is_empty()) && following.has_hat;
    let events: Vec<GameEvent> = events.read().copied().collect();
    let plays = events.iter().any(|&event| is_play(event)) || takes_a_hat;
    if events.iter().any(|event| matches!(event, GameEvent::Pet(_, PetEvent::Found))) {
        *toast = default();
    }
    if keys.just_pressed(KeyCode::KeyT) {
        let follows = !keys.is_shifted();
        commands.push(PlayerCommand::FollowWithCamera(follows));
        following.is_suspended = false;
        toast.show(match follows {
            true => "The camera keeps to the dragon.".into(),
            false => format!("The camera is yours. {} gives it back.", keys.name(KeyCode::KeyT)),
        });
    }
    if plays || keys.just_pressed(KeyCode::KeyT) || keys.pressed(KeyCode::KeyC) {
        head.look_back();
    }
    following.is_suspended = head.is_steered || (following.is_suspended && !plays);
}

fn is_play(event: GameEvent) -> bool {
    use GameEvent::*;
    matches!(event, Grabbed { .. } | Released { .. } | Beckoned(_) | Signalled { .. } | Waved(_))
        || matches!(event, Clapped | Pet(_, PetEvent::Found | PetEvent::Dressed(_)))
}

pub fn follow_dragon(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Res<Cursor>),
    (household, teaching, time, sight): (Res<Household>, Res<Teaching>, Res<Time>, Sight),
    (aim, controls, hand, following): (Res<Aim>, Res<Controls>, Res<MouseHand>, Res<Following>),
    mut head: ResMut<Head>,
) {
    // Whatever the player is aiming at or carrying to a place must hold still, and so must a sign.
    let is_reaching = !matches!(*aim, Aim::Air) || buttons.pressed(MouseButton::Left);
    let is_fetching = sight.star().is_some_and(|(_, behaviour)| {
        matches!(behaviour, Behaviour::GoPickup(_) | Behaviour::ReturnPickup(_))
    });
    let is_on_its_way = !cursor.is_resting() && !hand.is_full() && !is_fetching;
    let is_aiming = (is_reaching && !cursor.is_parked())
        || is_on_its_way
        || hand.placing().is_some()
        || controls.charge.is_some()
        || hand.is_gesturing()
        || sight.nest_in(hand.side()).is_some();
    let is_elsewhere = sight.menu.panel.is_some() || head.glance.is_some();
    let is_free = following.is_on(&household) && !is_elsewhere && (hand.offer || !is_aiming);
    let Some((body, behaviour)) = sight.star().filter(|_| is_free) else {
        return;
    };
    // A carried dragon would drag the camera round.
    if body.is_held() && !hand.offer {
        return;
    }
    let lesson = teaching.current().filter(|_| !hand.is_full() && !hand.offer);
    let lesson = |is_new: bool| {
        let (subject, _) = lesson.filter(|&(_, seconds)| (seconds < SHOWING_S) == is_new)?;
        Some(subject.centre)
    };
    let is_fiery = sight.is_fire_breathed();
    // Each in turn may push the ones before it out of the frame.
    let others = [
        lesson(false),
        is_fiery.then(|| body.transform() * body.scaled(TOP_OF_THE_FIRE_M)),
        Some(body.middle()),
        at_its_feet(body).filter(|_| !is_fiery),
        Some(body.hat()),
        lesson(true),
        thrown_toy(behaviour, &sight),
    ];
    let points = others.into_iter().flatten().map(|point| (point, FRAME_RAD));
    let turn = [(middle_of_group(body, &sight), SLACK_RAD)].into_iter().chain(points).fold(
        Vec2::ZERO,
        |turn, (point, slack)| {
            let to_point = head.turn_to(point);
            turn.clamp(to_point - slack, to_point + slack)
        },
    );
    // A palm must keep still, and it turns with the head's yaw.
    head.ease_by(if hand.offer { turn.with_x(0.0) } else { turn }, time.delta_secs());
}

fn middle_of_group(star: &Body, sight: &Sight) -> Vec3 {
    let middles = sight.pets().map(|(_, body, _)| body.middle());
    // The weight falls off smoothly, so that a friend who passes does not jerk the camera.
    let weighed = middles.map(|middle| {
        middle.extend(1.0) * (2.0 - 2.0 * middle.distance(star.middle()) / GROUP_M).clamp(0.0, 1.0)
    });
    weighed.sum::<Vec4>().project()
}

fn at_its_feet(body: &Body) -> Option<Vec3> {
    (!body.is_airborne()).then(|| body.base() + body.forward() * body.scaled(AT_ITS_FEET_M))
}

fn thrown_toy(behaviour: &Behaviour, sight: &Sight) -> Option<Vec3> {
    let toy = behaviour.item().filter(|_| matches!(behaviour, Behaviour::GoPickup(_)))?;
    Some(sight.item(toy)?.1 + sight.velocity_of(toy)? * LEAD_S)
}

/// Brings the eyes close while the player pets the dragon. They move along the cursor's ray, so that
/// what is under the cursor stays there.
pub fn lean_in(
    (household, cursor, time, sight): (Res<Household>, Res<Cursor>, Res<Time>, Sight),
    mut head: ResMut<Head>,
) {
    // A menu stays where it opened, and must stay within reach.
    if head.glance.is_some() || sight.menu.panel.is_some() {
        return;
    }
    let petted = sight.pets().find(|(.., behaviour)| matches!(behaviour, Behaviour::OnPatting(_)));
    let (ray, seconds) = (head.ray(&cursor), time.delta_secs());
    let Some((_, body, _)) = petted.filter(|_| household.settings.camera_follows) else {
        return head.lean.smooth_nudge(&Vec3::ZERO, LEANING_PER_S, seconds);
    };
    let to_go = ray.origin.distance(body.middle()) - body.scaled(CLOSE_UP_M);
    let step = ray.direction * to_go.max(0.0) * (1.0 - (-LEANING_PER_S * seconds).exp());
    let has_room =
        sight.baked_home.solid.is_clear(ray.origin, ray.get_point(body.scaled(CLOSE_UP_M) / 2.0))
            && (ray.origin + step).xz().distance(body.xz()) > NEAREST_M;
    if has_room && (head.lean + step).length() < FARTHEST_LEAN_M {
        head.lean += step;
    }
}

/// Lifts the view for what happens above the floor, and turns it to where a load is going.
pub fn look_up(
    (controls, hand, household): (Res<Controls>, Res<MouseHand>, Res<Household>),
    (sight, time): (Sight, Res<Time>),
    (mut head, mut lifting): (ResMut<Head>, Local<(Option<f32>, f32)>),
) {
    let lowest = match controls.charge {
        _ if hand.is_up_for_a_high_five() || sight.is_counting() => Some(LEVEL_RAD),
        None => sight.load_in(hand.side()).map(|_| CARRYING_RAD),
        Some(_) => Some(THROWING_RAD),
    };
    // It lifts once, and the player is then free to look down again.
    *lifting = (lowest, if lifting.0 == lowest { lifting.1 + time.delta_secs() } else { 0.0 });
    let lowest = lowest.filter(|_| lifting.1 < LIFTING_S || head.glance.is_some());
    let eyes = head.pose().translation - head.lean;
    if let (Some(lowest), Some(Glance::Point(at))) = (lowest, &mut head.glance) {
        at.y = at.y.max(eyes.y + at.xz().distance(eyes.xz()) * lowest.tan());
    }
    let rise = lowest.map(|lowest| (lowest - head.pose().forward().y.asin()).max(0.0) * Vec2::Y);
    let to_load = hand.placing().map(|ground| head.turn_to(ground + Vec3::Y * LOAD_M));
    let turn = to_load.map(|turn| turn - turn.clamp(-SLACK_RAD, SLACK_RAD)).or(rise);
    if let Some(turn) = turn.filter(|_| household.settings.camera_follows && !head.is_steered) {
        head.ease_by(turn, time.delta_secs());
    }
}

pub fn face_menu(sight: Sight, time: Res<Time>, mut head: ResMut<Head>, mut open_for: Local<f32>) {
    let Some(panel) = &sight.menu.panel else {
        *open_for = 0.0;
        return;
    };
    if *open_for < FACING_S {
        let eyes = head.pose().translation;
        let way =
            (panel.pose.translation - eyes).rotate_towards(*panel.pose.forward(), MENU_SLACK_RAD);
        let turn = head.turn_to(eyes + way);
        head.ease_by(turn, time.delta_secs());
    }
    *open_for += time.delta_secs();
}
