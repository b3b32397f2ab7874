//! The tree of joints, and a pose of it that can be read and changed in the room's frame.

use std::sync::Arc;

use bevy::prelude::*;

use super::Glb;
use crate::base::geometry::blend;

/// A half turn about +Y, as a glTF model faces +Z and the game's things face -Z.
const ABOUT_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
/// The most joints in a skin. `frame.wgsl` has the same.
pub const MOST_JOINTS: usize = 256;

/// An index into the file's nodes.
pub type JointIndex = usize;

pub struct Skeleton {
    pub names: Vec<String>,
    /// The joints that move the skin, in the order that its vertices number them.
    pub skinned: Vec<JointIndex>,
    pub inverse_binds: Vec<Mat4>,
    parents: Vec<Option<JointIndex>>,
    parents_first: Vec<JointIndex>,
    rest: Vec<Transform>,
    /// Turns each joint's own axes, which an artist may choose, into the game's.
    alignments: Vec<Quat>,
}

impl Skeleton {
    pub(super) fn read(file: &Glb) -> Result<Self, String> {
        let skin = file.skins().next().ok_or("it has no skin")?;
        let skinned: Vec<JointIndex> = skin.joints().map(|node| node.index()).collect();
        let matrices = skin.reader(file.data()).read_inverse_bind_matrices();
        let matrices = matrices.into_iter().flatten();
        let inverse_binds: Vec<Mat4> = matrices.map(|own| Mat4::from_cols_array_2d(&own)).collect();
        if inverse_binds.len() != skinned.len() || skinned.len() > MOST_JOINTS {
            return Err(format!("its skin needs bind matrices, and at most {MOST_JOINTS} joints"));
        }
        let count = file.nodes().len();
        let mut parents = vec![None; count];
        for node in file.nodes() {
            node.children().for_each(|child| parents[child.index()] = Some(node.index()));
        }
        let ancestors =
            |joint| std::iter::successors(Some(joint), |&joint: &JointIndex| parents[joint]);
        if (0..count).any(|joint| ancestors(joint).nth(count).is_some()) {
            return Err("a node is its own ancestor".into());
        }
        let mut parents_first: Vec<JointIndex> = (0..count).collect();
        parents_first.sort_by_key(|&joint| ancestors(joint).count());
        let mut alignments = vec![ABOUT_TURN; count];
        for (&joint, inverse_bind) in skinned.iter().zip(&inverse_binds) {
            alignments[joint] = inverse_bind.to_scale_rotation_translation().1 * ABOUT_TURN;
        }
        let rest = file.nodes().map(|node| {
            let (translation, rotation, scale) = node.transform().decomposed();
            let rotation = Quat::from_array(rotation);
            Transform { translation: translation.into(), rotation, scale: scale.into() }
        });
        let names = file.nodes().map(|node| node.name().unwrap_or_default().into()).collect();
        let rest = rest.collect();
        Ok(Self { names, skinned, inverse_binds, parents, parents_first, rest, alignments })
    }

    pub fn find(&self, name: &str) -> Result<JointIndex, String> {
        self.names.iter().position(|own| own == name).ok_or(format!("it has no joint `{name}`"))
    }

    pub fn parent(&self, joint: JointIndex) -> Option<JointIndex> {
        self.parents[joint]
    }
}

#[derive(Clone)]
pub struct Pose {
    /// Where the creature stands in the room.
    pub body: Transform,
    /// Each joint in its parent's frame.
    pub local: Vec<Transform>,
    skeleton: Arc<Skeleton>,
}

impl Pose {
    pub fn at_rest(skeleton: &Arc<Skeleton>) -> Self {
        Self { body: default(), local: skeleton.rest.clone(), skeleton: Arc::clone(skeleton) }
    }

    pub fn blend(&mut self, other: &Self, share: f32) {
        self.blend_joints(other, share, 0..self.local.len());
    }

    pub fn blend_joints(
        &mut self,
        other: &Self,
        share: f32,
        joints: impl IntoIterator<Item = JointIndex>,
    ) {
        for joint in joints {
            self.local[joint] = blend(self.local[joint], other.local[joint], share);
        }
    }

    pub fn in_room(&self, joint: JointIndex) -> Transform {
        self.parent_frame(joint) * self.local[joint]
    }

    /// The same for every joint, with each parent worked out once.
    pub fn all_in_room(&self) -> Vec<Transform> {
        let mut joints = self.local.clone();
        for &joint in &self.skeleton.parents_first {
            let parent = self.skeleton.parents[joint];
            let frame = parent.map_or_else(|| self.root_frame(), |parent| joints[parent]);
            joints[joint] = frame * joints[joint];
        }
        joints
    }

    pub fn position(&self, joint: JointIndex) -> Vec3 {
        // Far less work than the joint's whole frame.
        let (mut point, mut child) = (Vec3A::from(self.local[joint].translation), joint);
        let into_parent = |frame: &Transform, point: Vec3A| {
            frame.rotation * (point * Vec3A::from(frame.scale)) + Vec3A::from(frame.translation)
        };
        while let Some(parent) = self.skeleton.parents[child] {
            (point, child) = (into_parent(&self.local[parent], point), parent);
        }
        into_parent(&self.body, ABOUT_TURN * point).into()
    }

    /// The joint's rotation with -Z ahead and +Y up, as they were when the skin was bound.
    pub fn facing(&self, joint: JointIndex) -> Quat {
        (self.rotation(joint) * self.skeleton.alignments[joint]).normalize()
    }

    pub fn set_facing(&mut self, joint: JointIndex, facing: Quat) {
        self.turn(joint, facing * self.facing(joint).inverse());
    }

    pub fn turn(&mut self, joint: JointIndex, turn: Quat) {
        let parent = self.parent_rotation(joint);
        let rotation = &mut self.local[joint].rotation;
        *rotation = (parent.inverse() * turn * parent * *rotation).normalize();
    }

    /// Turns a joint so that what was towards `from` is towards `to`.
    pub fn swing(&mut self, joint: JointIndex, from: Vec3, to: Vec3) {
        let pivot = self.position(joint);
        if let (Some(from), Some(to)) =
            ((from - pivot).try_normalize(), (to - pivot).try_normalize())
        {
            self.turn(joint, Quat::from_rotation_arc(from, to));
        }
    }

    pub fn shift(&mut self, joint: JointIndex, offset: Vec3) {
        let parent = self.parent_frame(joint);
        self.local[joint].translation += parent.rotation.inverse() * offset / parent.scale;
    }

    fn parent_frame(&self, joint: JointIndex) -> Transform {
        self.skeleton.parent(joint).map_or_else(|| self.root_frame(), |parent| self.in_room(parent))
    }

    /// The rotation of `parent_frame`, for far less work.
    fn parent_rotation(&self, joint: JointIndex) -> Quat {
        match self.skeleton.parents[joint] {
            Some(parent) => self.rotation(parent),
            None => self.body.rotation * ABOUT_TURN,
        }
    }

    fn rotation(&self, joint: JointIndex) -> Quat {
        self.parent_rotation(joint) * self.local[joint].rotation
    }

    fn root_frame(&self) -> Transform {
        self.body * Transform::from_rotation(ABOUT_TURN)
    }
}
