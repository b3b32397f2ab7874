// The fragment shaders that live depth can hide.

// The nearest and the farthest depths that are believed.
const TRUSTED_M = vec2(0.2, 4.0);
// How much nearer the room must be to hide something: metres, and share of the distance.
const BIAS = vec2(0.03, 0.025);
// How far above the scanned surface the real one may be, without hiding what rests on it.
const RISE_M = 0.04;
// The most bias that allows for that, in a level gaze.
const MOST_BIAS_M = 0.4;
// The share of the distance over which a thing fades as it goes behind another.
const FADE = 0.03;
// The depth of the rim over which a hand's sphere begins to hide things again.
const HAND_FADE_M = 0.06;

// A point of the room, as the depth camera of this eye saw it.
struct Sighting {
    is_in_view: bool,
    // In the depth map.
    texel: vec2<f32>,
    depth: f32,
    // Depths within this of the point's own may be the surface that it is on.
    bias: f32,
}

fn sight(point: vec3<f32>) -> Sighting {
    let seen = view.depth_pixels_from_room * vec4(point, 1.0);
    let pixel = seen.xy / seen.w;

    // Along a slanting line of sight, a small rise of the floor is a large change of depth.
    let slope = max((view.depth_camera.y - point.y) / seen.w, 1e-3);
    let resting = min((RISE_M + 1.5 * view.depth_pixel_rad * seen.w) / slope, MOST_BIAS_M);
    return Sighting(
        seen.w > 0.0 && all(pixel > vec2(2.0)) && all(pixel < vec2(view.depth_width_px - 2.0)),
        pixel + vec2(view.depth_left_px, 0.0),
        seen.w,
        max(BIAS.x + BIAS.y * seen.w, resting),
    );
}

// The four texels that meet at a corner, as (upper left, upper right, lower right, lower left).
fn depths_around(corner: vec2<f32>) -> vec4<f32> {
    return textureGather(0, depth_map, depth_sampler, corner / view.depth_map_px);
}

// From 0, well inside a sphere, to 1 outside it.
fn outside(sphere: vec4<f32>, point: vec3<f32>) -> f32 {
    return saturate(1.0 + (distance(point, sphere.xyz) - sphere.w) / HAND_FADE_M);
}

// From 0, where the real room is in front of a point, to 1.
fn visibility(point: vec3<f32>) -> f32 {
    let seen = sight(point);
    if !seen.is_in_view {
        return 1.0;
    }
    // Each of 4 x 4 texels is compared alone, as a blend of two depths would be a third surface.
    let corner = round(seen.texel);
    let off = seen.texel - corner;
    let per_metre = 1.0 / (FADE * seen.depth);
    let hides_within = min(seen.depth - seen.bias, TRUSTED_M.y);
    var hidden = 0.0;
    var answered = 0.0;
    for (var quarter = 0u; quarter < view.depth_gathers; quarter++) {
        let way = select(vec2(-1.0), vec2(1.0), vec2((quarter & 1u) == 1u, quarter > 1u));
        let depths = depths_around(corner + way);
        let x = 2.0 - abs(way.x + vec2(-0.5, 0.5) - off.x);
        let y = 2.0 - abs(way.y + vec2(-0.5, 0.5) - off.y);
        let weights = select(vec4(0.0), x.xyyx * y.yyxx, depths >= vec4(TRUSTED_M.x));
        hidden += dot(weights, saturate((hides_within - depths) * per_metre));
        answered += dot(weights, vec4(1.0));
    }
    // A small hole takes the answer of the texels round it. The weights add up to 16.
    let counts = outside(view.hands[0], point) * outside(view.hands[1], point);
    return 1.0 - counts * smoothstep(0.1, 0.9, hidden / max(answered, 2.0));
}

// Whether depth clearly sees past a point of the scan, which is then no longer there.
fn is_seen_past(point: vec3<f32>) -> bool {
    let seen = sight(point);
    let depths = depths_around(round(seen.texel));
    let is_past = depths > vec4(seen.depth + 2.0 * seen.bias);
    let is_hole = depths < vec4(TRUSTED_M.x);
    return seen.is_in_view && seen.depth < TRUSTED_M.y && any(is_past) && all(is_past | is_hole);
}

// The eye's image is premultiplied, so the real room shows through what is left.
@fragment
fn soft_in_depth(in: Fragment) -> @location(0) vec4<f32> {
    // This comes first, so that its registers are free again for the lighting.
    let shown = visibility(in.position);
    return soft_colour(in) * shown;
}

@fragment
fn unlit_in_depth(in: Fragment) -> @location(0) vec4<f32> {
    return unlit_colour(in) * vec4(1.0, 1.0, 1.0, visibility(in.position));
}

@fragment
fn occluder_in_depth(in: Fragment) -> @location(0) vec4<f32> {
    if is_seen_past(in.position) {
        discard;
    }
    return vec4(0.0);
}
