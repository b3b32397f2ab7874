//! Draws each tracked hand as its joints and the bones between them, once in skin and once as an
//! occluder.

use bevy::{camera::visibility::RenderLayers, ecs::system::SystemParam, prelude::*};

use super::{
    DRAWN_WORLD_LAYER, ViewSystems, animation::Figure, model::DragonModel,
    occluders::OccluderPaint, shadow::CastsShadow, soft::LitMaterial, warm_up::PipelineWarmUp,
};
use crate::{
    game::items::Item,
    input::{Finger, HandJoints, JOINT_COUNT, Side, Tracking},
};

/// The colour of the drawn hands, on a display that cannot show the real ones.
const SKIN: Color = Color::srgb(0.84, 0.86, 0.92);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_hands)
        .add_systems(Update, pose_hands.in_set(ViewSystems::Creatures));
}

/// Where the hands are drawn in skin.
#[derive(SystemParam)]
pub struct DrawnHands<'w, 's> {
    tracking: Res<'w, Tracking>,
    model: Res<'w, DragonModel>,
    figures: Query<'w, 's, &'static Figure>,
    items: Query<'w, 's, &'static Item>,
}

impl DrawnHands<'_, '_> {
    /// Nothing stops a real hand at the dragon's skin, but an empty hand is drawn stopped there.
    pub fn joints(&self, side: Side, share_of_step: f32) -> Option<HandJoints> {
        let is_empty = self.items.iter().all(|item| item.hand() != Some(side));
        let figures = self.figures.iter().filter(|_| is_empty);
        Some(figures.fold(self.tracking.hands[side]?, |hand, figure| {
            figure.push_out(&self.model.rig, &hand, share_of_step)
        }))
    }
}

#[derive(Component)]
struct DrawnHand(Side);

#[derive(Component, Clone, Copy)]
enum Part {
    Palm,
    Joint(usize),
    /// From this joint to the next.
    Bone(usize),
}

impl Part {
    /// Its pose in the room.
    fn pose(self, hand: &HandJoints) -> Transform {
        match self {
            Self::Palm => {
                hand.palm()
                    * Transform::from_xyz(0.0, -0.002, 0.004).with_scale(vec3(0.042, 0.017, 0.056))
            }
            Self::Joint(joint) => Transform::from_translation(hand.0[joint].position)
                .with_scale(Vec3::splat(hand.0[joint].radius)),
            Self::Bone(joint) => {
                rod(hand.0[joint].position, hand.0[joint + 1].position, hand.0[joint + 1].radius)
            }
        }
    }
}

fn spawn_hands(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LitMaterial>>,
    occluder: Res<OccluderPaint>,
) {
    let (sphere, cylinder) = (
        meshes.add(Sphere::new(1.0).mesh().uv(12, 8)),
        meshes.add(Cylinder::new(1.0, 1.0).mesh().resolution(12)),
    );
    let skin = materials.add(LitMaterial::matte(SKIN));
    for mesh in [&sphere, &cylinder] {
        commands.spawn((PipelineWarmUp, Mesh3d(mesh.clone()), MeshMaterial3d(skin.clone())));
        commands.spawn((PipelineWarmUp, Mesh3d(mesh.clone()), occluder.material()));
    }
    for side in Side::BOTH {
        let bones = Finger::ALL
            .into_iter()
            .flat_map(|finger| finger.joints().rev().skip(1))
            .map(|joint| (Part::Bone(joint), &cylinder));
        let rounded =
            (1..JOINT_COUNT).map(Part::Joint).chain([Part::Palm]).map(|part| (part, &sphere));
        let root = (
            Name::new("Hand"),
            DrawnHand(side),
            Transform::default(),
            Visibility::Hidden,
            CastsShadow(0.04),
        );
        // Real hands have real shadows.
        commands.spawn((root, RenderLayers::layer(DRAWN_WORLD_LAYER))).with_children(|hand| {
            for (part, mesh) in bones.chain(rounded) {
                let shape = (part, Mesh3d(mesh.clone()));
                hand.spawn((
                    shape.clone(),
                    MeshMaterial3d(skin.clone()),
                    RenderLayers::layer(DRAWN_WORLD_LAYER),
                ));
                hand.spawn((shape, occluder.bundle()));
            }
        });
    }
}

fn pose_hands(
    drawn: DrawnHands,
    steps: Res<Time<Fixed>>,
    mut hands: Query<(&DrawnHand, &Children, &mut Transform, &mut Visibility), Without<Part>>,
    mut parts: Query<(&Part, &mut Transform, Has<MeshMaterial3d<LitMaterial>>)>,
) {
    for (hand, children, mut root, mut visibility) in &mut hands {
        let skin = drawn.joints(hand.0, steps.overstep_fraction());
        let Some((real, skin)) = drawn.tracking.hands[hand.0].zip(skin) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        visibility.set_if_neq(Visibility::Inherited);
        root.translation = skin.palm().translation;
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut pose, in_skin)) = parts.fetch_next() {
            // An occluder must stay on the real hand that shows through it.
            *pose = part.pose(if in_skin { &skin } else { &real });
            pose.translation -= root.translation;
        }
    }
}

/// Stretches a shape of unit height and radius from one point to another.
fn rod(from: Vec3, to: Vec3, radius: f32) -> Transform {
    Transform {
        translation: from.midpoint(to),
        rotation: Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        scale: vec3(radius, from.distance(to).max(1e-4), radius),
    }
}
