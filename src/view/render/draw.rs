//! The system that draws a frame.

use bevy::{camera::visibility::RenderLayers, ecs::query::QueryData, prelude::*};

use super::{
    Gpu, GpuAssets, Material, Pipelines, Quads, Skin,
    frame_data::{FrameData, RealRoom},
    pass::{CameraPass, Draw, Geometry, Transients},
    pipelines::VertexLayout,
};

/// The image that a camera draws in while it is active. Its format is that of the [`Pipelines`].
#[derive(Component, Default)]
pub struct DrawTarget(pub Option<wgpu::TextureView>);

/// Commands that go in the frame's one submission, before the cameras'.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct EarlierCommands(Vec<wgpu::CommandBuffer>);

#[derive(QueryData)]
pub struct Drawable {
    entity: Entity,
    material: &'static Material,
    place: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
    shape: AnyOf<(&'static Mesh3d, &'static Quads)>,
    skin: Option<&'static Skin>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Viewpoint {
    camera: &'static Camera,
    target: &'static DrawTarget,
    lens: &'static mut Projection,
    place: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
}

type Visibilities<'w, 's> = Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>;

pub fn draw(
    (gpu, pipelines, mut assets): (Res<Gpu>, If<Res<Pipelines>>, ResMut<GpuAssets>),
    (mut cameras, things, visibilities): (Query<Viewpoint>, Query<Drawable>, Visibilities),
    (room, clear_colour, mut earlier): (RealRoom, Res<ClearColor>, ResMut<EarlierCommands>),
    (mut data, mut transients): (Local<FrameData>, Local<Transients>),
) -> Result {
    let mut passes: Vec<CameraPass> = (cameras.iter_mut())
        .filter_map(|viewpoint| plan_pass(viewpoint, &room, clear_colour.0, &mut data))
        .collect();
    passes.sort_by_key(|pass| pass.order);
    let Some(eye) = passes.first().map(|pass| pass.eye) else {
        return Ok(());
    };

    // The cameras are close together, so they share one list.
    let is_seen = |layers| passes.iter().any(|pass| pass.layers.intersects(layers));
    let mut shown: Vec<DrawableItem> = (things.iter())
        .filter(|thing| is_seen(thing.layers.unwrap_or_default()))
        .filter(|thing| is_visible(thing.entity, &visibilities))
        .collect();
    shown.sort_by_key(|thing| place_in_order(thing, eye));
    let maps: Vec<_> =
        shown.iter().map(|thing| assets.bind_maps(&gpu, &pipelines, thing.material)).collect();

    let mut draws = Vec::with_capacity(shown.len());
    for (thing, maps) in shown.iter().zip(maps) {
        let (Some(maps), Some((layout, geometry))) = (maps, geometry(thing, &assets, &mut data))
        else {
            continue;
        };
        let shading = thing.material.shading;
        let pipeline = pipelines.find(shading, layout, room.depth.0.is_some());
        draws.push(Draw {
            pipeline: pipeline.ok_or_else(|| format!("no pipeline is {shading:?}, {layout:?}"))?,
            layers: thing.layers.unwrap_or_default(),
            object: data.push_object(thing.place, thing.material),
            skin: thing.skin.map_or(0, |skin| data.push_skin(skin)),
            maps,
            geometry,
        });
    }

    let frame = data.upload(&gpu, &pipelines, &room.depth_map);
    let mut encoder = gpu.device.create_command_encoder(&default());
    for pass in &passes {
        let attachments = transients.sized_for(&gpu, &pipelines, pass.image);
        pass.record(&mut encoder, attachments, frame, &draws);
    }
    // Each submission is a call into the kernel.
    gpu.queue.submit(earlier.drain(..).chain([encoder.finish()]));
    Ok(())
}

fn plan_pass<'a>(
    viewpoint: ViewpointItem<'a, '_>,
    room: &RealRoom,
    usual_clear: Color,
    data: &mut FrameData,
) -> Option<CameraPass<'a>> {
    let ViewpointItem { camera, target, mut lens, place, layers } = viewpoint;
    let image = target.0.as_ref().filter(|_| camera.is_active)?;
    let whole = uvec2(image.texture().width(), image.texture().height());
    let size = camera.viewport.as_ref().map_or(whole, |part| part.physical_size).as_vec2();
    lens.update(size.x, size.y);
    Some(CameraPass {
        order: camera.order,
        image,
        size,
        clear: match camera.clear_color {
            ClearColorConfig::Custom(colour) => colour,
            ClearColorConfig::Default | ClearColorConfig::None => usual_clear,
        },
        layers: layers.unwrap_or_default(),
        eye: place.translation(),
        view: data.push_view(lens.get_clip_from_view(), place, room),
    })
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
fn place_in_order(thing: &DrawableItem, eye: Vec3) -> impl Ord + use<> {
    let (shading, distance) = (thing.material.shading, thing.place.translation().distance(eye));
    (shading, bevy::math::FloatOrd(if shading.blend().is_some() { -distance } else { distance }))
}

/// None if there is nothing to draw.
fn geometry<'a>(
    thing: &DrawableItem,
    assets: &'a GpuAssets,
    data: &mut FrameData,
) -> Option<(VertexLayout, Geometry<'a>)> {
    match thing.shape {
        (Some(mesh), _) => assets.mesh(mesh).map(|mesh| (mesh.layout, Geometry::Mesh(mesh))),
        (None, quads) => quads.filter(|quads| !quads.is_empty()).map(|quads| {
            let (offset, corners) = (data.push_quads(quads), 6 * quads.len() as u32);
            (VertexLayout::Painted, Geometry::InFrame { offset, corners })
        }),
    }
}
