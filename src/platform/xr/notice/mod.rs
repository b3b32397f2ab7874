//! A card in the air that says why the game is on a plain floor. A fingertip presses its buttons.

mod card;

use bevy::prelude::*;

use self::card::NoticeButton;
use super::{
    XrSystems,
    haptics::Tapped,
    rooms::{PlainFloor, Rooms},
    scene::{HeadsetScene, NoRoom},
    session::Focused,
};
use crate::{
    game::{
        cards::{Card, Cards},
        hand_use::{HandAction, HandArbiter},
        household::{Household, OWN_DRAGON},
    },
    input::{PlayerCommand, Poke, SourceCommands, Tracking},
    view::Boards,
};

/// The card's place in metres from the head, -Z ahead: in reach, and clear of the dragon.
const OFFSET: Vec3 = vec3(0.0, -0.1, -0.45);
/// The card moves back in front of the player once it is this far from [`OFFSET`].
const LEFT_BEHIND_M: f32 = 0.6;
/// How much one press of a button grows or shrinks the plain floor's radius.
const RADIUS_STEP_M: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<NoRoomNotice>()
        .add_systems(PreUpdate, (place, press).chain().in_set(XrSystems::Notice))
        .add_systems(Update, draw);
}

#[derive(Resource, Default)]
struct NoRoomNotice {
    showing: Option<PlainFloor>,
    pose: Transform,
    /// The card stays closed until the reason changes, or the player opens the system menu.
    closed_on: Option<NoRoom>,
    poke: Poke,
}

fn place(
    (rooms, tracking, focused): (Res<Rooms>, Res<Tracking>, Res<Focused>),
    (mut notice, mut cards, household): (ResMut<NoRoomNotice>, ResMut<Cards>, Res<Household>),
) {
    notice.closed_on.take_if(|_| focused.is_changed());
    // The card would stand where the egg does.
    let is_busy = household.egg.is_some() || household.awaits_name;
    let wanted = rooms.plain.filter(|floor| notice.closed_on != Some(floor.reason) && !is_busy);
    let is_its_turn = cards.ask(Card::NoRoom, wanted.is_some());
    let wanted = wanted.filter(|_| is_its_turn);
    let before = std::mem::replace(&mut notice.showing, wanted);
    let heading = Quat::from_rotation_y(tracking.yaw());
    let place = tracking.head.translation + heading * OFFSET;
    if before.is_none() || place.distance(notice.pose.translation) > LEFT_BEHIND_M {
        (notice.pose, notice.poke) =
            (Transform::from_translation(place).with_rotation(heading), default());
    }
}

fn press(
    (tracking, arbiter): (Res<Tracking>, Res<HandArbiter>),
    notice: ResMut<NoRoomNotice>,
    mut commands: ResMut<SourceCommands>,
    mut scene: Option<ResMut<HeadsetScene>>,
    mut taps: MessageWriter<Tapped>,
) {
    let NoRoomNotice { showing: Some(floor), pose, closed_on, poke } = notice.into_inner() else {
        return;
    };
    let buttons = card::buttons(floor.reason).map(|(button, _, area)| (button, area));
    let pressed =
        poke.update(&tracking, |side| arbiter.allows(side, HandAction::WorkMenu), *pose, buttons);
    let Some((button, side)) = pressed else { return };
    taps.write(Tapped(side));
    match button {
        NoticeButton::GetRoom => scene.iter_mut().for_each(|scene| scene.ask_player_for_a_room()),
        NoticeButton::Smaller => {
            commands.push(PlayerCommand::WidenFloor { metres: -RADIUS_STEP_M })
        }
        NoticeButton::Larger => commands.push(PlayerCommand::WidenFloor { metres: RADIUS_STEP_M }),
        NoticeButton::Close => *closed_on = Some(floor.reason),
    }
}

fn draw(notice: Res<NoRoomNotice>, household: Res<Household>, mut boards: ResMut<Boards>) {
    if let Some(floor) = notice.showing {
        let name = household.dragons[OWN_DRAGON].label();
        card::draw(boards.at(notice.pose), floor, &name, &notice.poke);
    }
}
