// Copies both layers of a runtime's depth image side by side, and turns them into metres.

@group(0) @binding(0) var image: texture_depth_2d_array;
// The near plane, the share of the far plane's distance that lies beyond it, and each copy's side.
@group(0) @binding(1) var<uniform> lens: vec4<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy(@builtin(position) place: vec4<f32>) -> @location(0) vec4<f32> {
    let share = place.xy / lens.z;
    let texel = vec2<i32>(fract(share) * vec2<f32>(textureDimensions(image)));
    let stored = textureLoad(image, texel, i32(share.x), 0);
    let has_answer = stored > 0.0 && stored < 1.0;
    return vec4(select(0.0, lens.x / (1.0 - stored * lens.y), has_answer));
}
