//! What each dragon is doing, at the window's top.

use bevy::prelude::*;

use crate::{
    game::{
        events::Agent,
        household::{DragonId, Household},
        pet::{Behaviour, Expression, Intent, Pet, Thought},
    },
    platform::simulator::{EM, Screen},
    view::theme,
};

/// The height of a dragon's row.
const ROW: f32 = 2.7 * EM;

pub fn name_of(household: &Household, id: DragonId) -> String {
    if household.awaits_name && id == 0 {
        "Your dragon".into()
    } else {
        household.dragons[id].label()
    }
}

pub fn draw(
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
