//! Draws convex faces into a depth picture.
//!
//! Under qemu the layer is not optimised, and each step of an iterator is several calls. So loops
//! over pixels, here and in the sensor, are written with `while`.

use glam::{Affine3A, Vec3, vec2};
use openxr_sys as xr;

/// Neither square nor a Quest 3's size, which an app must not assume.
pub const WIDTH: usize = 112;
pub const HEIGHT: usize = 96;
pub const NEAR_M: f32 = 0.1;

/// The corners of a flat, convex polygon, in order. It is seen from both sides.
pub type Face = Vec<Vec3>;

pub struct Camera {
    pub pose: Affine3A,
    pub fov: xr::Fovf,
}

/// Each pixel's nearness, from the bottom row up. That is 1 over the metres along -Z, which is
/// linear across a face's picture, or 0 where there is nothing.
pub fn draw(camera: &Camera, faces: &[Face]) -> Vec<f32> {
    let xr::Fovf { angle_left, angle_right, angle_up, angle_down } = camera.fov;
    let low = vec2(angle_left.tan(), angle_down.tan());
    let scale = vec2(WIDTH as f32, HEIGHT as f32) / (vec2(angle_right.tan(), angle_up.tan()) - low);
    let project =
        |point: Vec3| ((point.truncate() / -point.z - low) * scale).extend(-1.0 / point.z);
    let to_camera = camera.pose.inverse();

    let (mut picture, mut outline) = (vec![0.0; WIDTH * HEIGHT], Vec::new());
    for face in faces {
        outline.clear();
        for ends in edges(face) {
            let [from, to] = ends.map(|corner| to_camera.transform_point3(corner));
            let [from_is_seen, to_is_seen] = [from.z < -NEAR_M, to.z < -NEAR_M];
            if from_is_seen {
                outline.push(project(from));
            }
            if from_is_seen != to_is_seen {
                outline.push(project(from.lerp(to, (-NEAR_M - from.z) / (to.z - from.z))));
            }
        }
        fill(&outline, &mut picture);
    }
    picture
}

fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// The first pixel whose middle is at or past a coordinate.
fn pixel_from(coordinate: f32, size: usize) -> usize {
    ((coordinate - 0.5).ceil() as usize).min(size)
}

/// Each corner is a place in pixels, and a nearness.
fn fill(outline: &[Vec3], picture: &mut [f32]) {
    let heights = || outline.iter().map(|corner| corner.y);
    let (bottom, top) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
    for row in pixel_from(bottom, HEIGHT)..pixel_from(top, HEIGHT) {
        let y = row as f32 + 0.5;
        let mut crossings = edges(outline)
            .filter(|[from, to]| (from.y <= y) != (to.y <= y))
            .map(|[from, to]| from.lerp(to, (y - from.y) / (to.y - from.y)));
        let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else {
            continue;
        };
        let (left, right) = if one.x < other.x { (one, other) } else { (other, one) };
        let (mut column, end) = (pixel_from(left.x, WIDTH), pixel_from(right.x, WIDTH));
        let slope = (right.z - left.z) / (right.x - left.x);
        while column < end {
            let nearness = left.z + slope * (column as f32 + 0.5 - left.x);
            if nearness > picture[row * WIDTH + column] {
                picture[row * WIDTH + column] = nearness;
            }
            column += 1;
        }
    }
}
