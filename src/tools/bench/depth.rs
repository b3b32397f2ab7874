//! What live depth adds to a headset's frame on the main thread.

use std::{collections::VecDeque, time::Duration};

use super::{
    frames::{RecordedInput, record_input},
    headset::{self, FRAMES, THROWS},
    median_by,
    prelude::*,
};
use crate::{
    input::Tracking,
    platform::{
        depth_copy::{DepthCopier, DepthSource, Planes},
        live_room::LiveRoom,
        simulated_depth::{Movable, RealObject, TrueRoom},
    },
    view::render::{DEPTH_MAP_PX, DepthImages, EarlierCommands, Gpu, ShownDepth},
    world::{
        baked_home::BakedHome,
        depth::{DepthImage, DepthView, FUSED_PX},
    },
};

/// How many runs there are with depth, and without. They take turns, as the machine's speed drifts.
const RUNS: usize = 5;
/// The frames from one fused image to the next.
const FUSED_EVERY: usize = 18;
/// A Quest's planes.
const PLANES: Planes = Planes { near: 0.1, far: 0.0 };

/// Stands in for a runtime that has a new image in every frame. A Quest has one in under half.
#[derive(Resource)]
struct DepthFeed {
    source: DepthSource,
    view: DepthView,
    /// The driver draws nothing, so the images to fuse are made beforehand.
    images: VecDeque<DepthImage>,
}

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let input = record_input(scenario, scenario.game(4), scenario.fetches(THROWS, 0))?;
    let (mut without, mut with, mut bakes) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let app = headset::app()?;
        without.push(Spread::of(headset::play(scenario, app, &input, |_| {}, timed_frame)?));
        let (mut app, images) = (headset::app()?, photograph(scenario, &input)?);
        app.add_systems(PreUpdate, acquire);
        let connect = |world: &mut World| connect(world, images);
        let frames = headset::play(scenario, app, &input, connect, frame_with_any_bake)?;
        with.push(Spread::of(frames.iter().map(|&(time, _)| time)));
        bakes.push(Spread::of(
            frames.iter().filter_map(|&(time, has_baked)| has_baked.then_some(time)),
        ));
    }
    let middle = |runs: &[Spread], of: fn(&Spread) -> f64| of(&median_by(runs.into(), of));
    let added = middle(&with, |run| run.median) - middle(&without, |run| run.median);
    print([
        row("Live depth adds to the median frame", added, "ms").at_most(0.2),
        row("  worst, as a new chair is baked in", middle(&with, |run| run.worst), "ms")
            .at_most(4.0),
        row("  the frame that takes that bake", middle(&bakes, |run| run.worst), "ms"),
        row("  worst without depth", middle(&without, |run| run.worst), "ms"),
    ])
}

/// Also returns whether a new bake took effect in it.
fn frame_with_any_bake(app: &mut App) -> (Duration, bool) {
    let changed_at = |app: &App| app.world().resource_ref::<BakedHome>().last_changed();
    let before = changed_at(app);
    (timed_frame(app), changed_at(app) != before)
}

/// What the player sees, in a room with a chair where they first look.
fn photograph(scenario: &Scenario, input: &RecordedInput) -> Result<VecDeque<DepthImage>, Failure> {
    let (mut room, head) = (TrueRoom::new(&scenario.home), input[0].tracking.head);
    let ahead = scenario.baked_home.spot_near(head.translation + head.forward() * 2.0).point;
    room.put(Movable::Brought(RealObject::chair()), ahead.xz(), 0.0, head.translation)
        .map_err(Failure::Run)?;
    let players = input.iter().take(FRAMES).step_by(FUSED_EVERY).map(|step| &step.tracking);
    let picture = |(seed, at): (_, &Tracking)| room.seen_by(at).photograph(at.head, FUSED_PX, seed);
    Ok((0..).zip(players).map(picture).collect())
}

fn connect(world: &mut World, images: VecDeque<DepthImage>) {
    let gpu = world.resource::<Gpu>();
    let copier = DepthCopier::new(gpu, world.resource());
    let size =
        wgpu::Extent3d { width: DEPTH_MAP_PX, height: DEPTH_MAP_PX, depth_or_array_layers: 2 };
    let source = copier.source(&gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Depth16Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }));
    world.insert_resource(DepthFeed { source, view: images[0].view, images });
    world.insert_resource(copier);
}

fn acquire(
    (mut feed, mut copier): (If<ResMut<DepthFeed>>, If<ResMut<DepthCopier>>),
    (mut live, player, mut shown): (ResMut<LiveRoom>, Res<Tracking>, ResMut<ShownDepth>),
    mut earlier: ResMut<EarlierCommands>,
) {
    if copier.take_image().is_some()
        && let Some(image) = feed.images.pop_front()
    {
        live.look(&player, || image);
    }
    let view = DepthView { pose: player.head, ..feed.view };
    earlier.extend(copier.copy(&feed.source, PLANES, live.wants_an_image().then_some(view)));
    *shown = ShownDepth(Some(DepthImages { views: [view; 2], width_px: DEPTH_MAP_PX }));
}
