// What every shader is given. The files in this folder are joined into one, apart from
// `depth_copy.wgsl`, and `src/view/render/frame_data.rs` fills these structures.

struct View {
    clip_from_room: mat4x4<f32>,
    eye: vec3<f32>,
    // Always 4. A compiler that knew this would unroll the loop in `visibility`, and the registers
    // for that would cut the work that a Quest's GPU does at once by a third.
    depth_gathers: u32,
    // Where the key light is, its colour, and a factor on the light from all round.
    light: vec3<f32>,
    key: vec3<f32>,
    ambient: vec3<f32>,
    // To the depth image that was taken nearest to this eye, as (x, y, 0, 1) times the depth.
    depth_pixels_from_room: mat4x4<f32>,
    // Where that image was taken, and the angle that one of its pixels covers.
    depth_camera: vec3<f32>,
    depth_pixel_rad: f32,
    // The size of the whole depth map, and that image's left edge and width in it.
    depth_map_px: vec2<f32>,
    depth_left_px: f32,
    depth_width_px: f32,
    // The centres and radii of spheres in which depth hides nothing.
    hands: array<vec4<f32>, 2>,
}

struct Object {
    // Each `mat3x4` holds the rows of a matrix, so a vector goes on its left.
    room_from_mesh: mat3x4<f32>,
    tint: vec4<f32>,
    // How strongly the stripes and the blaze show.
    markings: vec2<f32>,
    roughness: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> object: Object;
@group(0) @binding(2) var<uniform> skin: array<mat3x4<f32>, 256>;
// In metres, with the two eyes side by side and the bottom row first. Zero is no answer.
@group(0) @binding(3) var depth_map: texture_2d<f32>;
@group(0) @binding(4) var depth_sampler: sampler;

@group(1) @binding(0) var colour_map: texture_2d<f32>;
@group(1) @binding(1) var finish_map: texture_2d<f32>;
@group(1) @binding(2) var map_sampler: sampler;

// A point of a surface, in the room.
struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
}

