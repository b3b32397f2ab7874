// A vertex shader for each `VertexLayout`.

fn placed(room_from_mesh: mat3x4<f32>, position: vec3<f32>, normal: vec3<f32>, uv: vec2<f32>) -> Fragment {
    let point = vec4(position, 1.0) * room_from_mesh;
    // Cofactors keep a normal square to a surface that has been stretched.
    let x = room_from_mesh[0].xyz;
    let y = room_from_mesh[1].xyz;
    let z = room_from_mesh[2].xyz;
    let turned = normal * mat3x3(cross(y, z), cross(z, x), cross(x, y));
    return Fragment(view.clip_from_room * vec4(point, 1.0), point, normalize(turned), uv, vec4(1.0));
}

@vertex
fn bare(@location(0) position: vec3<f32>) -> Fragment {
    return placed(object.room_from_mesh, position, vec3(0.0, 1.0, 0.0), vec2(0.0));
}

@vertex
fn painted(@location(0) position: vec3<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    var out = placed(object.room_from_mesh, position, vec3(0.0, 1.0, 0.0), uv);
    out.colour = colour;
    return out;
}

@vertex
fn on_screen(@location(0) position: vec3<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    return Fragment(vec4(position.xy, 1.0, 1.0), position, vec3(0.0), uv, colour);
}

@vertex
fn rigid(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) uv: vec2<f32>) -> Fragment {
    return placed(object.room_from_mesh, position, normal, uv);
}

@vertex
fn skinned(
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) weights: vec4<f32>,
    @location(4) joints: vec4<u32>,
) -> Fragment {
    // Weights that add up to a little more or less than 1 would move a vertex that is far from the origin.
    let shares = weights / dot(weights, vec4(1.0));
    let room_from_mesh = shares.x * skin[joints.x] + shares.y * skin[joints.y]
        + shares.z * skin[joints.z] + shares.w * skin[joints.w];
    return placed(room_from_mesh, position, normal, uv);
}

