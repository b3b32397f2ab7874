// Writes depth and a clear pixel, so the headset shows the real world there.

#import bevy_pbr::forward_io::VertexOutput
#ifdef IN_ROOM
#import hearthling::room::is_seen_past
#endif

@fragment
fn occluder(in: VertexOutput) -> @location(0) vec4<f32> {
#ifdef IN_ROOM
    if is_seen_past(in.world_position.xyz) {
        discard;
    }
#endif
    return vec4(0.0);
}
