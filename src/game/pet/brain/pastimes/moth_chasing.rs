//! Stalks a moth from place to place, and bats at it. The moth always gets away.

use std::ops::Range;

use super::{
    Pastime,
    liking::{if_frisky, roaming},
    zooming,
};
use crate::game::pet::brain::prelude::*;

/// How many times it catches up with the moth, at random.
const TRIES: Range<u8> = 2..4;
/// How high the moth flutters.
const HEIGHT_M: f32 = 0.45;
/// How far short of the moth the dragon stops.
const SHORT_M: f32 = 0.17;
/// How fast the moth flies.
const MOTH_M_S: f32 = 1.3;
/// How long the dragon bats at it each time.
const SWAT_S: f32 = 2.2;
/// How long it watches the moth go.
const LEAVING_S: f32 = 1.5;

pub const PASTIME: Pastime = Pastime {
    name: "moth_chasing",
    weight: |senses| if_frisky(senses) * roaming(senses),
    again_after_s: 110.0,
    begin: |senses, rng| {
        let moth = senses.body.position() + Vec3::Y * 3.0 * HEIGHT_M;
        Some(Next::begin(ChasingMoth {
            moth,
            perch: moth,
            walk: None,
            swat_left: 0.0,
            tries_left: rng.random_range(TRIES),
            seconds: 0.0,
        }))
    },
};

#[derive(Debug)]
struct ChasingMoth {
    moth: Vec3,
    /// Where the moth is going.
    perch: Vec3,
    walk: Option<Walk>,
    swat_left: f32,
    tries_left: u8,
    seconds: f32,
}

impl Activity for ChasingMoth {
    fn name(&self) -> &'static str {
        "chasing_a_moth"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        let (body, intent) = (senses.body, &mut requests.intent);
        (self.moth, self.seconds) =
            (self.moth.move_towards(self.perch, MOTH_M_S * STEP), self.seconds + STEP);
        let moth = self.moth + (vec3(5.0, 7.0, 3.7) * self.seconds).map(f32::sin) * 0.045;
        intent.look.prop = Some(ShownProp::Moth(moth));
        intent.look.gaze = Some(moth);
        intent.movement.face = Some(self.moth.xz());
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        self.swat_left -= STEP;
        if self.swat_left > 0.0 {
            self.perch = body.position()
                + body.forward() * body.scaled(SHORT_M)
                + Vec3::Y * body.scaled(HEIGHT_M);
            intent.look.expression = Expression::Swatting;
            intent.movement.face = None;
        } else if self.tries_left > 0 {
            let next = zooming::somewhere_open(senses, rng);
            self.perch =
                next.map_or(self.perch, |next| next.point() + Vec3::Y * body.scaled(HEIGHT_M));
            (self.walk, self.swat_left, self.tries_left) =
                (next.map(Walk::run_to), SWAT_S, self.tries_left - 1);
        } else {
            intent.look.expression = Expression::Attentive;
            self.perch.y = self.moth.y + 1.0;
        }
        (self.swat_left < -LEAVING_S).then_some(Next::Pause { still_for: 1.0 })
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
