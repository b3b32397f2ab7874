//! Chooses the one thing to teach now, and what it is about. A card names it, and a see-through
//! hand shows it.

use bevy::prelude::*;
use strum::VariantArray;

use super::ViewSystems;
use crate::game::{
    cards::{Card, Cards},
    household::{Household, Lesson, OWN_DRAGON},
    item_kinds::Edible,
    items::{Holder, Item},
    menu::Menu,
    pet::{Body, CameraPriority, Expression, Hatchery, Pet, PetState, PetStatus},
};

/// A lesson waits for this long after the last one, or after anything worth watching.
const BREATHER_S: f32 = 0.8;
/// Feeding is taught once the dragon is this hungry, if not sooner in its turn.
const HUNGER: f32 = 0.5;
/// A reward is suggested while the dragon's best trick is known less than this.
pub const NOVICE: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.init_resource::<Teaching>()
        .init_resource::<HintWording>()
        .add_systems(Update, choose.in_set(ViewSystems::Creatures));
}

/// Without this resource there are no lessons.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub enum HintWording {
    #[default]
    Hands,
    Mouse,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topic {
    Egg,
    Lesson(Lesson),
    /// The second half of feeding, once the food is in a hand.
    Serve,
    /// The dragon has done a trick that it hardly knows.
    Reward,
}

impl Topic {
    /// Whether the simulator's tray has what it is about, so that the player need not turn from the dragon.
    pub fn is_in_the_tray(self) -> bool {
        self == Self::Lesson(Lesson::Feed)
    }
}

#[derive(Resource, Default)]
pub struct Teaching {
    subject: Option<Subject>,
    seconds: f32,
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub topic: Topic,
    /// The sphere that it fills.
    pub centre: Vec3,
    pub radius: f32,
}

impl Teaching {
    /// With the seconds for which it has been on show.
    pub fn current(&self) -> Option<(Subject, f32)> {
        Some((self.subject?, self.seconds - BREATHER_S)).filter(|(_, seconds)| *seconds > 0.0)
    }
}

fn choose(
    (mut teaching, mut cards): (ResMut<Teaching>, ResMut<Cards>),
    (household, menu, hatchery): (Res<Household>, Res<Menu>, Res<Hatchery>),
    (time, wording): (Res<Time>, Option<Res<HintWording>>),
    items: Query<(&Item, &Transform, Has<Edible>)>,
    pets: Query<(&Pet, &Body, &PetStatus)>,
) {
    let is_distracted = wording.is_none()
        || menu.watch.is_some()
        || pets.iter().any(|(.., status)| status.is_worth_watching);
    let own = pets.iter().find(|(pet, ..)| pet.id == OWN_DRAGON);
    let own_is = |test: fn(&PetStatus) -> bool| own.is_some_and(|(.., status)| test(status));
    let is_free = own_is(|status| status.company.is_none());
    // A card elsewhere would take the player's eyes off a dragon that is looking up at them.
    let is_hoping = own_is(|status| status.camera_priority == CameraPriority::AwaitingPlayer);
    let tricks = &household.dragons[OWN_DRAGON].tricks;
    let item = |topic, is_food: bool, is_held: bool| {
        let (_, pose, _) = items.iter().find(|(item, _, edible)| {
            *edible == is_food
                && item.spec().site.is_from_the_start()
                && if is_held { item.hand().is_some() } else { item.holder == Holder::Nobody }
        })?;
        Some(Subject { topic, centre: pose.translation, radius: 0.06 })
    };
    let dragon = |topic| {
        let (_, body, ..) = own.filter(|_| is_free)?;
        Some(Subject { topic, centre: body.middle(), radius: body.scaled(0.2) })
    };
    // Petting is taught only while the dragon waits for it.
    let is_inviting = own_is(|status| status.look.expression == Expression::Inviting);
    let is_new = |lesson: &Lesson| !household.lessons_done.contains(lesson);
    let subject_of = |lesson| {
        let topic = Topic::Lesson(lesson);
        match lesson {
            Lesson::Grab => item(topic, false, false).filter(|_| is_free),
            Lesson::Throw => {
                item(topic, false, true)
                    .or(item(Topic::Lesson(Lesson::Grab), false, false).filter(|_| is_free))
            }
            Lesson::Feed => item(Topic::Serve, true, true)
                .filter(|_| !own_is(|status| status.state == PetState::Eating))
                .or(item(topic, true, false).filter(|_| is_free && !is_hoping)),
            Lesson::Stroke => dragon(topic).filter(|_| is_inviting),
            Lesson::Beckon | Lesson::Trick | Lesson::Menu => dragon(topic),
        }
    };
    let is_peckish =
        household.dragons[OWN_DRAGON].hunger > HUNGER || item(Topic::Serve, true, true).is_some();
    let is_due_a_reward =
        own_is(|status| status.deserves_reward) && tricks.values().all(|&skill| skill < NOVICE);
    let has_more_to_ask = is_new(&Lesson::Stroke) || is_new(&Lesson::Feed);
    let subject = match &hatchery.egg {
        _ if is_distracted => None,
        Some(egg) => Some(Subject { topic: Topic::Egg, centre: egg.centre(), radius: 0.11 })
            .filter(|_| egg.bursting_for == 0.0),
        None if own_is(|status| status.is_in_nest) => subject_of(Lesson::Beckon),
        None if household.awaits_name && is_free => None,
        None if is_due_a_reward && is_free && is_inviting => dragon(Topic::Reward),
        None if is_new(&Lesson::Stroke) && is_free && is_inviting => subject_of(Lesson::Stroke),
        // The next lesson would only flash by, as the dragon is about to ask for petting or food.
        None if is_hoping && has_more_to_ask && !is_new(&Lesson::Throw) => None,
        None => (is_peckish.then_some(&Lesson::Feed).into_iter().chain(Lesson::VARIANTS))
            .filter(|lesson| is_new(lesson))
            .find_map(|&lesson| subject_of(lesson)),
    };
    let is_its_turn = cards.ask(Card::Lesson, subject.is_some());
    let subject = subject.filter(|_| is_its_turn);
    let topics = [teaching.subject, subject].map(|subject| subject.map(|subject| subject.topic));
    let seconds = if topics[0] == topics[1] { teaching.seconds + time.delta_secs() } else { 0.0 };
    *teaching = Teaching { subject, seconds };
}
