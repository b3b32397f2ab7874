//! Dangles in the player's hands or sits on their palm. It looks about, grips a hand that moves fast
//! and nuzzles one that is still. `holding` moves the body.

use crate::game::pet::{
    brain::{prelude::*, requests::PalmRequest},
    identity::Hold,
};

/// The dragon clings to a hand that moves faster than this. It enjoys being carried at a stroll.
const SWUNG_M_S: f32 = 0.95;
/// It goes on clinging for this long after the hand has slowed.
const CLINGING_S: f32 = 0.7;
/// What it looks at in turn, and until when: a point in its own frame with -Z ahead, or the player.
const LOOKS: [(Option<Vec3>, f32); 4] = [
    (None, 1.2),
    (Some(vec3(-0.65, 0.45, -1.0)), 2.0),
    (Some(vec3(0.65, 0.55, -1.0)), 2.8),
    (None, 3.2),
];
/// It then nuzzles the hand until this time, and begins again.
const ROUND_S: f32 = 7.0;
/// How long it dances on a palm for a new name.
const JOY_S: f32 = 3.2;
/// How long one that is lifted in its sleep takes to wake.
const DROWSY_S: f32 = 4.0;

pub const BID: Bid = Bid {
    state: PetState::Carried,
    priority: Priority::Carried,
    begin: |senses, _| {
        let carried = Carried::new(senses);
        carried.priority(senses)?;
        Some(Box::new(carried))
    },
};

#[derive(Debug)]
pub struct Carried {
    /// The agenda's revision when the dragon was lifted. Only a later change tempts it off a palm.
    old_revision: u32,
    /// Seconds since the hand last moved fast.
    calm_for: f32,
    /// Seconds for which it goes on dancing for its new name.
    joy_left: f32,
    drowsy_left: f32,
}

impl Activity for Carried {
    fn name(&self) -> &'static str {
        "being_carried"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (senses.pet.hold.is_some() || senses.body.is_held()).then_some(Priority::Carried)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let on_palm = matches!(senses.pet.hold, Some(Hold::Palm(_)));
        let is_swung = senses.body.velocity.length() > SWUNG_M_S;
        self.calm_for = if is_swung { 0.0 } else { self.calm_for + STEP };
        self.joy_left =
            if senses.call.named == Some(senses.pet.id) { JOY_S } else { self.joy_left - STEP };
        self.drowsy_left -= STEP;
        let look = LOOKS.iter().find(|(_, until)| self.calm_for % ROUND_S < *until);
        requests.intent.look.expression = match look {
            _ if on_palm && senses.pet.touch.stroke.is_some() => {
                requests.intent.look.caption = Some("loves that");
                Expression::Blissful
            }
            _ if on_palm && self.joy_left > 0.0 => {
                requests.intent.look.caption = Some("loves its name");
                Expression::Dancing
            }
            _ if self.drowsy_left > 0.0 => {
                requests.intent.look.caption = Some("is half asleep");
                requests.intent.look.thought = Some(Thought::Sleep);
                if on_palm { Expression::Sitting } else { Expression::Dangling }
            }
            _ if self.calm_for < CLINGING_S => Expression::Clinging,
            None => {
                requests.intent.look.thought = Some(Thought::Love);
                Expression::Cuddling
            }
            Some(&(point, _)) => {
                if let Some(aside) = point {
                    requests.intent.look.gaze = Some(senses.body.transform() * aside);
                }
                if on_palm { Expression::Sitting } else { Expression::Dangling }
            }
        };
        // Nothing keeps the dragon on a palm when there is something new to play with.
        let is_tempted = senses.agenda.revision() != self.old_revision
            && senses.errand().is_some_and(|item| item.whereabouts != Whereabouts::InMouth);
        requests.palm = (on_palm && is_tempted).then_some(PalmRequest::HopOff);
        None
    }

    fn mood_when_ended(&self) -> Mood {
        Mood::Dropped
    }

    fn adapt(&mut self, _: &BakedHome) {}

    fn report(&self, status: &mut PetStatus) {
        status.is_worth_watching = true;
        status.camera_priority = CameraPriority::Focus;
    }
}

impl Carried {
    pub fn new(senses: &Senses) -> Self {
        // One that has come by itself begins with a nuzzle.
        let calm_for = if senses.body.is_airborne() && senses.pet.hold.is_none() {
            LOOKS[3].1
        } else {
            CLINGING_S
        };
        let drowsy_left = if senses.was_asleep() { DROWSY_S } else { 0.0 };
        Self { old_revision: senses.agenda.revision(), calm_for, joy_left: 0.0, drowsy_left }
    }
}
