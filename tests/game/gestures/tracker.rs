//! What a Quest's cameras make of a movement.

use glam::Quat;
use rand::{RngExt, rngs::ChaCha8Rng};

use crate::support::{samples::Sample, *};

/// A hand is lost for up to three samples about once in this many seconds.
const BETWEEN_DROPOUTS_S: f64 = 5.0;

/// 30 samples a second and about 55 ms late, with 1 cm of turning bias and up to 3 mm of jitter.
pub fn track(truth: &[Sample], dropouts: bool, rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let phases: [f32; 2] = [(); 2].map(|()| rng.random_range(0.0..6.3));
    let (mut latest, mut lost_for) = (Sample::default(), [0_u32; 2]);
    let track_step = |step: usize| {
        if step == 0 || step * 30 / 72 != (step - 1) * 30 / 72 {
            latest = truth[step.saturating_sub(4)].clone();
            for (side, hand) in latest.hands.iter_mut().enumerate() {
                lost_for[side] = if dropouts && rng.random_bool(1.0 / 30.0 / BETWEEN_DROPOUTS_S) {
                    rng.random_range(1..=3)
                } else {
                    lost_for[side].saturating_sub(1)
                };
                hand.take_if(|_| lost_for[side] > 0);
                let turned = phases[side] + 0.7 * step as f32 * STEP;
                let bias =
                    Quat::from_euler(glam::EulerRot::YXZ, turned, 0.6 * turned, 0.0) * Vec3::Z;
                for joint in hand.iter_mut().flat_map(|(_, joints)| joints) {
                    let way = Vec3::from([(); 3].map(|()| rng.random_range(-1.0..1.0))).normalize();
                    *joint += bias * 0.01 + way * rng.random_range(0.001..0.003);
                }
            }
        }
        let head = truth[step].head;
        let reserved = latest.hands.each_ref().map(|hand| {
            hand.as_ref().is_some_and(|(palm, joints)| {
                let ways = [head.0 * Vec3::NEG_Z, *palm * Vec3::Y];
                ways.iter().all(|way| way.angle_between(joints[0] - head.1).to_degrees() < 60.0)
            })
        });
        Sample { head, reserved, ..latest.clone() }
    };
    (0..truth.len()).map(track_step).collect()
}
