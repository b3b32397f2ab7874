// A drawn hand: matte, with a rim that parts its fingers, and fading away along the wrist.

@fragment
fn hand(in: Fragment) -> @location(0) vec4<f32> {
    let normal = normalize(in.normal);
    let facing = saturate(dot(normal, normalize(view.eye - in.position)));
    let light = 0.42 + 0.2 * normal.y + 0.42 * smoothstep(0.05, 0.85, facing);
    // What is see-through keeps its outline.
    let opacity = mix(1.0, object.tint.a, smoothstep(0.0, 0.6, facing));
    return vec4(object.tint.rgb * light, opacity * in.uv.x);
}

