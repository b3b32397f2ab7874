//! Brief cards: a dragon's name or news, and the name of a sign at the hand that made it.

use std::{
    collections::{HashMap, VecDeque},
    mem::replace,
};

use bevy::prelude::*;

use super::{
    floating::{EM_M, Floating, FloatingCard},
    gauge::Gauge,
    news::{self, CatchNews, NewsCard, NewsContext},
    widgets::Symbol,
};
use crate::{
    base::geometry::Ball,
    game::{
        calendar::Calendar,
        cards::{Card, Cards},
        events::{GameEvent, PetEvent},
        hearing::Hearing,
        household::{DragonId, Household, MOST_DRAGONS, OWN_DRAGON},
        pet::{Body, Expression, Pet, PetState, PetStatus, ShownProp},
        tricks::Trick,
        words::Word,
    },
    input::{Finger, PlayerCommand},
};

/// How long a sign's tag shows.
const SIGN_S: f32 = 1.3;
/// News shows for this long, and as long again for each of its lines.
const NEWS_S: f32 = 1.45;
/// News that has shown for this long goes when the player turns to something else.
const READ_S: f32 = 1.5;
/// News that has waited for this long is not told.
const STALE_S: f32 = 4.0;
/// This many near misses in a row may be another person.
const MISSES_FOR_NEWS: u8 = 2;
/// A tag's text is a little larger than a lesson's.
const TAG_EM_M: f32 = 1.15 * EM_M;
/// The radius of a sphere that holds a dragon, horns and all.
const DRAGON_M: f32 = 0.23;

pub struct News {
    about: DragonId,
    story: NewsCard,
    shown_for: f32,
    waited_for: f32,
    /// Only the latest news of a game is worth telling.
    is_of_a_game: bool,
}

/// What the news needs from earlier frames.
#[derive(Default)]
pub struct NewsMemory {
    /// The dragons that were leaping. A leap is over by the time of the catch.
    leapers: Vec<DragonId>,
    /// How often each moment has happened in the games that are on.
    tallies: HashMap<&'static str, u32>,
    longest_catch_m: f32,
    was_held: [bool; MOST_DRAGONS],
    /// Near misses since a word was heard. The count stops once it has been news.
    misses: u8,
    /// How often a dragon has heard its name.
    calls: u8,
}

impl NewsMemory {
    /// Returns whether the near misses have now become news.
    fn note_hearing(&mut self, event: PetEvent) -> bool {
        let before = self.misses;
        match event {
            _ if before == MISSES_FOR_NEWS => {}
            PetEvent::Misheard => self.misses += 1,
            PetEvent::Heard(_) => self.misses = 0,
            _ => {}
        }
        before < self.misses && self.misses == MISSES_FOR_NEWS
    }

    /// A card would steal the show from the first.
    fn is_second_call(&mut self, event: PetEvent) -> bool {
        let is_call = matches!(event, PetEvent::Heard(Word::Name(_)));
        self.calls = self.calls.saturating_add(is_call.into());
        is_call && self.calls == 2
    }

    fn note_catch(&mut self, distance_m: f32) -> CatchNews {
        let before = self.longest_catch_m;
        self.longest_catch_m = before.max(distance_m);

        CatchNews { distance_m, best_m: before }
    }
}

