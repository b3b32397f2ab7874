//! Draws each tracked hand as its joints and the bones between them, once in skin and once as an
//! occluder.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    DRAWN_WORLD_LAYER, ViewSystems, matte, occluders::OccluderPaint, rod, shadow::CastsShadow,
};
use crate::player::{Finger, HandJoints, JOINT_COUNT, Side, Tracking};

const SKIN: Color = Color::srgb(0.9, 0.92, 0.98);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_hands)
        .add_systems(Update, pose_hands.in_set(ViewSystems::Creatures));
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
    mut materials: ResMut<Assets<StandardMaterial>>,
    occluder: Res<OccluderPaint>,
) {
    let (sphere, cylinder) = (
        meshes.add(Sphere::new(1.0).mesh().uv(12, 8)),
        meshes.add(Cylinder::new(1.0, 1.0).mesh().resolution(12)),
    );
    let skin = materials.add(matte(SKIN));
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
            CastsShadow(0.06),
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
    tracking: Res<Tracking>,
    mut hands: Query<(&DrawnHand, &Children, &mut Transform, &mut Visibility), Without<Part>>,
    mut parts: Query<(&Part, &mut Transform)>,
) {
    for (hand, children, mut root, mut visibility) in &mut hands {
        let Some(joints) = &tracking.hands[hand.0] else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        visibility.set_if_neq(Visibility::Inherited);
        root.translation = joints.palm().translation;
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut pose)) = parts.fetch_next() {
            *pose = part.pose(joints);
            pose.translation -= root.translation;
        }
    }
}
