//! Brief tags: the name of a sign at the hand that made it, and a dragon's name or news over its head.

use bevy::prelude::*;

use super::{
    board::Boards,
    hints::{EM_M, nearness},
    icons::Icon,
    news,
    widgets::Symbol,
};
use crate::{
    game::{
        cards::{Card, Cards},
        events::{GameEvent, PetEvent},
        household::{DragonId, Household},
        item_kinds::Game,
        pet::{Body, Pet},
    },
    input::{Finger, PlayerCommand, Tracking, Trick},
    view::teaching::HintWording,
};

/// How long a sign's tag shows.
const SIGN_S: f32 = 1.3;
/// How long a name's tag shows.
const NAME_S: f32 = 4.0;
/// How long the count of hide and seek shows.
const COUNT_S: f32 = 6.0;
/// How far ahead of the eyes it shows.
const COUNT_M: f32 = 0.7;
/// How long each line of news shows.
const NEWS_S: f32 = 3.5;
/// How long a tag takes to grow, and to shrink away.
const GROWING_S: f32 = 0.25;

pub enum Tag {
    Sign(Trick, Vec3),
    /// For hide and seek.
    Count,
    Name(DragonId),
    News(DragonId, Icon, String),
}

pub fn name_of(trick: Trick) -> &'static str {
    match trick {
        Trick::Sit => "Sit",
        Trick::Spin => "Spin",
        Trick::Fire => "Fire",
        Trick::RollOver => "Roll over",
        Trick::HighFive => "High five",
    }
}

pub fn draw(
    (mut events, mut commands): (MessageReader<GameEvent>, MessageReader<PlayerCommand>),
    (player, household, time): (Res<Tracking>, Res<Household>, Res<Time>),
    wording: Option<Res<HintWording>>,
    pets: Query<(&Pet, &Body)>,
    (mut boards, mut cards): (ResMut<Boards>, ResMut<Cards>),
    mut tags: Local<Vec<(Tag, f32)>>,
) {
    let wording = wording.as_deref().copied().unwrap_or_default();
    let seen = events.read().filter_map(|event| match *event {
        GameEvent::Signalled { trick, hand } => {
            Some(Tag::Sign(trick, player.hands[hand]?.tip(Finger::Index)))
        }
        GameEvent::Grabbed { item, .. } if item.kind.spec().game == Some(Game::HideAndSeek) => {
            Some(Tag::Count)
        }
        GameEvent::Pet(index, PetEvent::Found) => {
            Some(Tag::News(household.present().nth(index)?, Icon::Love, "You found me!".into()))
        }
        GameEvent::NewDay if household.life.days > 1 => {
            Some(Tag::News(0, Icon::Star, format!("Day {} together", household.life.days)))
        }
        GameEvent::Pet(index, PetEvent::Grew(stage)) => Some(Tag::News(
            household.present().nth(index)?,
            Icon::Star,
            news::of_growth(stage).into(),
        )),
        GameEvent::Pet(_, PetEvent::Gift(gift)) => {
            Some(Tag::News(0, news::icon_of(gift), news::of_gift(gift, wording).into()))
        }
        GameEvent::Pet(index, PetEvent::Joined) => household.present().nth(index).map(Tag::Name),
        _ => None,
    });
    let named = commands.read().filter_map(|command| match *command {
        PlayerCommand::Rename(id, _) => Some(Tag::Name(id)),
        _ => None,
    });
    for tag in seen.chain(named) {
        // News takes the place of any that is still over that dragon.
        tags.retain(|(old, _)| !matches!((old, &tag), (Tag::News(one, ..), Tag::News(other, ..)) if one == other));
        tags.push((tag, 0.0));
    }
    let is_news = |tag: &Tag| matches!(tag, Tag::News(..));
    let shows_news = cards.ask(Card::News, tags.iter().any(|(tag, _)| is_news(tag)));
    tags.retain_mut(|(tag, age)| {
        if is_news(tag) && !shows_news {
            return true;
        }
        *age += time.delta_secs();
        let (point, icon, text, seconds) = match *tag {
            Tag::Sign(trick, at) => {
                (at + Vec3::Y * 0.03, trick.into(), name_of(trick).into(), SIGN_S)
            }
            Tag::Count => {
                let at = player.head * (Vec3::NEG_Z * COUNT_M);
                let text = match (COUNT_S - *age) as u8 {
                    0 => "Now find me!".into(),
                    left => format!("No peeking! {left}"),
                };
                (at, Icon::Blindfold, text, COUNT_S)
            }
            Tag::Name(id) | Tag::News(id, ..) => {
                let Some((_, body)) = pets.iter().find(|(pet, _)| pet.id == id) else {
                    return false;
                };
                let above = body.middle() + player.head.up() * body.scaled(0.23);
                match tag {
                    Tag::News(_, icon, text) => {
                        (above, *icon, text.clone(), NEWS_S * text.lines().count() as f32)
                    }
                    _ => (above, Icon::Love, household.dragons[id].label(), NAME_S),
                }
            }
        };
        let (eyes, growth) = (player.head.translation, age.min(seconds - *age) / GROWING_S);
        let at = point.lerp(eyes, nearness(wording));
        let scale = at.distance(eyes) * EaseFunction::BackOut.sample_clamped(growth);
        let mut board = boards.facing(at, player.head, scale);
        board.card(Some(Symbol::Icon(icon)), &text, (Vec2::ZERO, vec2(0.0, -0.5)), 1.2 * EM_M);
        *age < seconds
    });
}
