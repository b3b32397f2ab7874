//! What each dragon is doing, at the window's top.

use crate::{
    game::{
        events::Agent,
        household::DragonId,
        pet::{Expression, Pet, Thought},
    },
    platform::simulator::prelude::*,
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
    pets: Query<(&Pet, &PetStatus)>,
    aim: Res<Aim>,
    mut screen: Screen,
) {
    let (area, mut above) = (screen.inside_margins(), String::new());
    for (row, (pet, status)) in pets.iter().sort_by_key::<&Pet, _>(|pet| pet.id).enumerate() {
        let dragon = &household.dragons[pet.id];
        let (name, mut board) = (name_of(&household, pet.id), screen.board());
        let caption = caption(status, &household);
        let doing = if caption == above { " too".into() } else { format!(" {caption}") };
        above = caption;
        let left = vec2(area.min.x, area.max.y - ROW * (0.5 + 1.15 * row as f32));
        let width = ROW + board.width_of(&name, EM) + board.width_of(&doing, EM) + EM;
        let chip = Rect::from_center_size(left + Vec2::X * width / 2.0, vec2(width, ROW));
        if !screen.is_free(chip) {
            continue;
        }
        screen.reserve(chip);
        let mut board = screen.board();
        if matches!(*aim, Aim::Pet { id, .. } if id == pet.id && pets.iter().len() > 1) {
            board.plate(chip.inflate(0.22 * EM), 1.22 * EM, theme::ACCENT);
        }
        board.panel(chip, EM);
        board.portrait(Some(dragon.looks()), left + Vec2::X * ROW / 2.0, 0.82 * ROW);
        if status.look.expression == Expression::Asleep {
            board.shut_eyes(dragon.looks().0, left + Vec2::X * ROW / 2.0, 0.82 * ROW);
        }
        let written = board.write(&name, left + Vec2::X * 1.05 * ROW, EM, theme::INK);
        board.write(&doing, left + Vec2::X * (1.05 * ROW + written), EM, theme::FAINT);
    }
}

fn caption(status: &PetStatus, household: &Household) -> String {
    use {Expression::*, PetState::*};
    let item = status.item.map_or("", |item| item.kind.name());
    let words = match (status.state, status.look.expression) {
        _ if let Some(caption) = status.look.caption => caption,
        _ if status.look.thought == Some(Thought::Food) => "is hungry",
        _ if status.look.thought == Some(Thought::Sleep) => "is sleepy",
        (Playing(game), _) => game.spec().caption,
        (Performing, _) if status.look.clumsiness == 0.0 => "is showing off",
        (Performing, _) => "tries a trick",
        (AgentInteract, _) if let Some(Agent::Pet(id)) = status.company => {
            &format!("is chatting with {}", name_of(household, id))
        }
        (AgentInteract, _) => "has come to see you",
        (Carried, Clinging) => "holds on tight: wheee!",
        (Carried, Cuddling) => "nuzzles your hand",
        (Carried, Dangling) => "is being carried",
        (Carried, _) => "sits on your palm",
        (ReadyToPlay, Roaring) => "is impatient",
        (ReadyToPlay, Stamping) => "is getting cross",
        (ReadyToPlay, Fuming) => "is having a tantrum",
        (ReadyToPlay, Sulking) => &format!("sulks until you throw the {item}"),
        (ReadyToPlay, _) => &format!("wants the {item}"),
        (GoPickup, Straining) => &format!("can't reach the {item}"),
        (GoPickup, _) => &format!("is after the {item}"),
        (ReturnPickup, _) => &format!("is bringing the {item}"),
        (Eating, _) => "is eating",
        (OnPatting, Purring) => "is purring",
        (OnPatting, Melting) => "is melting",
        (OnPatting, _) => "loves that",
        (Idle, Dejected) => "gave up",
        (Idle, Asleep) => "is asleep",
        (Idle, Savouring) => "enjoyed that",
        (Idle, Sneezing) => "sneezes",
        (Idle, Eager) if status.is_in_nest => "waits for your palm",
        (Idle, _) => &format!("is {}", status.activity.in_words()),
    };
    words.into()
}
