//! Bakes the home again whenever what is known of it changes: the player's location, what they have
//! walked through, what depth has seen, or the size of the largest dragon.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    household::Household,
    player_location::{PlayerLocation, locate},
    walked_doorways::{self, WalkedDoorways},
};
use crate::{
    base::{
        geometry::at_height,
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    input::Tracking,
    world::{
        baked_home::{Bake, BakedHome},
        home::{Changes, CurrentChanges, CurrentHome, Home, Intrusion},
        physique::Physique,
    },
};

/// How long the player must stay outside, back inside or off a seat before the home is rebaked.
const CROSSING_S: f32 = 0.7;
/// How long the player must stay seated, or inside labelled furniture, before the home is rebaked.
const STAYING_S: f32 = 1.5;
/// A head this near an earlier intrusion adds nothing to it.
const SAME_INTRUSION_M: f32 = 0.3;
/// The most intrusions into one scan. With more, the scan is simply not where the room is.
const MOST_INTRUSIONS: usize = 16;

/// Without this resource, the game plays in [`CurrentHome`] just as it is.
#[derive(Resource, Default)]
pub struct RoomAdaptation {
    now: PlayerLocation,
    changing_for: f32,
    intrusions: Vec<Intrusion>,
    intruding_for: f32,
    /// The last size that the home was baked again for, whether or not that fitted.
    grown_to: Option<Physique>,
    /// The last changes that it was baked with, likewise.
    changes: Arc<Changes>,
    passages: Vec<Vec3>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomAdaptation>().init_resource::<WalkedDoorways>().add_systems(
        FixedUpdate,
        (walked_doorways::follow_player, follow_player, make_room_to_grow)
            .chain()
            .in_set(GameSystems::ReadHands),
    );
}

fn make_room_to_grow(
    mut commands: Commands,
    mut adaptation: If<ResMut<RoomAdaptation>>,
    (baked_home, physique, bake): (Res<BakedHome>, Res<Physique>, Option<Res<Bake>>),
) {
    if baked_home.physique != *physique && bake.is_none() && adaptation.grown_to != Some(*physique)
    {
        adaptation.grown_to = Some(*physique);
        let home = Arc::clone(&baked_home.given);
        commands.insert_resource(Bake::start(|| home, *physique));
    }
}

fn follow_player(
    mut commands: Commands,
    mut adaptation: If<ResMut<RoomAdaptation>>,
    (home, baked_home, bake): (Res<CurrentHome>, Res<BakedHome>, Option<Res<Bake>>),
    (player, tuning, household): (Res<Tracking>, Res<Tuning>, Res<Household>),
    (physique, changes, walked): (Res<Physique>, Res<CurrentChanges>, Res<WalkedDoorways>),
) -> Result {
    if home.is_changed() {
        **adaptation = default();
    }
    let (head, radius) = (player.head.translation, household.settings.floor_radius(&tuning));
    // A plain floor reaches as far as depth has seen it to.
    let is_on_seen_floor = !baked_home.given.changes.spokes.is_empty() && home.plain().is_some();
    let known: &Home = if is_on_seen_floor { &baked_home.home } else { &home };
    let seen = match locate(known, head, adaptation.now, radius) {
        // A doorway in a thick wall is far from either floor.
        PlayerLocation::Outside(_)
            if baked_home.home.all_doorways().any(|doorway| doorway.is_at(head)) =>
        {
            PlayerLocation::Inside
        }
        seen => seen,
    };
    // During a bake, the baked home is not yet what is known of the home.
    let may_intrude = seen == PlayerLocation::Inside && adaptation.now == seen && bake.is_none();
    let has_intruded = may_intrude && adaptation.notes_intrusion(&baked_home, head);
    let has_changed = bake.is_none()
        && adaptation.now == seen
        && !matches!(seen, PlayerLocation::Outside(_))
        && (adaptation.changes != changes.0 || adaptation.passages != walked.passages);
    if !has_intruded && !adaptation.moves_to(seen) && !has_changed {
        return Ok(());
    }
    adaptation.changes = Arc::clone(&changes);
    adaptation.passages.clone_from(&walked.passages);
    let (changes, passages) = (Arc::clone(&changes), walked.passages.clone());
    let (home, intrusions) = (Arc::clone(&home.0), adaptation.intrusions.clone());
    let corrected =
        move |seat| Arc::new(Home { changes, passages, ..home.corrected(seat, &intrusions) });
    commands.insert_resource(match seen {
        PlayerLocation::Inside => Bake::start(move || corrected(None), *physique),
        PlayerLocation::Seated(seat) => {
            Bake::start(move || corrected(Some((seat, head))), *physique)
        }
        PlayerLocation::Outside(centre) => {
            let plain =
                Home::plain_floor(at_height(centre, baked_home.home.ground_height(head)), radius)?;
            Bake::start(|| Arc::new(plain), *physique)
        }
    });
    Ok(())
}

impl RoomAdaptation {
    fn moves_to(&mut self, seen: PlayerLocation) -> bool {
        self.changing_for = if seen == self.now { 0.0 } else { self.changing_for + STEP };
        let is_due = self.changing_for
            >= if let PlayerLocation::Seated(_) = seen { STAYING_S } else { CROSSING_S };
        if is_due {
            (self.now, self.changing_for) = (seen, 0.0);
        }
        is_due
    }

    /// Someone who stood there during the scan is gone at once. Furniture takes more proof.
    fn notes_intrusion(&mut self, baked_home: &BakedHome, head: Vec3) -> bool {
        let BakedHome { home, solid, .. } = baked_home;
        let is_new = self.intrusions.len() < MOST_INTRUSIONS
            && self.intrusions.iter().all(|known| known.head.distance(head) > SAME_INTRUSION_M);
        let found = is_new
            .then(|| Intrusion::at(home, head, |from, to| solid.cast_from_inside(from, to)))
            .flatten();
        self.intruding_for = found.map_or(0.0, |_| self.intruding_for + STEP);
        let proven =
            found.filter(|found| self.intruding_for >= STAYING_S || found.is_in_a_figure(home));
        self.intrusions.extend(proven);
        proven.is_some()
    }
}
