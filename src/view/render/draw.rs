//! The system that draws a frame.

use bevy::{camera::visibility::RenderLayers, ecs::query::QueryData, prelude::*};

use super::{
    Gpu, GpuAssets, Material, Pipelines, Quads, Skin,
    frame_data::{FrameData, RealRoom},
    pass::{CameraPass, Draw, Geometry, Transients},
    pipelines::VertexLayout,
};

/// The texture that a camera draws in while it is active. Its format is that of the [`Pipelines`].
#[derive(Component, Default)]
pub struct DrawTarget(pub Option<wgpu::TextureView>);

/// Command buffers to submit just before the cameras' passes. The copy of live depth uses this.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct EarlierCommands(Vec<wgpu::CommandBuffer>);

/// Whether any frame so far has had something in it.
#[derive(Resource, Default)]
pub struct HasDrawn(pub bool);

#[derive(QueryData)]
pub struct Drawable {
    entity: Entity,
    material: &'static Material,
    transform: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
    shape: AnyOf<(&'static Mesh3d, &'static Quads)>,
    skin: Option<&'static Skin>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Viewpoint {
    camera: &'static Camera,
    target: &'static DrawTarget,
    projection: &'static mut Projection,
    transform: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
}

type Visibilities<'w, 's> = Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>;

pub fn draw(
    (gpu, pipelines, mut assets): (Res<Gpu>, If<Res<Pipelines>>, ResMut<GpuAssets>),
    (mut cameras, drawables, visibilities): (Query<Viewpoint>, Query<Drawable>, Visibilities),
    (room, clear_colour, mut earlier): (RealRoom, Res<ClearColor>, ResMut<EarlierCommands>),
    (mut data, mut transients): (Local<FrameData>, Local<Transients>),
    mut has_drawn: ResMut<HasDrawn>,
) {
    let mut passes: Vec<CameraPass> = (cameras.iter_mut())
        .filter_map(|viewpoint| plan_pass(viewpoint, &room, clear_colour.0, &mut data))
        .collect();
    passes.sort_by_key(|pass| pass.order);
    if passes.is_empty() {
        // Only a submission sends the uploads, and frees what they have replaced.
        gpu.queue.submit(earlier.drain(..));
        return;
    }

    let visible = visible_in_order(&drawables, &visibilities, &passes);
    // These come first because they may change `assets`, which the draws then borrow.
    let textures: Vec<_> =
        visible.iter().map(|it| assets.bind_textures(&gpu, &pipelines, it.material)).collect();
    let draws = visible.iter().zip(textures).filter_map(|(drawable, textures)| {
        let (layout, geometry) = geometry(drawable, &assets, &mut data)?;
        let shading = drawable.material.shading;
        let Some(pipeline) = pipelines.find(shading, layout, room.depth.0.is_some()) else {
            gpu.fail(format!("no pipeline draws a {layout:?} mesh with {shading:?} shading"));
            return None;
        };
        Some(Draw {
            pipeline,
            layers: drawable.layers.unwrap_or_default(),
            object_offset: data.push_object(drawable.transform, drawable.material),
            // A mesh without a skin never reads that binding, so any offset will do.
            skin_offset: drawable.skin.map_or(0, |skin| data.push_skin(skin)),
            textures: textures?,
            geometry,
        })
    });
    let draws: Vec<Draw> = draws.collect();
    has_drawn.0 |= !draws.is_empty();

    let frame = data.upload(&gpu, &pipelines, &room.depth_map);
    let mut encoder = gpu.device.create_command_encoder(&default());
    for pass in &passes {
        let attachments = transients.sized_for(&gpu, &pipelines, pass.target);
        pass.record(&mut encoder, attachments, frame, &draws);
    }
    // Each submission is a call into the kernel, so there is only one.
    gpu.queue.submit(earlier.drain(..).chain([encoder.finish()]));
}

fn plan_pass<'a>(
    viewpoint: ViewpointItem<'a, '_>,
    room: &RealRoom,
    usual_clear: Color,
    data: &mut FrameData,
) -> Option<CameraPass<'a>> {
    let ViewpointItem { camera, target, mut projection, transform, layers } = viewpoint;
    let target = target.0.as_ref().filter(|_| camera.is_active)?;
    let whole = uvec2(target.texture().width(), target.texture().height());
    let size = camera.viewport.as_ref().map_or(whole, |part| part.physical_size).as_vec2();
    projection.update(size.x, size.y);
    Some(CameraPass {
        order: camera.order,
        target,
        size,
        clear: match camera.clear_color {
            ClearColorConfig::Custom(colour) => colour,
            ClearColorConfig::Default | ClearColorConfig::None => usual_clear,
        },
        layers: layers.unwrap_or_default(),
        eye: transform.translation(),
        view_offset: data.push_view(projection.get_clip_from_view(), transform, room),
    })
}

/// The cameras are close together, so they share one list.
fn visible_in_order<'a, 's>(
    drawables: &'a Query<'_, 's, Drawable>,
    visibilities: &Visibilities,
    passes: &[CameraPass],
) -> Vec<DrawableItem<'a, 's>> {
    let is_seen = |layers| passes.iter().any(|pass| pass.layers.intersects(layers));
    let mut visible: Vec<_> = (drawables.iter())
        .filter(|drawable| is_seen(drawable.layers.unwrap_or_default()))
        .filter(|drawable| is_visible(drawable.entity, visibilities))
        .collect();
    visible.sort_by_key(|drawable| sort_key(drawable, passes[0].eye));
    visible
}

fn is_visible(entity: Entity, visibilities: &Visibilities) -> bool {
    match visibilities.get(entity) {
        Ok((Visibility::Hidden, _)) => false,
        Ok((Visibility::Inherited, Some(owner))) => is_visible(owner.parent(), visibilities),
        _ => true,
    }
}

/// Within each kind of surface, opaque things go nearest first, so that they save the GPU work,
/// and blended things go farthest first, so that they show through each other.
fn sort_key(drawable: &DrawableItem, eye: Vec3) -> impl Ord + use<> {
    let (shading, distance) =
        (drawable.material.shading, drawable.transform.translation().distance(eye));
    (shading, bevy::math::FloatOrd(if shading.blend().is_some() { -distance } else { distance }))
}

/// None if there is nothing to draw.
fn geometry<'a>(
    drawable: &DrawableItem,
    assets: &'a GpuAssets,
    data: &mut FrameData,
) -> Option<(VertexLayout, Geometry<'a>)> {
    match drawable.shape {
        (Some(mesh), _) => assets.mesh(mesh).map(|mesh| (mesh.layout, Geometry::Mesh(mesh))),
        (None, quads) => quads.filter(|quads| !quads.is_empty()).map(|quads| {
            let (offset, vertex_count) = (data.push_quads(quads), 6 * quads.len() as u32);
            (VertexLayout::Painted, Geometry::InFrame { offset, vertex_count })
        }),
    }
}
