//! What the dragons have heard, and the word that one is being taught. A source reads the lesson
//! from here, and tells the game only what came of it.

mod lesson;
mod rhythm;

use std::collections::BTreeMap;

pub use lesson::WordLesson;
pub use rhythm::Rhythm;
use serde::{Deserialize, Serialize};

use super::{
    events::{GameEvent, PetEvent},
    household::{DragonId, Household, OWN_DRAGON},
    prelude::*,
    words::Word,
};
use crate::input::{EarState, Heard, PlayerCommand, Take};

/// For this long after a dragon's name, a word is meant for that dragon alone.
const ADDRESSED_S: f32 = 4.0;
/// How long speech keeps the dragons' ears pricked.
const ATTENTION_S: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Hearing>().add_systems(FixedUpdate, hear.in_set(GameSystems::Hear));
}

/// A checkpoint holds only the first two fields, and waits until the rest are at rest.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hearing {
    pub ear: EarState,
    /// Each word that has been taught, with by how many voices.
    pub taught: BTreeMap<Word, u8>,
    #[serde(skip)]
    pub lesson: Option<WordLesson>,
    #[serde(skip)]
    pub rhythm: Option<Rhythm>,
    #[serde(skip)]
    latest: Option<Impression>,
    /// The dragon whose name has been said, and the seconds for which words are still meant for it.
    #[serde(skip)]
    addressed: Option<(DragonId, f32)>,
    /// Seconds for which speech still holds the dragons' attention.
    #[serde(skip)]
    attention_s: f32,
    #[serde(skip)]
    lessons_begun: u32,
}

/// What a dragon makes of a sound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Understood {
    Word(Word),
    NearMiss,
    Whistle,
    /// It was the last take of this word.
    Learned(Word),
}

#[derive(Clone, Copy)]
struct Impression {
    what: Understood,
    /// Without one, it is for all the dragons.
    addressee: Option<DragonId>,
    age_s: f32,
}

impl Hearing {
    /// The latest thing that was meant for this dragon, and the seconds since.
    pub fn latest_for(&self, dragon: DragonId) -> Option<(Understood, f32)> {
        let latest = self.latest.filter(|it| it.addressee.is_none_or(|id| id == dragon))?;
        Some((latest.what, latest.age_s))
    }

    /// What has been meant for this dragon in this step.
    pub fn new_for(&self, dragon: DragonId) -> Option<Understood> {
        self.latest_for(dragon).filter(|&(_, age_s)| age_s == 0.0).map(|(what, _)| what)
    }

    pub fn is_told(&self, dragon: DragonId, word: Word) -> bool {
        self.new_for(dragon) == Some(Understood::Word(word))
    }

    pub fn has_speech(&self) -> bool {
        self.attention_s > 0.0
    }

    /// The lesson, once it is more than an offer and the microphone is open.
    pub fn lesson_under_way(&self) -> Option<&WordLesson> {
        self.lesson.as_ref().filter(|lesson| !lesson.is_offer && self.ear.is_open())
    }

    pub fn is_at_rest(&self) -> bool {
        self.lesson.is_none()
            && self.rhythm.is_none()
            && self.latest.is_none()
            && !self.has_speech()
    }

    /// Returns the lesson, if the player has left it.
    fn pass_time(&mut self) -> Option<WordLesson> {
        self.attention_s = (self.attention_s - STEP).max(0.0);
        self.rhythm.take_if(Rhythm::advance);
        self.addressed.take_if(|(_, seconds)| {
            *seconds -= STEP;
            *seconds < 0.0
        });
        self.latest.take_if(|latest| {
            latest.age_s += STEP;
            latest.age_s > ADDRESSED_S
        });
        let is_loading = matches!(self.ear, EarState::Off | EarState::Fetching(_));
        self.lesson.take_if(|lesson| !is_loading && lesson.wait()).filter(|_| self.ear.is_open())
    }

    fn begin_lesson(&mut self, word: Word, pupil: DragonId, is_offer: bool) {
        self.lessons_begun += 1;
        let (number, (takes, misses, last_take, waited_s)) = (self.lessons_begun, default());
        self.lesson =
            Some(WordLesson { number, word, pupil, is_offer, takes, misses, last_take, waited_s });
    }

