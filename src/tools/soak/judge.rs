//! Watches a soak's game, and gives each throw a verdict.

use bevy::prelude::*;

use crate::{
    base::{
        geometry::grid,
        step::{GameSystems, STEP},
    },
    game::{
        events::{GameEvent, PetEvent},
        item_kinds::ItemKind,
        pet::Body,
    },
    input::Tracking,
    platform::{
        Failure,
        sight::Sight,
        simulated_depth::{DepthScene, TrueRoom},
    },
    tools::replay::Playback,
    world::baked_home::BakedHome,
};

/// A dragon that moves faster than this in one step is judged to have teleported.
const FASTEST_M_S: f32 = 6.0;
/// Two dragons of size 1 whose middles are nearer than this are judged to overlap.
const OVERLAP_M: f32 = 0.25;
/// A dragon of size 1 whose middle is nearer than this to a surface is judged to have gone into it.
const CLEARANCE_M: f32 = 0.06;
/// A standing dragon whose feet are more than this above a surface is judged to float.
const FLOATING_M: f32 = 0.06;
/// How far round the dragon to look for ground under it, as a scan's floor has holes.
const STANCE_M: f32 = 0.06;
/// The most that an accurate throw is off its direction.
const TRUE_THROW_DEG: f32 = 10.0;
/// The most that an accurate throw is off its speed, as a share of it.
const TRUE_THROW_SHARE: f32 = 0.15;

/// Displayed as the report counts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ThrowFault {
    Unresolved,
    #[strum(to_string = "through a surface")]
    ThroughSurface,
    Floating,
    Teleported,
    #[strum(to_string = "given up needlessly")]
    GaveUpNeedlessly,
    Overlapped,
}

#[derive(Default)]
pub struct ThrowVerdict {
    /// From the release to the delivery, if the dragon fetched it.
    pub seconds: Option<f32>,
    pub respawned: bool,
    /// Whether the ball left the hand as intended, for a throw of 2 to 7 m/s.
    pub flew_true: Option<bool>,
    /// The first thing that went wrong.
    pub fault: Option<(ThrowFault, String)>,
}

#[derive(Resource)]
pub struct Judge {
    toy: ItemKind,
    intended: Vec<Vec3>,
    /// The throw that each step of the script belongs to. Nothing is judged before the first.
    throws: Vec<Option<usize>>,
    verdicts: Vec<ThrowVerdict>,
    seconds: f32,
    released_at: f32,
    /// Where each dragon's middle was in the last step.
    middles: Vec<Vec3>,
}

impl Judge {
    pub fn new(toy: ItemKind, intended: Vec<Vec3>, throws: Vec<Option<usize>>) -> Self {
        let (verdicts, seconds, released_at, middles) = default();
        Self { toy, intended, throws, verdicts, seconds, released_at, middles }
    }

    pub fn add_to(self, app: &mut App) {
        app.insert_resource(self).add_systems(FixedUpdate, watch.in_set(GameSystems::Record));
    }

    /// Returns a verdict for each throw that was begun.
    pub fn close(mut self, stopped: Option<Failure>) -> Vec<ThrowVerdict> {
        if let Some(failure) = stopped {
            let last = ThrowVerdict {
                fault: Some((ThrowFault::Unresolved, failure.to_string())),
                ..self.verdicts.pop().unwrap_or_default()
            };
            self.verdicts.push(last);
        }
        self.verdicts
    }
}

