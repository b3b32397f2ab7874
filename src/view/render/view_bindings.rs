//! Each frame, Bevy uploads the time and every view's lights, clusters, fog and probes, and binds
//! them anew. The game's shaders use none of those, so that work runs only when the views change.

use bevy::{
    pbr::MeshViewBindGroup,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_resource::{Buffer, BufferId},
        view::{ViewUniformOffset, ViewUniforms},
    },
};

use super::systems::run_only_if;

/// The names of Bevy's upload systems, which are run only when the views change.
const UPLOADS: &[&str] = &[
    "bevy_pbr::cluster::prepare_clusters_for_cpu_clustering",
    "bevy_pbr::light_probe::upload_light_probes",
    "bevy_pbr::render::fog::prepare_fog",
    "bevy_pbr::render::light::prepare_lights",
    "bevy_render::globals::prepare_globals_buffer",
];
/// The name of Bevy's system that makes the view bind groups, run only when those are stale.
const BINDING: &str = "bevy_pbr::render::mesh_view_bindings::prepare_mesh_view_bind_groups";

pub fn keep_between_frames(app: &mut App) {
    UPLOADS.iter().for_each(|upload| run_only_if(app, upload, views_changed));
    run_only_if(app, BINDING, bindings_are_stale);
}

/// A view that has no bindings yet keeps this true.
fn views_changed(
    views: Query<(Entity, Has<MeshViewBindGroup>), With<ExtractedCamera>>,
    mut before: Local<Vec<(Entity, bool)>>,
) -> bool {
    has_changed(&mut before, views.iter()) || before.iter().any(|(_, is_bound)| !is_bound)
}

/// The bindings hold each view's offset in the matrix buffer, which is still written each frame.
fn bindings_are_stale(
    views: Query<(Entity, Has<MeshViewBindGroup>, &ViewUniformOffset), With<ExtractedCamera>>,
    matrices: Res<ViewUniforms>,
    mut before: Local<Vec<(Entity, bool, u32, Option<BufferId>)>>,
) -> bool {
    let buffer = matrices.uniforms.buffer().map(Buffer::id);
    let now = views.iter().map(|(view, is_bound, place)| (view, is_bound, place.offset, buffer));
    has_changed(&mut before, now) || before.iter().any(|(_, is_bound, ..)| !is_bound)
}

fn has_changed<T: PartialEq>(before: &mut Vec<T>, now: impl Iterator<Item = T>) -> bool {
    let now: Vec<T> = now.collect();
    std::mem::replace(before, now) != *before
}
