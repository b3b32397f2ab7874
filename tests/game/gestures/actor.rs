//! A made-up person, whose size, hands, posture and timing follow from a seed.

use std::{f32::consts::TAU, ops::Range};

use glam::{Mat3, Quat};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    STAGE,
    score::Gesture,
    shape::{Poses, Shape},
};
use crate::support::{
    samples::{Joints, Sample},
    *,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Posture {
    Standing,
    Seated,
    Child,
    OnSide,
    OnBack,
    Kneeling,
}

#[derive(Clone, Copy)]
pub struct Hand {
    pub palm: Vec3,
    pub turn: Quat,
    pub shape: Shape,
    /// Its size, with a negative `x` for a left hand.
    scale: Vec3,
}

impl Hand {
    /// Turns the palm to face one way, and the fingers as nearly as they can another.
    pub fn facing(self, palm: Vec3, fingers: Vec3) -> Self {
        let up = -palm.normalize();
        let back = -fingers.reject_from(up).normalize();
        Self { turn: Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)), ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { palm: self.palm + by, ..self }
    }

    /// Moves it so that a point of its shape is at a place in the room.
    pub fn with(self, point: Vec3, at: Vec3) -> Self {
        self.moved(at - self.place_of(point))
    }

    pub fn place_of(&self, point: Vec3) -> Vec3 {
        self.palm + self.turn * (point * self.scale)
    }

    pub fn joints(&self) -> Joints {
        (self.turn, self.shape.0.iter().map(|&joint| self.place_of(joint)).collect())
    }

    pub fn size(&self) -> f32 {
        self.scale.y
    }

    fn blend(&self, to: &Self, share: f32) -> Self {
        Self {
            palm: self.palm.lerp(to.palm, share),
            turn: self.turn.slerp(to.turn, share),
            shape: self.shape.blend(&to.shape, share),
            ..*self
        }
    }
}

pub struct Actor<'a> {
    pub poses: &'a Poses,
    pub rng: ChaCha8Rng,
    pub seed: u64,
    pub eyes: Vec3,
    /// The chest faces its -Z.
    pub body: Quat,
    /// As a share of an adult's.
    pub size: f32,
    /// The hand that the actor prefers, and then the other.
    pub hands: [Hand; 2],
    /// Whether the tracker has left and right the wrong way round.
    pub is_mislabelled: bool,
    /// Whether the runtime says that the preferred hand pinches.
    pub is_pinching: bool,
    pub samples: Vec<Sample>,
    /// Each with the sample from which it is meant.
    pub meant: Vec<(Gesture, usize)>,
    is_left_handed: bool,
    head: Quat,
}

impl<'a> Actor<'a> {
    pub fn new(poses: &'a Poses, seed: u64, movement: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(movement);
        let (shape, turn) = (poses.relaxed[0], Quat::IDENTITY);
        Self {
            poses,
            rng,
            seed,
            eyes: Vec3::ZERO,
            body: turn,
            size: 1.0,
            hands: [Hand { palm: Vec3::ZERO, turn, shape, scale: Vec3::ONE }; 2],
            is_mislabelled: false,
            is_pinching: false,
            samples: Vec::new(),
            meant: Vec::new(),
            is_left_handed: seed % 2 == 1,
            head: turn,
        }
    }

    pub fn any(&mut self, range: Range<f32>) -> f32 {
        self.rng.random_range(range)
    }

