//! Puts the dragon's handiwork on the floor, where a player who has come back will see it.

use strum::VariantArray;

use super::{
    calendar::{self, Calendar},
    handiwork::{Handiwork, LeftOut},
    household::Household,
    items::{Chest, Item},
    prelude::*,
};

/// On every this many days it has been good, and leaves nothing.
const GOOD_EVERY: usize = 5;
/// Where it is left: this far ahead of the player, and this far to one side.
const LEFT_M: Vec2 = vec2(1.05, -0.45);
/// The room that it needs from any item.
const CLEAR_M: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.init_resource::<LeftOut>()
        .add_systems(FixedUpdate, leave_out.after(calendar::keep_time).in_set(GameSystems::Obey));
}

fn leave_out(
    (calendar, household, mut left_out): (Res<Calendar>, Res<Household>, ResMut<LeftOut>),
    (baked_home, player, chest): (Res<BakedHome>, Res<Tracking>, Res<Chest>),
    items: Query<&Transform, With<Item>>,
) {
    let day = calendar.day_number();
    let is_new = calendar.absence_h.is_some()
        && household.life.has_habits()
        && !day.is_multiple_of(GOOD_EVERY)
        && calendar.local_time().is_some_and(|now| !household.life.has_counted(now));
    let wanted = match left_out.0 {
        _ if is_new => (
            Handiwork::VARIANTS[day % Handiwork::VARIANTS.len()],
            player.feet() + heading(player.yaw()).rotate(LEFT_M),
        ),
        Some((handiwork, at)) if baked_home.is_changed() => (handiwork, at.xz()),
        _ => return,
    };
    let is_free = |point: &Vec3| {
        items.iter().all(|item| item.translation.distance(*point) > CLEAR_M)
            && chest
                .pose()
                .is_none_or(|it| it.translation.distance(*point) > CLEAR_M + Chest::RADIUS_M)
    };
    let floor =
        baked_home.spots_near(player.head.translation).floor.iter().filter(|spot| !spot.covered);
    let place =
        least_by(floor.map(|spot| spot.point).filter(is_free), |at| at.xz().distance(wanted.1));
    left_out.0 = place.map(|at| (wanted.0, at));
}
