//! Counts, inside the renderer, what one eye of a headset draws.

use std::sync::{Arc, Mutex, MutexGuard};

use bevy::{
    core_pipeline::core_3d::{AlphaMask3d, Opaque3d, Transparent3d},
    pbr::RenderMeshInstances,
    prelude::*,
    render::{
        RenderApp,
        mesh::{RenderMesh, RenderMeshBufferInfo},
        render_asset::RenderAssets,
        render_phase::{Draw, DrawError, DrawFunctions, PhaseItem, TrackedRenderPass},
        render_resource::PipelineCache,
    },
};

use super::{
    report::Figure,
    scenario::{self, Scenario},
};
use crate::{
    game::GamePlugin,
    platform::{Failure, darkroom, quest_hands::HandQuality, replay::Replay},
};

/// One frame is drawn for this many steps.
const STRIDE: u32 = 12;
/// The picture is copied to the eye's target with one more triangle.
const FINAL_COPY: UVec2 = uvec2(1, 1);

pub fn measure(scenario: &Scenario) -> Result<(), Failure> {
    let (mut app, tally) = (scenario::headset_app()?, Tally::default());
    let ending = tally.clone();
    app.add_systems(First, move || ending.counts().end_frame());
    // As on a headset, the room comes after the first frames.
    let mut replay = Replay::in_app(app, GamePlugin { room: None, ..scenario.game(4) }, default())?;
    darkroom::warm_up(&mut replay.app);
    let pipelines =
        |app: &App| app.sub_app(RenderApp).world().resource::<PipelineCache>().pipelines().count();
    let at_the_start = pipelines(&replay.app);
    replay.change_room(Arc::clone(&scenario.room))?;

    let renderer = replay.app.sub_app(RenderApp).world();
    tally.attach::<Opaque3d>(renderer);
    tally.attach::<AlphaMask3d>(renderer);
    tally.attach::<Transparent3d>(renderer);
    replay.stride = STRIDE;
    replay.play_script(scenario::script(scenario.tour(0))?, HandQuality::Quest)?;

    let most = tally.counts().most + FINAL_COPY;
    let rows = [
        ("Draws per eye, 4 dragons, at most", most.x, 25.0),
        ("Triangles per eye, at most", most.y, 150_000.0),
        (
            "Pipelines compiled after the first frames",
            (pipelines(&replay.app) - at_the_start) as u32,
            0.0,
        ),
    ];
    rows.into_iter().try_for_each(|(name, count, most)| {
        Figure { name, value: count.into(), at_most: Some(most), ..default() }.print()
    })
}

/// Draws and triangles.
#[derive(Default)]
struct Counts {
    this_frame: UVec2,
    most: UVec2,
}

impl Counts {
    fn end_frame(&mut self) {
        self.most = self.most.max(std::mem::take(&mut self.this_frame));
    }
}

#[derive(Default, Clone)]
struct Tally(Arc<Mutex<Counts>>);

impl Tally {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().expect("nothing panics while it holds this")
    }

    /// Wraps every function that the renderer draws this phase with.
    fn attach<Item: PhaseItem>(&self, renderer: &World) {
        let mut functions = renderer.resource::<DrawFunctions<Item>>().write();
        for draw in std::mem::take(&mut functions.draw_functions) {
            functions.draw_functions.push(Box::new(Counted { draw, tally: self.clone() }));
        }
    }
}

struct Counted<Item: PhaseItem> {
    draw: Box<dyn Draw<Item>>,
    tally: Tally,
}

impl<Item: PhaseItem> Draw<Item> for Counted<Item> {
    fn prepare(&mut self, world: &World) {
        self.draw.prepare(world);
    }

    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &Item,
    ) -> Result<(), DrawError> {
        let id = world.resource::<RenderMeshInstances>().mesh_asset_id(item.main_entity());
        let mesh = id.and_then(|id| world.resource::<RenderAssets<RenderMesh>>().get(id));
        let corners = mesh.map_or(0, |mesh| match mesh.buffer_info {
            RenderMeshBufferInfo::Indexed { count, .. } => count,
            RenderMeshBufferInfo::NonIndexed => mesh.vertex_count,
        });
        self.tally.counts().this_frame += uvec2(1, corners / 3 * item.batch_range().len() as u32);
        self.draw.draw(world, pass, view, item)
    }
}
