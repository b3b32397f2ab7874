//! Flattens a typed event into the name and the keys that traces and scripts know it by.

use serde::{Deserialize, Serialize};

use crate::{
    game::{
        events::{Agent, GameEvent, Meeting, Opening, PetEvent},
        household::{Gift, Stage},
        item_kinds::{ItemId, ItemKind},
    },
    input::{Side, Trick},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventName {
    Grabbed,
    Released,
    Impatient,
    Spotted,
    PickedUp,
    Delivered,
    Ate,
    Served,
    GaveUp,
    Respawned,
    Relocated,
    Attention,
    Talk,
    Goodbye,
    Beckoned,
    Signalled,
    Waved,
    Clapped,
    Poked,
    Trick,
    Puzzled,
    Rewarded,
    Joined,
    Left,
    MenuOpened,
    Pressed,
    Rescan,
    EggTouched,
    Hatched,
    NewDay,
    Grew,
    Gift,
    Offered,
    Greeted,
    Wished,
    WishGranted,
    Stowed,
    Tugged,
    Tumbled,
    Snapped,
    Hid,
    Found,
    Sulked,
    Favourite,
    WonTug,
    LostTug,
    HatOn,
    HatOff,
}

#[derive(Serialize)]
pub struct EventLine {
    pub name: EventName,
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
    what: Option<Gift>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
}

impl From<GameEvent> for EventLine {
    fn from(event: GameEvent) -> Self {
        use EventName as Name;
        match event {
            GameEvent::Grabbed { item, hand } => Self::new(Name::Grabbed).item(item).hand(hand),
            GameEvent::Released { item, hand } => Self::new(Name::Released).item(item).hand(hand),
            GameEvent::Served(item) => Self::new(Name::Served).item(item),
            GameEvent::Respawned(item) => Self::new(Name::Respawned).item(item),
            GameEvent::Beckoned(hand) => Self::new(Name::Beckoned).hand(hand),
            GameEvent::Signalled { trick, hand } => {
                Self::new(Name::Signalled).trick(trick).hand(hand)
            }
            GameEvent::Waved(hand) => Self::new(Name::Waved).hand(hand),
            GameEvent::NewDay => Self::new(Name::NewDay),
            GameEvent::Stowed(item) => Self::new(Name::Stowed).item(item),
            GameEvent::Clapped => Self::new(Name::Clapped),
            GameEvent::MenuOpened(hand) => Self::new(Name::MenuOpened).hand(hand),
            GameEvent::Pressed(hand) => Self::new(Name::Pressed).hand(hand),
            GameEvent::RescanAsked => Self::new(Name::Rescan),
            GameEvent::EggTouched(hand) => Self::new(Name::EggTouched).hand(hand),
            GameEvent::Pet(index, event) => Self { pet: Some(index), ..event.into() },
        }
    }
}

impl From<PetEvent> for EventLine {
    fn from(event: PetEvent) -> Self {
        use EventName as Name;
        match event {
            PetEvent::Lifted(hand) => Self::new(Name::Grabbed).hand(hand),
            PetEvent::LetGo(hand) => Self::new(Name::Released).hand(hand),
            PetEvent::Poked => Self::new(Name::Poked),
            PetEvent::Impatient(item) => Self::new(Name::Impatient).item(item),
            PetEvent::Spotted(item) => Self::new(Name::Spotted).item(item),
            PetEvent::PickedUp(item) => Self::new(Name::PickedUp).item(item),
            PetEvent::Delivered(item) => Self::new(Name::Delivered).item(item),
            PetEvent::Ate(item) => Self::new(Name::Ate).item(item),
            PetEvent::GaveUp(item) => Self::new(Name::GaveUp).item(item),
            PetEvent::Relocated => Self::new(Name::Relocated),
            PetEvent::Attention(meeting) => Self::new(Name::Attention).meeting(meeting),
            PetEvent::Talk(meeting) => Self::new(Name::Talk).meeting(meeting),
            PetEvent::Goodbye(meeting) => Self::new(Name::Goodbye).meeting(meeting),
            PetEvent::Performed(trick) => Self::new(Name::Trick).trick(trick),
            PetEvent::Puzzled(trick) => Self::new(Name::Puzzled).trick(trick),
            PetEvent::Rewarded(trick) => Self::new(Name::Rewarded).trick(trick),
            PetEvent::Offered(item) => Self::new(Name::Offered).item(item),
            PetEvent::Gift(gift) => Self { what: Some(gift), ..Self::new(Name::Gift) },
            PetEvent::Grew(stage) => Self { stage: Some(stage), ..Self::new(Name::Grew) },
            PetEvent::Greeted => Self::new(Name::Greeted),
            PetEvent::Wished(item) => Self { item, ..Self::new(Name::Wished) },
            PetEvent::WishGranted => Self::new(Name::WishGranted),
            PetEvent::Tugged(item) => Self::new(Name::Tugged).item(item),
            PetEvent::Tumbled => Self::new(Name::Tumbled),
            PetEvent::WonTug(item) => Self::new(Name::WonTug).item(item),
            PetEvent::LostTug(item) => Self::new(Name::LostTug).item(item),
            PetEvent::Sulked(item) => Self::new(Name::Sulked).item(item),
            PetEvent::ShowedFavourite(item) => Self::new(Name::Favourite).item(item),
            PetEvent::Dressed(None) => Self::new(Name::HatOff),
            PetEvent::Dressed(what) => Self { what, ..Self::new(Name::HatOn) },
            PetEvent::Snapped => Self::new(Name::Snapped),
            PetEvent::Hid(_) => Self::new(Name::Hid),
            PetEvent::Found => Self::new(Name::Found),
            PetEvent::Hatched => Self::new(Name::Hatched),
            PetEvent::Joined => Self::new(Name::Joined),
            PetEvent::Left => Self::new(Name::Left),
        }
    }
}

impl EventLine {
    fn new(name: EventName) -> Self {
        Self {
            name,
            pet: None,
            item: None,
            item_index: None,
            hand: None,
            with: None,
            opening: None,
            trick: None,
            what: None,
            stage: None,
        }
    }

    fn item(self, item: ItemId) -> Self {
        Self { item: Some(item.kind), item_index: Some(item.index), ..self }
    }

    fn hand(self, hand: impl Into<Option<Side>>) -> Self {
        Self { hand: hand.into(), ..self }
    }

    fn trick(self, trick: Trick) -> Self {
        Self { trick: Some(trick), ..self }
    }

    fn meeting(self, Meeting { with, opening }: Meeting) -> Self {
        Self { with: Some(with), opening: Some(opening), ..self }
    }
}
