//! The state machine by itself, given senses that are made up.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde_json::json;

use super::{
    Agenda, PlayerCall, Urges,
    machine::StateMachine,
    peer::Peer,
    requests::{PalmRequest, Requests},
    senses::{SeenItem, Senses, Whereabouts},
};
use crate::{
    base::{random::RandomStreams, tuning::Tuning},
    game::{
        events::GameEvent,
        household::{Dragon, Household},
        item_kinds::{Fetchable, ItemId, ItemKind},
        items::{Item, ItemAction},
        pet::{
            body::Body,
            identity::{Hold, Pet},
            status::{PetState, PetStatus},
        },
        tricks::Trick,
    },
    input::{BodyPart, Offer, PerHand, Side, Tracking},
    world::{baked_home::BakedHome, fixtures::floor_with},
};

const BALL: ItemId = ItemId { index: 0, kind: ItemKind::Ball };
const FOOD: ItemId = ItemId { index: 1, kind: ItemKind::Food };
const OTHER_BALL: ItemId = ItemId { index: 2, kind: ItemKind::Ball };
static FLOOR: LazyLock<BakedHome> = LazyLock::new(|| floor_with(&[], default()));

struct Brain {
    machine: StateMachine,
    status: PetStatus,
    pet: Pet,
    dragon: Dragon,
    urges: Urges,
    agenda: Agenda,
    call: PlayerCall,
    items: [SeenItem; 3],
    peers: Vec<Peer>,
    head: Transform,
    tuning: Tuning,
    random: RandomStreams,
}

impl Brain {
    fn new() -> Self {
        let items = [BALL, FOOD, OTHER_BALL].map(|id| SeenItem {
            id,
            position: vec3(-1.0, 0.04, id.index as f32 / 2.0),
            velocity: Vec3::ZERO,
            spin: 0.0,
            edible: id.kind.spec().edible,
            whereabouts: Whereabouts::Loose,
        });
        Self {
            machine: default(),
            status: default(),
            pet: Pet { id: 0, touch: default(), hold: None },
            dragon: Household::new(0).dragons.remove(0),
            urges: default(),
            agenda: default(),
            call: default(),
            items,
            peers: Vec::new(),
            head: Transform::from_xyz(0.0, 1.6, -1.0),
            tuning: default(),
            random: RandomStreams::new(0),
        }
    }

    fn step(&mut self) -> Requests {
        let senses = Senses {
            find_due: None,
            new_set: None,
            den: Household::new(0).den(),
            hour: None,
            day_number: 0,
            passer_by: None,
            handiwork: None,
            pet: &self.pet,
            body: &Body::standing_at(FLOOR.physique, FLOOR.nav.nearest(Vec3::ZERO), 0.0, 0.0),
            dragon: &self.dragon,
            urges: &self.urges,
            life: &default(),
            is_settled_in: true,
            teaches_petting: false,
            teaches_fetch: false,
            teaches_feeding: false,
            bubbles: &[],
            chest: default(),
            agenda: &self.agenda,
            scan: &default(),
            navigator: &default(),
            call: std::mem::take(&mut self.call),
            player: &Tracking { head: self.head, ..default() },
            hearing: &default(),
            player_view: &default(),
            baked_home: &FLOOR,
            tuning: &self.tuning,
            all_peers: &self.peers,
            items: &self.items,
            has_searched: &default(),
        };
        let requests = self.machine.step(&senses, &mut self.random);
        self.status = self.machine.status(&senses);
        requests
    }

    fn next_state(&mut self) -> (PetState, Option<ItemId>) {
        self.step();
        (self.status.state, self.status.item)
    }

    /// The player has taken the item, and it is now here.
    fn played_with(&mut self, item: ItemId, whereabouts: Whereabouts) -> &mut Self {
        self.agenda.grabbed(item);
        if whereabouts != Whereabouts::InHand {
            self.agenda.released(item);
        }
        self.items[item.index].whereabouts = whereabouts;
        self
    }
}

#[test]
fn the_state_follows_the_item_of_any_kind() {
    use PetState::*;
    use Whereabouts::*;
    for (item, in_mouth) in [(BALL, ReturnPickup), (OTHER_BALL, ReturnPickup), (FOOD, Eating)] {
        let mut brain = Brain::new();
        for (whereabouts, state) in [(InHand, ReadyToPlay), (Loose, GoPickup), (InMouth, in_mouth)]
        {
            assert_eq!(brain.played_with(item, whereabouts).next_state(), (state, Some(item)));
        }
    }
}

#[test]
fn a_stroke_interrupts_a_fetch_which_then_goes_on() {
    let mut brain = Brain::new();
    brain.played_with(BALL, Whereabouts::InMouth).step();
    brain.pet.touch.stroke = Some(BodyPart::Head);
    assert!(brain.step().items.is_empty(), "it keeps hold of the ball");
    assert_eq!(brain.status.state, PetState::OnPatting);
    brain.pet.touch.stroke = None;
    assert_eq!(brain.next_state(), (PetState::ReturnPickup, Some(BALL)));
}

