//! A card in the air that says why the game is on a plain floor. A fingertip presses its buttons.

mod card;

use bevy::prelude::*;

use self::card::Button;
use super::{
    XrSystems,
    rooms::{PlainFloor, Rooms},
    scene::{NoRoom, Scene},
    session::Focused,
};
use crate::{
    player::{Finger, PerHand, Side, Tracking},
    tuning::{HeadsetTuning, Tuning},
};

/// From the head, with -Z ahead: in reach, and above the floor where the dragon is.
const OFFSET: Vec3 = vec3(0.0, -0.1, -0.45);
/// It comes back in front of a player who has left it this far from that place.
const LEFT_BEHIND_M: f32 = 0.6;
/// A fingertip presses when it comes from beyond the first distance to within the second.
const ARMING_M: f32 = 0.025;
const PRESSING_M: f32 = 0.005;
const RADIUS_STEP_M: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(Startup, spawn_card)
        .add_systems(PreUpdate, (show, press).chain().in_set(XrSystems::Notice));
}

#[derive(Resource, Default)]
struct Notice {
    showing: Option<PlainFloor>,
    /// It stays closed until there is something else to say, or the player opens the system menu.
    closed_on: Option<NoRoom>,
    armed: PerHand<bool>,
}

#[derive(Component)]
struct Card;

fn spawn_card(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((
        Name::new("Notice"),
        Card,
        Mesh3d(meshes.add(Rectangle::from_size(card::SIZE_M))),
        Visibility::Hidden,
    ));
}

fn show(
    mut commands: Commands,
    (rooms, tracking, focused): (Res<Rooms>, Res<Tracking>, Res<Focused>),
    mut notice: ResMut<Notice>,
    card: Single<(Entity, &mut Transform, &mut Visibility), With<Card>>,
    (mut images, mut materials): (ResMut<Assets<Image>>, ResMut<Assets<StandardMaterial>>),
) {
    let (entity, mut pose, mut visibility) = card.into_inner();
    notice.closed_on.take_if(|_| focused.is_changed());
    let wanted = rooms.plain.filter(|floor| notice.closed_on != Some(floor.reason));
    let before = std::mem::replace(&mut notice.showing, wanted);
    visibility.set_if_neq(if wanted.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    let Some(floor) = wanted else {
        return;
    };
    if before != wanted {
        let picture = StandardMaterial {
            base_color_texture: Some(images.add(card::draw(floor))),
            unlit: true,
            ..default()
        };
        commands.entity(entity).insert(MeshMaterial3d(materials.add(picture)));
    }
    let heading = Quat::from_rotation_y(tracking.yaw());
    let place = tracking.head.translation + heading * OFFSET;
    if before.is_none() || place.distance(pose.translation) > LEFT_BEHIND_M {
        *pose = Transform::from_translation(place).with_rotation(heading);
        notice.armed = default();
    }
}

fn press(
    tracking: Res<Tracking>,
    card: Single<&Transform, With<Card>>,
    mut notice: ResMut<Notice>,
    mut tuning: ResMut<Tuning>,
    mut scene: Option<ResMut<Scene>>,
    mut gizmos: Gizmos,
) {
    let Some(floor) = notice.showing else {
        return;
    };
    for side in Side::BOTH {
        let hand = tracking.hands[side].filter(|_| !tracking.reserved[side]);
        let tip = hand.map(|hand| {
            Vec3::from(card.to_isometry().inverse_transform_point(hand.tip(Finger::Index)))
        });
        let over = tip.and_then(|tip| {
            card::buttons(floor.reason)
                .find(|(.., area)| area.contains(tip.xy()) && tip.z < 0.1)
                .map(|found| (tip, found))
        });
        let Some((tip, (button, _, area))) = over else {
            notice.armed[side] = false;
            continue;
        };
        notice.armed[side] |= tip.z > ARMING_M;
        if notice.armed[side] {
            gizmos.rect(
                card.to_isometry() * Isometry3d::from_translation(area.center().extend(0.002)),
                area.size(),
                Color::WHITE,
            );
        }
        // A hand that throws the ball through the card presses nothing.
        let pinching = hand.is_some_and(|hand| hand.pinch_gap() < tuning.hands.pinch_open_m);
        if pinching || tip.z > PRESSING_M || !std::mem::take(&mut notice.armed[side]) {
            notice.armed[side] &= !pinching;
            continue;
        }
        let (least, most) = HeadsetTuning::RADII_M;
        let resized = |step: f32| (floor.radius + step).clamp(least, most);
        match button {
            Button::GetRoom => scene.iter_mut().for_each(|scene| scene.ask_player_for_a_room()),
            Button::Smaller => tuning.headset.floor_radius_m = resized(-RADIUS_STEP_M),
            Button::Larger => tuning.headset.floor_radius_m = resized(RADIUS_STEP_M),
            Button::Close => notice.closed_on = Some(floor.reason),
        }
    }
}
