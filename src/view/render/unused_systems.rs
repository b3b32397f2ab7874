//! Bevy's PBR and core plugins are all or nothing, and run systems every frame for fog, probes,
//! decals and much else. Most are private, so they are picked out by a part of their names.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*, render::RenderStartup};

use crate::base::schedules::replace_systems;

/// Parts of the names of the Bevy systems that are removed. To use a feature, take it off the list.
const UNUSED: &[&str] = &[
    // The eye's pass has its own depth, and nothing comes before or after it.
    "bevy_core_pipeline::core_2d::",
    "bevy_core_pipeline::core_3d::configure_occlusion_culling_view_targets",
    "bevy_core_pipeline::core_3d::extract_camera_prepass_phase",
    "bevy_core_pipeline::core_3d::prepare_",
    "bevy_core_pipeline::deferred::",
    "bevy_core_pipeline::mip_generation::",
    "bevy_core_pipeline::oit::",
    "bevy_core_pipeline::prepass::",
    "bevy_core_pipeline::skybox::",
    "bevy_core_pipeline::tonemapping::prepare",
    "bevy_pbr::prepass::",
    "bevy_pbr::render::mesh::set_mesh_motion_vector_flags",
    // The light is in the game's shaders, and its shadows are blobs.
    "bevy_light::atmosphere::",
    "bevy_light::cascade::",
    "bevy_light::check_",
    "bevy_light::directional_light::",
    "bevy_light::gizmos::",
    "bevy_light::point_light::",
    "bevy_light::probe::",
    "bevy_light::spot_light::",
    "bevy_pbr::light_probe::generate::",
    "bevy_pbr::lightmap::extract",
    "bevy_pbr::render::light::check_views_lights",
    "bevy_pbr::render::light::queue_shadows",
    "bevy_pbr::render::light::specialize_shadows",
    "bevy_pbr::render::light::Shadow",
    // Effects.
    "bevy_pbr::atmosphere::",
    "bevy_pbr::cluster::gpu::",
    "bevy_pbr::decal::",
    "bevy_pbr::ssao::",
    "bevy_pbr::ssr::",
    "bevy_pbr::transmission::texture::",
    "bevy_pbr::volumetric_fog::",
    "bevy_pbr::pbr_material::StandardMaterial",
    "bevy_pbr::contact_shadows::",
    "bevy_pbr::medium::",
    "bevy_pbr::render::light::extract_shadow_",
    "bevy_pbr::render::morph::",
    "bevy_render::camera::clear_dirty_wireframe",
    "bevy_render::camera::expire_wireframe",
    "bevy_render::gpu_readback::",
    "bevy_render::storage::",
    // Nothing is loaded from a file.
    "bevy_asset::server::publish_asset_server_diagnostics",
    // Meshes are batched on the CPU.
    "bevy_render::batching::gpu_preprocessing::",
];

/// Startup systems that would have the driver compile compute shaders for the features above.
const UNUSED_PIPELINES: &[&str] = &[
    "bevy_pbr::atmosphere::environment::init_atmosphere_probe_pipeline",
    "bevy_pbr::atmosphere::resources::AtmosphereLutPipelines",
    "bevy_pbr::light_probe::generate::",
    "bevy_pbr::ssao::SsaoPipelines",
];

/// Systems that only compositing needs. They make three full-size textures for each camera, and the
/// pipeline that copies one out.
const COMPOSITING: &[&str] =
    &["bevy_render::view::prepare_view_targets", "bevy_core_pipeline::upscaling::"];

/// Replaces each unused system with an empty one, which keeps the order of its neighbours.
pub fn remove(app: &mut App, is_composited: bool) {
    let unused = [UNUSED, if is_composited { &[] } else { COMPOSITING }].concat();
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            // The systems that stay may need what the other startup systems create.
            let is_startup = schedule.label() == RenderStartup.intern();
            let unused = if is_startup { UNUSED_PIPELINES } else { &unused };
            replace_systems(schedule, |name| unused.iter().any(|part| name.contains(part)), || {});
        }
    }
}
