//! Draws the hands as skinned meshes: in skin where the real ones cannot be seen, as occluders
//! where they can, and a see-through one that shows each lesson.

mod demonstration;
mod fading;
mod fitting;
mod skin;

use bevy::{
    camera::visibility::{NoFrustumCulling, RenderLayers},
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};
pub use fitting::DrawnHands;

use self::skin::HandMaterial;
use super::{
    DRAWN_WORLD_LAYER, GAME_LAYER, OCCLUDER_LAYER, ViewSystems,
    occluders::OccluderMaterials,
    shadow::CastsShadow,
    shown_if,
    teaching::{HintWording, Teaching},
    warm_up::PipelineWarmUp,
};
use crate::{
    base::geometry::inverse,
    game::menu::{Menu, Panel},
    input::{Finger, HandJoints, JOINT_COUNT, PerHand, Side},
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
        .add_plugins(skin::plugin)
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

fn spawn_hands(
    mut commands: Commands,
    (mut meshes, mut skins): (ResMut<Assets<Mesh>>, ResMut<Assets<HandMaterial>>),
    mut bindposes: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    occluder: Res<OccluderMaterials>,
) -> Result {
    let mut tinted = |tint: Color| MeshMaterial3d(skins.add(HandMaterial { tint: tint.into() }));
    for side in Side::BOTH {
        let glove = tinted(GLOVE);
        let (mesh, binds) = skin::mesh_for(side)?;
        let (mesh, inverse_bindposes) = (Mesh3d(meshes.add(mesh)), bindposes.add(binds));
        let shape = |joints| {
            (mesh.clone(), SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints })
        };
        let spawn = |commands: &mut Commands, role: HandRole| {
            let joints =
                (0..JOINT_COUNT).map(|_| commands.spawn(GlobalTransform::IDENTITY).id()).collect();
            let rest = (Visibility::Hidden, RenderLayers::none(), NoFrustumCulling);
            commands.spawn((Name::new("Hand"), role, shape(joints), rest)).id()
        };
        let [drawn, clear] = [HandRole::Drawn(side), HandRole::Occluder(side)]
            .map(|role| spawn(&mut commands, role));
        commands.entity(drawn).insert((glove.clone(), CastsShadow(SHADOW_M)));
        commands.entity(clear).insert(occluder.plain.clone());
        if side == Side::Right {
            let third = spawn(&mut commands, HandRole::Teacher);
            commands.entity(third).insert(tinted(TEACHER));
            let joints = vec![commands.spawn(PipelineWarmUp).id(); JOINT_COUNT];
            commands.spawn((PipelineWarmUp, shape(joints.clone()), glove.clone()));
            commands.spawn((PipelineWarmUp, shape(joints), occluder.plain.clone()));
        }
    }
    Ok(())
}

fn pose_hands(
    (drawn, modelled, steps): (DrawnHands, Res<ModelledHands>, Res<Time<Fixed>>),
    (teaching, wording, menu): (Res<Teaching>, Option<Res<HintWording>>, Res<Menu>),
    cameras: Query<&RenderLayers, (With<Camera>, Without<HandRole>)>,
    mut hands: Query<(&HandRole, &SkinnedMesh, &mut Transform, &mut Visibility, &mut RenderLayers)>,
    mut bones: Query<&mut GlobalTransform>,
) {
    for (&role, skin, mut place, mut visibility, mut layers) in &mut hands {
        let layer = RenderLayers::layer(match role {
            HandRole::Drawn(side) if !modelled.0[side] => DRAWN_WORLD_LAYER,
            HandRole::Drawn(_) | HandRole::Teacher => GAME_LAYER,
            HandRole::Occluder(_) => OCCLUDER_LAYER,
        });
        let joints = match role {
            _ if !cameras.iter().any(|camera| camera.intersects(&layer)) => None,
            HandRole::Drawn(side) => {
                let panel =
                    menu.panel.as_ref().filter(|_| wording.as_deref() == Some(&HintWording::Mouse));
                let hand = drawn.joints(side, steps.overstep_fraction());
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
        for (&bone, frame) in skin.joints.iter().zip(skin::frames(&joints)) {
            if let Ok(mut bone) = bones.get_mut(bone) {
                *bone = frame.into();
            }
        }
    }
}

fn is_at(panel: &Panel, hand: &HandJoints) -> bool {
    let (tip, half) =
        (inverse(panel.pose) * hand.tip(Finger::Index), panel.layout.size.extend(0.0) / 2.0);
    tip.distance(tip.clamp(-half, half)) < AT_MENU_M
}
