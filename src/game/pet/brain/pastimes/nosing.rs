//! Noses the ball about the open floor.

use std::ops::Range;

use super::{
    Pastime,
    liking::{if_at_ease, if_frisky},
};
use crate::game::pet::brain::{prelude::*, tactics::toy_on_the_floor};

/// How many times it shoves the ball, at random.
const SHOVES: Range<u8> = 3..6;
/// How fast a shove sends the ball.
const SHOVE_M_S: f32 = 1.25;
/// The open floor that the ball needs ahead, so that it does not roll out of reach.
const RUN_M: f32 = 0.6;
/// The turns from straight ahead at which a shove is considered, in order.
const TURNS_RAD: [f32; 9] = [0.0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 1.9, -1.9];
/// From its arrival: when it has turned to the ball, when it shoves, and when it follows.
const TIMES_S: [f32; 3] = [0.4, 0.85, 1.7];

pub const PASTIME: Pastime = Pastime {
    name: "nosing",
    weight: |senses| if_at_ease(senses, 0.6) + if_frisky(senses),
    again_after_s: 70.0,
    begin: |senses, rng| {
        let (ball, stance) = toy_on_the_floor(senses, |spec| spec.rolls)?;
        Some(Next::begin(Nosing {
            ball: ball.id,
            walk: Some(Walk::to(stance)),
            seconds: 0.0,
            shoves_left: rng.random_range(SHOVES),
        }))
    },
};

#[derive(Debug)]
struct Nosing {
    ball: ItemId,
    walk: Option<Walk>,
    seconds: f32,
    shoves_left: u8,
}

/// A way in which the ball has room to roll, and none of the player's feet.
fn way_to_shove(senses: &Senses, ball: Vec3) -> Option<Vec2> {
    let (nav, body) = (&senses.baked_home.nav, senses.body);
    TURNS_RAD.into_iter().map(|turn| heading(body.yaw + turn)).find(|&way| {
        let end = ball.xz() + way * RUN_M;
        nav.walk_straight(body.place, end).xz().distance(end) < 0.01
            && end.distance(senses.player.feet()) > RUN_M
            && stance::is_unclaimed(senses, end)
    })
}

impl Activity for Nosing {
    fn name(&self) -> &'static str {
        "nosing_the_ball"
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(Priority::Pastime)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        let (ball, body, intent) = (senses.item(self.ball), senses.body, &mut requests.intent);
        intent.movement.face = Some(ball.position.xz());
        intent.look.gaze = Some(ball.position);
        intent.look.expression = Expression::Eager;
        if Walk::keep_going(&mut self.walk, senses, intent) {
            return None;
        }
        let [turned, shoves, follows] = TIMES_S;
        self.seconds += STEP;
        if (turned..2.0 * shoves - turned).contains(&self.seconds) {
            intent.look.expression = Expression::Nudging;
        }
        if (shoves..shoves + STEP).contains(&self.seconds)
            && body.could_reach(
                senses.baked_home,
                body.position(),
                ball.position,
                ball.id.kind.radius(),
            )
        {
            let Some(way) = way_to_shove(senses, ball.position) else {
                return Some(Next::DONE);
            };
            requests.item(self.ball, ItemAction::Nudge(at_height(way * SHOVE_M_S, 0.0)));
        } else if self.seconds > follows {
            (self.seconds, self.shoves_left) = (0.0, self.shoves_left - 1);
            self.walk = stance::on_foot(senses, ball.position, &[])
                .filter(|_| self.shoves_left > 0)
                .map(Walk::to);
            return self.walk.is_none().then_some(Next::DONE);
        }
        None
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        self.walk.iter_mut().for_each(|walk| walk.adapt(baked_home));
    }
}
