//! The window's top: what each dragon is doing, and a brief message when there is one.

use bevy::prelude::*;

use super::{
    screen::{EM, Screen},
    tuning_watch::TuningWatch,
};
use crate::{
    base::tuning::Tuning,
    game::{
        events::Agent,
        household::Household,
        pet::{Behaviour, Expression, Intent, Pet, Thought},
    },
    input::{PlayerCommand, SourceCommands},
    view::{theme, wrap},
};

/// How long a message stays.
const TOAST_S: f32 = 3.5;
/// A message wraps at this many characters.
const TOAST_COLUMNS: usize = 56;
/// The height of a dragon's row.
const ROW: f32 = 2.7 * EM;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toast>().add_systems(Update, set_volume);
}

/// A brief message, with the seconds that it has left.
#[derive(Resource, Default)]
pub struct Toast(String, f32);

impl Toast {
    pub fn show(&mut self, message: String) {
        *self = Self(message, TOAST_S);
    }
}

fn set_volume(
    keys: Res<ButtonInput<KeyCode>>,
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
    let message =
        (toast.1 > 0.0).then(|| toast.0.clone()).or(watch.and_then(|watch| watch.notice()));
    if let Some(message) = message {
        let above_prompts = Vec2::Y * (screen.inside_margins().min.y + 3.2 * EM);
        screen.board().card(
            None,
            &wrap(&message, TOAST_COLUMNS),
            (above_prompts, vec2(0.0, -0.5)),
            EM,
        );
    }
}

pub fn draw_status(
    household: Res<Household>,
    pets: Query<(&Pet, &Behaviour, &Intent)>,
    mut screen: Screen,
) {
    let area = screen.inside_margins();
    let mut board = screen.board();
    for (pet, behaviour, intent) in &pets {
        let dragon = &household.dragons[pet.id];
        let name = if household.awaits_name && pet.id == 0 {
            "Your dragon".into()
        } else {
            dragon.label()
        };
        let doing = format!(" {}", activity(behaviour, intent));
        let left = vec2(area.min.x, area.max.y - ROW * (0.5 + 1.15 * pet.index as f32));
        let width = ROW + board.width_of(&name, EM) + board.width_of(&doing, EM) + EM;
        board.panel(Rect::from_center_size(left + Vec2::X * width / 2.0, vec2(width, ROW)), EM);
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
        (Behaviour::Carried(_), Expression::Dangling) => "is being carried".into(),
        (Behaviour::Carried(_), _) => "sits on your palm".into(),
        (Behaviour::Performing(_), _) => "tries a trick".into(),
        (_, Expression::Roaring) => "is impatient".into(),
        (_, Expression::Sneezing) => "sneezes".into(),
        (Behaviour::Idle(_), Expression::Sitting) if behaviour.status().is_hoping => {
            "hopes for another throw".into()
        }
        (Behaviour::Tugging(_), _) => "is tugging".into(),
        (Behaviour::Snapping(_), _) => "is after the bubbles".into(),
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
