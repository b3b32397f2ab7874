// Lights the dragon and its things softly: from all round, and from a window or a lamp.
// The sum stays near 1, so it needs no tone mapping.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
#import hearthling::room::{room, towards_light, visibility}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> roughest: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var colour_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var colour_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var roughness_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var roughness_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var<uniform> markings: vec4<f32>;

const FROM_CEILING = vec3(0.50, 0.53, 0.58);
const FROM_FLOOR = vec3(0.54, 0.47, 0.43);
// From the viewer, so that a face turned to them is never dull.
const FILL = 0.26;
const BLAZE = vec3(1.0, 0.9, 0.68);

// A crisp round highlight of this angular radius.
fn glint(normal: vec3<f32>, at: vec3<f32>, radius: f32) -> f32 {
    let off = distance(normal, normalize(at));
    let pixel = min(fwidth(off), radius);
    return 1.0 - smoothstep(radius - pixel, radius + pixel, off);
}

@fragment
fn soft(in: VertexOutput) -> @location(0) vec4<f32> {
    var colour = tint.rgb * textureSample(colour_map, colour_sampler, in.uv).rgb;
    let finish = textureSample(roughness_map, roughness_sampler, in.uv);
    // Squaring a colour deepens it as well as darkening it.
    colour = mix(colour, 0.45 * colour * colour, 0.85 * markings.x * finish.r);
    colour = mix(colour, BLAZE, 0.9 * markings.y * finish.b);
    let roughness = roughest.x * finish.g;
    let sun = towards_light(in.world_position.xyz);
    let normal = normalize(in.world_normal);
    let to_eye = normalize(view.world_position - in.world_position.xyz);
    let facing = saturate(dot(normal, to_eye));

    // Light wraps past the edge of the shade, as it does on anything soft.
    let key = smoothstep(-0.35, 1.0, dot(normal, sun));
    let around = mix(FROM_FLOOR, FROM_CEILING, 0.5 + 0.5 * normal.y) + FILL * facing;
    let light = room.ambient.rgb * around + room.key.rgb * key;
    // A pale rim parts it from whatever is behind.
    let rim = pow(1.0 - facing, 3.0) * (0.16 + 0.12 * normal.y);
    let gloss = saturate(1.0 - roughness);
    let sheen = pow(saturate(dot(normal, normalize(sun + to_eye))), 4.0 + 70.0 * gloss * gloss);
    var lit = colour * light + room.ambient.rgb * (rim * (0.4 + colour) + 0.3 * gloss * gloss * sheen);

    // Eyes always catch a light, whichever way the dragon is turned.
    let side = normalize(cross(vec3(0.0, 1.0, 0.0), to_eye) + vec3(1e-4, 0.0, 0.0));
    let above = cross(to_eye, side);
    let catchlights = glint(normal, to_eye + 0.24 * side + 0.27 * above, 0.16)
        + 0.7 * glint(normal, to_eye - 0.25 * side - 0.17 * above, 0.065);
    lit = mix(lit, vec3(1.0), saturate(catchlights) * smoothstep(0.7, 0.85, gloss));
    // The eye's image is premultiplied, so the real room shows through what is left.
    return vec4(lit, 1.0) * visibility(in.world_position.xyz);
}
