//! Writes rooms in the classic MRUK format, from a description in the game's own axes.

use super::*;

#[derive(Default, Clone)]
pub struct ClassicRoom {
    /// In Unity's axes.
    anchors: Vec<Value>,
}

fn unity(point: Vec3) -> Vec3 {
    point.with_z(-point.z)
}

impl ClassicRoom {
    /// A floor with walls round it. Seen from above with +Z down, `corners` run clockwise.
    pub fn with_outline(corners: &[Vec2]) -> Self {
        // Pitched up by 270 degrees, local X is world X and local Y is the game's Z.
        let floor = json!({
            "SemanticClassifications": ["FLOOR"],
            "Transform": {"Translation": [0, 0, 0], "Rotation": [270, 0, 0], "Scale": [1, 1, 1]},
            "PlaneBounds": {"Min": [-9, -9], "Max": [9, 9]},
            "PlaneBoundary2D": corners,
        });
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.fold(Self { anchors: vec![floor] }, |room, (&from, &to)| room.wall(from, to))
    }

    pub fn rectangle(width: f32, depth: f32) -> Self {
        let half = vec2(width, depth) / 2.0;
        Self::with_outline(&[-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)])
    }

    /// A second floor, which reaches `size` from `corner` at this height.
    pub fn platform(mut self, corner: Vec2, size: Vec2, height: f32) -> Self {
        self.anchors.push(json!({
            "SemanticClassifications": ["FLOOR"],
            "Transform": {"Translation": unity(vec3(corner.x, height, corner.y)), "Rotation": [270, 0, 0], "Scale": [1, 1, 1]},
            "PlaneBounds": {"Min": [0, 0], "Max": size},
        }));
        self
    }

    /// A room with a gap behind a wardrobe, and a point over that gap.
    pub fn with_a_gap(scratch: &Scratch) -> (Room, Vec3) {
        let room = Self::rectangle(4.0, 4.0).furniture(
            "STORAGE",
            vec2(-0.8, -1.87),
            vec3(1.6, 1.0, 0.4),
            0.0,
        );
        (room.open(scratch), vec3(0.0, 1.1, -1.935))
    }

    pub fn wall(self, from: Vec2, to: Vec2) -> Self {
        self.upright("WALL_FACE", from, to, 0.0..2.5)
    }

    pub fn upright(
        mut self,
        label: &str,
        from: Vec2,
        to: Vec2,
        heights: std::ops::Range<f32>,
    ) -> Self {
        let (middle, inwards, half) =
            (from.midpoint(to), (to - from).perp(), from.distance(to) / 2.0);
        let yaw = inwards.x.atan2(-inwards.y).to_degrees();
        self.anchors.push(json!({
            "SemanticClassifications": [label],
            "Transform": {"Translation": unity(vec3(middle.x, 0.0, middle.y)), "Rotation": [0, yaw, 0], "Scale": [1, 1, 1]},
            "PlaneBounds": {"Min": [-half, heights.start], "Max": [half, heights.end]},
        }));
        self
    }

    /// A box on the floor, which reaches `size` from `corner` along its own axes.
    pub fn furniture(mut self, label: &str, corner: Vec2, size: Vec3, yaw_degrees: f32) -> Self {
        self.anchors.push(json!({
            "SemanticClassifications": [label],
            "Transform": {"Translation": unity(vec3(corner.x, size.y, corner.y)), "Rotation": [270, -yaw_degrees, 0], "Scale": [1, 1, 1]},
            "VolumeBounds": {"Min": [0, 0, -size.y], "Max": [size.x, size.z, 0]},
        }));
        self
    }

    pub fn mesh(mut self, positions: &[Vec3], indices: &[u32]) -> Self {
        self.anchors.push(json!({
            "SemanticClassifications": ["GLOBAL_MESH"],
            "Transform": {"Translation": [0, 0, 0], "Rotation": [0, 0, 0], "Scale": [1, 1, 1]},
            "GlobalMesh": {"Positions": positions.iter().copied().map(unity).collect::<Vec<_>>(), "Indices": indices},
        }));
        self
    }

    pub fn door(self, from: Vec2, to: Vec2) -> Self {
        self.upright("DOOR_FRAME", from, to, 0.0..2.0)
    }

    /// A level plane that faces up, or for a ceiling down.
    pub fn plane(mut self, label: &str, centre: Vec3, size: Vec2) -> Self {
        self.anchors.push(json!({
            "SemanticClassifications": [label],
            "Transform": {"Translation": unity(centre), "Rotation": [if label == "CEILING" { 90 } else { 270 }, 0, 0]},
            "PlaneBounds": {"Min": -size / 2.0, "Max": size / 2.0},
        }));
        self
    }

    /// A mesh of boxes, each from one corner to the other. One that is given backwards faces in.
    pub fn mesh_of_boxes(self, boxes: &[(Vec3, Vec3)]) -> Self {
        const FACES: [[u32; 4]; 6] =
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
        let corners = boxes.iter().flat_map(|&(from, to)| {
            (0..8).map(move |bits| {
                Vec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), to, from)
            })
        });
        // Unity's axes mirror the game's, and so does its winding.
        let indices = (0..boxes.len() as u32).flat_map(|index| {
            FACES
                .into_iter()
                .flat_map(move |[a, b, c, d]| [a, c, b, a, d, c].map(|corner| 8 * index + corner))
        });
        self.mesh(&corners.collect::<Vec<_>>(), &indices.collect::<Vec<_>>())
    }

    /// Moves all that it has so far.
    pub fn moved(mut self, offset: Vec3) -> Self {
        for anchor in &mut self.anchors {
            let translation = &mut anchor["Transform"]["Translation"];
            *translation =
                json!(serde_json::from_value::<Vec3>(translation.take()).unwrap() + unity(offset));
        }
        self
    }

    /// The same room in a frame of reference that is turned about the vertical, and shifted.
    pub fn in_frame(mut self, frame: glam::Affine3A) -> Self {
        let degrees =
            glam::Quat::from_affine3a(&frame).to_euler(glam::EulerRot::YXZ).0.to_degrees();
        for anchor in &mut self.anchors {
            let pose = &mut anchor["Transform"];
            let at = serde_json::from_value::<Vec3>(pose["Translation"].take()).unwrap();
            pose["Translation"] = json!(unity(frame.transform_point3(unity(at))));
            pose["Rotation"][1] = json!(pose["Rotation"][1].as_f64().unwrap() as f32 - degrees);
        }
        self
    }

    /// Gives each anchor that it has so far a UUID.
    pub fn named(mut self, name: &str) -> Self {
        for (index, anchor) in self.anchors.iter_mut().enumerate() {
            anchor["UUID"] = json!(format!("{name:0>16}{index:016x}"));
        }
        self
    }

    pub fn home_json(rooms: &[Self]) -> Value {
        let rooms: Vec<Value> = rooms.iter().map(|room| json!({"Anchors": room.anchors})).collect();
        json!({"CoordinateSystem": "Unity", "Rooms": rooms})
    }

    pub fn write_home(rooms: &[Self], scratch: &Scratch) -> PathBuf {
        scratch.write("home.json", Self::home_json(rooms).to_string())
    }

    pub fn in_unity_axes(&self) -> Value {
        json!({"CoordinateSystem": "Unity", "Rooms": [{"UUID": "0".repeat(32), "Anchors": self.anchors}]})
    }

    pub fn in_unreal_axes(&self) -> Value {
        let convert = |value: Option<&mut Value>, map: fn(Vec3) -> Vec3| {
            if let Some(value) = value {
                let length = value.as_array().unwrap().len();
                let point =
                    Vec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap_or(0.0) as f32));
                *value = json!(map(point).to_array()[..length]);
            }
        };
        let on_plane = |point: Vec3| point.with_x(-point.x) * 100.0;
        let mut anchors = self.anchors.clone();
        for anchor in &mut anchors {
            convert(anchor.pointer_mut("/Transform/Translation"), |point| point.zxy() * 100.0);
            convert(anchor.pointer_mut("/Transform/Rotation"), |angles| angles + Vec3::Y * 540.0);
            for corner in ["Min", "Max"] {
                convert(anchor.pointer_mut(&format!("/PlaneBounds/{corner}")), on_plane);
                convert(anchor.pointer_mut(&format!("/VolumeBounds/{corner}")), |point| {
                    vec3(-point.z, -point.x, point.y) * 100.0
                });
            }
            let vertices =
                anchor.pointer_mut("/GlobalMesh/Positions").and_then(Value::as_array_mut);
            for vertex in vertices.into_iter().flatten() {
                convert(Some(vertex), |point| vec3(-point.z, -point.x, point.y));
            }
            let boundary = anchor.get_mut("PlaneBoundary2D").and_then(Value::as_array_mut);
            boundary.into_iter().flatten().for_each(|point| convert(Some(point), on_plane));
        }
        json!({"CoordinateSystem": "Unreal", "Rooms": [{"Anchors": anchors}]})
    }

    pub fn open(&self, scratch: &Scratch) -> Room {
        Room::open(scratch.write("room.json", self.in_unity_axes().to_string()))
    }
}
