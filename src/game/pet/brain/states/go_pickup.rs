//! Runs or flies to a loose item, and takes it once the pickup scan has held it for `scan_pause_s`.

use std::ops::Range;

use crate::game::pet::brain::{
    prelude::*,
    senses::SeenItem,
    tactics::{Catch, stance::PICKUP_DISTANCE_M},
};

/// An item within this horizontal distance of the dragon's feet is under its chest.
const UNDERNEATH_M: f32 = 0.14;
/// The longest that the dragon backs off an item underneath, as a wall may be in the way.
const BACKING_S: f32 = 0.8;
/// However early the scan found the item, the dragon visibly stops before it steps up.
const SHORTEST_STOP_S: f32 = 0.15;
/// The dragon can take an item that is slower than this.
const CATCHABLE_M_S: f32 = 0.35;
/// An item slower than this is at rest, so the dragon's lack of progress starts to count.
const RESTING_M_S: f32 = 0.1;
/// How many stances the dragon may abandon for another.
const MOST_ABANDONED_STANCES: usize = 3;
/// The dragon abandons a stance after this long without progress.
const ABANDON_STANCE_AFTER_S: f32 = 1.5;

pub const BID: Bid = Bid {
    state: PetState::GoPickup,
    priority: Priority::Fetch,
    begin: |senses, _| Some(Box::new(GoPickup::new(loose_item(senses)?))),
};

#[derive(Debug, Clone)]
struct GoPickup {
    item: ItemId,
    /// Where the dragon can be to take the item, if anywhere.
    stance: Option<Destination>,
    /// Where the item was at the last search for a stance by air, and who was round it.
    last_air_search: Option<(Vec3, SearchInputs)>,
    /// The batches of that search that are still to try, one at each step.
    air_batches_left: Range<usize>,
    abandoned_stances: Vec<Vec3>,
    catch: Option<Catch>,
    may_catch: bool,
    /// In the last step.
    item_velocity: Vec3,
    is_racing: bool,
    replan_in: f32,
    chased_for: f32,
    stopped_for: f32,
    stepping_for: f32,
    stooped_for: f32,
    strained_for: f32,
    stall: StallTimer,
}

impl Activity for GoPickup {
    fn name(&self) -> &'static str {
        "fetching"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (loose_item(senses) == Some(self.item)).then_some(Priority::Fetch)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, rng: &mut GameRng) -> Option<Next> {
        let intent = &mut requests.intent;
        let item = senses.item(self.item);
        intent.movement.face = Some(item.position.xz());
        intent.look.gaze = Some(item.position);
        intent.look.expression = Expression::Eager;
        // A glider that has hit a wall may still be caught as it comes down.
        let has_rebounded =
            std::mem::replace(&mut self.item_velocity, item.velocity).xz().dot(item.velocity.xz())
                < 0.0;
        self.may_catch |= has_rebounded && item.id.kind.spec().glides.is_some();
        if self.may_catch && senses.try_claim_search() {
            (self.catch, self.may_catch) = (Catch::consider(senses, item, rng), false);
        }
        self.chased_for += STEP;
        self.is_racing = senses.peers().any(|peer| peer.status.item == Some(self.item));
        self.catch.take_if(|catch| catch.is_missed());
        if let Some(catch) = &mut self.catch {
            return catch.act(senses, item, intent).then(|| self.pick_up(senses, requests));
        }

        self.replan_in -= STEP;
        let is_due = self.replan_in <= STEP / 2.0;
        if (is_due || !self.air_batches_left.is_empty()) && senses.try_claim_search() {
            if is_due {
                self.choose_stance(senses, item);
            }
            self.search_the_air(senses);
        }
        let tuning = &senses.tuning.fetch;
        let has_seen_it_long_enough = senses
            .scan
            .found
            .is_some_and(|find| find.item == self.item && find.seconds >= tuning.scan_pause_s);
        match self.stance {
            Some(stance)
                if has_seen_it_long_enough
                    && self.stopped_for >= SHORTEST_STOP_S
                    && item.speed() < CATCHABLE_M_S =>
            {
                if self.step_up(senses, item, stance, intent) {
                    return Some(self.pick_up(senses, requests));
                }
            }
            _ => self.run_up(senses, item, intent),
        }
        self.stooped_for = intent.movement.mouth_to.map_or(0.0, |_| self.stooped_for + STEP);
        self.is_hopeless(senses, item).then(|| errand::give_up(self.item, senses, requests))
    }

    fn mood_when_ended(&self) -> Mood {
        if self.is_racing { Mood::Outrun } else { Mood::Calm }
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self::new(self.item);
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.item);
    }
}

