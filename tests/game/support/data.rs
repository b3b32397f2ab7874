//! The real scans and hands, which are not in the repository.

use std::sync::OnceLock;

use super::*;

/// Each real scan's name, and its [`Room::far`].
pub const SCANS: [(&str, Vec3); 5] = [
    ("living_room", vec3(1.687, 0.06, -1.514)),
    ("meeting_room", vec3(-0.062, 0.097, 0.617)),
    ("office_small", vec3(-0.474, 0.106, 0.165)),
    ("InnerWalls", vec3(0.389, 0.06, 1.486)),
    ("MultiFloor", vec3(1.354, 0.032, 2.65)),
];

/// A test that cannot find its data fails, so it must name that data in `in_rooms!` or `data_sweeps!`.
#[track_caller]
pub fn data_path(path: &str) -> PathBuf {
    let data =
        std::env::var_os("HEARTHLING_TEST_DATA").map_or("../shared/data".into(), PathBuf::from);
    let file = data.join(path);
    assert!(file.exists(), "this test needs {}: see CONTRIBUTING.md", file.display());
    file.canonicalize().unwrap()
}

#[track_caller]
pub fn data_file(folder: &str, name: &str) -> PathBuf {
    data_path(&format!("{folder}/{name}.json"))
}

impl Room {
    /// One of the [`SCANS`].
    pub fn scanned(name: &str) -> Self {
        static ROOMS: [OnceLock<Room>; SCANS.len()] = [const { OnceLock::new() }; SCANS.len()];
        let index = SCANS.iter().position(|(own, _)| *own == name).expect("it is a scan's name");
        let room = ROOMS[index].get_or_init(|| {
            let (room, far) = (Room::open(data_file("rooms", name)), SCANS[index].1);
            let scan = room.scan().expect("it has triangles to check the dragon against");
            assert!(scan::floor_below(scan, far).is_some(), "{far} is not above open floor");
            room.with_far(far)
        });
        room.clone()
    }
}
