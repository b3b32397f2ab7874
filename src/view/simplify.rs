//! Reduces a scan to a number of triangles that a headset can afford to draw.

use bevy::{platform::collections::HashMap, prelude::*};
use optimesh::simplifier::{
    SIMPLIFY_ERROR_ABSOLUTE, SimplifyTarget, VertexData, simplify, simplify_scale, simplify_sloppy,
};

/// The most that a simplified surface is lowered by. Any more would show at a table's edge.
const DEEPEST_SINK_M: f32 = 0.02;

pub struct IndexedMesh {
    pub positions: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
}

impl IndexedMesh {
    /// Triangles share their equal corners, which leaves a sixth as many for each eye to transform.
    pub fn welded(triangles: impl IntoIterator<Item = Triangle3d>) -> Self {
        let (mut positions, mut index_of) = (Vec::new(), HashMap::new());
        let corners = triangles.into_iter().flat_map(|triangle| triangle.vertices);
        let indices = corners.map(|corner| {
            *index_of.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                positions.push(corner.to_array());
                positions.len() as u32 - 1
            })
        });
        Self { indices: indices.collect(), positions }
    }

    /// The result is lowered by its error, so that it does not hide the feet and shadows on top.
    pub fn simplified(self, most_triangles: usize) -> Self {
        let target_index_count = 3 * most_triangles;
        if self.indices.len() <= target_index_count {
            return self;
        }
        let (positions, count) = (self.positions.as_flattened(), self.positions.len());
        let vertices = VertexData { positions, count, stride: size_of::<[f32; 3]>() };
        let options = SIMPLIFY_ERROR_ABSOLUTE;
        let target = SimplifyTarget { target_index_count, target_error: DEEPEST_SINK_M, options };
        let mut kept = vec![0; self.indices.len()];
        let (mut length, mut error_m) = simplify(&mut kept, &self.indices, &vertices, &target);
        // Collapsing edges keeps every separate scrap and sharp detail. Merging on a grid does not,
        // and so reaches any count.
        if length > target_index_count {
            let collapsed = kept[..length].to_vec();
            let error;
            (length, error) =
                simplify_sloppy(&mut kept, &collapsed, &vertices, None, target_index_count, 1.0);
            error_m += error * simplify_scale(positions, count, vertices.stride);
        }
        let sink = Vec3::Y * error_m.min(DEEPEST_SINK_M);
        let corner = |index: u32| Vec3::from(self.positions[index as usize]) - sink;
        let triangles = kept[..length].as_chunks().0.iter();
        Self::welded(triangles.map(|indices| Triangle3d { vertices: indices.map(corner) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A floor 6 m square with ripples of 4 mm, and a mound of 0.4 m in its middle.
    fn height(point: Vec2) -> f32 {
        0.002 * ((point.x * 31.0).sin() + (point.y * 23.0).cos())
            + 0.4 * (-4.0 * point.length_squared()).exp()
    }

    fn ground(cells: u32) -> impl Iterator<Item = Triangle3d> {
        let corner = move |cell: UVec2| {
            let point = (cell.as_vec2() / cells as f32 - 0.5) * 6.0;
            vec3(point.x, height(point), point.y)
        };
        (0..cells * cells).flat_map(move |cell| {
            let [a, b, c, d] = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X]
                .map(|step| corner(uvec2(cell % cells, cell / cells) + step));
            [Triangle3d::new(a, b, c), Triangle3d::new(a, c, d)]
        })
    }

    fn triangles(mesh: &IndexedMesh) -> impl Iterator<Item = Triangle3d> {
        let corner = |index: u32| Vec3::from(mesh.positions[index as usize]);
        mesh.indices.as_chunks().0.iter().map(move |at| Triangle3d { vertices: at.map(corner) })
    }

    #[test]
    fn a_dense_scan_keeps_its_shape_and_stays_under_the_shadows() {
        let mesh = IndexedMesh::welded(ground(200)).simplified(8_000);
        assert!((7_000..=8_000).contains(&triangles(&mesh).count()));
        for middle in triangles(&mesh).map(|triangle| triangle.centroid()) {
            let rise = middle.y - height(middle.xz());
            assert!((-0.02..0.005).contains(&rise), "{rise} m at {middle}");
        }
        let area: f32 = triangles(&mesh).map(|triangle| triangle.area()).sum();
        assert!(area > 35.9, "{area}");
    }

    #[test]
    fn a_scan_of_loose_scraps_also_meets_the_budget() {
        let scraps = ground(150).enumerate().map(|(index, triangle)| Triangle3d {
            vertices: triangle.vertices.map(|corner| corner + Vec3::Y * 1e-6 * index as f32),
        });
        let mesh = IndexedMesh::welded(scraps).simplified(2_000);
        assert!((500..=2_000).contains(&triangles(&mesh).count()));
    }

    #[test]
    fn a_small_scan_is_left_as_it_is() {
        assert!(triangles(&IndexedMesh::welded(ground(10)).simplified(200)).eq(ground(10)));
    }
}
