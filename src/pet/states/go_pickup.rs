//! Runs to a loose item, stops short while the scan's pause runs, then steps up and takes it.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{Outcome, progress::Progress};
use crate::{
    game::STEP,
    geometry::{Disc, at_height, heading},
    items::ItemKind,
    pet::{
        Body, Expression, Intent, STOOP_S,
        intent::Go,
        mind::{Mind, SeenItem, Whereabouts},
    },
};

/// From its feet to an item that it can comfortably take, and to one that is under its chest.
const PICKUP_DISTANCE_M: f32 = 0.2;
const UNDERNEATH_M: f32 = 0.14;
/// It backs off an item underneath for at most this long, as a wall may be behind it.
const BACKING_S: f32 = 0.8;
/// However early the scan found the item, the dragon visibly stops before it steps up.
const SHORTEST_STOP_S: f32 = 0.15;
/// An item slower than the first can be taken, and one slower than the second is at rest.
const CATCHABLE_M_S: f32 = 0.35;
const RESTING_M_S: f32 = 0.1;

#[derive(Debug, Clone)]
pub struct GoPickup {
    pub item: ItemKind,
    /// Where it can stand to take the item, if anywhere.
    stance: Option<Vec2>,
    replan_in: f32,
    chased_for: f32,
    stopped_for: f32,
    stepping_for: f32,
    stooped_for: f32,
    strained_for: f32,
    progress: Progress,
}

impl GoPickup {
    pub fn new(item: ItemKind) -> Self {
        Self {
            item,
            stance: None,
            replan_in: 0.0,
            chased_for: 0.0,
            stopped_for: 0.0,
            stepping_for: 0.0,
            stooped_for: 0.0,
            strained_for: 0.0,
            progress: default(),
        }
    }

    pub fn act(&mut self, mind: &mut Mind, intent: &mut Intent) -> Option<Outcome> {
        let (item, tuning) = (mind.item(self.item), &mind.tuning.fetch);
        self.replan_in -= STEP;
        if self.replan_in < STEP / 2.0 {
            (self.stance, self.replan_in) =
                (find_stance(mind, item), mind.tuning.movement.replan_s);
        }
        (intent.face, intent.look_at, intent.expression) =
            (Some(item.position.xz()), Some(item.position), Expression::Eager);

        let paused = mind
            .scan
            .found
            .is_some_and(|find| find.item == self.item && find.seconds >= tuning.scan_pause_s);
        match self.stance {
            Some(stance)
                if paused && self.stopped_for >= SHORTEST_STOP_S && item.speed < CATCHABLE_M_S =>
            {
                if self.step_up(mind, item, stance, intent) {
                    return Some(Outcome::PickedUp(self.item));
                }
            }
            _ => self.run_up(mind, item, intent),
        }

        self.stooped_for = intent.mouth_to.map_or(0.0, |_| self.stooped_for + STEP);
        self.chased_for += STEP;
        if item.speed > RESTING_M_S {
            self.progress = default();
        }
        let hopeless = item.whereabouts == Whereabouts::Lost
            || self.strained_for > tuning.try_s
            || self.progress.stalled_for(mind) > tuning.stalled_s + tuning.scan_pause_s
            || self.chased_for > tuning.longest_chase_s;
        hopeless.then_some(Outcome::GaveUp(self.item))
    }

    fn run_up(&mut self, mind: &Mind, item: SeenItem, intent: &mut Intent) {
        let to = self.stance.unwrap_or(item.position.xz());
        let short = Disc { centre: item.position.xz(), radius: mind.tuning.fetch.stop_short_m };
        // It stops short only where a step forward would finish the job.
        let can_stop_short = self
            .stance
            .is_none_or(|stance| is_in_reach(mind, item) || is_straight_ahead(mind, item, stance));
        intent.go = Some(Go {
            to,
            stop_at: can_stop_short.then_some(short),
            speed: mind.tuning.movement.run_m_s,
        });

        let arrived = mind.navigator.has_arrived(to);
        self.stepping_for = 0.0;
        self.stopped_for = if arrived { self.stopped_for + STEP } else { 0.0 };
        if arrived && self.stance.is_none() && item.speed < RESTING_M_S {
            self.strained_for += STEP;
            intent.expression = Expression::Straining;
            intent.jump = item.position.y > mind.body.mouth().y
                && self.strained_for < mind.tuning.fetch.try_s - 0.5;
        } else if self.stance.is_some() {
            self.strained_for = 0.0;
        }
    }

