//! Reads a model's keyframes, and samples its clips.

use std::sync::Arc;

use bevy::prelude::*;
use gltf::animation::{Channel, Interpolation, Property, util::ReadOutputs};
use strum::VariantArray;

use super::{Clip, Glb, JointIndex, Pose, Skeleton};

pub struct Clips {
    skeleton: Arc<Skeleton>,
    /// In the order of [`Clip`].
    animations: Vec<Keyframes>,
}

struct Keyframes {
    /// The clip whose keys these are: the one that was asked for, or its stand-in.
    source: Clip,
    start: f32,
    seconds: f32,
    tracks: Vec<Track>,
}

struct Track {
    joint: JointIndex,
    property: Property,
    stepped: bool,
    keys: Vec<(f32, Vec4)>,
}

impl Clips {
    pub(super) fn read(file: &Glb, skeleton: &Arc<Skeleton>) -> Result<Self, String> {
        let animations = Clip::VARIANTS.iter().map(|&clip| {
            let find = |clip: Clip| file.animations().find(|one| one.name() == Some(clip.name()));
            let source = clip.spec().stand_in.filter(|_| find(clip).is_none()).unwrap_or(clip);
            let (name, found) = (source.name(), find(source));
            let channels = found.as_ref().ok_or(format!("it has no clip `{name}`"))?.channels();
            let tracks: Option<Vec<Track>> = channels.map(|one| Track::read(file, &one)).collect();
            let tracks = tracks.ok_or(format!("`{name}` must be sampled, and move only joints"))?;
            let times = || tracks.iter().flat_map(|track| &track.keys).map(|(time, _)| *time);
            let (start, end) = (times().fold(f32::MAX, f32::min), times().fold(0.0, f32::max));
            Ok(Keyframes { source, start, seconds: (end - start).max(0.01), tracks })
        });
        let animations = animations.collect::<Result<_, String>>()?;
        Ok(Self { skeleton: Arc::clone(skeleton), animations })
    }

    /// This clip, or its stand-in if the model lacks it. A clip whose stand-in is `Idle` is kept,
    /// so that its cues still play.
    pub fn playable(&self, clip: Clip) -> Clip {
        Some(self.animations[clip as usize].source).filter(|&own| own != Clip::Idle).unwrap_or(clip)
    }

    pub fn seconds(&self, clip: Clip) -> f32 {
        self.animations[clip as usize].seconds
    }

    /// The pose after this many plays of the clip.
    pub fn sample(&self, clip: Clip, plays: f32) -> Pose {
        let animation = &self.animations[clip as usize];
        let share = if clip.spec().loops { plays.fract() } else { plays.min(1.0) };
        let mut pose = Pose::at_rest(&self.skeleton);
        for track in &animation.tracks {
            track.apply(animation.start + share * animation.seconds, &mut pose.local[track.joint]);
        }
        pose
    }
}

impl Track {
    fn read(file: &Glb, channel: &Channel) -> Option<Self> {
        let reader = channel.reader(file.data());
        let values: Vec<Vec4> = match reader.read_outputs()? {
            ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => {
                values.map(|value| Vec3::from(value).extend(0.0)).collect()
            }
            ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
            ReadOutputs::MorphTargetWeights(_) => return None,
        };
        let keys: Vec<(f32, Vec4)> = reader.read_inputs()?.zip(values).collect();
        let (target, interpolation) = (channel.target(), channel.sampler().interpolation());
        (!keys.is_empty() && interpolation != Interpolation::CubicSpline).then(|| Self {
            joint: target.node().index(),
            property: target.property(),
            stepped: interpolation == Interpolation::Step,
            keys,
        })
    }

    fn apply(&self, time: f32, joint: &mut Transform) {
        let next = self.keys.partition_point(|(key, _)| *key <= time);
        let (start, from) = self.keys[next.saturating_sub(1)];
        let (end, to) = self.keys[next.min(self.keys.len() - 1)];
        let share = if self.stepped || end <= start { 0.0 } else { (time - start) / (end - start) };
        match self.property {
            Property::Rotation => {
                joint.rotation = Quat::from_vec4(from).lerp(Quat::from_vec4(to), share);
            }
            Property::Scale => joint.scale = from.lerp(to, share).xyz(),
            _ => joint.translation = from.lerp(to, share).xyz(),
        }
    }
}
