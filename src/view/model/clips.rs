//! The clips that a dragon must have, and their keyframes.

use std::sync::Arc;

use bevy::prelude::*;
use gltf::animation::{Channel, Interpolation, Property, util::ReadOutputs};
use strum::{IntoStaticStr, VariantArray};

use super::{Glb, Joint, Pose, Skeleton};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Clip {
    #[default]
    Idle,
    FidgetWonder,
    FidgetYawn,
    FidgetShake,
    FidgetFlutter,
    Sit,
    Sleep,
    Walk,
    Run,
    Crouch,
    Jump,
    Land,
    Eager,
    Roar,
    PickUp,
    Eat,
    Strain,
    Sulk,
    PetHead,
    PetChin,
    PetBack,
    Fly,
    Dangle,
    Chatter,
    Goodbye,
    /// Only this clip's eyelids are used.
    Blink,
    /// Only this clip's jaw is used.
    Hold,
    // A model may lack the rest, and then stands idle instead.
    Groom,
    Scratch,
    Stretch,
    ChaseTail,
    Swat,
    Gaze,
    Bask,
    Sniff,
    Nudge,
    PlayBow,
    Knead,
    Dance,
    SmokeRing,
    Pant,
    Dig,
    Nuzzle,
    Laugh,
    Nod,
    Grow,
    Tug,
    Tumble,
    Hide,
    RollOver,
    Topple,
    Dizzy,
    BreatheFire,
    HighFive,
    TugAloft,
    MissedHighFive,
    DizzyAloft,
    Leap,
}

impl Clip {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The others stop on their last frame.
    pub fn loops(self) -> bool {
        use Clip::*;
        !matches!(self, FidgetWonder | FidgetYawn | FidgetShake | FidgetFlutter)
            && !matches!(self, Crouch | Jump | Land | Roar | PickUp | Goodbye)
            && !matches!(self, Stretch | Grow | Tumble | RollOver | Topple | BreatheFire | HighFive)
            && !matches!(self, MissedHighFive)
    }
}

pub struct Clips {
    skeleton: Arc<Skeleton>,
    /// In the order of [`Clip`].
    animations: Vec<Animation>,
}

struct Animation {
    start: f32,
    seconds: f32,
    tracks: Vec<Track>,
}

struct Track {
    joint: Joint,
    property: Property,
    stepped: bool,
    keys: Vec<(f32, Vec4)>,
}

impl Clips {
    pub(super) fn read(file: &Glb, skeleton: &Arc<Skeleton>) -> Result<Self, String> {
        let animations = Clip::VARIANTS.iter().map(|clip| {
            let name = clip.name();
            let find = |name| file.animations().find(|animation| animation.name() == Some(name));
            let is_optional = *clip as usize > Clip::Hold as usize;
            let found = find(name).or_else(|| find(Clip::Idle.name()).filter(|_| is_optional));
            let channels = found.as_ref().ok_or(format!("it has no clip `{name}`"))?.channels();
            let tracks: Option<Vec<Track>> = channels.map(|one| Track::read(file, &one)).collect();
            let tracks = tracks.ok_or(format!("`{name}` must be sampled, and move only joints"))?;
            let times = || tracks.iter().flat_map(|track| &track.keys).map(|(time, _)| *time);
            let (start, end) = (times().fold(f32::MAX, f32::min), times().fold(0.0, f32::max));
            Ok(Animation { start, seconds: (end - start).max(0.01), tracks })
        });
        let animations = animations.collect::<Result<_, String>>()?;
        Ok(Self { skeleton: Arc::clone(skeleton), animations })
    }

    pub fn seconds(&self, clip: Clip) -> f32 {
        self.animations[clip as usize].seconds
    }

    /// The pose after this many plays of the clip.
    pub fn sample(&self, clip: Clip, plays: f32) -> Pose {
        let animation = &self.animations[clip as usize];
        let share = if clip.loops() { plays.fract() } else { plays.min(1.0) };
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
