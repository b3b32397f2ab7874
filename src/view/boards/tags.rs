//! Brief cards: a dragon's name or news over its head, and the name of a sign at the hand that made it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    floating::{EM_M, Floating, FloatingCard},
    icons::Icon,
    news,
    widgets::Symbol,
};
use crate::{
    base::geometry::Ball,
    game::{
        cards::{Card, Cards},
        events::{GameEvent, PetEvent},
        household::{DragonId, Household},
        pet::{Body, Pet},
    },
    input::{Finger, PlayerCommand, Trick},
};

/// How long a sign's tag shows.
const SIGN_S: f32 = 1.3;
/// How long each line of news shows.
const NEWS_S: f32 = 3.2;
/// A tag's text is a little larger than a lesson's.
const TAG_EM_M: f32 = 1.15 * EM_M;
/// The radius of a sphere that holds a dragon, horns and all.
const DRAGON_M: f32 = 0.23;

pub struct News {
    about: DragonId,
    icon: Icon,
    text: String,
    shown_for: f32,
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

pub fn draw_news(
    (mut events, mut commands): (MessageReader<GameEvent>, MessageReader<PlayerCommand>),
    (household, time, pets): (Res<Household>, Res<Time>, Query<(&Pet, &Body)>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    mut queue: Local<VecDeque<News>>,
) {
    let (wording, name) =
        (floating.wording(), |id: DragonId| (Icon::Love, household.dragons[id].label()));
    let told = events.read().filter_map(|event| match *event {
        GameEvent::NewDay if household.life.days > 1 => {
            Some((0, (Icon::Star, format!("Day {} together", household.life.days))))
        }
        GameEvent::Pet(index, event) => {
            let id = household.present().nth(index)?;
            Some((id, if event == PetEvent::Joined { name(id) } else { news::of(event, wording)? }))
        }
        _ => None,
    });
    let named = commands.read().filter_map(|command| match *command {
        PlayerCommand::Rename(id, _) if id < household.dragons.len() => Some((id, name(id))),
        _ => None,
    });
    for (about, (icon, text)) in told.chain(named) {
        // What has been on show gives way, so that news is never stale.
        queue.retain(|old| old.shown_for == 0.0 && old.text != text);
        queue.push_back(News { about, icon, text, shown_for: 0.0 });
    }
    let body_of = |news: &News| Some(pets.iter().find(|(pet, _)| pet.id == news.about)?.1);
    let lasts = |news: &News| NEWS_S * news.text.lines().count() as f32;
    queue.retain(|news| news.shown_for < lasts(news) && body_of(news).is_some());
    if cards.ask(Card::News, !queue.is_empty())
        && let Some(news) = queue.front_mut()
        && let Some(body) = body_of(news)
    {
        news.shown_for += time.delta_secs();
        let dragon = Ball { centre: body.middle(), radius: body.scaled(DRAGON_M) };
        let shown_for = news.shown_for.min(lasts(news) - news.shown_for);
        let card = FloatingCard::new(Some(Symbol::Icon(news.icon)), &news.text, dragon, shown_for);
        floating.show(FloatingCard { em: TAG_EM_M, ..card });
    }
}

pub fn draw_sign(
    (mut events, time): (MessageReader<GameEvent>, Res<Time>),
    (mut floating, mut cards): (Floating, ResMut<Cards>),
    mut sign: Local<Option<(Trick, Vec3, f32)>>,
) {
    for event in events.read() {
        if let GameEvent::Signalled { trick, hand } = *event {
            *sign =
                floating.player.hands[hand].map(|joints| (trick, joints.tip(Finger::Index), 0.0));
        }
    }
    sign.take_if(|(.., age)| {
        *age += time.delta_secs();
        *age > SIGN_S
    });
    if cards.ask(Card::Sign, sign.is_some())
        && let Some((trick, centre, age)) = *sign
    {
        let (symbol, tip) = (Symbol::Icon(trick.into()), Ball { centre, radius: 0.03 });
        let card = FloatingCard::new(Some(symbol), name_of(trick), tip, age.min(SIGN_S - age));
        floating.show(FloatingCard { em: TAG_EM_M, ..card });
    }
}
