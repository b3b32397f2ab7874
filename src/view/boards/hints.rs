//! Cards that show notices, and the lesson of the moment beside the thing that it is about.

use bevy::prelude::*;

use super::{
    floating::{Floating, FloatingCard},
    icons::Icon,
    widgets::Symbol,
};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        household::Lesson,
        notices::Notices,
        tricks::Trick,
    },
    view::{
        keymap::Control,
        teaching::{HintWording, Subject, Teaching, Topic},
    },
};

/// A notice wraps at this many characters.
const NOTICE_COLUMNS: usize = 42;

fn words(topic: Topic, wording: HintWording) -> (Symbol, &'static str) {
    let (icon, by_hand, with_mouse) = match topic {
        Topic::Egg => (Icon::Palm, "Touch the egg", (Control::Grab.into(), "Click the egg")),
        Topic::Serve => (
            Icon::Palm,
            "Turn your palm up,\nand keep it still",
            (Control::Rub.into(), "Point at the dragon,\nand keep still"),
        ),
        Topic::Reward => (
            Icon::Love,
            "Nearly! Stroke me,\nand I'll do better",
            (Control::Rub.into(), "Nearly! Rub the cursor over me,\nand I'll do better"),
        ),
        Topic::Lesson(Lesson::Grab) => (
            Icon::Pinch,
            "Pinch the ball,\nor point at it and pinch",
            (Control::Grab.into(), "Click the ball"),
        ),
        Topic::Lesson(Lesson::Throw) => (
            Icon::Palm,
            "Swing, and open your hand",
            (Control::Grab.into(), "Click across the room to throw"),
        ),
        Topic::Lesson(Lesson::Stroke) => (
            Icon::Palm,
            "Stroke my head",
            (Control::Rub.into(), "Pet me! Rub the cursor\nto and fro over me"),
        ),
        Topic::Lesson(Lesson::Feed) => (
            Icon::Food,
            "Pinch the food,\nor point at it and pinch",
            (Symbol::Icon(Icon::Food), "Click the food"),
        ),
        Topic::Lesson(Lesson::Beckon) => (
            Icon::Palm,
            "Hold out your palm,\nand keep it still",
            (Control::OfferPalm.into(), "Call me, and I'll land on your palm"),
        ),
        Topic::Lesson(Lesson::Trick) => (
            Icon::OneFinger,
            "Hold up one finger,\nand I'll try to sit",
            (Control::Sign(Trick::Sit).into(), "Teach me my first trick"),
        ),
        Topic::Lesson(Lesson::Menu) => (
            Icon::Watch,
            "For the menu, look at\nthe back of your wrist",
            (Control::Menu.into(), "Open the menu"),
        ),
    };
    match wording {
        HintWording::Hands => (Symbol::Icon(icon), by_hand),
        HintWording::Mouse => with_mouse,
    }
}

pub fn draw_hint(teaching: Res<Teaching>, cards: Res<Cards>, mut floating: Floating) {
    let Some((Subject { topic, centre, radius }, seconds)) =
        teaching.current().filter(|_| cards.is_showing(Card::Lesson))
    else {
        return;
    };
    let drag = Symbol::from(Control::DragToLook);
    let wording = floating.wording();
    let must_turn = wording == HintWording::Mouse && !floating.is_in_view(centre);
    let (symbol, text) = match topic {
        Topic::Lesson(Lesson::Grab) if must_turn => (drag, "Drag to find the ball"),
        _ if must_turn && topic.is_in_the_tray() => {
            (Control::Tray.into(), "Snack time! Choose me some food")
        }
        Topic::Egg if must_turn => (drag, "Drag to find the egg"),
        _ => words(topic, wording),
    };
    let subject = if must_turn && topic.is_in_the_tray() {
        floating.ahead()
    } else {
        Ball { centre, radius }
    };
    let card = FloatingCard::new(Some(symbol), text, subject, seconds);
    // A dragon that is out of view has an arrow of its own on a screen.
    let points = symbol == drag || wording == HintWording::Hands;
    floating.show(FloatingCard { points, ..card });
}

pub fn draw_notices(notices: Res<Notices>, cards: Res<Cards>, mut floating: Floating) {
    let notices: Vec<String> =
        notices.current().map(|notice| wrap(notice, NOTICE_COLUMNS)).collect();
    if !notices.is_empty() && cards.is_showing(Card::Notice) {
        floating.show(FloatingCard::new(None, &notices.join("\n"), floating.ahead(), f32::MAX));
    }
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
