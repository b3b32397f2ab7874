// A tint, times a texture and the vertices' colours where the mesh has them.

#import bevy_pbr::forward_io::VertexOutput
#ifdef IN_ROOM
#import hearthling::room::visibility
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var colour_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var colour_sampler: sampler;

@fragment
fn unlit(in: VertexOutput) -> @location(0) vec4<f32> {
    var colour = tint;
#ifdef VERTEX_UVS_A
    // A slightly finer mip level keeps small text crisp.
    colour *= textureSampleBias(colour_map, colour_sampler, in.uv, -0.5);
#endif
#ifdef VERTEX_COLORS
    colour *= in.color;
#endif
#ifdef IN_ROOM
    colour.a *= visibility(in.world_position.xyz);
#endif
    return colour;
}
