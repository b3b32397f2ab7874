//! Closes the eyelids. A smile raises the lower lid to show the arch that is painted on it, so that
//! lid must not linger half way, where the arch looks like a second eye.

use super::prelude::*;

/// How far above its place in a blink the lower lid is when its arch begins to show.
const ARCH_RAD: f32 = 0.17;
/// From there it goes on to the upper lid this many times as fast.
const HURRY: f32 = 6.0;
/// The gap that a smile leaves between the lids' rims.
const SMILING_GAP_RAD: f32 = 0.14;

/// Takes each eye this share of the way to `blink`, unless it is shut in a smile.
pub fn close(rig: &Rig, pose: &mut Pose, blink: &Pose, share: f32) {
    for side in 0..2 {
        let lids @ [_, lower] = [rig.lids[side], rig.lids[side + 2]];
        let [up, low] = lids.map(|lid| {
            let turn = pose.local[lid].rotation * blink.local[lid].rotation.inverse();
            (turn * turn.w.signum()).to_scaled_axis()
        });
        let shown = low.dot(up.normalize_or_zero()) - ARCH_RAD;
        let rise = (HURRY * shown).min(up.distance(low) - SMILING_GAP_RAD).max(0.0);
        pose.local[lower].rotate(Quat::from_scaled_axis((up - low).normalize_or_zero() * rise));
        pose.blend_joints(blink, share * (1.0 - ease_over(0.0..ARCH_RAD, shown)), lids);
    }
}