fn watch(
    judge: ResMut<Judge>,
    (playback, sight): (Res<Playback>, Sight),
    player: Res<Tracking>,
    true_room: Option<Res<TrueRoom>>,
    mut events: MessageReader<GameEvent>,
) {
    let Judge { toy, intended, throws, verdicts, seconds, released_at, middles } =
        judge.into_inner();
    let Some((launch, ball)) = sight.first_of(*toy).map(|(item, at)| (item.launch, at)) else {
        return;
    };
    let Some(throw) = throws[playback.running.min(throws.len() - 1)] else {
        events.clear();
        *seconds += STEP;
        return;
    };
    let truth = true_room.map_or_else(
        || DepthScene(vec![(sight.baked_home.solid.clone(), default())]),
        |room| room.furnished(),
    );
    verdicts.resize_with(throw + 1, default);
    let verdict = &mut verdicts[throw];
    let before =
        std::mem::replace(middles, sight.pets().map(|(_, body, _)| body.middle()).collect());
    let bodies = || sight.pets().map(|(_, body, _)| body);
    let overlap = bodies().enumerate().any(|(index, one)| {
        bodies().take(index).any(|other| {
            one.middle().distance(other.middle())
                < one.physique.mean_with(other.physique).scaled(OVERLAP_M)
        })
    });
    let check = |(index, body): (usize, _)| {
        check_motion(&sight.baked_home, &truth, body, before.get(index).copied())
    };
    let mut fault = bodies()
        .enumerate()
        .find_map(check)
        .or(overlap.then_some((ThrowFault::Overlapped, "two dragons overlapped")));
    for event in events.read() {
        match event {
            GameEvent::Released { item, .. } if item.kind == *toy => {
                let (meant, actual) = (intended[throw], launch);
                let is_true = actual.angle_between(meant).to_degrees() <= TRUE_THROW_DEG
                    && (actual.length() / meant.length() - 1.0).abs() <= TRUE_THROW_SHARE;
                verdict.flew_true = (2.0..=7.0).contains(&meant.length()).then_some(is_true);
                *released_at = *seconds;
            }
            GameEvent::Pet(_, PetEvent::Delivered(item)) if item.kind == *toy => {
                verdict.seconds = Some(*seconds - *released_at)
            }
            GameEvent::Respawned(item) if item.kind == *toy => verdict.respawned = true,
            GameEvent::Pet(_, PetEvent::Relocated) => {
                fault = Some((ThrowFault::Teleported, "it was relocated"))
            }
            GameEvent::Pet(_, PetEvent::GaveUp(item))
                if item.kind == *toy
                    && bodies()
                        .any(|body| is_within_reach(&sight.baked_home, body, ball, &player)) =>
            {
                let what = "it gave up on a ball that it had room to reach";
                fault = Some((ThrowFault::GaveUpNeedlessly, what));
            }
            _ => {}
        }
    }
    if let Some((fault, what)) = fault {
        verdict.fault.get_or_insert((fault, format!("{what} at {seconds:.2} s")));
    }
    *seconds += STEP;
}

/// Checks against triangles, not the navmesh or the air grid. The dragon must keep out of what is
/// really there, and stand on what the game knows of.
fn check_motion(
    baked_home: &BakedHome,
    truth: &DepthScene,
    body: &Body,
    before: Option<Vec3>,
) -> Option<(ThrowFault, &'static str)> {
    let (solid, middle) = (&baked_home.solid, body.middle());
    let (before, clearance) = (before.unwrap_or(middle), body.scaled(CLEARANCE_M));
    let is_supported = || {
        let under = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .map(|side| middle + side * STANCE_M);
        under
            .into_iter()
            .any(|point| solid.below(point, body.physique.middle().y + FLOATING_M).is_some())
    };
    if before.distance(middle) > FASTEST_M_S * STEP {
        Some((ThrowFault::Teleported, "it moved faster than 6 m/s"))
    } else if truth.cast(before, middle).is_some() || truth.clearance(middle, clearance) < clearance
    {
        Some((ThrowFault::ThroughSurface, "it went into a surface"))
    } else if !body.is_airborne() && !is_supported() {
        Some((ThrowFault::Floating, "it stood on nothing"))
    } else {
        None
    }
}

/// Tries every place round the ball, far more finely than the dragon does, for one where it fits.
fn is_within_reach(baked_home: &BakedHome, body: &Body, ball: Vec3, player: &Tracking) -> bool {
    let BakedHome { solid, air, .. } = baked_home;
    let (middle, radius) = (body.physique.middle(), body.physique.walking_radius());
    let Some(region) = baked_home.air_near(player.head.translation) else {
        return false;
    };
    let columns = grid(Rect::from_center_half_size(ball.xz(), Vec2::splat(0.3)), 0.03);
    let mut places = columns.flat_map(|point| {
        (-10..5).map(move |level| vec3(point.x, ball.y + 0.03 * level as f32, point.y))
    });
    places.any(|feet| {
        solid.clearance(feet + middle, radius) >= radius
            && solid.is_clear(feet + middle, feet)
            && body.could_reach(baked_home, feet, ball, 0.0)
            && air.reaches(solid, region, feet + middle)
    })
}
