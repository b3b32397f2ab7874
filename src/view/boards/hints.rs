//! Cards that show notices, and hints: one at a time, beside the thing that the hint is about.

use bevy::prelude::*;
use strum::VariantArray;

use super::{Board, Boards, PANEL};
use crate::{
    game::{
        household::{Household, Lesson},
        item_kinds::Fetchable,
        items::{Holder, Item},
        menu::Menu,
        notices::Notices,
        pet::{Behaviour, Body, Pet},
    },
    input::Tracking,
    world::playground::Playground,
};

/// A card's letters are this tall for each metre that it is from the eyes.
const LETTER_M: f32 = 0.034;
/// The spacing of a card's lines, for each metre from the eyes.
const LINE_M: f32 = 1.2 * LETTER_M;
/// A notice wraps at this many characters.
const NOTICE_COLUMNS: usize = 42;
/// Where a notice floats: metres from the eyes, in the head's frame.
const NOTICE_AT: Vec3 = vec3(0.0, 0.1, -0.7);
/// The decay rate at which a notice follows the head. Too high feels stuck to the face.
const NOTICE_FOLLOWS_PER_S: f32 = 4.0;

/// Without this resource there are no hints.
#[derive(Resource, Default, Clone, Copy)]
pub enum HintWording {
    #[default]
    Hands,
    Mouse,
}

impl HintWording {
    fn of(self, lesson: Lesson) -> &'static str {
        match (lesson, self) {
            (Lesson::Grab, Self::Hands) => "Pinch the ball,\nor point at it and pinch",
            (Lesson::Grab, Self::Mouse) => "Click the ball",
            (Lesson::Throw, Self::Hands) => "Swing, and open your hand",
            (Lesson::Throw, Self::Mouse) => "Hold Space, then let go",
            (Lesson::Stroke, Self::Hands) => "Stroke me with an open hand",
            (Lesson::Stroke, Self::Mouse) => "Rub the cursor over me",
            (Lesson::Beckon, Self::Hands) => "Hold a palm up, and keep\nit still, to call me",
            (Lesson::Beckon, Self::Mouse) => "Hold C to call me",
            (Lesson::Menu, Self::Hands) => "For the menu, look at the\nback of your wrist",
            (Lesson::Menu, Self::Mouse) => "Press M for the menu",
        }
    }
}

pub fn draw_hint(
    (household, menu): (Res<Household>, Res<Menu>),
    wording: If<Res<HintWording>>,
    (player, playground): (Res<Tracking>, Res<Playground>),
    items: Query<(&Item, &Transform), With<Fetchable>>,
    pets: Query<(&Pet, &Body, &Behaviour)>,
    mut boards: ResMut<Boards>,
) {
    // A card would hide what the player has come to watch.
    if pets.iter().any(|(.., behaviour)| behaviour.status().is_worth_watching) {
        return;
    }
    let held = items.iter().find(|(item, _)| item.hand().is_some());
    let ball = items.iter().find(|(item, _)| item.holder == Holder::Nobody);
    let idle = pets
        .iter()
        .find(|(pet, _, behaviour)| pet.index == 0 && behaviour.status().company.is_none());
    let subject = |lesson| match lesson {
        Lesson::Grab => ball.map(|(_, pose)| (pose.translation, 0.06)),
        Lesson::Throw => held.map(|(_, pose)| (pose.translation, 0.09)),
        _ => idle.map(|(_, body, _)| (body.chest(), body.scaled(0.26))),
    };
    let mut to_learn = Lesson::VARIANTS.iter().filter(|lesson| {
        !household.lessons_done.contains(lesson) && menu.panel.is_none() && menu.watch.is_none()
    });
    let Some((lesson, (point, radius))) =
        to_learn.find_map(|&lesson| Some((lesson, subject(lesson)?)))
    else {
        return;
    };
    let (eyes, lines) = (player.head.translation, wording.of(lesson).lines().collect::<Vec<_>>());
    let above = point
        + player.head.up()
            * (radius + point.distance(eyes) * LINE_M * (0.8 + lines.len() as f32 / 2.0));
    // Slid along the line of sight, so that the floor and furniture do not cut the card.
    let place = playground.solid.cast(eyes, above).map_or(above, |hit| hit.point).lerp(eyes, 0.2);
    let mut board = boards.facing(place, player.head, place.distance(eyes));
    card(&mut board, &lines);
    board.disc(Vec2::NEG_Y * LINE_M * (0.55 + lines.len() as f32 / 2.0), 0.008, PANEL);
}

pub fn draw_notices(
    notices: Res<Notices>,
    (player, playground): (Res<Tracking>, Res<Playground>),
    time: Res<Time>,
    mut boards: ResMut<Boards>,
    mut place: Local<Option<Vec3>>,
) {
    let lines: Vec<String> = notices.current().flat_map(wrap).collect();
    if lines.is_empty() {
        *place = None;
        return;
    }
    let eyes = player.head.translation;
    let wanted = playground.solid.free_position(eyes, player.head * NOTICE_AT, 0.2);
    let place = place.get_or_insert(wanted);
    place.smooth_nudge(&wanted, NOTICE_FOLLOWS_PER_S, time.delta_secs());
    card(&mut boards.facing(*place, player.head, place.distance(eyes)), &lines);
}

fn card(board: &mut Board, lines: &[impl AsRef<str>]) {
    let width =
        lines.iter().map(|line| Board::width_of(line.as_ref(), LETTER_M)).fold(0.0, f32::max);
    let height = lines.len() as f32 * LINE_M;
    board.panel(vec2(width + LETTER_M, height + LETTER_M / 2.0));
    for (row, line) in lines.iter().enumerate() {
        board.text(line.as_ref(), Vec2::Y * (height / 2.0 - (row as f32 + 0.5) * LINE_M), LETTER_M);
    }
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < NOTICE_COLUMNS) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.extend(
                word.chars().collect::<Vec<_>>().chunks(NOTICE_COLUMNS).map(String::from_iter),
            ),
        }
    }
    lines
}
