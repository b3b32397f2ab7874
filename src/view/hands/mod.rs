//! Draws the hands as skinned meshes: in skin where the real ones cannot be seen, as occluders
//! where they can, and a see-through one that shows each lesson.

mod demonstration;
mod fading;
mod fitting;
mod skin;

use bevy::{camera::visibility::RenderLayers, prelude::*};
pub use fitting::DrawnHands;

use self::skin::InverseBinds;
use super::{
    DRAWN_WORLD_LAYER, GAME_LAYER, OCCLUDER_LAYER, ViewSystems,
    render::{Material, Shading, Skin},
    shadow::CastsShadow,
    shown_if,
    teaching::{HintWording, Teaching},
};
use crate::{
    base::geometry::inverse,
    game::menu::{Menu, Panel},
    input::{Finger, HandJoints, PerHand, Side},
};

/// The colour of the player's drawn hands: a glove's, so that it is nobody's wrong skin tone.
const GLOVE: Color = Color::srgb(0.95, 0.94, 0.99);
/// The colour of the hand that shows a lesson.
const TEACHER: Color = Color::srgba(1.0, 0.85, 0.55, 0.55);
/// The radius of the sphere whose shadow a hand casts.
const SHADOW_M: f32 = 0.04;
/// The mouse's hand is not drawn within this distance of the menu, whose words it would hide.
const AT_MENU_M: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.init_resource::<ModelledHands>()
        .add_systems(Startup, spawn_hands)
        .add_systems(Update, (pose_hands, fading::fade).in_set(ViewSystems::Props));
}

/// Which hands are only a model round a controller. A headset draws those, as the real hand is in
/// another shape.
#[derive(Resource, Default)]
pub struct ModelledHands(pub PerHand<bool>);

#[derive(Component, Clone, Copy)]
enum HandRole {
    Drawn(Side),
    Occluder(Side),
    Teacher,
}

fn spawn_hands(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    for side in Side::BOTH {
        let (mesh, binds) = skin::mesh_for(side)?;
        let shape = (Mesh3d(meshes.add(mesh)), binds);
        let hand = |role: HandRole, material: Material| {
            let unseen = (Skin::default(), Visibility::Hidden, RenderLayers::none());
            (Name::new("Hand"), role, material, shape.clone(), unseen)
        };
        let glove = hand(HandRole::Drawn(side), Material::tinted(Shading::Glove, GLOVE));
        commands.spawn((glove, CastsShadow(SHADOW_M)));
        commands.spawn(hand(HandRole::Occluder(side), Material::new(Shading::Occluder)));
        if side == Side::Right {
            commands.spawn(hand(HandRole::Teacher, Material::tinted(Shading::Glove, TEACHER)));
        }
    }
    Ok(())
}

fn pose_hands(
    (drawn, modelled, steps): (DrawnHands, Res<ModelledHands>, Res<Time<Fixed>>),
    (teaching, wording, menu): (Res<Teaching>, Option<Res<HintWording>>, Res<Menu>),
    cameras: Query<&RenderLayers, (With<Camera>, Without<HandRole>)>,
    mut hands: Query<(
        &HandRole,
        (&InverseBinds, &mut Skin),
        &mut Transform,
        &mut Visibility,
        &mut RenderLayers,
    )>,
) {
    for (&role, (binds, mut skin), mut place, mut visibility, mut layers) in &mut hands {
        let layer = RenderLayers::layer(match role {
            HandRole::Drawn(side) if !modelled.0[side] => DRAWN_WORLD_LAYER,
            HandRole::Drawn(_) | HandRole::Teacher => GAME_LAYER,
            HandRole::Occluder(_) => OCCLUDER_LAYER,
        });
        let joints = match role {
            _ if !cameras.iter().any(|camera| camera.intersects(&layer)) => None,
            HandRole::Drawn(side) => {
                let (is_mouse, share) =
                    (wording.as_deref() == Some(&HintWording::Mouse), steps.overstep_fraction());
                let panel = menu.panel.as_ref().filter(|_| is_mouse);
                let hand = (drawn.round_nest(side).filter(|_| is_mouse))
                    .or_else(|| drawn.joints(side, share))
                    .or_else(|| drawn.helping(side, share).filter(|_| is_mouse));
                hand.filter(|hand| panel.is_none_or(|panel| !is_at(panel, hand)))
            }
            // An occluder must stay on the real hand that shows through it.
            HandRole::Occluder(side) => drawn.tracking.hands[side].filter(|_| !modelled.0[side]),
            HandRole::Teacher => (teaching.current())
                .filter(|_| wording.as_deref() == Some(&HintWording::Hands))
                .map(|(subject, seconds)| demonstration::pose(subject, seconds, &drawn.tracking)),
        };
        layers.set_if_neq(layer);
        visibility.set_if_neq(shown_if(joints.is_some()));
        let Some(joints) = joints else {
            continue;
        };
        place.translation = joints.palm().translation;
        skin.pose(skin::frames(&joints), binds.as_slice());
    }
}

fn is_at(panel: &Panel, hand: &HandJoints) -> bool {
    let (tip, half) =
        (inverse(panel.pose) * hand.tip(Finger::Index), panel.layout.size.extend(0.0) / 2.0);
    tip.distance(tip.clamp(-half, half)) < AT_MENU_M
}