#[test]
fn nothing_lures_it_from_a_meal() {
    let mut brain = Brain::new();
    brain.played_with(FOOD, Whereabouts::InMouth).step();
    (brain.pet.touch.stroke, brain.call.trick) = (Some(BodyPart::Back), Some(Trick::Sit));
    assert_eq!(
        brain.played_with(BALL, Whereabouts::InHand).next_state(),
        (PetState::Eating, Some(FOOD))
    );
}

#[test]
fn it_steps_out_from_behind_a_friend_to_do_a_trick() {
    for (friends_feet, moves) in [(vec3(0.0, 0.0, -0.5), true), (vec3(0.6, 0.0, -0.5), false)] {
        let mut brain = Brain::new();
        let body = Body::standing_at(FLOOR.physique, FLOOR.nav.nearest(friends_feet), 0.0, 0.0);
        brain.peers = vec![Peer { id: 1, body, goal: None, status: default(), social: default() }];
        brain.head = Transform::from_xyz(0.0, 0.4, -1.2).looking_at(Vec3::ZERO, Vec3::Y);
        brain.call.trick = Some(Trick::Sit);
        assert_eq!(brain.step().intent.movement.go.is_some(), moves);
    }
}

#[test]
fn it_comes_to_food_on_a_palm_once_a_friend_is_out_of_the_way() {
    let offer =
        Offer { side: Side::Right, hollow: vec3(1.0, 0.2, 0.0), is_flat: true, is_level: true };
    let mut brain = Brain::new();
    brain.played_with(FOOD, Whereabouts::InHand);
    for (friends_feet, comes) in [(Vec3::X, false), (1.8 * Vec3::X, true)] {
        let body = Body::standing_at(FLOOR.physique, FLOOR.nav.nearest(friends_feet), 0.0, 0.0);
        brain.peers = vec![Peer { id: 1, body, goal: None, status: default(), social: default() }];
        brain.call.food = Some((FOOD, offer));
        assert_eq!(brain.step().intent.movement.go.is_some(), comes);
        assert_eq!(brain.status.state, PetState::Eating);
    }
}

#[test]
fn it_drops_one_toy_for_another() {
    let mut brain = Brain::new();
    brain.played_with(BALL, Whereabouts::InMouth).step();
    let requests = brain.played_with(OTHER_BALL, Whereabouts::InHand).step();
    let asked: Vec<_> =
        requests.items.iter().map(|request| (request.item, request.action)).collect();
    assert_eq!(asked, [(BALL, ItemAction::Drop)]);
}

#[test]
fn a_trick_interrupts_waiting_for_a_throw_but_not_the_fetch() {
    let mut brain = Brain::new();
    for (whereabouts, state) in
        [(Whereabouts::InHand, PetState::Performing), (Whereabouts::Loose, PetState::GoPickup)]
    {
        brain.call.trick = Some(Trick::Spin);
        assert_eq!(brain.played_with(BALL, whereabouts).next_state().0, state);
    }
}

#[test]
fn only_a_new_game_tempts_it_off_a_palm() {
    let mut brain = Brain::new();
    brain.pet.hold = Some(Hold::Palm(Side::Right));
    assert_eq!(brain.played_with(BALL, Whereabouts::Loose).step().palm, None);
    assert_eq!(brain.played_with(FOOD, Whereabouts::InHand).step().palm, Some(PalmRequest::HopOff));
}

#[test]
fn a_new_bake_ends_neither_a_trick_nor_a_nap() {
    let mut performer = Brain::new();
    performer.call.trick = Some(Trick::Sit);
    let mut sleeper = Brain::new();
    (sleeper.dragon.energy, sleeper.urges.without_player) = (0.0, 60.0);
    for (mut brain, activity) in [(performer, "doing_a_trick"), (sleeper, "sleeping")] {
        let began = (0..1000).any(|_| {
            brain.step();
            brain.status.activity.0 == activity
        });
        brain.machine.adapt(&FLOOR);
        brain.step();
        assert!(began && brain.status.activity.0 == activity, "{activity}");
    }
}

#[test]
fn a_released_item_waits_behind_a_fetch_but_not_behind_a_held_one() {
    let mut agenda = Agenda::default();
    agenda.grabbed(BALL);
    agenda.grabbed(FOOD);
    agenda.released(BALL);
    assert_eq!(agenda.current(), Some(BALL));
    agenda.released(FOOD);
    assert_eq!(agenda.current(), Some(BALL));
    agenda.remove(BALL);
    assert_eq!(agenda.current(), Some(FOOD));
}

#[test]
fn taking_a_toy_ends_petting_only_by_that_hand() {
    for (hand, goes_on) in [(Side::Left, true), (Side::Right, false)] {
        let by_the_right =
            json!({"stroke": BodyPart::Head, "is_near": PerHand::new(|side| side == Side::Right)});
        let (touch, mut app) = (serde_json::from_value(by_the_right).unwrap(), App::new());
        app.add_message::<GameEvent>().add_systems(Update, super::update_agendas);
        let pet = app.world_mut().spawn((Pet { id: 0, touch, hold: None }, Agenda::default())).id();
        app.world_mut().spawn((Item::new(BALL), Fetchable));
        app.world_mut().write_message(GameEvent::Grabbed { item: BALL, hand });
        app.update();
        assert_eq!(app.world().get::<Pet>(pet).unwrap().touch.stroke.is_some(), goes_on);
    }
}
