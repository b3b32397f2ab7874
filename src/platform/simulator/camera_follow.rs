//! Turns the camera for the player, to keep the dragon, its toy and any lesson in view.

use std::mem::replace;

use super::{addressing::Addressing, dead_zone::DeadZone, head::USUAL_PITCH_RAD, prelude::*};
use crate::{
    base::tuning::Tuning,
    game::{
        events::Agent,
        pet::{CameraPriority, Support},
        trinkets::HeldTrinkets,
    },
    platform::simulated_depth::TrueRoom,
    view::Teaching,
};

/// How far across and up from the middle of the view the dragon may be before the camera turns.
const ROAMING_RAD: Vec2 = vec2(0.36, 0.22);
/// A turn brings it back to within this, so that it has room to roam again.
const CENTRED_RAD: Vec2 = vec2(0.08, 0.15);
/// A turn that is smaller than this is not worth making.
const SETTLED_RAD: f32 = 0.015;
/// That limit for anything else that must stay in the frame, and clear of the prompts.
const FRAME_RAD: Vec2 = vec2(0.55, 0.33);
/// A zoom lets those things fill this share of the frame.
const FILLED: f32 = 0.8;
/// Friends within this distance of the dragon share the frame with it.
const GROUP_M: f32 = 1.6;
/// What the dragon brings lands this far ahead of its feet.
const AT_ITS_FEET_M: f32 = 0.24;
/// The room that is left above the head, for horns and a hat.
const HEADGEAR_M: f32 = 0.06;

/// The camera leads the dragon and a thrown toy by this long, or it would always be behind.
const LEAD_S: f32 = 0.15;
/// For this long, what a new lesson is about comes before the dragon if both do not fit.
const SHOWING_S: f32 = 10.0;

/// Once a toy is taken, the camera has this long to find its place. It then holds still for the throw.
const READYING_S: f32 = 0.7;

/// The heights of a passer-by's face and shins.
const VISITOR_M: [f32; 2] = [1.65, 0.15];
/// How far from the middle of the view they may stop.
const VISITOR_RAD: f32 = 0.1;
/// The part of the view that is clear of the prompts, 1 m from the eyes and with no zoom.
const CLEAR_VIEW: Rect = Rect { min: vec2(-0.8, -0.44), max: vec2(0.8, 0.54) };
/// A dragon's head and wings reach this far to either side.
const FLANK_M: f32 = 0.13;
/// Its front paws, and what they hold, are this far ahead of its middle.
const PAWS_M: f32 = 0.08;
/// A dragon that would need less zoom than this to fit is out of view, and not merely cropped.
const OUT_OF_VIEW: f32 = 0.5;

#[derive(Resource, Default)]
pub struct CameraFollow {
    /// The player has looked round, and has the camera until they next play with the dragon.
    is_suspended: bool,
    has_trinket: bool,
    /// Seconds for which the hand has had a toy to throw.
    armed_for: f32,
    dead_zone: DeadZone,
    /// Whether the camera is free to turn in this frame.
    pub is_turning: bool,
    /// Any more, and something that belongs in the frame would not fit.
    pub most_zoom: f32,
    /// The same for each dragon that is addressing the player, as the camera points now.
    pub uncropped_zoom: Option<f32>,
}

impl CameraFollow {
    pub fn is_on(&self, household: &Household) -> bool {
        household.settings.camera_follows && !self.is_suspended
    }
}

/// Turns following on or off, by its keys or as the player looks round and plays.
pub fn switch(
    (controls, trinkets, head): (Controls, Res<HeldTrinkets>, Res<Head>),
    mut events: MessageReader<GameEvent>,
    mut following: ResMut<CameraFollow>,
    (mut commands, mut toast): (ResMut<SourceCommands>, ResMut<Toast>),
) {
    let takes_a_trinket =
        !replace(&mut following.has_trinket, !trinkets.is_empty()) && following.has_trinket;
    let events: Vec<&GameEvent> = events.read().collect();
    let plays = events.iter().copied().any(is_play) || takes_a_trinket;
    if events.iter().copied().any(ends_game) {
        toast.dismiss();
    }
    let follows = controls.just_pressed(Control::Follow);
    if follows || controls.just_pressed(Control::StopFollowing) {
        commands.push(PlayerCommand::FollowWithCamera(follows));
        following.is_suspended = false;
        toast.show(match follows {
            true => "The camera keeps to the dragon.".into(),
            false => {
                format!("The camera is yours. {} gives it back.", controls.name(Control::Follow))
            }
        });
    }
    following.is_suspended = head.is_steered || (following.is_suspended && !plays);
}

