//! Captured hand shapes, sorted by what they mean.

use super::shape::{Poses, Shape};
use crate::support::*;

pub fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(data_file("hands", name)).unwrap()).unwrap()
}

pub fn point(numbers: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| numbers[axis].as_f64().unwrap() as f32))
}

pub fn points(list: &Value) -> Vec<Vec3> {
    list.as_array().unwrap().iter().map(point).collect()
}

pub fn load() -> Poses {
    let mut named: Vec<(String, Shape)> = Vec::new();
    for side in ["left", "right"] {
        for pose in read(&format!("handy-poses-{side}")).as_array().unwrap() {
            let shape = Shape::from_webxr(&points(&pose["jointPositions"]), side == "left");
            named.push((pose["names"][0].as_str().unwrap().into(), shape));
        }
    }
    for (name, joints) in read("xrblocks-poses").as_object().unwrap() {
        let (side, name) = name.split_once("_hand_").unwrap();
        named.push((name.into(), Shape::from_webxr(&points(joints), side == "left")));
    }
    for (name, joints) in read("handvector-poses-left").as_object().unwrap() {
        named.push((name.clone(), Shape::from_webxr(&points(joints), true)));
    }
    let all = |names: &[&str]| {
        let shapes = named.iter().filter(|(name, _)| names.contains(&name.as_str()));
        shapes.map(|(_, shape)| *shape).collect()
    };
    Poses {
        relaxed: all(&["rest", "relaxed"]),
        flat: all(&["flat", "flare", "asl 5", "palm"]),
        pinch: all(&["pinch", "pinching", "grab", "ok", "asl f", "asl o", "asl 9"]),
        fist: all(&["fist", "asl a", "asl s", "asl t"]),
        point: all(&["point", "pointing", "asl 1", "asl d", "asl z"]),
        victory: all(&["peace", "victory", "asl 2", "asl u", "asl v"]),
        other: all(&[
            "devil",
            "love",
            "rock",
            "call me",
            "thumb",
            "thumbs_up",
            "thumbs_down",
            "vulcan",
            "asl b",
            "asl c",
            "asl w",
            "asl y",
        ]),
    }
}
