//! Runs or flies to a loose item, stops while the scan's pause runs, then takes it.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    Outcome,
    catching::Catch,
    progress::Progress,
    stance::{self, PICKUP_DISTANCE_M},
};
use crate::{
    base::{geometry::Disc, step::STEP},
    game::{
        items::ItemKind,
        pet::{
            Expression, Intent, STOOP_S,
            intent::Go,
            mind::{Mind, SeenItem, Whereabouts},
        },
    },
    world::playground::Station,
};

/// From its feet to an item that is under its chest.
const UNDERNEATH_M: f32 = 0.14;
/// It backs off an item underneath for at most this long, as a wall may be behind it.
const BACKING_S: f32 = 0.8;
/// However early the scan found the item, the dragon visibly stops before it steps up.
const SHORTEST_STOP_S: f32 = 0.15;
/// An item slower than the first can be taken, and one slower than the second is at rest.
const CATCHABLE_M_S: f32 = 0.35;
const RESTING_M_S: f32 = 0.1;
/// It tries this many stances, each for this long without getting anywhere.
const TRIES: usize = 3;
const TRY_S: f32 = 1.5;

#[derive(Debug, Clone)]
pub struct GoPickup {
    pub item: ItemKind,
    /// Where it can be to take the item, if anywhere.
    stance: Option<Station>,
    /// Where the item and the player were when it last looked for a stance by air.
    searched: Option<(Vec3, Vec2)>,
    /// The batches of that search that are still to try, one at each step.
    batches: Range<usize>,
    failed: Vec<Vec3>,
    /// Another dragon was in the way, so those stances deserve a second try.
    was_jostled: bool,
    catch: Option<Catch>,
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
            searched: None,
            batches: 0..0,
            failed: Vec::new(),
            was_jostled: false,
            catch: None,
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
        let item = mind.item(self.item);
        (intent.face, intent.look_at, intent.expression) =
            (Some(item.position.xz()), Some(item.position), Expression::Eager);
        if self.chased_for == 0.0 && self.item == ItemKind::Ball {
            self.catch = Catch::consider(mind, item);
        }
        self.chased_for += STEP;
        self.catch.take_if(|catch| catch.is_missed());
        if let Some(catch) = &mut self.catch {
            return catch.act(mind, item, intent).then_some(Outcome::PickedUp(self.item));
        }