fn ends_game(event: &GameEvent) -> bool {
    matches!(event, GameEvent::Pet(_, PetEvent::Game { moment, .. }) if moment.ends_game)
}

fn is_play(event: &GameEvent) -> bool {
    use GameEvent::*;
    matches!(
        event,
        Grabbed { .. } | Released { .. } | Pet(_, PetEvent::Dressed(_) | PetEvent::Adorned(_))
    ) || matches!(event, Beckoned(_) | Signalled { .. } | Gestured { .. })
        || ends_game(event)
}

pub fn follow_dragon(
    (controls, cursor, tray, addressing): (Controls, Res<Cursor>, Res<Tray>, Res<Addressing>),
    (household, teaching, time, sight): (Res<Household>, Res<Teaching>, Res<Time>, Sight),
    (aim, hand, tuning, mut following): (
        Res<Aim>,
        Res<MouseHand>,
        Res<Tuning>,
        ResMut<CameraFollow>,
    ),
    (spotlight, room, mut head): (Res<Spotlight>, Option<Res<TrueRoom>>, ResMut<Head>),
) {
    // Whatever the player is aiming at or carrying to a place must hold still, and so must a sign.
    let is_reaching =
        !matches!(*aim, Aim::Air | Aim::Tray(_) | Aim::Prompt) || controls.pressed(Control::Grab);
    let is_fetching = spotlight.star(&sight).is_some_and(|(_, status)| status.state.is_fetching());
    let is_on_its_way = !cursor.is_resting() && !hand.is_full() && !is_fetching && !tray.is_open();
    // The cursor that aimed a throw is where the toy and the dragon are going, and means neither.
    let is_left_behind = is_fetching && cursor.flick == Vec2::ZERO;
    let may_throw = sight.held_in(hand.side()).is_some_and(|(item, _)| {
        item.kind.spec().fetchable.is_some() && item.kind.spec().game.is_none()
    });
    following.armed_for = if may_throw { following.armed_for + time.delta_secs() } else { 0.0 };
    let is_aiming = (is_reaching && !cursor.is_parked() && !is_left_behind)
        || is_on_its_way
        || (following.armed_for > READYING_S && !cursor.is_parked())
        || hand.placing().is_some()
        || hand.charge.is_some()
        || hand.is_gesturing()
        || sight.nest_in(hand.side()).is_some();
    let is_elsewhere =
        sight.menu.panel.is_some() || head.glance.is_some() || addressing.has_the_eyes;
    let is_on = following.is_on(&household) && !is_elsewhere;
    let is_free = is_on && (hand.offer || !is_aiming);
    following.uncropped_zoom = sight
        .pets()
        .filter(|_| is_on && !sight.is_seeking())
        .filter_map(|(_, body, status)| uncropped_zoom(body, status, head.pose()))
        .reduce(f32::min);
    // A carried dragon would drag the camera round.
    let star =
        spotlight.star(&sight).filter(|(body, _)| is_free && (!body.is_held() || hand.offer));
    following.is_turning = star.is_some();
    let Some((body, status)) = star else {
        following.dead_zone = default();
        return;
    };
    let lesson = teaching
        .current()
        .filter(|(subject, _)| !subject.topic.is_in_the_tray() && !hand.is_full() && !hand.offer);
    let lesson = |is_new: bool| {
        let (subject, _) = lesson.filter(|&(_, seconds)| (seconds < SHOWING_S) == is_new)?;
        Some(subject.centre)
    };

    // The view rises as soon as there is a toy to throw, and turns to where the dragon will beg.
    let ahead = head.pose().translation + (body.middle() - head.pose().translation).with_y(0.0);
    let (eyes, stand_off) = (head.pose().translation, tuning.play.follow_m);
    let away = body.xz() - eyes.xz();
    let stand = (may_throw && away.length() > stand_off).then(|| {
        at_height(
            eyes.xz() + away.clamp_length_max(stand_off),
            sight.baked_home.home.ground_height(eyes),
        )
    });
    let partner = sight
        .pets()
        .find(|(_, friend, it)| it.state == PetState::Performing && friend.base() != body.base());
    let partners_show = sight
        .pets()
        .filter(|(.., it)| it.state == PetState::Performing)
        .find_map(|(.., it)| it.look.spectacle);
    let visitor = room.and_then(|room| room.visitors_stage());
    let [face, shins] = VISITOR_M.map(|height| Some(visitor? + Vec3::Y * height));
    let feet = at_its_feet(body).filter(|_| status.look.spectacle.is_none() && !may_throw);
    // Each in turn may push the ones before it out of the frame.
    let others = [
        partner.map(|(_, friend, _)| friend.base()),
        partners_show,
        may_throw.then_some(ahead),
        lesson(false),
        status.look.spectacle,
        Some(steady_middle(body) + body.velocity * LEAD_S),
        Some(steady_middle(body)),
        may_throw.then_some(body.base()),
        stand,
        feet,
        Some(top_of(body)),
        lesson(true),
        face,
        shins,
        thrown_toy(status, &sight),
    ];
    let friends = sight.pets().map(|(_, friend, _)| steady_middle(friend));
    let company = friends.filter(|friend| friend.distance(body.middle()) < GROUP_M);
    let with_company = zoom_to_fit(others.into_iter().flatten().chain(company), &head);
    let essentials = [
        Some(top_of(body)),
        Some(body.base()),
        feet,
        status.look.spectacle,
        partners_show,
        face,
        shins,
    ];
    following.most_zoom =
        (FILLED * with_company).max(zoom_to_fit(essentials.into_iter().flatten(), &head).min(1.0));
    let framing = |mut turn: Vec2, slack: Vec2| {
        let points = others.into_iter().flatten().map(|point| (point, FRAME_RAD));
        for (point, slack) in [(middle_of_group(body, &sight), slack)].into_iter().chain(points) {
            let (to_point, slack) = (head.turn_to(point), slack / head.zoom);
            turn = turn.clamp(to_point - slack, to_point + slack);
        }
        // Depth sees only what the player faces, so a visitor comes before the dragon.
        if let Some(across) = visitor.map(|stage| head.turn_to(stage).x) {
            turn.x = turn.x.clamp(across - VISITOR_RAD, across + VISITOR_RAD);
        }
        // A palm must keep still, and it turns with the head's yaw.
        if hand.offer { turn.with_x(0.0) } else { turn }
    };
    let needed = framing(Vec2::ZERO, ROAMING_RAD);
    let best = framing(Vec2::Y * (USUAL_PITCH_RAD - head.pitch()).max(0.0), CENTRED_RAD);
    let is_slight = |turn: Vec2| turn.length() * head.zoom < SETTLED_RAD;
    if following.dead_zone.allows(!is_slight(needed), is_slight(best)) {
        head.ease_by(best, time.delta_secs());
    }
}

