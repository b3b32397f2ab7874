//! Flattens a typed event into the keys that traces know it by.

use serde::Serialize;

use crate::{
    game::{
        events::{Agent, GameEvent, Meeting, Opening, PetEvent},
        household::{DragonId, OWN_DRAGON, Stage},
        item_kinds::{ItemId, ItemKind},
        tricks::Trick,
        words::Word,
    },
    input::Side,
};

#[derive(Default, Serialize)]
pub struct EventLine {
    pub name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pet: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Agent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trick: Option<Trick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    what: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<Word>,
}

impl EventLine {
    /// `index_of` gives a dragon's place in the trace's list of them.
    pub fn new(event: GameEvent, index_of: impl Fn(DragonId) -> usize) -> Self {
        use GameEvent::*;
        let line = Self { name: event.name(), ..Self::default() };
        match event {
            Grabbed { item, hand } | Released { item, hand } => {
                Self { hand: Some(hand), ..line.about(item) }
            }
            Served(item) | Respawned(item) | Stowed(item) => line.about(item),
            Admired(hand) | Beckoned(hand) | MenuOpened(hand) | Pressed(hand)
            | EggTouched(hand) => Self { hand: Some(hand), ..line },
            Signalled { trick, hand } => Self { trick: Some(trick), hand: Some(hand), ..line },
            Gestured { hand, .. } => Self { hand, ..line },
            NewDay | RescanAsked => line,
            Pet(id, event) => Self { pet: Some(index_of(id)), ..line.of_a_pet(event, index_of) },
        }
    }

    fn of_a_pet(self, event: PetEvent, index_of: impl Fn(DragonId) -> usize) -> Self {
        use PetEvent::*;
        match event {
            Lifted(hand) | LetGo(hand) => Self { hand, ..self },
            Impatient(item)
            | Sulked(item)
            | Spotted(item)
            | PickedUp(item)
            | Delivered(item)
            | Ate(item)
            | ShowedFavourite(item)
            | GaveUp(item)
            | Offered(item)
            | Game { toy: item, .. } => self.about(item),
            Attention(meeting) | Talk(meeting) | Goodbye(meeting) => {
                let Meeting { with, opening } = meeting;
                let with = if let Agent::Pet(id) = with { Agent::Pet(index_of(id)) } else { with };
                Self { with: Some(with), opening: Some(opening), ..self }
            }
            Performed(trick) | Puzzled(trick) | Rewarded(trick) | Mastered(trick) => {
                Self { trick: Some(trick), ..self }
            }
            Gift(gift) => Self { what: Some(gift.name().into()), ..self },
            BroughtHome(find) => Self { what: Some(find.name()), ..self },
            Dressed(hat) => Self { what: hat.map(|hat| hat.name().into()), ..self },
            Adorned(treasure) => Self { what: Some(treasure.name()), ..self },
            Built(theme) => Self { what: Some(theme.spec().furnishing.into()), ..self },
            ShowedSet(set) => Self { what: Some(set.title()), ..self },
            Grew(stage) => Self { stage: Some(stage), ..self },
            Wished(item) => Self { item, ..self },
            // `pet` says whose name it is.
            Heard(Word::Name(_)) | Learned(Word::Name(_)) => {
                Self { word: Some(Word::Name(OWN_DRAGON)), ..self }
            }
            Heard(word) | Learned(word) => Self { word: Some(word), ..self },
            Hoarded { .. }
            | NoticedSomeone
            | Misheard
            | Whistled
            | Took
            | Retake
            | Untaught
            | Poked
            | Relocated
            | Greeted
            | WishGranted
            | Hatched
            | Joined
            | Left => self,
        }
    }

    fn about(self, item: ItemId) -> Self {
        Self { item: Some(item.kind), item_index: Some(item.index), ..self }
    }
}