        self.choose_stance(mind, item);
        self.search_the_air(mind);
        let tuning = &mind.tuning.fetch;
        let paused = mind
            .scan
            .found
            .is_some_and(|find| find.item == self.item && find.seconds >= tuning.scan_pause_s);
        match self.stance {
            Some(stance)
                if paused
                    && self.stopped_for >= SHORTEST_STOP_S
                    && item.speed() < CATCHABLE_M_S =>
            {
                if self.step_up(mind, item, stance, intent) {
                    return Some(Outcome::PickedUp(self.item));
                }
            }
            _ => self.run_up(mind, item, intent),
        }
        self.stooped_for = intent.mouth_to.map_or(0.0, |_| self.stooped_for + STEP);
        self.is_hopeless(mind, item).then_some(Outcome::GaveUp(self.item))
    }

    fn choose_stance(&mut self, mind: &Mind, item: SeenItem) {
        self.replan_in -= STEP;
        if self.replan_in > STEP / 2.0 {
            return;
        }
        self.replan_in = mind.tuning.movement.replan_s;
        if let Some(stance) = stance::on_foot(mind, item.position, &self.failed) {
            (self.stance, self.searched) = (Some(stance), None);
            return;
        }
        // Searching the air is dear, so it waits for the item to settle and keeps what it finds.
        let unchanged = self.searched.is_some_and(|(position, feet)| {
            position.distance(item.position) < 0.03 && feet.distance(mind.player.feet()) < 0.15
        });
        if !unchanged {
            let settling = item.speed() < CATCHABLE_M_S;
            self.searched = settling.then_some((item.position, mind.player.feet()));
            (self.stance, self.batches) = (None, 0..stance::AIR_BATCHES);
        }
    }

    fn search_the_air(&mut self, mind: &Mind) {
        if let Some(((item, _), batch)) = self.searched.zip(self.batches.next()) {
            self.stance = stance::by_air(mind, item, &self.failed, batch);
            if self.stance.is_some() {
                self.batches = 0..0;
            }
        }
    }

    fn is_hopeless(&mut self, mind: &Mind, item: SeenItem) -> bool {
        let tuning = &mind.tuning.fetch;
        if item.speed() > RESTING_M_S {
            self.progress = default();
        }
        let stalled_for = self.progress.stalled_for(mind) - tuning.scan_pause_s;
        let can_retry = stalled_for > TRY_S && self.failed.len() < TRIES;
        if let Some(stance) = self.stance.filter(|_| can_retry) {
            self.failed.push(stance.feet(&mind.playground.solid));
            (self.searched, self.stopped_for, self.progress) = (None, 0.0, default());
        }
        self.was_jostled |= stalled_for > 0.0 && mind.is_jostled();
        if self.was_jostled
            && !mind.is_jostled()
            && self.stance.is_none()
            && self.batches.is_empty()
        {
            (self.failed, self.searched, self.was_jostled) = (Vec::new(), None, false);
        }
        item.whereabouts == Whereabouts::Lost
            || self.strained_for > tuning.try_s
            || stalled_for > tuning.stalled_s
            || self.chased_for > tuning.longest_chase_s
    }

    fn run_up(&mut self, mind: &Mind, item: SeenItem, intent: &mut Intent) {
        let speed = mind.tuning.movement.run_m_s;
        let short = Disc {
            centre: item.position.xz(),
            radius: mind.body.scaled(mind.tuning.fetch.stop_short_m),
        };
        let go = match self.stance {
            // It stops short only where a step forward would finish the job.
            Some(stance)
                if is_walk(mind, stance)
                    && (is_in_reach(mind, item) || is_straight_ahead(mind, item, stance)) =>
            {
                Go { stop_at: Some(short), ..Go::to(stance, speed) }
            }
            Some(stance) => Go::to(stance, speed),
            // It holds its place in the air while it looks.
            None if mind.body.island().is_none()
                && self.searched.is_some()
                && !self.batches.is_empty() =>
            {
                return;
            }
            // From up here it can watch where the item goes.
            None if mind.body.island().is_none() && item.speed() >= RESTING_M_S => return,
            None => Go { stop_at: Some(short), ..Go::towards(item.position.xz(), speed) },
        };
        intent.go = Some(go);

        let arrived = mind.navigator.has_arrived(go);
        // The scan goes from its mouth, which must be lowered to find an item under its feet.
        let is_over_it =
            matches!(self.stance, Some(Station::Hover(feet)) if feet.y > item.position.y);
        if arrived && is_over_it && mind.body.is_facing(item.position.xz()) {
            intent.mouth_to = Some(item.position);
        }
        self.stepping_for = 0.0;
        self.stopped_for = if arrived { self.stopped_for + STEP } else { 0.0 };
        if arrived && self.stance.is_none() && self.batches.is_empty() && item.speed() < RESTING_M_S
        {
            self.strained_for += STEP;
            intent.expression = Expression::Straining;
            intent.jump = item.position.y > mind.body.mouth().y
                && self.strained_for < mind.tuning.fetch.try_s - 0.5;
        } else if self.stance.is_some() {
            self.strained_for = 0.0;
        }
    }

    /// Returns whether its mouth touches the item.
    fn step_up(
        &mut self,
        mind: &Mind,
        item: SeenItem,
        stance: Station,
        intent: &mut Intent,
    ) -> bool {
        let body = mind.body;
        if mind.touch.is_approached() {
            return false;
        }
        self.stepping_for += STEP;
        let underneath = body.scaled(UNDERNEATH_M);
        let (distance, on_foot) = (body.xz().distance(item.position.xz()), is_walk(mind, stance));
        if on_foot && distance < underneath && self.stepping_for < BACKING_S {
            intent.back_up = true;
            // Until it is clear of the item, turning to it would only spin the dragon.
            intent.face = intent.face.filter(|_| distance > underneath / 2.0);
            return false;
        }
        let in_reach = is_in_reach(mind, item);
        // Turning aside would lose the item from the scan.
        if on_foot
            && is_straight_ahead(mind, item, stance)
            && distance > body.scaled(PICKUP_DISTANCE_M) + 0.03
        {
            intent.go = Some(Go::to(stance, mind.tuning.movement.walk_m_s));
        } else if !in_reach {
            self.stopped_for = 0.0;
        }
        if in_reach && (body.is_facing(item.position.xz()) || (on_foot && distance < underneath)) {
            intent.mouth_to = Some(item.position);
        }
        in_reach
            && self.stooped_for >= STOOP_S
            && body.mouth().distance(item.position) < item.kind.radius() * 0.75
    }
}

fn is_walk(mind: &Mind, stance: Station) -> bool {
    matches!(stance, Station::Floor(place) if Some(place.island) == mind.body.island())
}

fn is_in_reach(mind: &Mind, item: SeenItem) -> bool {
    mind.body.could_reach(mind.playground, mind.body.position(), item.position, item.kind.radius())
}

/// Whether the way to `stance` leads towards the item, with nothing in between.
fn is_straight_ahead(mind: &Mind, item: SeenItem, stance: Station) -> bool {
    let towards = |point: Vec2| (point - mind.body.xz()).normalize_or_zero();
    towards(stance.xz()).dot(towards(item.position.xz())) > 0.93
        && mind.body.has_line_to(mind.playground, mind.body.position(), item.position)
}
