//! Draws the room, which on a desktop stands in for the real one. A scan's own mesh is torn and
//! lumpy, so it is drawn as a clean model that is fitted to the mesh.

mod clutter;
mod furniture;
mod outdoors;
mod shading;
mod shell;

use std::sync::Arc;

use bevy::{
    camera::visibility::RenderLayers,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    DRAWN_WORLD_LAYER, ViewSystems,
    render::{Material, Shading},
    textures::texture,
};
use crate::world::{baked_home::BakedHome, home::Home, solid::Solid};

pub fn plugin(app: &mut App) {
    let show_room = show_room.run_if(resource_exists::<ShadingTask>);
    let systems =
        (start_shading.run_if(is_seen), show_things, show_room, outdoors::draw.run_if(is_seen));
    app.add_systems(Startup, outdoors::spawn)
        .add_systems(Update, systems.chain().in_set(ViewSystems::Props));
}

/// Whether the room is on show.
pub fn is_ready(world: &mut World) -> bool {
    world.query::<&DrawnRoom>().iter(world).next().is_some()
}

#[derive(Resource)]
struct ShadingTask(Task<shading::RoomMeshes>);

#[derive(Component)]
pub struct DrawnRoom;

/// What to draw in place of the home that the game plays in, where the two differ.
#[derive(Resource, Clone)]
pub struct DrawnHome {
    pub home: Arc<Home>,
    pub solid: Solid,
}

/// Something that moves about the drawn room, as coloured triangles.
#[derive(Component)]
#[require(Transform)]
pub struct DrawnThing(pub Vec<(Triangle3d, Srgba)>);

/// Whether any camera sees the drawn room. Over passthrough, none does.
fn is_seen(cameras: Query<&RenderLayers, With<Camera>>) -> bool {
    cameras.iter().any(|layers| layers.intersects(&RenderLayers::layer(DRAWN_WORLD_LAYER)))
}

fn start_shading(
    mut commands: Commands,
    baked_home: Res<BakedHome>,
    drawn: Option<Res<DrawnHome>>,
) {
    let (home, solid) = match drawn {
        Some(drawn) if drawn.is_changed() => (Arc::clone(&drawn.home), drawn.solid.clone()),
        None if baked_home.is_changed() => (Arc::clone(&baked_home.home), baked_home.solid.clone()),
        _ => return,
    };
    commands.insert_resource(ShadingTask(
        AsyncComputeTaskPool::get().spawn(async move { shading::build(&home, &solid) }),
    ));
}

fn show_room(
    mut commands: Commands,
    mut shading: ResMut<ShadingTask>,
    old: Query<Entity, With<DrawnRoom>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some(room) = check_ready(&mut shading.0) else {
        return;
    };
    commands.remove_resource::<ShadingTask>();
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    for (mesh, texture) in [(room.floor, images.add(floorboards())), (room.rest, default())] {
        commands.spawn((
            Name::new("Drawn room"),
            DrawnRoom,
            RenderLayers::layer(DRAWN_WORLD_LAYER),
            Mesh3d(meshes.add(mesh)),
            Material::textured(Shading::Painted, texture),
        ));
    }
}

fn show_things(
    mut commands: Commands,
    things: Query<(Entity, &DrawnThing), Added<DrawnThing>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (entity, thing) in &things {
        commands.entity(entity).insert((
            RenderLayers::layer(DRAWN_WORLD_LAYER),
            Mesh3d(meshes.add(shading::thing(&thing.0))),
            Material::new(Shading::Painted),
        ));
    }
}

/// Floorboards give the eye a scale and a sense of depth.
fn floorboards() -> Image {
    const TONES: [f32; 8] = [1.0, 0.94, 0.98, 0.91, 0.97, 0.93, 1.0, 0.95];
    let mut image = texture(256, |point| {
        let across = point.y * TONES.len() as f32;
        let along = (point.x + across.floor() * 0.375).fract();
        let seam = across.fract() < 0.04 || along < 0.004;
        Srgba::gray(if seam { 0.84 } else { TONES[across as usize] })
    });
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
