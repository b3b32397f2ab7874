//! Each limit is a quick, clear refusal, under caps on memory and time.

use std::path::Path;

use crate::support::{classic_room::ClassicRoom, *};

#[track_caller]
fn assert_refused(arguments: &[&str], file: &Path, cause: &str) {
    let output = capped(hearthling().args(arguments).arg(file), 1024, 10);
    let message = stderr(&output);
    assert!(
        output.status.code() == Some(2) && message.lines().count() == 1 && message.contains(cause),
        "expected {cause}: {}: {message}",
        output.status
    );
}

#[test]
fn a_file_that_is_too_large_or_endless_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.path("large");
    for (arguments, mib) in [(["room"], 256), (["replay"], 32), (["--tuning"], 1)] {
        std::fs::File::create(&file).unwrap().set_len((mib << 20) + 1).unwrap();
        assert_refused(&arguments, &file, &format!("larger than {mib} MiB"));
    }
    assert_refused(&["room"], Path::new("/dev/zero"), "larger than 256 MiB");
}

#[test]
fn a_save_that_is_too_large_is_left_alone() {
    let home = Home::lived_in();
    std::fs::write(home.file("save.json"), " ".repeat(9 << 20)).unwrap();
    let output = capped(&home.replay(&[]), 1024, 10);
    assert!(output.status.success() && stderr(&output).contains("larger than 8 MiB"));
    assert_eq!(home.file("save.json").metadata().unwrap().len(), 9 << 20);
}

fn json_that_would_fill_the_memory_or_the_stack_is_refused() {
    let scratch = Scratch::new();
    let nested = |count: usize| {
        let nest = format!("{}{},", "[".repeat(50), "]".repeat(50));
        format!(r#"{{"steps": [{{"do": "clap", "pad": [{}0]}}]}}"#, nest.repeat(count))
    };
    assert_refused(&["replay"], &scratch.write("step.json", nested(39_000)), "100000 values");
    let cases = [
        (r#"{"a":"#.repeat(128), "recursion limit exceeded"),
        (format!("[{}0]", "0,".repeat(8_000_000)), "more than 8000000 values"),
        (format!("[{}0]", r#"{"":0},"#.repeat(250_001)), "250000 objects"),
        (nested(160_000), "more than 2000000 arrays"),
    ];
    for (text, cause) in cases {
        let file = scratch.write("bomb.json", text);
        assert_refused(&["room"], &file, cause);
        assert_refused(&["replay"], &file, cause);
    }
    let toml = scratch.write("bomb.toml", format!("a = {}", "[".repeat(100_000)));
    assert_refused(&["--tuning"], &toml, "not valid TOML");
}

fn a_room_with_too_much_in_it_is_refused() {
    let plain = || ClassicRoom::rectangle(4.0, 4.0);
    let round = |corners: u32| {
        let outline: Vec<Vec2> = (0..corners)
            .map(|at| 25.0 * Vec2::from_angle(at as f32 / corners as f32 * std::f32::consts::TAU))
            .collect();
        let mut room = plain().in_unity_axes();
        room["Rooms"][0]["Anchors"][0]["PlaneBoundary2D"] = json!(outline);
        room
    };
    let with_triangles = |count: usize| {
        let mut scene = study::scene();
        scene["spatialEntities"][2]["triangleMeshMETA"]["indices"] =
            study::words([0, 1, 2].repeat(count)).into();
        scene
    };
    let mut shared = with_triangles(20_000);
    let room = shared["spatialEntities"][0].clone();
    shared["spatialEntities"].as_array_mut().unwrap().extend(vec![room; 1000]);
    let crowded =
        (0..5000).fold(plain(), |room, _| room.furniture("LAMP", Vec2::ZERO, Vec3::ONE, 0.0));

    let scratch = Scratch::new();
    for (room, cause) in [
        (with_triangles(1_000_001), "1000001 triangles, and the limit is 1000000"),
        (shared, "triangles, and the limit is 1000000"),
        (with_triangles(20_000), "square metres of surface, and the limit is 50000"),
        (crowded.in_unity_axes(), "5005 anchors, and the limit is 5000"),
        (round(50_001), "50001 corners"),
        (round(4500), "labelled floor, and the limit is 4000"),
        (ClassicRoom::rectangle(61.0, 4.0).in_unity_axes(), "61 m across"),
        (
            plain().platform(Vec2::ZERO, Vec2::ONE, 500.0).in_unity_axes(),
            "500 m from its lowest floor",
        ),
    ] {
        assert_refused(&["room"], &scratch.write("room.json", room.to_string()), cause);
    }
}

fn the_widest_room_is_played_within_the_caps() {
    let scratch = Scratch::new();
    let hall =
        scratch.write("hall.json", ClassicRoom::rectangle(59.9, 59.9).in_unity_axes().to_string());
    let script = scratch.script(&[grab("ball"), throw(vec3(0.0, 1.0, 2.0)), until("delivered")]);
    let output = capped(hearthling().arg("replay").arg(script).arg("--room").arg(hall), 1024, 60);
    assert!(output.status.success(), "{}: {}", output.status, stderr(&output));
}

#[test]
fn with_no_display_or_no_driver_it_says_what_to_do() {
    let desktop = desktop::Desktop::new(320, 240);
    let scratch = Scratch::new();
    let film = [
        "replay",
        "tests/replays/fetch.json",
        "--frames",
        scratch.path("frames").to_str().unwrap(),
    ]
    .map(String::from);
    for (arguments, display, advice) in [
        (&[][..], "", "DISPLAY is not set. Start it from a desktop"),
        (&[], "no display", "does not answer"),
        (&[], &desktop.display, "apt install libvulkan1 mesa-vulkan-drivers"),
        (&film, "", "apt install libvulkan1 mesa-vulkan-drivers"),
    ] {
        let nothing = scratch.path("no driver.json");
        let mut game = hearthling();
        game.args(arguments)
            .env("DISPLAY", display)
            .env("VK_ICD_FILENAMES", &nothing)
            .env("VK_DRIVER_FILES", &nothing);
        let output = game.output().unwrap();
        assert!(
            output.status.code() == Some(1) && stderr(&output).contains(advice),
            "{}",
            stderr(&output)
        );
    }
}

long_sweeps!(
    json_that_would_fill_the_memory_or_the_stack_is_refused,
    a_room_with_too_much_in_it_is_refused,
    the_widest_room_is_played_within_the_caps,
);
