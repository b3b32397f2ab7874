//! The joints that the game moves itself, found by their names. docs/dragon.md lists them.

use super::{JointIndex, Skeleton};

pub struct Rig {
    pub hips: JointIndex,
    pub belly: JointIndex,
    pub chest: JointIndex,
    pub neck: JointIndex,
    pub head: JointIndex,
    pub jaw: JointIndex,
    /// Where the middle of a carried ball goes.
    pub bite: JointIndex,
    pub eyes: [JointIndex; 2],
    pub lids: [JointIndex; 4],
    /// Front left, front right, hind left and hind right.
    pub legs: [Leg; 4],
    /// From the root to the tip.
    pub tail: Vec<JointIndex>,
    pub wings: [JointIndex; 2],
    pub fingers: Vec<JointIndex>,
    pub ears: Vec<JointIndex>,
    pub horns: Vec<JointIndex>,
    /// Spheres that fill the body, each with its radius as its scale.
    pub flesh: Vec<JointIndex>,
}

#[derive(Clone, Copy)]
pub struct Leg {
    pub upper: JointIndex,
    pub lower: JointIndex,
    pub foot: JointIndex,
}

impl Rig {
    pub(super) fn find(skeleton: &Skeleton) -> Result<Self, String> {
        let one = |name: &str| skeleton.find(name);
        let all = |prefix: &str| {
            let named = |&joint: &JointIndex| skeleton.names[joint].starts_with(prefix);
            let mut joints: Vec<JointIndex> = (0..skeleton.names.len()).filter(named).collect();
            joints.sort_by_key(|&joint| (skeleton.names[joint].len(), &skeleton.names[joint]));
            joints
        };
        let leg = |bones: [&str; 3], side: &str| {
            let [upper, lower, foot] = bones.map(|bone| one(&format!("{bone}.{side}")));
            Ok::<_, String>(Leg { upper: upper?, lower: lower?, foot: foot? })
        };
        let (front, hind) = (["arm", "forearm", "paw"], ["thigh", "shin", "foot"]);
        Ok(Self {
            hips: one("hips")?,
            belly: one("belly")?,
            chest: one("chest")?,
            neck: one("neck")?,
            head: one("head")?,
            jaw: one("jaw")?,
            bite: one("bite")?,
            eyes: [one("eye.L")?, one("eye.R")?],
            lids: [
                one("lid_upper.L")?,
                one("lid_upper.R")?,
                one("lid_lower.L")?,
                one("lid_lower.R")?,
            ],
            legs: [leg(front, "L")?, leg(front, "R")?, leg(hind, "L")?, leg(hind, "R")?],
            tail: all("tail"),
            wings: [one("wing.L")?, one("wing.R")?],
            fingers: all("finger"),
            ears: all("ear"),
            horns: all("horn"),
            flesh: all("touch_"),
        })
    }
}