    /// Up to this far along each axis.
    pub fn scatter(&mut self, most: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.any(-most..most)))
    }

    /// Seeds in a row go through all the shapes.
    pub fn one_of(&self, shapes: &[Shape]) -> Shape {
        shapes[(self.seed + self.rng.get_stream()) as usize % shapes.len()]
    }

    /// Seeds in a row go through five postures.
    pub fn any_posture(&self) -> Posture {
        use Posture::*;
        [Standing, Seated, Child, OnSide, OnBack][self.seed as usize % 5]
    }

    /// Starts this far from a point and facing it, clear of the dragon.
    pub fn start_by(&mut self, posture: Posture, point: Vec3, distance: f32) {
        let dragon = STAGE.opening[0].pet().pos.xz();
        let feet =
            std::iter::repeat_with(|| point.xz() + Vec2::from_angle(self.any(0.0..TAU)) * distance)
                .find(|feet| feet.distance(dragon) > 0.9 && feet.abs().max_element() < 2.1);
        self.start(posture, feet.unwrap(), point);
    }

    /// Starts with the hands at rest, looking at a point.
    pub fn start(&mut self, posture: Posture, feet: Vec2, sight: Vec3) {
        let upper_side = if self.is_left_handed { -1.0 } else { 1.0 };
        let (heights, lean) = match posture {
            Posture::Standing => (1.45..1.8, Quat::IDENTITY),
            Posture::Seated => (1.1..1.25, Quat::IDENTITY),
            Posture::Child => (1.05..1.25, Quat::IDENTITY),
            Posture::Kneeling => (0.7..0.9, Quat::IDENTITY),
            Posture::OnSide => (0.55..0.8, Quat::from_rotation_z(upper_side * self.any(1.3..1.65))),
            Posture::OnBack => (0.3..0.8, Quat::from_rotation_x(self.any(1.1..1.5))),
        };
        self.size = self.any(if posture == Posture::Child { 0.68..0.78 } else { 0.9..1.08 });
        self.eyes = vec3(feet.x, self.any(heights), feet.y);
        let ahead = sight - self.eyes;
        self.body = Quat::from_rotation_y((-ahead.x).atan2(-ahead.z)) * lean;
        self.look_at(sight);
        let (relaxed, size) = (self.one_of(&self.poses.relaxed), self.size.max(0.75));
        for (index, out) in [1.0, -1.0].into_iter().enumerate() {
            let scale = vec3(out * upper_side, 1.0, 1.0) * size;
            let hand = Hand { scale, shape: relaxed, ..self.hands[index] };
            let hand = hand.facing(self.way(Vec3::NEG_X * out), self.way(vec3(0.0, -1.0, -0.4)));
            self.hands[index] = hand.with(Vec3::ZERO, self.at(vec3(0.24 * out, -0.6, 0.0)));
        }
        self.wait(0.3);
    }

    /// From the body's frame, in which +X is towards the preferred hand.
    pub fn way(&self, way: Vec3) -> Vec3 {
        self.body * way.with_x(if self.is_left_handed { -way.x } else { way.x })
    }

    /// The same for a point, measured from an adult's eyes.
    pub fn at(&self, offset: Vec3) -> Vec3 {
        self.eyes + self.way(offset) * self.size
    }

    /// Nobody looks straight at a thing.
    pub fn look_at(&mut self, point: Vec3) {
        let gaze = (point - self.eyes).normalize() + self.scatter(0.12);
        self.head = Quat::look_to_rh(gaze.normalize(), self.body * Vec3::Y).inverse();
    }

    pub fn mean(&mut self, gesture: Gesture) {
        self.meant.push((gesture, self.samples.len()));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.act(seconds, |hands, _| hands);
    }

    pub fn pause(&mut self, seconds: Range<f32>) {
        let seconds = self.any(seconds);
        self.wait(seconds);
    }

    /// Takes the preferred hand there smoothly.
    pub fn reach(&mut self, seconds: Range<f32>, to: Hand) {
        self.reach_both(seconds, [to, self.hands[1]]);
    }

    pub fn reach_both(&mut self, seconds: Range<f32>, to: [Hand; 2]) {
        let seconds = self.any(seconds);
        self.act(seconds, |from, elapsed| {
            let time = (elapsed / seconds).min(1.0);
            let share = time.powi(3) * (10.0 - 15.0 * time + 6.0 * time * time);
            [0, 1].map(|hand| from[hand].blend(&to[hand], share))
        });
    }

    /// Goes from here to there and back, again and again.
    pub fn repeat(&mut self, seconds: f32, per_second: Range<f32>, to: [Hand; 2]) {
        let rate = self.any(per_second);
        self.act(seconds, |from, elapsed| {
            let share = (1.0 - (elapsed * rate * TAU).cos()) / 2.0;
            [0, 1].map(|hand| from[hand].blend(&to[hand], share))
        });
    }

    /// `pose` gives the hands at each second, from how they were at the start.
    pub fn act(&mut self, seconds: f32, pose: impl Fn([Hand; 2], f32) -> [Hand; 2]) {
        let from = self.hands;
        for step in 1..=(seconds / STEP).ceil() as u32 {
            self.hands = pose(from, step as f32 * STEP);
            let mut sample = Sample {
                head: (self.head, self.eyes),
                hands: self.hands.map(|hand| Some(hand.joints())),
                pinching: [self.is_pinching, false],
                ..Sample::default()
            };
            if self.is_left_handed == self.is_mislabelled {
                sample.hands.reverse();
                sample.pinching.reverse();
            }
            self.samples.push(sample);
        }
    }
}
