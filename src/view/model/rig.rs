//! The joints that the game moves itself, found by their names. docs/dragon.md lists them.

use super::{Joint, Skeleton};

pub struct Rig {
    pub hips: Joint,
    pub belly: Joint,
    pub chest: Joint,
    pub neck: Joint,
    pub head: Joint,
    pub jaw: Joint,
    /// Where the middle of a carried ball goes.
    pub bite: Joint,
    pub eyes: [Joint; 2],
    pub lids: [Joint; 4],
    /// Front left, front right, hind left and hind right.
    pub legs: [Leg; 4],
    /// From the root to the tip.
    pub tail: Vec<Joint>,
    pub wings: [Joint; 2],
    pub fingers: Vec<Joint>,
    pub ears: Vec<Joint>,
    pub horns: Vec<Joint>,
    /// Spheres that fill the body, each with its radius as its scale.
    pub flesh: Vec<Joint>,
}

#[derive(Clone, Copy)]
pub struct Leg {
    pub upper: Joint,
    pub lower: Joint,
    pub foot: Joint,
}

impl Rig {
    pub(super) fn find(skeleton: &Skeleton) -> Result<Self, String> {
        let one = |name: &str| skeleton.find(name);
        let all = |prefix: &str| {
            let named = |&joint: &Joint| skeleton.names[joint].starts_with(prefix);
            let mut joints: Vec<Joint> = (0..skeleton.names.len()).filter(named).collect();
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
