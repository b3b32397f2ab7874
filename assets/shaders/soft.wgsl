// Lights the dragon and its things softly: from all round, and from a window or a lamp.
// The sum stays near 1, so it needs no tone mapping.

const FROM_CEILING = vec3(0.50, 0.53, 0.58);
const FROM_FLOOR = vec3(0.54, 0.47, 0.43);
// From the viewer, so that a face turned to them is never dull.
const FILL = 0.26;
const BLAZE = vec3(1.0, 0.9, 0.68);
// The key light's least rise for each metre along the floor. `light.rs` has the same.
const LEAST_SLOPE = 0.8;

fn towards_light(point: vec3<f32>) -> vec3<f32> {
    let way = view.light - point;
    return normalize(vec3(way.x, max(way.y, LEAST_SLOPE * length(way.xz) + 0.01), way.z));
}

// A crisp round highlight of this angular radius.
fn glint(normal: vec3<f32>, at: vec3<f32>, radius: f32) -> f32 {
    let off = distance(normal, normalize(at));
    let pixel = min(fwidth(off), radius);
    return 1.0 - smoothstep(radius - pixel, radius + pixel, off);
}

fn soft_colour(in: Fragment) -> vec4<f32> {
    var colour = object.tint.rgb * textureSample(colour_map, map_sampler, in.uv).rgb;
    let finish = textureSample(finish_map, map_sampler, in.uv);
    // Squaring a colour deepens it as well as darkening it.
    colour = mix(colour, 0.45 * colour * colour, 0.85 * object.markings.x * finish.r);
    colour = mix(colour, BLAZE, 0.9 * object.markings.y * finish.b);
    let roughness = object.roughness * finish.g;
    let sun = towards_light(in.position);
    let normal = normalize(in.normal);
    let to_eye = normalize(view.eye - in.position);
    let facing = saturate(dot(normal, to_eye));

    // Light wraps past the edge of the shade, as it does on anything soft.
    let key = smoothstep(-0.35, 1.0, dot(normal, sun));
    let around = mix(FROM_FLOOR, FROM_CEILING, 0.5 + 0.5 * normal.y) + FILL * facing;
    let light = view.ambient * around + view.key * key;
    // A pale rim parts it from whatever is behind.
    let rim = pow(1.0 - facing, 3.0) * (0.16 + 0.12 * normal.y);
    let gloss = saturate(1.0 - roughness);
    let sheen = pow(saturate(dot(normal, normalize(sun + to_eye))), 4.0 + 70.0 * gloss * gloss);
    var lit = colour * light + view.ambient * (rim * (0.4 + colour) + 0.3 * gloss * gloss * sheen);

    // Eyes always catch a light, whichever way the dragon is turned.
    let side = normalize(cross(vec3(0.0, 1.0, 0.0), to_eye) + vec3(1e-4, 0.0, 0.0));
    let above = cross(to_eye, side);
    let catchlights = glint(normal, to_eye + 0.24 * side + 0.27 * above, 0.16)
        + 0.7 * glint(normal, to_eye - 0.25 * side - 0.17 * above, 0.065);
    lit = mix(lit, vec3(1.0), saturate(catchlights) * smoothstep(0.7, 0.85, gloss));
    return vec4(lit, 1.0);
}

@fragment
fn soft(in: Fragment) -> @location(0) vec4<f32> {
    return soft_colour(in);
}

