//! Plays clips, and fades each new one in over whatever was showing, so that nothing pops.

use super::{gait::Gait, prelude::*};
use crate::view::model::{Clips, DragonModel};

/// When two blended poses' hips differ by these angles, the feet begin to turn with the hips.
const ROLLING_RAD: Range<f32> = 1.0..1.6;

/// A pose at the origin, and where that pose puts the feet.
pub struct MixedPose {
    pub pose: Pose,
    /// Blended apart from the joints, as blending their angles would drag a foot through the floor.
    pub stance: [Transform; 4],
}

impl MixedPose {
    pub fn of(pose: Pose, rig: &Rig) -> Self {
        Self { stance: stance_of(&pose, rig), pose }
    }

    pub fn blend(&mut self, other: &Self, share: f32, rig: &Rig) {
        let [from, to] = [&self.pose, &other.pose].map(|pose| pose.in_room(rig.hips));
        self.pose.blend(&other.pose, share);
        let (hips, turn) = (self.pose.in_room(rig.hips), from.rotation.angle_between(to.rotation));
        let rolling = f32::inverse_lerp(ROLLING_RAD.start, ROLLING_RAD.end, turn).clamp(0.0, 1.0);
        // A straight line from a foot in the air to one on the floor would pass through the hip.
        let carried = |foot: Transform, with: Transform| {
            let turn = hips.rotation * with.rotation.inverse();
            hips.translation + turn * (foot.translation - with.translation)
        };
        for (foot, other) in self.stance.iter_mut().zip(other.stance) {
            let round = carried(*foot, from).lerp(carried(other, to), share);
            let lowest = foot.translation.y.min(other.translation.y);
            *foot = blend(*foot, other, share);
            foot.translation = foot.translation.lerp(round.with_y(round.y.max(lowest)), rolling);
        }
    }
}

fn stance_of(pose: &Pose, rig: &Rig) -> [Transform; 4] {
    rig.legs.map(|leg| {
        Transform::from_translation(pose.position(leg.foot)).with_rotation(pose.facing(leg.foot))
    })
}

pub struct Mixer {
    /// Oldest first, and never empty.
    layers: Vec<PlayingClip>,
}

#[derive(Clone, Copy, Default)]
struct PlayingClip {
    clip: Clip,
    plays: f32,
    plays_before: f32,
    faded_in: f32,
    fade_s: f32,
    /// The game sets its time.
    is_held: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        let idle = PlayingClip { clip: Clip::Idle, faded_in: 1.0, fade_s: 1.0, ..default() };
        Self { layers: vec![idle] }
    }
}

impl Mixer {
    pub fn clip(&self) -> Clip {
        self.top().clip
    }

    /// How many times the clip has played, with the fraction.
    pub fn plays(&self) -> f32 {
        self.top().plays
    }

    /// Whether the clip passed this share of its length in the last step.
    pub fn just_passed(&self, share: f32) -> bool {
        let PlayingClip { clip, plays, plays_before, .. } = self.top();
        (plays - share).floor() > (plays_before - share).floor()
            && (clip.spec().loops || plays < 1.0)
    }

    pub fn play(&mut self, clip: Clip) {
        if clip != self.clip() {
            let fade_s = self.clip().spec().fade_seconds_to(&clip.spec());
            self.layers.push(PlayingClip { clip, fade_s, ..default() });
        }
    }

    pub fn hold_at(&mut self, plays: Option<f32>) {
        let layer = self.layers.last_mut().expect("there is always a layer");
        match plays {
            Some(plays) => {
                (layer.plays_before, layer.plays, layer.is_held) = (layer.plays, plays, true)
            }
            // A dance goes on at its own pace when the music ends.
            None => layer.is_held &= !layer.clip.spec().loops,
        }
    }

    pub fn advance(&mut self, clips: &Clips) {
        for layer in &mut self.layers {
            if !layer.is_held {
                layer.plays_before = layer.plays;
                layer.plays += STEP / clips.seconds(layer.clip);
            }
            layer.faded_in += STEP / layer.fade_s;
        }
        let hidden = self.layers.iter().rposition(|layer| layer.faded_in >= 1.0).unwrap_or(0);
        self.layers.drain(..hidden);
    }

    pub fn mix(&self, model: &DragonModel, gait: &Gait) -> MixedPose {
        let sample = |layer: &PlayingClip| match layer.clip {
            // The gait sets this clip's time, and `feet` places the steps.
            Clip::Walk => {
                let mut pose = model.clips.sample(Clip::Walk, gait.phase);
                pose.blend(&model.clips.sample(Clip::Run, gait.phase), gait.running());
                MixedPose { pose, stance: stance_of(&Pose::at_rest(&model.skeleton), &model.rig) }
            }
            clip => MixedPose::of(model.clips.sample(clip, layer.plays), &model.rig),
        };
        let mut mix = sample(&self.layers[0]);
        for layer in &self.layers[1..] {
            mix.blend(&sample(layer), ease(layer.faded_in), &model.rig);
        }
        mix
    }

    fn top(&self) -> PlayingClip {
        self.layers[self.layers.len() - 1]
    }
}
