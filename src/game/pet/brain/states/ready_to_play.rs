//! Follows a player who holds an item, and loses patience if they keep it.

use super::impatience::Impatience;
use crate::game::pet::brain::{
    prelude::*,
    tactics::{Onlooker, retry_within_reach},
};

/// How far the player may drift from the following distance before the dragon moves.
const SLACK_M: f32 = 0.1;
/// How long the dragon stays at hand after the palm that called it is lowered.
const VISIT_S: f32 = 2.0;
/// An item that has gone this far has moved.
const MOVED_M: f32 = 0.08;
/// An item is low if it is no more than this above the face.
const LOW_M: f32 = 0.1;
/// The dragon stares at a low, still item for this long, this often, and looks at the player in between.
const STARING_S: f32 = 1.0;
const PLEADING_EVERY_S: f32 = 3.0;
/// It does not stare at a low item this near its mouth, as it would squint.
const UNDER_NOSE_M: f32 = 0.25;

pub const BID: Bid = Bid {
    state: PetState::ReadyToPlay,
    priority: Priority::Waiting,
    begin: |senses, _| Some(Box::new(ReadyToPlay::new(held_item(senses)?))),
};

#[derive(Debug, Clone)]
struct ReadyToPlay {
    item: ItemId,
    impatience: Impatience,
    approach: Approach,
    staging: Staging,
    onlooker: Onlooker,
    catching_up: bool,
    /// Where the player's free hand has called it to, and for how many seconds more.
    called: Option<(Destination, f32)>,
    /// Where everyone was when a search for such a place last failed.
    no_room: SearchInputs,
    /// Where the item last moved to, and the seconds since.
    item_was: (Vec3, f32),
}

impl Activity for ReadyToPlay {
    fn name(&self) -> &'static str {
        "waiting_for_a_throw"
    }

    fn priority(&self, senses: &Senses) -> Option<Priority> {
        (held_item(senses) == Some(self.item)).then_some(Priority::Waiting)
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.intent.look.gaze = Some(self.gaze(senses));
        requests.intent.look.expression = Expression::Eager;
        let has_it = senses.peers().find(|peer| match peer.status.state {
            PetState::Playing(Game::Tugging) => senses.call.palm.is_none(),
            state => state == PetState::Eating && peer.status.item == Some(self.item),
        });
        if let Some(friend) = has_it {
            self.onlooker.watch(friend, senses, &mut requests.intent);
            *self = Self { onlooker: self.onlooker.clone(), ..Self::new(self.item) };
            return None;
        }
        self.onlooker = Onlooker::default();
        match self.answer_palm(senses) {
            Some(at) => {
                requests.intent.movement.go = Some(Go::to(at, senses.tuning.movement.run_m_s));
                requests.intent.movement.face = Some(senses.player.feet());
            }
            None => self.follow(senses, &mut requests.intent),
        }
        self.impatience.show(self.item, senses, requests);
        None
    }

    fn adapt(&mut self, _: &BakedHome) {
        *self = Self { impatience: self.impatience.clone(), ..Self::new(self.item) };
    }

    fn report(&self, status: &mut PetStatus) {
        status.item = Some(self.item);
    }
}

impl ReadyToPlay {
    fn new(item: ItemId) -> Self {
        Self {
            item,
            impatience: Impatience::default(),
            approach: Approach::default(),
            staging: Staging::default(),
            onlooker: Onlooker::default(),
            catching_up: true,
            called: None,
            item_was: default(),
            no_room: SearchInputs::default(),
        }
    }

    /// Staring at a toy that is held low would hide its face, so it looks from that up to the player.
    fn gaze(&mut self, senses: &Senses) -> Vec3 {
        let (item, (was_at, still_for)) = (senses.item(self.item).position, self.item_was);
        let has_moved = item.distance(was_at) > MOVED_M;
        self.item_was = if has_moved { (item, 0.0) } else { (was_at, still_for + STEP) };
        let is_low = item.y < senses.body.face().centre.y + LOW_M;
        let is_under_its_nose = item.xz().distance(senses.body.mouth().xz()) < UNDER_NOSE_M;
        let pleads = is_low && (is_under_its_nose || still_for % PLEADING_EVERY_S > STARING_S);
        // From under its brow, the look would be a glare.
        let level = item.with_y(item.y.max(senses.body.mouth().y));
        if pleads { senses.player.head.translation } else { level }
    }

    /// A seated player can pet it with one hand while they hold the toy in the other.
    fn answer_palm(&mut self, senses: &Senses) -> Option<Destination> {
        self.called = match (self.called, senses.call.palm) {
            (Some((at, _)), Some(_)) => Some((at, VISIT_S)),
            (None, Some(_)) => {
                retry_within_reach(senses, &mut self.no_room).map(|at| (at, VISIT_S))
            }
            (called, None) => {
                called.map(|(at, left)| (at, left - STEP)).filter(|(_, left)| *left > 0.0)
            }
        };
        self.called.map(|(at, _)| at)
    }

    fn follow(&mut self, senses: &Senses, intent: &mut Intent) {
        let (feet, radius) = (senses.player.feet(), senses.tuning.play.follow_m);
        let distance = senses.body.xz().distance(feet);
        intent.movement.face = Some(feet);
        let is_near = distance < radius + SLACK_M && senses.is_with_player();
        let is_in_place = is_near || !self.catching_up || self.staging.is_placed();
        if let Some(go) = is_in_place.then(|| self.staging.go(senses, radius)).flatten() {
            intent.movement.go = Some(go);
            self.approach = Approach::default();
            return;
        }
        let go = self.approach.go(senses, radius);
        let adrift = distance > radius + SLACK_M
            || senses.body.support == Support::Air
            || !senses.is_with_player();
        self.catching_up = adrift || (self.catching_up && !senses.navigator.has_arrived(go));
        if self.catching_up {
            intent.movement.go = Some(go);
        } else {
            self.approach.stop_seeking_view();
        }
        intent.movement.back_up = distance < radius - SLACK_M && senses.body.is_facing(feet);
    }
}

fn held_item(senses: &Senses) -> Option<ItemId> {
    senses.errand().filter(|item| item.whereabouts == Whereabouts::InHand).map(|item| item.id)
}
