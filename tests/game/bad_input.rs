//! Bad input gets one line that names the file and the cause, and exit status 2.

use std::{path::Path, process::Command};

use crate::support::{classic_room::ClassicRoom, *};

#[track_caller]
fn assert_refused(command: &mut Command, file: &Path, cause: &str) {
    let output = command.output().unwrap();
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(
        message.contains(file.to_str().unwrap()) && message.contains(cause),
        "expected {cause}: {message}"
    );
}

#[test]
fn bad_rooms_are_refused_by_every_command() {
    let scratch = Scratch::new();
    let good = ClassicRoom::rectangle(4.0, 4.0).in_unity_axes().to_string();
    let bad_mesh = json!({"type": "scene", "spatialEntities": [{"triangleMesh_META": {"vertices": "*", "indices": ""}}]});
    let cases: [(Vec<u8>, &str); 13] = [
        (vec![], "empty"),
        (good[..good.len() / 2].into(), "cut off"),
        (b"\x89PNG\r\n\x1a\n\xff".into(), "not a text file"),
        (good.encode_utf16().flat_map(u16::to_le_bytes).collect(), "save it again as UTF-8"),
        (good.encode_utf16().flat_map(u16::to_be_bytes).collect(), "save it again as UTF-8"),
        (r#"{"Rooms": [NaN, "AAANaN"#.into(), "cut off"),
        ("<html>".into(), "not valid JSON"),
        ("[".repeat(100_000).into(), "not valid JSON"),
        (r#"{"steps": []}"#.into(), "not a room file"),
        (r#"{"Rooms": []}"#.into(), "holds no room"),
        (good.replace("FLOOR", "RUG").replace("WALL_FACE", "RUG").into(), "no floor"),
        (
            bad_mesh.to_string().into(),
            "spatialEntities[0].triangleMesh_META.vertices: not valid base64",
        ),
        (ClassicRoom::rectangle(400.0, 4.0).in_unity_axes().to_string().into(), "400 m across"),
    ];
    let script = scratch.script(&[]);
    let files = cases
        .into_iter()
        .enumerate()
        .map(|(index, (bytes, cause))| (scratch.write(&format!("{index}.json"), bytes), cause));
    for (file, cause) in files
        .chain([(scratch.path("missing.json"), "cannot read"), (scratch.path(""), "cannot read")])
    {
        assert_refused(hearthling().arg("room").arg(&file), &file, cause);
        assert_refused(hearthling().arg("--room").arg(&file), &file, cause);
        assert_refused(
            hearthling().arg("replay").arg(&script).arg("--room").arg(&file),
            &file,
            cause,
        );
    }
}

#[test]
fn a_room_too_small_for_the_dragon_is_refused() {
    let scratch = Scratch::new();
    let file = scratch
        .write("cupboard.json", ClassicRoom::rectangle(0.3, 0.3).in_unity_axes().to_string());
    assert_refused(hearthling().arg("room").arg(&file), &file, "no free floor");
    assert_refused(
        hearthling().arg("replay").arg(scratch.script(&[])).arg("--room").arg(&file),
        &file,
        "no free floor",
    );
}

#[test]
fn a_broken_piece_of_a_room_is_dropped_with_a_warning() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 4.0)
        .mesh(&[Vec3::Y, Vec3::ONE, Vec3::splat(1e30)], &[0, 1, 9, 0, 1, 2]);
    let output = hearthling()
        .arg("room")
        .arg(scratch.write("room.json", room.in_unity_axes().to_string()))
        .output()
        .unwrap();
    assert!(output.status.success());
    assert!(
        stderr(&output).contains("1 triangle(s) with a bad index")
            && stderr(&output).contains("impossible coordinates")
    );
}

#[test]
fn bad_scripts_are_refused_before_any_step_is_played() {
    let scratch = Scratch::new();
    let second_step = |step: Value| json!({"steps": [wait(1.0), step]}).to_string();
    let cases = [
        (r#"{"steps": [{"do": "wa"#.into(), "cut off"),
        (r#"{"Rooms": []}"#.into(), "not a script"),
        (r#"{"start": [1], "steps": []}"#.into(), "start"),
        (second_step(json!({"do": "thorw\n"})), "step 1: unknown variant `thorw"),
        (
            second_step(json!({"do": "wait", "secnods": 1})),
            r#"step 1: missing field `seconds`, in {"do":"wait","secnods":1}"#,
        ),
        (second_step(wait(-1.0)), "`seconds` must be from 0"),
        (second_step(json!({"do": "walk", "to": [1e300, 0]})), "`to` must be within"),
        (second_step(throw(Vec3::X * 1e6)), "`velocity` must be at most"),
        (second_step(grab("cat")), "`cat`"),
        (second_step(until("deliverd")), "`deliverd`"),
        (second_step(until_any(&[])), "expected `events` or `state`"),
    ];
    let trace = scratch.write("trace.jsonl", "an earlier trace");
    for (text, cause) in cases {
        let file = scratch.write("script.json", text);
        assert_refused(
            hearthling().arg("replay").arg(&file).arg("--trace").arg(&trace),
            &file,
            cause,
        );
    }
    assert_eq!(std::fs::read_to_string(trace).unwrap(), "an earlier trace");
}

#[test]
fn an_unknown_field_is_named_and_passed_over() {
    let scratch = Scratch::new();
    let output = hearthling()
        .arg("replay")
        .arg(scratch.script(&[json!({"do": "grab", "target": "ball", "hnad": "left"})]))
        .output()
        .unwrap();
    assert!(output.status.success());
    assert!(stderr(&output).contains("step 0: ignoring the unknown field `hnad`"));
}

#[test]
fn bad_tuning_is_refused() {
    let scratch = Scratch::new();
    let cases = [
        ("[play]\npatience_s = ", "line 2"),
        ("[play]\npatience_s = nan", "`play.patience_s` must be a number above 0"),
        ("[items]\nball_count = 1.5", "line 2: `items.ball_count` must be a number from 1 to 8"),
        ("[dragon]\nsize = 2", "line 2: `dragon.size` must be a number from 0.5 to 1.5"),
        ("[idle]\nshortest_pause_s = 9", "must not exceed longest_pause_s"),
    ];
    for (text, cause) in cases {
        let file = scratch.write("tuning.toml", text);
        assert_refused(hearthling().arg("--tuning").arg(&file), &file, cause);
    }
}

#[test]
fn outputs_never_overwrite_inputs_and_say_when_they_cannot_be_written() {
    let scratch = Scratch::new();
    let (script, nowhere) = (scratch.script(&[]), scratch.path("no/such/folder"));
    assert_refused(
        hearthling().arg("replay").arg(&script).arg("--trace").arg(&script),
        &script,
        "also an input",
    );
    assert_refused(
        hearthling().arg("replay").arg(&script).arg("--trace").arg(&nowhere),
        &nowhere,
        "cannot write",
    );
    assert_refused(hearthling().args(["room", "--png"]).arg(&nowhere), &nowhere, "cannot write");
}

#[test]
fn no_output_overwrites_any_file_of_the_run_under_any_name() {
    let home = Home::lived_in();
    let scratch = &home.scratch;
    let room =
        scratch.write("room.json", ClassicRoom::rectangle(4.0, 4.0).in_unity_axes().to_string());
    let script = scratch.script(&[json!({"do": "load_room", "file": "room.json"})]);
    let (link, earlier) = (scratch.path("link.json"), scratch.write("earlier.jsonl", "mine"));
    std::fs::hard_link(&script, &link).unwrap();
    for flag in ["--trace", "--record", "--poses"] {
        for file in [&room, &link, &home.file("save.json"), &home.file("save.backup.json")] {
            let before = [file, &earlier].map(|file| std::fs::read(file).ok());
            let other = if flag == "--trace" { "--poses" } else { "--trace" };
            let mut command = hearthling();
            command.arg("replay").arg(&script).arg("--save").arg(scratch.path("save"));
            assert_refused(
                command.arg(flag).arg(file).arg(other).arg(&earlier),
                file,
                "also an input",
            );
            assert_eq!([file, &earlier].map(|file| std::fs::read(file).ok()), before);
        }
    }
}

#[test]
fn another_kind_of_scan_is_told_which_formats_are_read() {
    let scratch = Scratch::new();
    let scans: [&[u8]; 3] =
        [b"v 0 0 0\nf 1 1 1\n", b"PK\x03\x04\xff\xfe", br#"{"walls": [], "doors": []}"#];
    for scan in scans {
        let file = scratch.write("scan", scan);
        assert_refused(hearthling().arg("room").arg(&file), &file, "an MRUK scene");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_plays_from_a_pipe_and_a_full_standard_error_changes_nothing() {
    use std::{io::Write, process::Stdio};

    for (script, status) in [(r#"{"steps": [{"do": "clap"}], "odd": 1}"#, 0), ("nonsense", 2)] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let mut command = hearthling();
        let mut game = command
            .args(["replay", "/dev/stdin"])
            .stdin(Stdio::piped())
            .stderr(full)
            .spawn()
            .unwrap();
        game.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        assert_eq!(game.wait().unwrap().code(), Some(status));
    }
}
