//! Adapts the room to where the player is: outside the scan, or sitting in one of its boxes.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    base::{
        geometry::at_height,
        step::{GameSystems, STEP},
        tuning::Tuning,
    },
    game::household::Household,
    input::Tracking,
    world::{
        playground::{Bake, Playground},
        room::{CurrentRoom, Label, Room, Volume},
    },
};

/// The player is outside the scan once they are this far beyond its floor.
const OUTSIDE_M: f32 = 0.4;
/// How long the player must stay outside, back inside or off a seat before the room is rebaked.
const CROSSING_S: f32 = 0.7;
/// How long the player must stay seated before the room is rebaked.
const SITTING_S: f32 = 1.5;
/// A head lower than this above the floor may be a seated player's.
const SEATED_HEAD_M: f32 = 1.4;
/// How far a seat is below a seated player's head.
const HEAD_TO_SEAT_M: f32 = 0.72;
/// A box that the player sits in is never cut down to less than this height.
const LOWEST_SEAT_M: f32 = 0.25;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Where {
    #[default]
    Inside,
    /// In the box with this index.
    Seated(usize),
    /// On a plain floor with this centre.
    Outside(Vec2),
}

/// Without this resource, the game plays in [`CurrentRoom`] just as it is.
#[derive(Resource, Default)]
pub struct RoomAdaptation {
    now: Where,
    changing_for: f32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RoomAdaptation>()
        .add_systems(FixedUpdate, follow_player.in_set(GameSystems::ReadHands));
}

fn follow_player(
    mut commands: Commands,
    mut adaptation: If<ResMut<RoomAdaptation>>,
    (room, playground): (Res<CurrentRoom>, Res<Playground>),
    (player, tuning, household): (Res<Tracking>, Res<Tuning>, Res<Household>),
) -> Result {
    if room.is_changed() {
        **adaptation = default();
    }
    let (head, radius) = (player.head.translation, household.settings.floor_radius(&tuning));
    let seen = locate(&room, head, adaptation.now, radius);
    adaptation.changing_for =
        if seen == adaptation.now { 0.0 } else { adaptation.changing_for + STEP };
    if adaptation.changing_for < if let Where::Seated(_) = seen { SITTING_S } else { CROSSING_S } {
        return Ok(());
    }
    **adaptation = RoomAdaptation { now: seen, changing_for: 0.0 };
    let adapted = match seen {
        Where::Inside => Arc::clone(&room.0),
        Where::Seated(seat) => Arc::new(sat_in(&room, seat, head)),
        Where::Outside(centre) => Arc::new(Room::plain_floor(
            at_height(centre, playground.room.ground_height(centre)),
            radius,
        )?),
    };
    commands.insert_resource(Bake::start(adapted, playground.physique));
    Ok(())
}

fn locate(room: &Room, head: Vec3, before: Where, radius: f32) -> Where {
    let feet = head.xz();
    let beyond = room.floor.nearest(feet).xz().distance(feet);
    let is_over = |seat: &Volume, margin| seat.contains(at_height(feet, seat.centre.y), margin);
    let swallows_lap = |seat: &Volume| {
        matches!(seat.label, Label::Couch | Label::Bed)
            && is_over(seat, 0.0)
            && room.floor.height_above(head) < SEATED_HEAD_M
            && seat.point(Vec3::Y).y > head.y - HEAD_TO_SEAT_M + 0.05
    };
    match before {
        Where::Outside(_) if beyond < 1e-3 => Where::Inside,
        Where::Outside(centre) if centre.distance(feet) < radius - 0.2 => before,
        Where::Outside(_) => Where::Outside(feet),
        _ if beyond > OUTSIDE_M => Where::Outside(feet),
        Where::Seated(seat) if is_over(&room.volumes[seat], 0.2) => before,
        // A scan's mesh shows the real seat, so only boxes need this.
        _ => room
            .unscanned_volumes()
            .iter()
            .position(swallows_lap)
            .map_or(Where::Inside, Where::Seated),
    }
}

/// The room with one box cut down to the seat.
fn sat_in(room: &Room, seat: usize, head: Vec3) -> Room {
    let mut room = room.clone();
    let seat = &mut room.volumes[seat];
    let bottom = seat.point(Vec3::NEG_Y).y;
    seat.size.y = (head.y - HEAD_TO_SEAT_M - bottom).max(LOWEST_SEAT_M).min(seat.size.y);
    seat.centre.y = bottom + seat.size.y / 2.0;
    room
}
