//! Small moves that the camera makes by itself: in to a dragon that is petted, over the furniture, up
//! to what happens above the floor, and round to a menu.

use super::{camera_follow::CameraFollow, prelude::*, throwing::holds_glider};

/// The camera turns square to a menu, if that leaves the menu's middle within this angle.
const MENU_SLACK_RAD: f32 = 0.42;
/// The eyes lean in to this distance from a dragon that is being petted.
const CLOSE_UP_M: f32 = 0.62;
/// The eyes stay this far from the dragon along the floor, or it would back away.
const NEAREST_M: f32 = 0.34;
/// The eyes lean no farther than this.
const FARTHEST_LEAN_M: f32 = 1.5;
/// They stay close for this long afterwards, in case the player has only paused.
const LINGERING_S: f32 = 2.0;
/// To see over furniture, the eyes rise by this much, and may go this share of the way to the dragon.
const RISE_M: f32 = 0.8;
const FORWARD_SHARE: f32 = 0.4;
/// For a dragon within this distance of its nest, they rise to this height above that.
const AT_NEST_M: f32 = 0.45;
const OVER_NEST_M: f32 = 0.62;
/// With a load they rise by this much, which lifts it off the floor and shows the tops of the tables.
/// A disc then flies high enough to be leapt for.
const WITH_LOAD_M: f32 = 0.26;
/// The decay rate at which the eyes lean in, and back.
const LEANING_PER_S: f32 = 1.6;
const HURRIED_PER_S: f32 = 8.0;

/// The pitch that shows the floor and the furniture that a load might go on.
const CARRYING_RAD: f32 = -0.36;
/// The lowest pitch that shows a dragon behind the furniture.
const LEVEL_RAD: f32 = -0.2;
/// The same for one at a raised palm. Any higher, and it would be cropped until it takes off.
const HIGH_FIVE_RAD: f32 = -0.29;
/// How long the view takes to lift.
const LIFTING_S: f32 = 0.8;
/// How far across and up from the middle of the view a load's place may be.
const SLACK_RAD: Vec2 = vec2(0.3, 0.17);
/// How far above its place a load is looked at.
const LOAD_M: f32 = 0.25;
/// How long after a menu opens the camera turns to it.
const FACING_S: f32 = 0.7;

/// Brings the eyes close while the player pets the dragon. They move along the cursor's ray, so that
/// what is under the cursor stays there.
pub fn lean_in(
    (household, cursor, time, sight): (Res<Household>, Res<Cursor>, Res<Time>, Sight),
    (mut head, following, hand): (ResMut<Head>, Res<CameraFollow>, Res<MouseHand>),
    (spotlight, mut lingers_for): (Res<Spotlight>, Local<f32>),
) {
    // A menu stays where it opened, and must stay within reach.
    if head.glance.is_some() || sight.menu.panel.is_some() || hand.charge.is_some() {
        return;
    }
    let petted = sight.pets().find(|(.., status)| status.state == PetState::OnPatting);
    let (ray, seconds) = (head.ray(&cursor), time.delta_secs());
    // A sign or a palm is not read until the hand is still, and the hand moves with the eyes.
    let must_settle = hand.is_gesturing() || hand.offer;
    *lingers_for = if petted.is_some() { LINGERING_S } else { *lingers_for - seconds };
    let is_at_ease = spotlight
        .star(&sight)
        .is_some_and(|(body, status)| status.state == PetState::Idle && body.speed == 0.0);
    if petted.is_none() && *lingers_for > 0.0 && is_at_ease && !must_settle && !hand.is_full() {
        return;
    }
    let Some((_, body, _)) = petted.filter(|_| household.settings.camera_follows && !must_settle)
    else {
        let is_lifting = sight.load_in(hand.side()).is_some() || holds_glider(&hand, &sight);
        let lifting = is_lifting.then_some(Vec3::Y * WITH_LOAD_M);
        let rise = lifting.or_else(|| {
            let (body, status) = spotlight.star(&sight).filter(|_| following.is_on(&household))?;
            rise_to_see(body, status, ray.origin - head.lean, &sight)
        });
        let rate = if must_settle || is_lifting { HURRIED_PER_S } else { LEANING_PER_S };
        return head.lean.smooth_nudge(&rise.unwrap_or_default(), rate, seconds);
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

/// The least move that shows a dragon which is behind the furniture, or the hoard that it is on.
fn rise_to_see(body: &Body, status: &PetStatus, eyes: Vec3, sight: &Sight) -> Option<Vec3> {
    let solid = &sight.baked_home.solid;
    let towards = (body.middle() - eyes).with_y(0.0) * FORWARD_SHARE;
    let mut nests =
        sight.items().filter(|(item, _)| item.spec().is_nest() && !status.state.is_fetching());
    let nest = nests.find(|(_, at)| at.distance(body.base()) < AT_NEST_M);
    let over_nest =
        nest.map(|(_, at)| (at + Vec3::Y * OVER_NEST_M - eyes).y.max(0.0) * Vec3::Y + towards);
    let moves = [Vec3::ZERO, Vec3::Y * RISE_M, Vec3::Y * RISE_M + towards];
    over_nest.filter(|lean| lean.y > 0.0).into_iter().chain(moves).find(|&lean| {
        solid.is_clear(eyes + lean, body.middle())
            && !sight.chest.hides(eyes + lean, body.middle())
            && (lean == Vec3::ZERO || solid.is_clear(eyes, eyes + 1.2 * lean))
    })
}

/// Lifts the view for what happens above the floor, and turns it to where a load is going.
pub fn look_up(
    (hand, household): (Res<MouseHand>, Res<Household>),
    (sight, time): (Sight, Res<Time>),
    mut head: ResMut<Head>,
    (mut last_pitches, mut lifted_for): (Local<Option<(f32, f32)>>, Local<f32>),
) {
    let pitches = match sight.load_in(hand.side()) {
        _ if sight.is_darkened() => Some((LEVEL_RAD, f32::MAX)),
        _ if hand.is_palm_raised() => Some((HIGH_FIVE_RAD, f32::MAX)),
        load => load.map(|_| (CARRYING_RAD, CARRYING_RAD)),
    };
    // The view lifts once, and the player is then free to look down again.
    *lifted_for = if *last_pitches == pitches { *lifted_for + time.delta_secs() } else { 0.0 };
    *last_pitches = pitches;
    let (pitches, pitch) = (pitches.filter(|_| *lifted_for < LIFTING_S), head.pitch());
    let rise = pitches.map(|(lowest, highest)| (pitch.clamp(lowest, highest) - pitch) * Vec2::Y);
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