impl GoPickup {
    fn new(item: ItemId) -> Self {
        Self {
            item,
            stance: None,
            last_air_search: None,
            air_batches_left: 0..0,
            abandoned_stances: Vec::new(),
            catch: None,
            may_catch: item.kind.spec().edible.is_none(),
            item_velocity: Vec3::ZERO,
            is_racing: false,
            replan_in: 0.0,
            chased_for: 0.0,
            stopped_for: 0.0,
            stepping_for: 0.0,
            stooped_for: 0.0,
            strained_for: 0.0,
            stall: default(),
        }
    }

    fn pick_up(&self, senses: &Senses, requests: &mut Requests) -> Next {
        requests.item(self.item, ItemAction::Take(senses.pet.id));
        requests.events.push(PetEvent::PickedUp(self.item));
        Next::PickedUp(self.item)
    }

    fn choose_stance(&mut self, senses: &Senses, item: SeenItem) {
        self.replan_in = senses.tuning.movement.replan_s;
        // Keep the stance while furniture hides the item. Choosing again could flip the route to
        // the furniture's other side.
        let keeps = |stance: Destination| {
            item.speed() < RESTING_M_S
                && is_walk(senses, stance)
                && !senses.body.has_line_to(
                    senses.baked_home,
                    senses.body.position(),
                    item.position,
                )
                && stance::suits(senses, stance, item.position, &self.abandoned_stances)
        };
        let kept = self.stance.filter(|&stance| keeps(stance));
        if let Some(stance) =
            kept.or_else(|| stance::on_foot(senses, item.position, &self.abandoned_stances))
        {
            (self.stance, self.last_air_search, self.air_batches_left) = (Some(stance), None, 0..0);
            return;
        }
        // The air search is expensive, so it waits for the item to settle, and its result is kept.
        let now = senses.search_inputs_at(item.position);
        let is_good = |stance: Destination| {
            stance::is_vacant(senses, stance) && stance::is_clear_of_player(senses, stance.point())
        };
        if let Some((position, then)) = &self.last_air_search
            && position.distance(item.position) < 0.03
        {
            let has_failed = self.stance.is_none() && self.air_batches_left.is_empty();
            if has_failed && now.differ_from(then) {
                // Whoever spoilt the earlier stances may have gone.
                self.abandoned_stances.clear();
            } else if self.stance.is_none_or(is_good) {
                return;
            }
        }
        let is_settling = item.speed() < CATCHABLE_M_S;
        self.last_air_search = is_settling.then_some((item.position, now));
        (self.stance, self.air_batches_left) =
            (None, 0..if is_settling { stance::AIR_BATCHES } else { 0 });
    }

    fn search_the_air(&mut self, senses: &Senses) {
        if let Some(((item, _), batch)) =
            self.last_air_search.as_ref().zip(self.air_batches_left.next())
        {
            self.stance = stance::by_air(senses, *item, &self.abandoned_stances, batch);
            if self.stance.is_some() {
                self.air_batches_left = 0..0;
            }
        }
    }

    fn is_hopeless(&mut self, senses: &Senses, item: SeenItem) -> bool {
        let tuning = &senses.tuning.fetch;
        if item.speed() > RESTING_M_S {
            self.stall = default();
        }
        let stalled_for = self.stall.tick(senses) - tuning.scan_pause_s;
        let can_retry = stalled_for > ABANDON_STANCE_AFTER_S
            && self.abandoned_stances.len() < MOST_ABANDONED_STANCES;
        if let Some(stance) = self.stance.filter(|_| can_retry) {
            self.abandoned_stances.push(stance.feet(&senses.baked_home.solid));
            (self.last_air_search, self.stopped_for, self.stall) = (None, 0.0, default());
        }

        item.whereabouts == Whereabouts::Lost
            || self.strained_for > tuning.try_s
            || stalled_for > tuning.stalled_s
            || self.chased_for > tuning.longest_chase_s
    }

