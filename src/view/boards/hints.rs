//! Cards that show notices, and the lesson of the moment beside the thing that it is about.

use bevy::prelude::*;

use super::{board::Boards, icons::Icon, theme::RIM, widgets::Symbol};
use crate::{
    game::{
        cards::{Card, Cards},
        household::Lesson,
        notices::Notices,
    },
    input::Tracking,
    view::teaching::{HintWording, Subject, Teaching, Topic},
    world::playground::Playground,
};

/// The size of a card's text, for each metre that it is from the eyes. About 34 pixels on a Quest 2.
pub(super) const EM_M: f32 = 0.03;
/// About half the width of a lesson's card, likewise.
const HALF_CARD_M: f32 = 0.25;
/// How long a card takes to grow into place.
const GROWING_S: f32 = 0.3;
/// A lesson's card keeps within this oval round the gaze, 1 m out, and points on from there.
const IN_VIEW_M: Vec2 = vec2(0.7, 0.38);
/// A notice wraps at this many characters.
const NOTICE_COLUMNS: usize = 42;
/// Where a notice floats: metres from the eyes, in the head's frame.
const NOTICE_AT: Vec3 = vec3(0.0, 0.08, -0.5);
/// The decay rate at which a card follows the head. Too high feels stuck to the face.
const FOLLOWS_PER_S: f32 = 4.0;

/// How far a card slides from its subject towards the eyes. On a screen that keeps it in front of
/// the hand, but in a headset it would be too near to focus on.
pub(super) fn nearness(wording: HintWording) -> f32 {
    match wording {
        HintWording::Hands => 0.3,
        HintWording::Mouse => 0.65,
    }
}

fn words(topic: Topic, wording: HintWording) -> (Symbol, &'static str) {
    let (icon, by_hand, with_mouse) = match topic {
        Topic::Egg => {
            (Icon::Palm, "Touch the egg", (Symbol::Icon(Icon::LeftButton), "Click the egg"))
        }
        Topic::Serve => (
            Icon::Palm,
            "Turn your palm up,\nand keep it still",
            (Symbol::Keys("C"), "Hold to offer it"),
        ),
        Topic::Reward => (
            Icon::Love,
            "I did it! Stroke me,\nand I'll remember",
            (Symbol::Icon(Icon::Love), "I did it! Pet me, and I'll remember"),
        ),
        Topic::Lesson(Lesson::Grab) => (
            Icon::Pinch,
            "Pinch the ball,\nor point at it and pinch",
            (Symbol::Icon(Icon::LeftButton), "Click the ball"),
        ),
        Topic::Lesson(Lesson::Throw) => (
            Icon::Palm,
            "Swing, and open your hand",
            (Symbol::Keys("Space"), "Hold, then let go to throw"),
        ),
        Topic::Lesson(Lesson::Stroke) => {
            (Icon::Palm, "Stroke me", (Symbol::Icon(Icon::Mouse), "Rub the cursor over me"))
        }
        Topic::Lesson(Lesson::Feed) => (
            Icon::Food,
            "Pinch the food,\nor point at it and pinch",
            (Symbol::Icon(Icon::Food), "Click the food"),
        ),
        Topic::Lesson(Lesson::Beckon) => (
            Icon::Palm,
            "Hold out your palm,\nand keep it still",
            (Symbol::Keys("C"), "Hold, and I'll land on your palm"),
        ),
        Topic::Lesson(Lesson::Trick) => (
            Icon::OneFinger,
            "Hold up one finger,\nand I'll try to sit",
            (Symbol::Keys("1"), "Ask me to sit"),
        ),
        Topic::Lesson(Lesson::Menu) => (
            Icon::Watch,
            "For the menu, look at\nthe back of your wrist",
            (Symbol::Keys("M"), "Open the menu"),
        ),
    };
    match wording {
        HintWording::Hands => (Symbol::Icon(icon), by_hand),
        HintWording::Mouse => with_mouse,
    }
}

