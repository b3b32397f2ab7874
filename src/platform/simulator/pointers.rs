//! Marks that help a player on a flat screen: the cursor's dot, signs to what is out of view, and
//! the arc of a charged throw.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    controls::{Controls, charged_velocity},
    cursor::Cursor,
    hand::MouseHand,
    head::Head,
    hud::plate,
};
use crate::{
    base::step::GRAVITY,
    game::{household::Household, item_kinds::ItemKind},
    platform::sight::Sight,
    view::VERTICAL_FOV_RAD,
    world::playground::Playground,
};

/// The colour of the arc that previews a charged throw.
const ARC: Color = Color::srgb(1.0, 0.85, 0.2);
/// The flight time that each segment of the arc covers. Larger makes the arc angular.
const ARC_STEP_S: f32 = 0.03;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_pointers).add_systems(
        Update,
        (place_dot, (place_signs, draw_throw_arc).run_if(resource_exists::<Playground>)),
    );
}

#[derive(Component)]
struct Dot;

/// Points to an item, or else to the dragon.
#[derive(Component)]
struct Sign(Option<ItemKind>);

fn spawn_pointers(mut commands: Commands) {
    commands.spawn((
        Dot,
        Node {
            position_type: PositionType::Absolute,
            width: px(8),
            height: px(8),
            border: UiRect::all(px(2)),
            border_radius: BorderRadius::MAX,
            ..default()
        },
        BackgroundColor(Color::WHITE),
        BorderColor::all(Color::BLACK),
        UiTransform::from_translation(Val2::percent(-50, -50)),
        GlobalZIndex(1),
    ));
    for subject in ItemKind::VARIANTS.iter().copied().map(Some).chain([None]) {
        commands.spawn((
            Sign(subject),
            plate("", default()),
            TextLayout::no_wrap(),
            Visibility::Hidden,
        ));
    }
}

fn place_dot(window: Single<&Window>, mut dot: Single<&mut Node, With<Dot>>) {
    let pixel = window.cursor_position().unwrap_or(Vec2::splat(-100.0));
    (dot.left, dot.top) = (px(pixel.x), px(pixel.y));
}

fn place_signs(
    window: Single<&Window>,
    head: Res<Head>,
    sight: Sight,
    household: Res<Household>,
    mut signs: Query<(&Sign, &mut Text, &mut Node, &mut UiTransform, &mut Visibility)>,
) {
    let head = head.pose();
    let half_view = vec2(window.width() / window.height(), 1.0) * (VERTICAL_FOV_RAD / 2.0).tan();
    for (row, (sign, mut text, mut node, mut transform, mut visibility)) in
        signs.iter_mut().enumerate()
    {
        let subject = match sign.0 {
            Some(kind) => sight
                .first_of(kind)
                .filter(|(item, _)| item.hand().is_none())
                .map(|(_, centre)| (kind.name().to_owned(), centre)),
            None => sight.first_pet().map(|(body, _)| (household.dragons[0].label(), body.chest())),
        };
        let out_of_view = subject.and_then(|(name, point)| {
            let local = head.rotation.inverse() * (point - head.translation);
            let across = local.xy() / half_view;
            (across.abs().max_element() > -local.z)
                .then(|| (name, across / across.abs().max_element().max(1e-6)))
        });
        visibility.set_if_neq(if out_of_view.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some((name, edge)) = out_of_view else {
            continue;
        };
        text.set_if_neq(Text(match edge {
            Vec2 { x: -1.0, .. } => format!("< {name}"),
            Vec2 { x: 1.0, .. } => format!("{name} >"),
            Vec2 { y: 1.0, .. } => format!("^ {name}"),
            _ => format!("v {name}"),
        }));
        // The bottom left corner belongs to the list of keys. Each sign has its own row.
        let edge = if edge.x == -1.0 {
            edge.with_y(edge.y.clamp(-0.05, 0.8))
        } else {
            edge.with_x(edge.x.max(-0.3))
        };
        let place = vec2(1.0 + edge.x, 1.0 - edge.y) * 50.0;
        (node.left, node.top) = (percent(place.x), percent(place.y * 0.91 + 4.5 * row as f32));
        transform.translation = Val2::percent(-place.x, -place.y);
    }
}

fn draw_throw_arc(
    (controls, head, cursor, hand): (Res<Controls>, Res<Head>, Res<Cursor>, Res<MouseHand>),
    playground: Res<Playground>,
    mut gizmos: Gizmos,
) {
    let Some(charge) = controls.charge else {
        return;
    };
    let velocity = charged_velocity(head.ray(&cursor), charge);
    let start =
        playground.solid.free_position(head.pose().translation, hand.release_point(velocity), 0.04);
    let at = |step: u8| {
        let seconds = f32::from(step) * ARC_STEP_S;
        start + velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds / 2.0
    };
    for step in 0..80 {
        let hit = playground.solid.cast(at(step), at(step + 1));
        gizmos.line(at(step), hit.map_or(at(step + 1), |hit| hit.point), ARC);
        if let Some(hit) = hit {
            for radius in [0.05, 0.12] {
                gizmos.circle(
                    Isometry3d::new(
                        hit.point + hit.normal * 0.02,
                        Quat::from_rotation_arc(Vec3::Z, hit.normal),
                    ),
                    radius,
                    ARC,
                );
            }
            break;
        }
    }
}
