// Writes depth and a clear pixel, so the headset shows the real world there.
@fragment
fn occluder() -> @location(0) vec4<f32> {
    return vec4(0.0);
}
