//! Carries out the player's commands, wherever they came from.

use bevy::prelude::*;

use crate::{
    base::{step::GameSystems, tuning::Tuning},
    game::{
        events::{GameEvent, PetEvent},
        household::Household,
        item_kinds::Fetchable,
        items::{Item, ItemAction, ItemRequest},
    },
    input::PlayerCommand,
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, obey.in_set(GameSystems::Obey));
}

fn obey(
    mut commands: MessageReader<PlayerCommand>,
    (mut household, tuning): (ResMut<Household>, Res<Tuning>),
    toys: Query<&Item, With<Fetchable>>,
    mut requests: MessageWriter<ItemRequest>,
    mut events: MessageWriter<GameEvent>,
) {
    for command in commands.read() {
        let settings = &mut household.settings;
        match *command {
            // Each of these has a reader of its own.
            PlayerCommand::Type(_)
            | PlayerCommand::RestoreNest(_)
            | PlayerCommand::SetClock(_)
            | PlayerCommand::SetTimeZone(_)
            | PlayerCommand::SetFieldOfView(_)
            | PlayerCommand::UseKeyboard
            | PlayerCommand::TeachWord(_)
            | PlayerCommand::ForgetWords(_)
            | PlayerCommand::SeePasserBy { .. }
            | PlayerCommand::FetchTreasure(_)
            | PlayerCommand::ShowSet(_)
            | PlayerCommand::Hear(_) => {}
            PlayerCommand::Listen(is_on) => settings.is_listening = is_on,
            PlayerCommand::UseDepth(is_on) => settings.depth_is_off = !is_on,
            PlayerCommand::ChangeHat(id) => {
                household.change_hat(id);
                if household.present().any(|present| present == id) {
                    events.write(GameEvent::Pet(id, PetEvent::Dressed(household.hat_of(id))));
                }
            }
            PlayerCommand::FollowWithCamera(follows) => settings.camera_follows = follows,
            PlayerCommand::ChangeVolume { percent } => settings.change_volume(percent, &tuning),
            PlayerCommand::WidenFloor { metres } => settings.widen_floor(metres, &tuning),
            PlayerCommand::RecallToys => {
                requests.write_batch(
                    toys.iter().map(|toy| ItemRequest { item: toy.id, action: ItemAction::Recall }),
                );
            }
            PlayerCommand::Rescan => _ = events.write(GameEvent::RescanAsked),
            PlayerCommand::Invite => _ = household.invite(),
            PlayerCommand::SendHome(id) => household.send_home(id),
            PlayerCommand::ChangeColour(id) => {
                if let Some(dragon) = household.dragons.get_mut(id) {
                    dragon.colour = dragon.colour.next();
                }
            }
            PlayerCommand::Rename(id, ref name) => {
                if let Some(dragon) =
                    household.dragons.get_mut(id).filter(|_| !name.trim().is_empty())
                {
                    dragon.name = name.trim().into();
                }
            }
        }
    }
}
