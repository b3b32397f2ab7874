// Surfaces that take no light.

fn unlit_colour(in: Fragment) -> vec4<f32> {
    // A slightly finer mip level keeps small text crisp.
    return object.tint * in.colour * textureSampleBias(colour_map, map_sampler, in.uv, -0.5);
}

@fragment
fn unlit(in: Fragment) -> @location(0) vec4<f32> {
    return unlit_colour(in);
}

// The headset shows the real world through a clear pixel.
@fragment
fn occluder(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(0.0);
}

