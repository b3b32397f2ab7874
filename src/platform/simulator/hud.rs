//! What each dragon is doing, at the window's top, and a brief message in place of the key bar.

use bevy::prelude::*;

use super::{
    keys::Keys,
    screen::{EM, Screen},
    tuning_watch::TuningWatch,
};
use crate::{
    base::tuning::Tuning,
    game::{
        events::Agent,
        household::{DragonId, Household},
        pet::{Behaviour, Expression, Intent, Pet, Thought},
    },
    input::{PlayerCommand, SourceCommands},
    view::{theme, wrap},
};

/// How long a message stays.
const TOAST_S: f32 = 2.5;
/// A message wraps at this many characters.
const TOAST_COLUMNS: usize = 84;
/// The height of a dragon's row.
const ROW: f32 = 2.7 * EM;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toast>().add_systems(Update, set_volume);
}

/// A brief message, with the seconds that it has left.
#[derive(Resource, Default)]
pub struct Toast(String, f32);

impl Toast {
    /// The message, or else any from the tuning file.
    pub fn current(&self, watch: Option<&TuningWatch>) -> Option<String> {
        (self.1 > 0.0).then(|| self.0.clone()).or(watch.and_then(TuningWatch::notice))
    }

    pub fn show(&mut self, message: String) {
        *self = Self(message, TOAST_S);
    }
}

fn set_volume(
    keys: Keys,
    (household, tuning): (Res<Household>, Res<Tuning>),
    (mut commands, mut toast): (ResMut<SourceCommands>, ResMut<Toast>),
) {
    for (key, percent) in [(KeyCode::Minus, -10.0), (KeyCode::Equal, 10.0)] {
        if keys.just_pressed(key) {
            commands.push(PlayerCommand::ChangeVolume { percent });
            let volume = (household.settings.volume_percent(&tuning) + percent).clamp(0.0, 100.0);
            toast.show(format!("Volume {volume:.0}%"));
        }
    }
}

pub fn draw_toast(
    mut toast: ResMut<Toast>,
    time: Res<Time<Real>>,
    watch: Option<Res<TuningWatch>>,
    mut screen: Screen,
) {
    toast.1 -= time.delta_secs();
    if let Some(message) = toast.current(watch.as_deref()) {
        let bottom = (Vec2::Y * screen.inside_margins().min.y, vec2(0.0, -0.5));
        let area = screen.board().card(None, &wrap(&message, TOAST_COLUMNS), bottom, EM);
        screen.reserve(area);
    }
}

pub fn name_of(household: &Household, id: DragonId) -> String {
    if household.awaits_name && id == 0 {
        "Your dragon".into()
    } else {
        household.dragons[id].label()
    }
}

pub fn draw_status(
    household: Res<Household>,
    pets: Query<(&Pet, &Behaviour, &Intent)>,
    mut screen: Screen,
) {
    let area = screen.inside_margins();
    for (pet, behaviour, intent) in &pets {
        let dragon = &household.dragons[pet.id];
        let (name, mut board) = (name_of(&household, pet.id), screen.board());
        let doing = format!(" {}", activity(behaviour, intent));
        let left = vec2(area.min.x, area.max.y - ROW * (0.5 + 1.15 * pet.index as f32));
        let width = ROW + board.width_of(&name, EM) + board.width_of(&doing, EM) + EM;
        let chip = Rect::from_center_size(left + Vec2::X * width / 2.0, vec2(width, ROW));
        if !screen.is_free(chip) {
            continue;
        }
        screen.reserve(chip);
        let mut board = screen.board();
        board.panel(chip, EM);
        board.portrait(
            Some((dragon.colour, dragon.markings)),
            left + Vec2::X * ROW / 2.0,
            0.82 * ROW,
        );
        let written = board.write(&name, left + Vec2::X * 1.05 * ROW, EM, theme::INK);
        board.write(&doing, left + Vec2::X * (1.05 * ROW + written), EM, theme::FAINT);
    }
}

fn activity(behaviour: &Behaviour, intent: &Intent) -> String {
    let item = behaviour.item().map_or("", |item| item.kind.name());
    match (behaviour, intent.expression) {
        (_, Expression::Dejected) => "gave up".into(),
        (_, Expression::Straining) => format!("can't reach the {item}"),
        (_, Expression::Asleep) => "is asleep".into(),
        (Behaviour::Performing(_), Expression::Puzzled) => "doesn't know that one yet".into(),
        _ if intent.thought == Some(Thought::Food) => "is hungry".into(),
        _ if intent.thought == Some(Thought::Sleep) => "is sleepy".into(),
        (Behaviour::AgentInteract(meeting), _) if meeting.with() == Agent::Player => {
            "has come to see you".into()
        }
        (Behaviour::AgentInteract(_), _) => "is with a friend".into(),
        (Behaviour::Carried(_), Expression::Clinging) => "holds on tight".into(),
        (Behaviour::Carried(_), Expression::Cuddling) => "nuzzles your hand".into(),
        (Behaviour::Carried(_), Expression::Dangling) => "is being carried".into(),
        (Behaviour::Carried(_), _) => "sits on your palm".into(),
        (Behaviour::Performing(_), _) => "tries a trick".into(),
        (_, Expression::Roaring) => "is impatient".into(),
        (_, Expression::Stamping) => "is getting cross".into(),
        (_, Expression::Fuming) => "is having a tantrum".into(),
        (_, Expression::Sulking) => format!("sulks until you throw the {item}"),
        (_, Expression::Purring) => "is purring".into(),
        (_, Expression::Melting) => "is melting".into(),
        (_, Expression::Savouring) => "enjoyed that".into(),
        (Behaviour::Tugging(_), Expression::Triumphant) => "has won the rope".into(),
        (Behaviour::Tugging(_), Expression::Tumbling) => "takes a tumble".into(),
        (Behaviour::Tugging(_), Expression::Panting | Expression::Dizzy) => {
            "is out of breath".into()
        }
        (Behaviour::Idle(_), Expression::Inviting) if behaviour.status().is_hoping => {
            "would like to be petted".into()
        }
        (_, Expression::Eager) if intent.in_nest => "waits for your palm".into(),
        (_, Expression::Sneezing) => "sneezes".into(),
        (Behaviour::Idle(_), Expression::Sitting) if behaviour.status().is_hoping => {
            "hopes for another throw".into()
        }
        (Behaviour::Tugging(_), _) => "is tugging".into(),
        (Behaviour::Snapping(_), _) => "is after the bubbles".into(),
        (Behaviour::Hiding(hiding), _) if !hiding.is_secret() => "loved that game".into(),
        (Behaviour::Hiding(_), _) => "plays hide and seek".into(),
        (Behaviour::Idle(_), Expression::Eager) if behaviour.status().activity == "celebrating" => {
            "is happy".into()
        }
        (Behaviour::Idle(_), _) => format!("is {}", behaviour.status().activity.replace('_', " ")),
        (Behaviour::ReadyToPlay(_), _) => format!("wants the {item}"),
        (Behaviour::GoPickup(_), _) => format!("is after the {item}"),
        (Behaviour::ReturnPickup(_), _) => format!("is bringing the {item}"),
        (Behaviour::Eating(_), _) => "is eating".into(),
        (Behaviour::OnPatting(_), _) => "loves that".into(),
    }
}