pub fn draw_hint(
    (teaching, wording): (Res<Teaching>, If<Res<HintWording>>),
    (player, playground, time): (Res<Tracking>, Res<Playground>, Res<Time>),
    mut boards: ResMut<Boards>,
    mut place: Local<Option<Vec3>>,
) {
    let Some((Subject { topic, centre, radius }, seconds)) = teaching.current() else {
        *place = None;
        return;
    };
    let (head, eyes) = (player.head, player.head.translation);
    let above = centre + head.up() * radius;
    let (way, distance) = (above - eyes).normalize_and_length();
    let in_view = into_view(head, way, 1.0);
    let is_beside = in_view.angle_between(way) < 0.2;
    let wanted = eyes + in_view * if is_beside { distance } else { distance.min(1.0) };
    let place = place.get_or_insert(wanted);
    place.smooth_nudge(
        &wanted,
        FOLLOWS_PER_S * if is_beside { 3.0 } else { 1.0 },
        time.delta_secs(),
    );
    // It lags behind a turning head, but not out of sight.
    *place = eyes + into_view(head, *place - eyes, 1.15) * place.distance(eyes);
    // Slid along the line of sight, so that neither the floor, furniture nor a doorway cuts it.
    let distance = place.distance(eyes);
    let ends = [-1.0, 0.0, 1.0].map(|side| *place + head.right() * side * HALF_CARD_M * distance);
    let hits = ends.into_iter().filter_map(|end| playground.solid.cast(eyes, end));
    let free = hits.map(|hit| hit.point.distance(eyes)).fold(distance, f32::min);
    let at = eyes.move_towards(*place, free * (1.0 - nearness(**wording)));
    let size = EaseFunction::BackOut.sample_clamped(seconds / GROWING_S);
    let mut board = boards.facing(at, head, at.distance(eyes) * size);
    let (symbol, text) = words(topic, **wording);
    if is_beside {
        board.disc(Vec2::Y * 0.3 * EM_M, 0.25 * EM_M, RIM);
        board.card(Some(symbol), text, (Vec2::Y * 0.8 * EM_M, vec2(0.0, -0.5)), EM_M);
    } else {
        let towards = (head.rotation.inverse() * (way - in_view)).xy().normalize_or(Vec2::X);
        let (symbol, text) = match **wording {
            HintWording::Hands => (symbol, text),
            HintWording::Mouse => (
                Symbol::Icon(Icon::RightButton),
                match topic {
                    Topic::Lesson(Lesson::Grab) => "Drag to find the ball",
                    Topic::Lesson(Lesson::Feed) => "Drag to find the food",
                    _ => "Drag to look this way",
                },
            ),
        };
        board.signpost(Some(symbol), text, Vec2::ZERO, towards, EM_M);
    }
}

/// The direction nearest to `way` that is within the oval, grown by this factor.
fn into_view(head: Transform, way: Vec3, factor: f32) -> Vec3 {
    let (seen, oval) = (head.rotation.inverse() * way, IN_VIEW_M * factor);
    let on_plane = (seen.xy() / (-seen.z).max(1e-3) / oval).clamp_length_max(1.0) * oval;
    head.rotation * on_plane.extend(-1.0).normalize()
}

pub fn draw_notices(
    (notices, cards): (Res<Notices>, Res<Cards>),
    (player, playground): (Res<Tracking>, Res<Playground>),
    time: Res<Time>,
    mut boards: ResMut<Boards>,
    mut place: Local<Option<Vec3>>,
) {
    let notices: Vec<String> =
        notices.current().map(|notice| wrap(notice, NOTICE_COLUMNS)).collect();
    if notices.is_empty() || !cards.is_showing(Card::Notice) {
        *place = None;
        return;
    }
    let eyes = player.head.translation;
    let wanted = playground.solid.free_position(eyes, player.head * NOTICE_AT, 0.2);
    let place = place.get_or_insert(wanted);
    place.smooth_nudge(&wanted, FOLLOWS_PER_S, time.delta_secs());
    let mut board = boards.facing(*place, player.head, place.distance(eyes));
    board.card(None, &notices.join("\n"), default(), EM_M);
}

/// Breaks text into lines of at most this many characters.
pub fn wrap(text: &str, columns: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let letters: Vec<char> = word.chars().collect();
        match lines.last_mut().filter(|line| line.chars().count() + letters.len() < columns) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.extend(letters.chunks(columns).map(String::from_iter)),
        }
    }
    lines.join("\n")
}