    /// Returns the event that comes of it, if any.
    fn take_in(&mut self, heard: &Heard, is_here: impl Fn(DragonId) -> bool) -> Option<GameEvent> {
        let named = self.addressed.map(|(id, _)| id).filter(|&id| is_here(id));
        let (what, addressee, event) = match heard {
            &Heard::State(state) => {
                self.ear = state;
                return None;
            }
            Heard::Vocabulary(all) => {
                let words =
                    all.iter().filter_map(|(label, &voices)| Some((label.parse().ok()?, voices)));
                self.taught = words.collect();
                return None;
            }
            Heard::Speech => {
                self.attention_s = ATTENTION_S;
                return None;
            }
            &Heard::Beat(period_s) => {
                self.rhythm.get_or_insert_default().hear_beat(period_s);
                return None;
            }
            Heard::Take(Take::Learned) => {
                let WordLesson { word, pupil, .. } = self.lesson.take()?;
                (Understood::Learned(word), Some(pupil), PetEvent::Learned(word))
            }
            Heard::Take(take) => {
                let lesson = self.lesson.as_mut()?;
                lesson.note(take.clone());
                let event =
                    if let Take::Good(_) = take { PetEvent::Took } else { PetEvent::Retake };
                return (!lesson.is_offer).then_some(GameEvent::Pet(lesson.pupil, event));
            }
            Heard::Word(label) => {
                let word = label.parse().ok()?;
                let addressee = if let Word::Name(id) = word { Some(id) } else { named };
                (Understood::Word(word), addressee, PetEvent::Heard(word))
            }
            Heard::NearMiss => (Understood::NearMiss, named, PetEvent::Misheard),
            Heard::Whistle => (Understood::Whistle, None, PetEvent::Whistled),
        };
        let dragon = Some(addressee.unwrap_or(OWN_DRAGON)).filter(|&id| is_here(id))?;
        if let Understood::Word(Word::Name(id)) = what {
            self.addressed = Some((id, ADDRESSED_S));
        }
        self.latest = Some(Impression { what, addressee, age_s: 0.0 });
        Some(GameEvent::Pet(dragon, event))
    }
}

fn hear(
    (mut hearing, household): (ResMut<Hearing>, Res<Household>),
    mut commands: MessageReader<PlayerCommand>,
    mut events: ParamSet<(MessageReader<GameEvent>, MessageWriter<GameEvent>)>,
) {
    let is_here = |id| household.egg.is_none() && household.present().any(|present| present == id);
    if let Some(lesson) = hearing.pass_time().filter(|lesson| !lesson.is_offer) {
        events.p1().write(GameEvent::Pet(lesson.pupil, PetEvent::Untaught));
    }
    for event in events.p0().read() {
        match *event {
            // The player has turned to something else.
            GameEvent::Grabbed { .. } | GameEvent::Signalled { .. } | GameEvent::MenuOpened(_) => {
                hearing.lesson = None
            }
            GameEvent::Pet(id, PetEvent::Performed(trick))
                if hearing.ear == EarState::Listening
                    && hearing.lesson.is_none()
                    && !hearing.taught.contains_key(&Word::Trick(trick)) =>
            {
                hearing.begin_lesson(Word::Trick(trick), id, true)
            }
            _ => {}
        }
    }
    for command in commands.read() {
        match command {
            PlayerCommand::Hear(heard) => {
                _ = hearing.take_in(heard, is_here).map(|event| events.p1().write(event))
            }
            PlayerCommand::TeachWord(label) => match label.as_deref().map(str::parse) {
                Some(Ok(Word::Name(id))) => hearing.begin_lesson(Word::Name(id), id, false),
                Some(Ok(word)) => hearing.begin_lesson(word, OWN_DRAGON, false),
                _ => hearing.lesson = None,
            },
            // The dragons look puzzled at what they have lost.
            PlayerCommand::ForgetWords(_) => {
                hearing.latest =
                    Some(Impression { what: Understood::NearMiss, addressee: None, age_s: 0.0 })
            }
            PlayerCommand::Rename(id, name) if hearing.ear.is_open() && !name.trim().is_empty() => {
                hearing.begin_lesson(Word::Name(*id), *id, false)
            }
            _ => {}
        }
    }
    // A microphone that has gone may be back in a moment, so the lesson waits for it.
    let can_hear = household.settings.is_listening
        && (!hearing.ear.has_failed() || hearing.ear == EarState::NoMicrophone);
    hearing.lesson.take_if(|lesson| !can_hear || !is_here(lesson.pupil));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_waits_for_a_microphone_that_has_gone_but_not_for_ever() {
        let mut hearing = Hearing { ear: EarState::NoMicrophone, ..default() };
        hearing.begin_lesson(Word::Come, OWN_DRAGON, false);
        let steps =
            (0..10_000).take_while(|_| hearing.pass_time().is_none() && hearing.lesson.is_some());
        assert!((10.0..30.0).contains(&(steps.count() as f32 * STEP)));
    }
}