    fn run_up(&mut self, senses: &Senses, item: SeenItem, intent: &mut Intent) {
        let speed = senses.tuning.movement.run_m_s;
        let short = Disc {
            centre: item.position.xz(),
            radius: senses.body.scaled(senses.tuning.fetch.stop_short_m),
        };
        let go = match self.stance {
            // The dragon stops short only where a step forward would finish the job.
            Some(stance)
                if is_walk(senses, stance)
                    && (is_in_reach(senses, item) || is_straight_ahead(senses, item, stance)) =>
            {
                Go { stop_at: Some(short), ..Go::to(stance, speed) }
            }
            Some(stance) => Go::to(stance, speed),
            // The dragon hovers in place during the search.
            None if !senses.body.is_on_floor()
                && self.last_air_search.is_some()
                && !self.air_batches_left.is_empty() =>
            {
                return;
            }
            // From the furniture the dragon can watch where the item goes.
            None if !senses.body.is_on_floor()
                && senses.body.support != Support::Air
                && item.speed() >= RESTING_M_S =>
            {
                return;
            }
            None => Go { stop_at: Some(short), ..Go::towards(item.position, speed) },
        };
        intent.movement.go = Some(go);

        let arrived = senses.navigator.has_arrived(go);
        // The scan's cast starts at the mouth, which must be lowered to find an item below the feet.
        let is_over_it = match self.stance {
            Some(Destination::Hover(feet)) => feet.y > item.position.y,
            Some(_) => senses.body.base().y > item.position.y,
            None => false,
        };
        if arrived && is_over_it && senses.body.is_facing(item.position.xz()) {
            intent.movement.mouth_to = Some(item.position);
        }
        self.stepping_for = 0.0;
        self.stopped_for = if arrived { self.stopped_for + STEP } else { 0.0 };
        let has_no_stance = self.stance.is_none()
            && self.last_air_search.is_some()
            && self.air_batches_left.is_empty();
        if arrived && has_no_stance && item.speed() < RESTING_M_S {
            self.strained_for += STEP;
            intent.look.expression = Expression::Straining;
            intent.movement.jump = item.position.y > senses.body.mouth().y
                && self.strained_for < senses.tuning.fetch.try_s - 0.5;
        } else if self.stance.is_some() {
            self.strained_for = 0.0;
        }
    }

    /// Returns whether the dragon's mouth touches the item.
    fn step_up(
        &mut self,
        senses: &Senses,
        item: SeenItem,
        stance: Destination,
        intent: &mut Intent,
    ) -> bool {
        let body = senses.body;
        if senses.pet.touch.is_approached() {
            return false;
        }
        self.stepping_for += STEP;
        let underneath = body.scaled(UNDERNEATH_M);
        let (distance, on_foot) = (body.xz().distance(item.position.xz()), is_walk(senses, stance));
        if on_foot && distance < underneath && self.stepping_for < BACKING_S {
            intent.movement.back_up = true;
            // Turning towards an item right underneath would only spin the dragon.
            intent.movement.face = intent.movement.face.filter(|_| distance > underneath / 2.0);
            return false;
        }
        let in_reach = is_in_reach(senses, item);
        // Turning aside would lose the item from the scan.
        if on_foot
            && is_straight_ahead(senses, item, stance)
            && distance > body.scaled(PICKUP_DISTANCE_M) + 0.03
        {
            intent.movement.go = Some(Go::to(stance, senses.tuning.movement.walk_m_s));
        } else if !in_reach {
            self.stopped_for = 0.0;
        }
        if in_reach && (body.is_facing(item.position.xz()) || (on_foot && distance < underneath)) {
            intent.movement.mouth_to = Some(item.position);
        }
        in_reach
            && self.stooped_for >= STOOP_S
            && body.mouth().distance(item.position) < item.id.kind.radius() * 0.75
    }
}

fn loose_item(senses: &Senses) -> Option<ItemId> {
    let item = senses.errand()?;
    matches!(item.whereabouts, Whereabouts::Loose | Whereabouts::Lost).then_some(item.id)
}

fn is_walk(senses: &Senses, stance: Destination) -> bool {
    matches!(stance, Destination::Ground(place) if Some(place.island) == senses.body.floor_island())
}

fn is_in_reach(senses: &Senses, item: SeenItem) -> bool {
    senses.body.could_reach(
        senses.baked_home,
        senses.body.position(),
        item.position,
        item.id.kind.radius(),
    )
}

/// Whether the way to `stance` leads towards the item, with nothing in between.
fn is_straight_ahead(senses: &Senses, item: SeenItem, stance: Destination) -> bool {
    let towards = |point: Vec2| (point - senses.body.xz()).normalize_or_zero();
    towards(stance.xz()).dot(towards(item.position.xz())) > 0.93
        && senses.body.has_line_to(senses.baked_home, senses.body.position(), item.position)
}
