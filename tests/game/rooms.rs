//! Reading the three room formats.

use crate::support::{classic_room::ClassicRoom, *};

fn l_shaped() -> ClassicRoom {
    let corners = [(-2.0, -2.0), (3.0, -2.0), (3.0, 0.5), (1.0, 0.5), (1.0, 2.0), (-2.0, 2.0)];
    ClassicRoom::with_outline(&corners.map(Vec2::from))
        .furniture("COUCH", vec2(-1.9, -1.9), vec3(2.0, 0.8, 0.9), 0.0)
        .furniture("table", vec2(1.5, -1.0), vec3(1.0, 0.7, 0.6), 30.0)
        .furniture("HARPSICHORD", vec2(-1.9, 1.4), vec3(0.5, 0.5, 0.5), 0.0)
}

fn a_real_scan_has_its_known_area_and_contents(room: &Room) {
    let scans = [
        ("living_room", 25.7, 6, 8, 62_102),
        ("meeting_room", 21.2, 8, 2, 16_704),
        ("office_small", 5.9, 4, 3, 3822),
        ("InnerWalls", 5.5, 8, 2, 4020),
        ("MultiFloor", 38.3, 4, 0, 22_850),
    ];
    let stem = room.file.as_ref().unwrap().file_stem().unwrap();
    let (name, area, walls, furniture, triangles) =
        scans.into_iter().find(|(name, ..)| stem == *name).unwrap();
    assert_within(name, room.figure("floor_area_m2"), 0.98 * area..=1.02 * area);
    assert_within(name, room.figure("walkable_area_m2"), 0.3 * area..=0.8 * area);
    assert_eq!(
        ["walls", "furniture", "mesh_triangles"].map(|count| room.figure(count) as u32),
        [walls, furniture, triangles]
    );
}

fn a_real_scan_without_its_mesh_is_played_from_its_boxes(whole: &Room) {
    let text = std::fs::read(whole.file.as_ref().unwrap()).unwrap();
    let mut json: Value = serde_json::from_slice(&text).unwrap();
    let has_mesh = |entity: &Value| {
        entity.as_object().unwrap().keys().any(|key| key.starts_with("triangleMesh"))
    };
    json["spatialEntities"].as_array_mut().unwrap().retain(|entity| !has_mesh(entity));
    let scratch = Scratch::new();
    let room = Room::open(scratch.write("boxes.json", json.to_string()));
    assert_eq!(room.figure("mesh_triangles"), 0.0);
    let trace = room.play(&[
        grab("ball"),
        drop_at(whole.far()),
        walk(room.start().xz()),
        until("delivered"),
        wait(60.0),
    ]);
    let boxes = room.all_volumes();
    assert!(!boxes.is_empty());
    assert!(boxes.iter().all(|volume| {
        trace.iter().all(|frame| volume.distance(frame.pet().pos + Vec3::Y * 0.2) > 0.08)
    }));
}

#[test]
fn classic_rooms_read_the_same_in_unity_and_unreal_axes() {
    for json in [l_shaped().in_unity_axes(), l_shaped().in_unreal_axes()] {
        let scratch = Scratch::new();
        let room = Room::open(scratch.write("room.json", json.to_string()));
        assert_within("the floor", room.figure("floor_area_m2"), 16.99..=17.01);
        assert_within("the walkable floor", room.figure("walkable_area_m2"), 9.5..=12.0);
        assert_eq!(room.volumes("OTHER").len(), 1);
        let table = &room.volumes("TABLE")[0];
        let centre = vec3(1.5, 0.0, -1.0)
            + glam::Quat::from_rotation_y(30_f32.to_radians()) * vec3(0.5, 0.35, 0.3);
        assert!(
            table.centre.distance(centre) < 0.005
                && table.size.distance(vec3(1.0, 0.7, 0.6)) < 0.005,
            "{table:?}"
        );
        assert_within("the table's yaw", table.yaw_degrees, 29.9..=30.1);
        let trace = room.play(&[
            grab("ball"),
            drop_at(vec3(0.5, 0.1, 1.6)),
            walk(vec2(2.5, 0.1)),
            until("delivered"),
        ]);
        assert!(table.distance(trace[0].food().pos) < 0.05);
    }
}

#[test]
fn a_mesh_adds_clutter_that_has_no_box_whichever_way_it_is_wound() {
    let floor = [(-2.0, -2.0), (-2.0, 2.0), (2.0, 2.0), (2.0, -2.0)].map(|(x, z)| vec3(x, 0.0, z));
    let positions =
        [floor.as_slice(), &floor.map(|corner| corner / 4.0), &[Vec3::Y * 1.5]].concat();
    let ring = (0..4).flat_map(|a| {
        let b = (a + 1) % 4;
        [a, b, b + 4, a, b + 4, a + 4, a + 4, b + 4, 8]
    });
    let indices: Vec<u32> = ring.collect();
    for indices in [indices.clone(), indices.into_iter().rev().collect()] {
        let scratch = Scratch::new();
        let room = ClassicRoom::rectangle(4.0, 4.0).mesh(&positions, &indices).open(&scratch);
        assert_eq!(room.figure("mesh_triangles"), 12.0);
        assert_within("the walkable floor", room.figure("walkable_area_m2"), 11.0..=12.2);
        assert!(
            room.play(&[wait(120.0)])
                .iter()
                .all(|frame| frame.pet().pos.xz().abs().max_element() > 0.55)
        );
    }
}

#[test]
fn of_several_rooms_the_one_round_the_origin_is_used() {
    let elsewhere = ClassicRoom::with_outline(
        &[(5.0, 0.0), (7.0, 0.0), (7.0, 2.0), (5.0, 2.0)].map(Vec2::from),
    );
    let mut json = elsewhere.in_unity_axes();
    json["Rooms"].as_array_mut().unwrap().push(l_shaped().in_unity_axes()["Rooms"][0].take());
    let scratch = Scratch::new();
    assert_eq!(
        Room::open(scratch.write("two.json", json.to_string())).figure("floor_area_m2"),
        17.0
    );
}

#[test]
fn a_room_reads_the_same_however_an_editor_saved_it() {
    let text = serde_json::to_string_pretty(&l_shaped().in_unity_axes()).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let saved = [
        text.clone().into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let scratch = Scratch::new();
    let summaries = saved.map(|bytes: Vec<u8>| {
        hearthling().arg("room").arg(scratch.write("room.txt", bytes)).output().unwrap().stdout
    });
    assert!(!summaries[0].is_empty() && summaries.iter().all(|summary| *summary == summaries[0]));
}

#[test]
fn the_plan_shows_the_navmesh_and_the_furniture() {
    let scratch = Scratch::new();
    assert!(
        hearthling()
            .args(["room", "--png"])
            .arg(scratch.path("plan.png"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let plan = tiny_skia::Pixmap::load_png(scratch.path("plan.png")).unwrap();
    let share = |test: fn(u8, u8) -> bool| {
        plan.pixels().iter().filter(|pixel| test(pixel.red(), pixel.green())).count() as f32
            / plan.pixels().len() as f32
    };
    assert_within("the green share", share(|red, green| green.saturating_sub(red) > 40), 0.3..=0.5);
    assert_within(
        "the orange share",
        share(|red, green| red.saturating_sub(green) > 30),
        0.05..=0.2,
    );
}

in_rooms!(
    a_real_scan_has_its_known_area_and_contents:
    living_room, meeting_room, office_small, InnerWalls, MultiFloor
);
in_rooms!(a_real_scan_without_its_mesh_is_played_from_its_boxes: living_room, InnerWalls);
