//! Flies out through the window, and comes home with a find.

use super::{treasuring::Treasuring, welcoming::long_missed};
use crate::game::{
    household::{Find, Treasure},
    pet::brain::{prelude::*, tactics::WayOut},
};

/// How long it takes to dwindle into the distance, and to come back from there.
const LEAVING_S: f32 = 1.2;
const RETURNING_S: f32 = 2.2;
/// It stays away for at least this long...
const AWAY_S: f32 = 1.2;
/// ...and for up to this long, until the player looks that way.
const LONGEST_AWAY_S: f32 = 5.0;
/// How long it then hovers, to show that it has something.
const BOASTING_S: f32 = 1.0;

/// It found the thing while the player was away, and has only to bring it in.
const EXCUSES: [&str; 7] = [
    "I found something! I left it\nup a tree. Don't move",
    "I hid a surprise over the hill.\nTime me!",
    "I didn't come home empty-pawed.\nWell, I did. One moment!",
    "I found a surprise, and hid it outside.\nCount to three!",
    "A pigeon is guarding what I found.\nI hope. Back soon!",
    "I left my treasure on a cloud.\nThat one, I think",
    "Your present! I put it down\nto sneeze. Wait here",
];
const FROM_AFAR: [&str; 7] = [
    "Wait for me! I've found something...",
    "Nearly got it... Heave!",
    "Shoo, crow! I saw it first",
    "Ooh. Ooh! You'll like this",
    "No... no... not that... Aha!",
    "It's heavier than it looks!",
    "Is that you at the window? Coming!",
];

pub const BID: Bid = Bid {
    state: PetState::Idle,
    priority: Priority::Leisure,
    begin: |senses, _| {
        let find =
            senses.find_due.filter(|_| !senses.is_a_friends_turn() && senses.try_claim_search())?;
        // At night it has been out already.
        let is_night = senses.hour.is_some_and(|hour| senses.dragon.is_abed_at(hour));
        Some(match WayOut::find(senses).filter(|_| !is_night) {
            Some(way) => {
                let phase = ForagingPhase::SettingOff(Walk::run_to(way.hover));
                Box::new(Foraging { find, way, phase, seconds: 0.0 })
            }
            None => Box::new(Treasuring::new(Treasure::Find(find))),
        })
    },
};

#[derive(Debug)]
pub struct Foraging {
    find: Find,
    way: WayOut,
    phase: ForagingPhase,
    /// Since the phase began.
    seconds: f32,
}

#[derive(Debug)]
enum ForagingPhase {
    SettingOff(Walk),
    Leaving,
    Away,
    Returning,
}

impl Foraging {
    pub fn already_out(find: Find, way: WayOut) -> Self {
        Self { find, way, phase: ForagingPhase::Away, seconds: 0.0 }
    }

    /// From 0, in the room, to 1, out of sight.
    fn remoteness(&self) -> f32 {
        match self.phase {
            ForagingPhase::SettingOff(_) => 0.0,
            ForagingPhase::Leaving => (self.seconds / LEAVING_S).min(1.0),
            ForagingPhase::Away => 1.0,
            ForagingPhase::Returning => (1.0 - self.seconds / RETURNING_S).max(0.0),
        }
    }
}

impl Activity for Foraging {
    fn name(&self) -> &'static str {
        match self.phase {
            ForagingPhase::SettingOff(_) | ForagingPhase::Leaving => "going_exploring",
            ForagingPhase::Away => "out_exploring",
            ForagingPhase::Returning => "coming_home",
        }
    }

    fn priority(&self, _: &Senses) -> Option<Priority> {
        Some(if self.remoteness() > 0.0 { Priority::Transforming } else { Priority::Showing })
    }

    fn act(&mut self, senses: &Senses, requests: &mut Requests, _: &mut GameRng) -> Option<Next> {
        requests.face_player(senses.player);
        let (intent, outside) = (&mut requests.intent, self.way.vanishing_point);
        self.seconds += STEP;
        intent.social.has_the_stage = true;
        intent.look.expression = Expression::Eager;
        intent.look.afar = Some((outside, self.remoteness()));
        let next = match &mut self.phase {
            ForagingPhase::SettingOff(walk) => {
                (intent.movement.face, intent.look.gaze) = (Some(outside.xz()), Some(outside));
                intent.look.card =
                    Some(GameCard::saying(EXCUSES[senses.life.finds as usize % EXCUSES.len()]));
                walk.go(senses, intent).map(|_| ForagingPhase::Leaving)
            }
            ForagingPhase::Leaving => {
                (intent.movement.face, intent.look.gaze) = (Some(outside.xz()), None);
                (self.seconds > LEAVING_S).then_some(ForagingPhase::Away)
            }
            ForagingPhase::Away => {
                let is_watched = senses.player_view.is_in_view(senses.player, outside);
                let is_due = self.seconds > if is_watched { AWAY_S } else { LONGEST_AWAY_S };
                intent.look.card =
                    Some(GameCard::saying(FROM_AFAR[senses.life.finds as usize % FROM_AFAR.len()]));
                is_due.then_some(ForagingPhase::Returning)
            }
            ForagingPhase::Returning => {
                let treasure = Treasure::Find(self.find);
                intent.look.prop = Some(ShownProp::Treasure(treasure));
                intent.look.expression = Expression::Offering;
                intent.look.card = long_missed(senses);
                let is_home = self.seconds > RETURNING_S + BOASTING_S;
                return is_home.then(|| Next::begin(Treasuring::new(treasure)));
            }
        };
        if let Some(next) = next {
            (self.phase, self.seconds) = (next, 0.0);
        }
        None
    }

    fn report(&self, status: &mut PetStatus) {
        status.camera_priority = CameraPriority::Focus;
    }

    fn adapt(&mut self, baked_home: &BakedHome) {
        if let ForagingPhase::SettingOff(walk) = &mut self.phase {
            walk.adapt(baked_home);
        }
    }
}