fn zoom_to_fit(points: impl Iterator<Item = Vec3>, head: &Head) -> f32 {
    let spread = points.fold(Rect::EMPTY, |area, point| area.union_point(head.turn_to(point)));
    (FRAME_RAD / spread.half_size()).min_element()
}

fn uncropped_zoom(body: &Body, status: &PetStatus, eyes: Transform) -> Option<f32> {
    let is_addressing = status.company == Some(Agent::Player)
        || status.camera_priority != CameraPriority::Background;
    let flank = eyes.right() * body.scaled(FLANK_M);
    let paws = body.base() + body.forward() * body.scaled(PAWS_M);
    let outline = [top_of(body), paws, steady_middle(body) + flank, steady_middle(body) - flank];
    let zooms = outline.map(|point| {
        let seen = eyes.rotation.inverse() * (point - eyes.translation);
        let edge = Vec2::select(seen.xy().cmplt(Vec2::ZERO), CLEAR_VIEW.min, CLEAR_VIEW.max);
        (edge / seen.xy()).abs().min_element() * -seen.z
    });
    Some(Vec4::from(zooms).min_element()).filter(|&zoom| is_addressing && zoom > OUT_OF_VIEW)
}

fn top_of(body: &Body) -> Vec3 {
    body.hat() + Vec3::Y * (body.scaled(HEADGEAR_M) - body.lift())
}

/// The camera would bob with every jump if it followed the middle itself.
fn steady_middle(body: &Body) -> Vec3 {
    body.base() + body.physique.middle()
}

fn middle_of_group(star: &Body, sight: &Sight) -> Vec3 {
    let middles = sight.pets().map(|(_, body, _)| steady_middle(body));
    // The weight falls off smoothly, so that a friend who passes does not jerk the camera.
    let weighed = middles.map(|middle| {
        middle.extend(1.0)
            * (2.0 - 2.0 * middle.distance(steady_middle(star)) / GROUP_M).clamp(0.0, 1.0)
    });
    weighed.sum::<Vec4>().project()
}

fn at_its_feet(body: &Body) -> Option<Vec3> {
    (body.support != Support::Air)
        .then(|| body.base() + body.forward() * body.scaled(AT_ITS_FEET_M))
}

fn thrown_toy(status: &PetStatus, sight: &Sight) -> Option<Vec3> {
    let toy = status.item.filter(|_| status.state == PetState::GoPickup)?;
    let (_, position) = sight.item(toy)?;
    Some(position + sight.velocity_of(toy)? * LEAD_S)
}
