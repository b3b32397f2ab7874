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
    timelines: Vec<Timeline>,
}

/// Tracks whose keys are at the same times. Sampling them takes one search, and reads two rows of
/// values that are side by side in memory.
struct Timeline {
    times: Vec<f32>,
    stepped: bool,
    targets: Vec<(JointIndex, Property)>,
    /// For each time, a value for each target.
    rows: Vec<Vec4>,
}

/// One channel, as the file has it.
struct Track {
    joint: JointIndex,
    property: Property,
    stepped: bool,
    times: Vec<f32>,
    values: Vec<Vec4>,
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
            let times = || tracks.iter().flat_map(|track| &track.times).copied();
            let (start, end) = (times().fold(f32::MAX, f32::min), times().fold(0.0, f32::max));
            let timelines = Timeline::gather(tracks);
            Ok(Keyframes { source, start, seconds: (end - start).max(0.01), timelines })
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
        for timeline in &animation.timelines {
            timeline.apply(animation.start + share * animation.seconds, &mut pose);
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
        let (times, values): (Vec<f32>, _) = reader.read_inputs()?.zip(values).unzip();
        let (target, interpolation) = (channel.target(), channel.sampler().interpolation());
        (!times.is_empty() && interpolation != Interpolation::CubicSpline).then(|| Self {
            joint: target.node().index(),
            property: target.property(),
            stepped: interpolation == Interpolation::Step,
            times,
            values,
        })
    }
}

impl Timeline {
    fn gather(mut tracks: Vec<Track>) -> Vec<Self> {
        let mut timelines = Vec::new();
        while let Some(Track { times, stepped, .. }) = tracks.first() {
            let (times, stepped) = (times.clone(), *stepped);
            let is_alike = |track: &Track| {
                let mut pairs = track.times.iter().zip(&times);
                track.stepped == stepped
                    && track.times.len() == times.len()
                    && pairs.all(|(own, first)| own.total_cmp(first).is_eq())
            };
            let alike: Vec<Track> = tracks.extract_if(.., |track| is_alike(track)).collect();
            let row = |key: usize| alike.iter().map(move |track| track.values[key]);
            timelines.push(Self {
                targets: alike.iter().map(|track| (track.joint, track.property)).collect(),
                rows: (0..times.len()).flat_map(row).collect(),
                times,
                stepped,
            });
        }
        timelines
    }

    fn apply(&self, time: f32, pose: &mut Pose) {
        let next = self.times.partition_point(|&key| key <= time);
        let keys = [next.saturating_sub(1), next.min(self.times.len() - 1)];
        let [start, end] = keys.map(|key| self.times[key]);
        let share = if self.stepped || end <= start { 0.0 } else { (time - start) / (end - start) };
        let [from, to] = keys.map(|key| &self.rows[key * self.targets.len()..]);
        for ((&(joint, property), &from), &to) in self.targets.iter().zip(from).zip(to) {
            let joint = &mut pose.local[joint];
            match property {
                Property::Rotation => {
                    joint.rotation = Quat::from_vec4(from).lerp(Quat::from_vec4(to), share);
                }
                Property::Scale => joint.scale = from.lerp(to, share).xyz(),
                _ => joint.translation = from.lerp(to, share).xyz(),
            }
        }
    }
}
