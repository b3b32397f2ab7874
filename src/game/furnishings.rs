//! Where the den's furnishings stand, round the hoard.

use super::{
    hoard::Hoard,
    household::{Household, SetTheme},
    prelude::*,
};

/// How far from the nest's middle they stand, and the room that one needs from a wall.
const FROM_NEST_M: f32 = 0.34;
const FROM_WALL_M: f32 = 0.06;
/// A wall is looked for at this height, which is above any rug.
const WALL_M: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.init_resource::<Furnishings>().add_systems(FixedUpdate, place.in_set(GameSystems::Settle));
}

/// Each with its pose in the hoard's frame, the oldest first.
#[derive(Resource, Default, Deref)]
pub struct Furnishings(Vec<(SetTheme, Transform)>);

/// Against a wall, one stands nearer in.
fn place(
    (hoard, household, baked_home): (Hoard, Res<Household>, Res<BakedHome>),
    mut furnishings: ResMut<Furnishings>,
    mut placed_round: Local<Option<Transform>>,
) {
    let (Some(frame), built) = (hoard.pose(), household.den().furnishings()) else { return };
    let has_moved = placed_round.replace(frame) != Some(frame);
    if !has_moved && !baked_home.is_changed() && built.len() == furnishings.len() {
        return;
    }
    let poses = built.map(|theme| {
        let (way, above) = (at_height(-heading(site_of(theme).0), 0.0), Vec3::Y * WALL_M);
        let (from, to) = (frame * above, frame * (above + way * (FROM_NEST_M + FROM_WALL_M)));
        let room = baked_home.solid.cast(from, to).map_or(to, |hit| hit.point).distance(from);
        (theme, Transform::from_translation(way * (room / frame.scale.x - FROM_WALL_M)))
    });
    furnishings.0 = poses.collect();
}

/// How far round from the back its furnishing stands, and how high that is touched. The low ones are in front.
fn site_of(theme: SetTheme) -> (f32, f32) {
    match theme {
        SetTheme::Charms => (0.0, 0.47),
        SetTheme::Seaside => (0.7, 0.32),
        SetTheme::Woodland => (-0.65, 0.36),
        SetTheme::Jewels => (1.15, 0.34),
        SetTheme::TeaParty => (-1.2, 0.31),
        SetTheme::Band => (1.65, 0.2),
        SetTheme::Sweets => (-1.7, 0.13),
        SetTheme::Sky => (2.1, 0.15),
    }
}

/// The part of a furnishing that catches the eye, from its base.
pub fn focal_point_of(theme: SetTheme) -> Vec3 {
    Vec3::Y * site_of(theme).1
}

/// Where one stands while the dragon uses it, from the nest's middle with -Z towards the player.
pub fn place_in_use(theme: SetTheme) -> Vec3 {
    match theme {
        // The eyepiece is at the eye of a dragon that crouches.
        SetTheme::Sky => vec3(0.27, 0.02, -0.13),
        SetTheme::Charms => vec3(0.0, -0.06, 0.08),
        SetTheme::TeaParty | SetTheme::Woodland => vec3(0.22, 0.03, -0.04),
        SetTheme::Jewels | SetTheme::Seaside | SetTheme::Band | SetTheme::Sweets => {
            vec3(0.27, 0.04, -0.12)
        }
    }
}
