//! What a hand feels through its controller: a purr, a tug, a catch and a button.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;

use super::{controllers::Controllers, session::Focused};
use crate::{
    game::{
        events::GameEvent,
        hand_use::{HandArbiter, HandUse},
        items::Item,
        pet::{PetState, PetStatus},
    },
    input::{Hands, PerHand, Side},
    view::ModelledHands,
};

/// Something has come into the hand.
const CATCH: Pulse = Pulse { strength: 0.6, seconds: 0.05 };
const BUTTON: Pulse = Pulse { strength: 0.4, seconds: 0.02 };
const PURR: Rumble = Rumble { least: 0.08, most: 0.25, per_s: 1.6 };
const TUG: Rumble = Rumble { least: 0.25, most: 0.8, per_s: 2.8 };
/// A rumble is renewed in each frame, and dies this long after the last.
const RENEWED_S: f32 = 0.06;

#[derive(Clone, Copy)]
struct Pulse {
    strength: f32,
    seconds: f32,
}

/// A vibration that swells and fades, as a Quest ignores the frequency that is asked of it.
struct Rumble {
    least: f32,
    most: f32,
    per_s: f32,
}

impl Rumble {
    fn at(&self, seconds: f32) -> Pulse {
        let swell = 0.5 + 0.5 * (seconds * self.per_s * TAU).sin();
        Pulse { strength: self.least.lerp(self.most, swell), seconds: RENEWED_S }
    }
}

/// This hand has pressed a button that is not the menu's.
#[derive(Message)]
pub struct Tapped(pub Side);

pub fn plugin(app: &mut App) {
    app.add_message::<Tapped>()
        .add_systems(Update, vibrate.run_if(|focused: Res<Focused>| **focused));
}

fn vibrate(
    (controllers, session): (If<Res<Controllers>>, If<Res<OxrSession>>),
    (hands, modelled, arbiter): (Res<Hands>, Res<ModelledHands>, Res<HandArbiter>),
    (pets, items): (Query<&PetStatus>, Query<&Item>),
    (mut events, mut taps, time): (MessageReader<GameEvent>, MessageReader<Tapped>, Res<Time>),
    mut pulse_time_left: Local<PerHand<f32>>,
) {
    let mut pulses = PerHand::<Option<Pulse>>::default();
    taps.read().for_each(|&Tapped(side)| pulses[hands.label(side)] = Some(BUTTON));
    for event in events.read() {
        match *event {
            GameEvent::Grabbed { hand, .. } => pulses[hand] = Some(CATCH),
            GameEvent::Pressed(hand) => pulses[hand] = Some(BUTTON),
            _ => {}
        }
    }
    for side in Side::BOTH {
        let holds = |id| items.iter().any(|item| Some(item.id) == id && item.hand() == Some(side));
        let rumble = pets.iter().find_map(|status| match status.state {
            PetState::OnPatting if arbiter.use_of(side) == HandUse::Petting => Some(PURR),
            _ if status.is_pulling && holds(status.item) => Some(TUG),
            _ => None,
        });
        let left = &mut pulse_time_left[side];
        *left = pulses[side].map_or(*left - time.delta_secs(), |pulse| pulse.seconds);
        let rumble = rumble.filter(|_| *left <= 0.0).map(|it| it.at(time.elapsed_secs_wrapped()));
        let device = hands.label(side);
        if let Some(Pulse { strength, seconds }) =
            pulses[side].or(rumble).filter(|_| modelled.0[device])
            && let Err(error) = controllers.vibrate(device, strength, seconds, &session)
        {
            warn_once!("the controllers will not vibrate: {error}");
        }
    }
}