    /// Returns whether its mouth touches the item.
    fn step_up(&mut self, mind: &Mind, item: SeenItem, stance: Vec2, intent: &mut Intent) -> bool {
        let body = mind.body;
        if mind.touch.is_approached() {
            return false;
        }
        self.stepping_for += STEP;
        let distance = body.place.xz().distance(item.position.xz());
        if distance < UNDERNEATH_M && self.stepping_for < BACKING_S {
            intent.back_up = true;
            // Until it is clear of the item, turning to it would only spin the dragon.
            intent.face = intent.face.filter(|_| distance > UNDERNEATH_M / 2.0);
            return false;
        }
        let in_reach = is_in_reach(mind, item);
        // Turning aside would lose the item from the scan.
        if is_straight_ahead(mind, item, stance) && distance > PICKUP_DISTANCE_M + 0.03 {
            intent.go =
                Some(Go { to: stance, stop_at: None, speed: mind.tuning.movement.walk_m_s });
        } else if !in_reach {
            self.stopped_for = 0.0;
        }
        if in_reach && (body.is_facing(item.position.xz()) || distance < UNDERNEATH_M) {
            intent.mouth_to = Some(item.position);
        }
        in_reach
            && self.stooped_for >= STOOP_S
            && body.mouth().distance(item.position) < item.kind.radius() * 0.75
    }
}

fn is_in_reach(mind: &Mind, item: SeenItem) -> bool {
    Body::could_reach(mind.playground, mind.body.position(), item.position, item.kind.radius())
}

/// Whether the way to `stance` leads towards the item, with nothing in between.
fn is_straight_ahead(mind: &Mind, item: SeenItem, stance: Vec2) -> bool {
    let towards = |point: Vec2| (point - mind.body.place.xz()).normalize_or_zero();
    towards(stance).dot(towards(item.position.xz())) > 0.93
        && Body::has_line_to(mind.playground, mind.body.position(), item.position)
}

/// A place that the dragon can walk to and take the item from, on its own side if possible.
fn find_stance(mind: &Mind, item: SeenItem) -> Option<Vec2> {
    let (playground, place, centre) = (mind.playground, mind.body.place, item.position.xz());
    let this_side = (place.xz() - centre).normalize_or(-heading(mind.body.yaw));
    let round_the_item = |radius: f32| {
        let turns = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6_i8].into_iter();
        turns.map(move |turn| {
            centre + Vec2::from_angle(f32::from(turn) * TAU / 12.0).rotate(this_side) * radius
        })
    };
    let nearest = playground.nav.nearest_on(place.island, centre);
    // Reaching for the item's centre leaves a margin for stopping a little off the stance.
    let could_reach = |feet| Body::could_reach(playground, feet, item.position, 0.0);
    // Most of a chase is spent with the item plainly out of reach.
    if nearest.xz().distance(centre) > 0.4 || item.position.y - nearest.point.y > 0.5 {
        return None;
    }
    let clear_of_player = |point: Vec2| {
        point.distance(mind.player.feet()) > mind.tuning.movement.avoid_player_m + 0.02
    };
    round_the_item(PICKUP_DISTANCE_M)
        .chain(round_the_item(0.29))
        .map(|point| playground.nav.nearest_on(place.island, point))
        .chain([nearest])
        .filter(|stance| clear_of_player(stance.xz()))
        .find(|&stance| could_reach(at_height(stance.xz(), playground.footing(stance).y)))
        .map(|stance| stance.xz())
}
