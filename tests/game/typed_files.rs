//! Files as people type them and as their tools write them.

use crate::support::{classic_room::ClassicRoom, *};

/// The room's summary, and the warnings.
fn survey(text: impl AsRef<[u8]>) -> (Value, String) {
    let scratch = Scratch::new();
    let output = hearthling().arg("room").arg(scratch.write("room.json", text)).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    (serde_json::from_slice(&output.stdout).unwrap(), stderr(&output))
}

#[test]
fn a_number_that_is_not_finite_drops_only_its_piece_however_it_is_written() {
    let classic = ClassicRoom::rectangle(4.0, 4.0)
        .furniture("BED", Vec2::ZERO, Vec3::splat(0.5), 0.0)
        .furniture("LAMP", -Vec2::ONE, Vec3::splat(0.3), 0.0)
        .in_unity_axes();
    let places = [
        (&classic, "/Rooms/0/Anchors/5/Transform/Rotation/1"),
        (&classic, "/Rooms/0/Anchors/5/VolumeBounds/Max/0"),
        (&study::capture(), "/spatialEntities/6/locatable_META/position/x"),
        (&study::capture(), "/spatialEntities/6/bounded3D_META/extent/depth"),
    ];
    for (room, place) in places {
        let mut room = room.clone();
        *room.pointer_mut(place).unwrap() = "here".into();
        for number in ["NaN", "-Infinity", "\"NaN\"", "null", "1e999", "1e39"] {
            let (summary, warnings) = survey(room.to_string().replace("\"here\"", number));
            assert!(
                summary["furniture"] == 1 && summary["floor_area_m2"] == 16.0,
                "{place} = {number}"
            );
            assert!(warnings.contains("dropped 1 piece(s)"), "{place} = {number}: {warnings}");
        }
    }
}

#[test]
fn a_broken_floor_is_dropped_and_made_from_the_walls() {
    let mut room = ClassicRoom::rectangle(4.0, 4.0).in_unity_axes();
    room["Rooms"][0]["Anchors"][0]["PlaneBoundary2D"][1][0] = Value::Null;
    let (summary, warnings) = survey(room.to_string());
    assert!(
        summary["floor_area_m2"] == 16.0 && warnings.contains("dropped 1 piece(s)"),
        "{warnings}"
    );
}

#[test]
fn an_index_that_is_negative_or_not_whole_drops_only_its_triangle() {
    for index in [json!(-1), json!(0.5), json!(1e20), Value::Null] {
        let mut room = ClassicRoom::rectangle(4.0, 4.0)
            .mesh(&[Vec3::Y, Vec3::ONE, Vec3::X], &[0, 1, 2, 2, 1, 0])
            .in_unity_axes();
        room["Rooms"][0]["Anchors"][5]["GlobalMesh"]["Indices"][0] = index;
        let (summary, warnings) = survey(room.to_string());
        assert!(
            summary["mesh_triangles"] == 1 && warnings.contains("1 triangle(s) with a bad index")
        );
    }
}

#[test]
fn a_room_reads_the_same_with_other_labels_and_keys_in_utf_16() {
    let clean = ClassicRoom::rectangle(4.0, 4.0)
        .furniture("BED", Vec2::ZERO, Vec3::ONE, 0.0)
        .in_unity_axes()
        .to_string();
    let typed = clean
        .replace("Unity", "UNITY")
        .replace("WALL_FACE", "Wall face")
        .replace("BED", "bed")
        .replace('{', r#"{"note": "NaN \" [", "#);
    let utf16: Vec<u8> =
        format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(survey(utf16), survey(clean));
}

#[test]
fn a_string_is_left_alone_when_a_number_beside_it_is_not_finite() {
    let room = ClassicRoom::rectangle(4.0, 4.0).in_unity_axes().to_string();
    let noted = room.replace('{', r#"{"note": "NaN \" 1e999 \\", "error": -Infinity, "#);
    assert_eq!(survey(noted), survey(room));
}

#[test]
fn a_save_in_utf_16_with_no_mark_is_kept_aside_whole_and_the_player_is_told_what_to_do() {
    let home = Home::lived_in();
    let save = std::fs::read_to_string(home.file("save.json")).unwrap();
    let utf16: Vec<u8> = save.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(home.file("save.json"), &utf16).unwrap();
    std::fs::write(home.file("save.backup.json"), save).unwrap();
    let told = stderr(&home.replay(&[]).output().unwrap());
    assert!(told.contains("save it again as UTF-8") && told.contains("last good one"), "{told}");
    assert_eq!(std::fs::read(home.file("save.damaged-1.json")).unwrap(), utf16);
}

#[test]
fn a_script_and_a_tuning_play_the_same_in_any_case() {
    let (room, scratch) = (Room::built_in(), Scratch::new());
    let [clean, typed] = [str::to_owned, str::to_uppercase].map(|case| {
        let steps = [
            json!({"do": case("grab"), "target": case("ball"), "hand": case("left")}),
            json!({"do": case("wait_for"), "state": case("ReadyToPlay"), "timeout": 1}),
            json!({"do": "wait_for", "events": [case("impatient")], "timeout": 2}),
        ];
        let tuning = scratch
            .write("tuning.toml", format!("\u{feff}{}", case("[play]\r\npatience_s = 1\r\n")));
        let trace = room.play_with(
            json!({"hands": case("quest"), "steps": steps}),
            &["--tuning", tuning.to_str().unwrap()],
        );
        format!("{:?}", &trace[..])
    });
    assert!(clean == typed);
}

#[test]
fn a_misspelt_field_names_itself_and_its_position() {
    let home = Home::lived_in();
    home.scratch.write("tuning.toml", "[play]\n\npatince_s = 1");
    let save = std::fs::read_to_string(home.file("save.json")).unwrap();
    std::fs::write(home.file("save.json"), save.replacen("colour", "color", 1)).unwrap();
    let told = stderr(&home.replay(&[]).output().unwrap());
    assert!(told.contains("line 3: ignoring the unknown value `play.patince_s`"), "{told}");
    assert!(told.contains("`dragons.0.colour` is missing"), "{told}");
    assert!(told.contains("unknown field `dragons.0.color`"), "{told}");
}