pub fn draw_news(
    (mut events, mut commands): (MessageReader<GameEvent>, MessageReader<PlayerCommand>),
    (household, time, pets): (Res<Household>, Res<Time>, Query<(&Pet, &Body, &PetStatus)>),
    (mut floating, mut cards, hearing): (Floating, ResMut<Cards>, Res<Hearing>),
    (calendar, mut queue, mut memory): (Res<Calendar>, Local<VecDeque<News>>, Local<NewsMemory>),
) {
    let (wording, feet) = (floating.wording(), floating.player.feet());
    let events: Vec<&GameEvent> = events.read().collect();
    let moves_on = |event: &&GameEvent| {
        matches!(
            event,
            GameEvent::Grabbed { .. }
                | GameEvent::Signalled { .. }
                | GameEvent::MenuOpened(_)
                | GameEvent::Admired(_)
        )
    };
    // News that a word, its lesson or a find has interrupted would be stale afterwards.
    let is_called =
        events.iter().any(|event| matches!(event, GameEvent::Pet(_, PetEvent::Heard(_))));
    let brings_a_find =
        events.iter().any(|event| matches!(event, GameEvent::Pet(_, PetEvent::BroughtHome(_))));
    if is_called || brings_a_find || hearing.lesson_under_way().is_some() {
        queue.retain(|news| news.shown_for == 0.0);
    }
    if events.iter().any(moves_on) {
        queue.retain(|news| news.shown_for < READ_S && !news.is_of_a_game);
    }
    // What was said before it was lifted is not what it says in the hand.
    for (pet, body, _) in &pets {
        if !replace(&mut memory.was_held[pet.id], body.is_held()) && body.is_held() {
            queue.retain(|news| news.about != pet.id);
        }
    }
    let told = events.into_iter().filter_map(|event| {
        let GameEvent::Pet(id, event) = *event else {
            return None;
        };
        let catcher = pets.iter().find(|(pet, ..)| pet.id == id && memory.leapers.contains(&id));
        let catch = catcher
            .filter(|_| matches!(event, PetEvent::PickedUp(_)))
            .map(|(_, body, _)| memory.note_catch(body.xz().distance(feet)));
        let voices = if let PetEvent::Learned(word) = event {
            hearing.taught.get(&word).copied()
        } else {
            None
        };
        let context = NewsContext {
            catch,
            has_a_greeting: id == OWN_DRAGON
                && !pets
                    .iter()
                    .any(|(.., it)| matches!(it.look.prop, Some(ShownProp::Treasure(_)))),
            next_find: (household.life.next_gift().is_none() && household.new_set().is_none())
                .then(|| household.next_find()),
            is_find_due: household.life.is_find_due(calendar.local_time()),
            day_number: calendar.day_number(),
            treasures: household.treasure_count(),
            knows_praise: hearing.ear.is_open() && hearing.taught.contains_key(&Word::Good),
            voices: voices.unwrap_or(0),
            is_often_misheard: memory.note_hearing(event),
            wants_more_words: memory.is_second_call(event) && hearing.taught.len() == 1,
        };
        let mut story = news::of(event, &household.dragons[id], context, wording)?;
        if let PetEvent::Game { moment, .. } = event {
            let tally =
                memory.tallies.entry(moment.name).and_modify(|tally| *tally += 1).or_insert(1);
            story.text = story.text.replace("{n}", &tally.to_string());
        }
        Some(News {
            about: id,
            story,
            shown_for: 0.0,
            waited_for: 0.0,
            is_of_a_game: matches!(event, PetEvent::Game { .. }),
        })
    });
    let named = commands.read().filter_map(|command| match *command {
        // While the game listens, the lesson's card has the name.
        PlayerCommand::Rename(about, _) if !household.settings.is_listening => {
            let story = news::of_naming(household.dragons.get(about)?, wording);
            Some(News { about, story, shown_for: 0.0, waited_for: 0.0, is_of_a_game: false })
        }
        _ => None,
    });
    told.chain(named).for_each(|news| enqueue(&mut queue, news));
    let leaping = pets.iter().filter(|(.., status)| status.look.expression == Expression::Leaping);
    memory.leapers = leaping.map(|(pet, ..)| pet.id).collect();
    if !pets.iter().any(|(.., status)| matches!(status.state, PetState::Playing(_))) {
        memory.tallies.clear();
    }
    // A card over a hider would give it away.
    let in_view = || pets.iter().filter(|(.., status)| !status.is_hidden);
    let body_of =
        |news: &News| in_view().find(|(pet, ..)| pet.id == news.about).map(|(_, body, _)| body);
    let lasts = |news: &News| NEWS_S * (1 + news.story.text.lines().count()) as f32;
    queue.retain(|news| news.shown_for < lasts(news) && body_of(news).is_some());
    // A card would cover a trick, and judge it too soon.
    let is_put_off = in_view().any(|(.., it)| {
        it.state == PetState::Performing
            && it.look.expression != Expression::Puzzled
            && !it.is_reeling
    });
    let is_its_turn = cards.ask(Card::News, !queue.is_empty() && !is_put_off);
    // What another card has pushed aside would be stale afterwards. The menu only puts it off.
    if !is_its_turn && !is_put_off && !cards.is_showing(Card::Menu) {
        queue.iter_mut().for_each(|news| news.waited_for += time.delta_secs());
        queue.retain(|news| news.shown_for < READ_S && news.waited_for < STALE_S);
    }
    if is_its_turn
        && let Some(news) = queue.front_mut()
        && let Some(body) = body_of(news)
    {
        news.shown_for += time.delta_secs();
        let dragon = Ball { centre: body.middle(), radius: body.scaled(DRAGON_M) };
        let shown_for = news.shown_for.min(lasts(news) - news.shown_for);
        let symbol = Symbol::Icon(news.story.icon);
        let card = FloatingCard::new(Some(symbol), &news.story.text, dragon, shown_for);
        let meter = news.story.meter.map(Gauge::Bar);
        floating.say(news.about, FloatingCard { em: TAG_EM_M, meter, ..card });
    }
}

/// What has been on show gives way, so that news is never stale.
fn enqueue(queue: &mut VecDeque<News>, news: News) {
    queue.retain(|old| {
        old.shown_for == 0.0
            && old.story.text != news.story.text
            && !(old.is_of_a_game && news.is_of_a_game)
    });
    queue.push_back(news);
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
        let card = FloatingCard::new(Some(symbol), trick.spec().name, tip, age.min(SIGN_S - age));
        floating.show(FloatingCard { em: TAG_EM_M, ..card });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::icon::Icon;

    #[test]
    fn only_the_latest_news_of_a_game_waits_its_turn() {
        let mut queue = VecDeque::new();
        for (text, is_of_a_game) in [("A gift", false), ("Lap 1", true), ("Lap 2", true)] {
            let story = NewsCard::new(Icon::Star, text);
            enqueue(
                &mut queue,
                News { about: 0, story, shown_for: 0.0, waited_for: 0.0, is_of_a_game },
            );
        }
        assert!(queue.iter().map(|news| &news.story.text).eq(["A gift", "Lap 2"]));
    }
}
