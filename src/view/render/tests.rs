//! Small scenes, drawn and read back.

use bevy::{camera::visibility::RenderLayers, tasks::block_on};

use super::*;
use crate::view::{light::RoomLight, textures::texture};

const SIDE_PX: u32 = 16;
const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A camera at the origin, looking along -Z.
struct Studio {
    app: App,
    image: wgpu::TextureView,
}

impl Studio {
    fn new() -> Self {
        let adapter = block_on(wgpu::Instance::default().request_adapter(&default())).unwrap();
        let (device, queue) = block_on(adapter.request_device(&default())).unwrap();
        let (gpu, format) = (Gpu::new(device, queue), TARGET_FORMATS[1]);
        let readable = wgpu::TextureUsages::COPY_SRC;
        let image = gpu.attachment("test", UVec2::splat(SIDE_PX), format, 1, readable);
        let mut app = App::new();
        app.insert_resource(Pipelines::new(&gpu, format, 4))
            .insert_resource(gpu)
            .insert_resource(ClearColor(Color::NONE))
            .init_resource::<RoomLight>()
            .add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
            .add_plugins((ImagePlugin::default(), plugin))
            .init_asset::<Mesh>();
        app.world_mut().spawn((Camera3d::default(), DrawTarget(Some(image.clone()))));
        Self { app, image }
    }

    /// Fills the view, this far away.
    fn wall(&mut self, material: Material, distance: f32) -> EntityWorldMut<'_> {
        let corners =
            [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)].map(|uv| Corner {
                position: (2.0 * uv - 1.0).extend(0.0) * distance,
                uv,
                colour: LinearRgba::WHITE,
            });
        let place = Transform::from_xyz(0.0, 0.0, -distance);
        self.app.world_mut().spawn((Quads(vec![corners]), material, place))
    }

    fn middle_pixel(&mut self) -> [u8; 4] {
        self.app.update();
        let picture = read_back(self.app.world().resource(), &self.image).unwrap();
        let pixel = picture.pixel(SIDE_PX / 2, SIDE_PX / 2).unwrap();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
    }

    fn gpu(&self) -> Gpu {
        self.app.world().resource::<Gpu>().clone()
    }
}

fn sprite(colour: LinearRgba) -> Material {
    Material::tinted(Shading::Sprite, colour)
}

#[test]
fn the_nearer_of_two_blended_things_is_on_top_whichever_came_first() {
    for (red_m, blue_m, on_top) in [(1.0, 2.0, RED), (2.0, 1.0, BLUE)] {
        let mut studio = Studio::new();
        studio.wall(sprite(LinearRgba::RED), red_m);
        studio.wall(sprite(LinearRgba::BLUE), blue_m);
        assert_eq!(studio.middle_pixel(), on_top);
    }
}

#[test]
fn an_occluder_hides_what_is_behind_it_until_it_is_gone() {
    let mut studio = Studio::new();
    studio.wall(sprite(LinearRgba::RED), 2.0);
    let shape = Mesh::from(Rectangle::new(2.0, 2.0))
        .with_removed_attribute(Mesh::ATTRIBUTE_NORMAL)
        .with_removed_attribute(Mesh::ATTRIBUTE_UV_0);
    let world = studio.app.world_mut();
    let (mesh, place) = (Mesh3d(world.add_asset(shape)), Transform::from_xyz(0.0, 0.0, -1.0));
    let occluder = world.spawn((mesh, place, Material::new(Shading::Occluder))).id();
    assert_eq!(studio.middle_pixel(), CLEAR);
    studio.app.world_mut().despawn(occluder);
    assert_eq!(studio.middle_pixel(), RED);
}

#[test]
fn nothing_is_drawn_under_a_hidden_parent_or_on_another_layer() {
    let mut studio = Studio::new();
    let parent = studio.app.world_mut().spawn((Transform::IDENTITY, Visibility::Hidden)).id();
    studio.wall(sprite(LinearRgba::RED), 2.0).insert(ChildOf(parent));
    studio.wall(sprite(LinearRgba::BLUE), 1.0).insert(RenderLayers::layer(1));
    assert_eq!(studio.middle_pixel(), CLEAR);
    studio.app.world_mut().entity_mut(parent).insert(Visibility::Inherited);
    assert_eq!(studio.middle_pixel(), RED);
}

#[test]
fn a_patch_changes_an_image_that_is_on_show() {
    let mut studio = Studio::new();
    let map = studio.app.world_mut().add_asset::<Image>(texture(8, |_| Srgba::RED));
    let image = map.id();
    studio.wall(Material::textured(Shading::Board, map), 1.0);
    assert_eq!(studio.middle_pixel(), RED);
    let patch = ImagePatch { image, corner: uvec2(2, 2), picture: texture(4, |_| Srgba::BLUE) };
    studio.app.world_mut().resource_mut::<GpuAssets>().patch(patch);
    assert_eq!(studio.middle_pixel(), BLUE);
}

#[test]
fn a_frame_may_outgrow_its_buffer() {
    let mut studio = Studio::new();
    let wall = studio.wall(sprite(LinearRgba::RED), 1.0).id();
    assert_eq!(studio.middle_pixel(), RED);
    let mut quads = studio.app.world_mut().get_mut::<Quads>(wall).unwrap();
    quads.splice(..0, vec![bytemuck::Zeroable::zeroed(); 10_000]);
    assert_eq!(studio.middle_pixel(), RED);
}

#[test]
fn a_pipeline_that_does_not_compile_ends_the_game_with_the_cause() {
    let mut studio = Studio::new();
    studio.wall(sprite(LinearRgba::RED), 1.0);
    let gpu = studio.gpu();
    studio.app.insert_resource(Pipelines::new(&gpu, TARGET_FORMATS[1], 3)).update();
    assert!(studio.app.should_exit().is_some_and(|exit| exit.is_error()));
    assert!(gpu.fault().unwrap().contains("create_render_pipeline"), "{:?}", gpu.fault());
}

#[test]
fn a_lost_device_ends_the_game_with_the_cause() {
    let mut studio = Studio::new();
    studio.wall(sprite(LinearRgba::RED), 1.0);
    assert_eq!(studio.middle_pixel(), RED);
    let gpu = studio.gpu();
    gpu.device.destroy();
    // wgpu reports the loss only once the work that was submitted has finished.
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    // Uploads to a lost device must not panic either.
    let _mesh = studio.app.world_mut().add_asset::<Mesh>(Rectangle::default());
    let _image = studio.app.world_mut().add_asset::<Image>(texture(8, |_| Srgba::RED));
    studio.app.update();
    assert!(
        read_back(&gpu, &studio.image).is_err_and(|cause| cause.to_string().contains("DeviceLost"))
    );
    assert!(studio.app.should_exit().is_some_and(|exit| exit.is_error()));
}

#[test]
fn a_mesh_that_no_pipeline_fits_ends_the_game_with_the_cause() {
    let mut studio = Studio::new();
    let world = studio.app.world_mut();
    let ball = Mesh3d(world.add_asset(Sphere::default()));
    world.spawn((ball, Material::new(Shading::Board)));
    studio.app.update();
    assert!(studio.app.should_exit().is_some_and(|exit| exit.is_error()));
    assert_eq!(studio.gpu().fault(), Some("no pipeline draws a Rigid mesh with Board shading"));
}
