//! `--record`, and playing a recording again.

use std::path::Path;

use crate::support::{classic_room::ClassicRoom, *};

/// Plays a recording that was made in this room, which must break none of the standing rules.
pub fn replay(room: &Room, recording: &Path, scratch: &Scratch) -> (Trace, String) {
    let (trace, warnings) = replay_unchecked(recording, scratch);
    // The first frame of a later part only sets it up.
    let is_later_part = std::fs::read_to_string(recording).unwrap().contains(r#""checkpoint":{"#);
    invariants::check(room, trace.get(usize::from(is_later_part)..).unwrap_or_default());
    (trace, warnings)
}

pub fn replay_unchecked(recording: &Path, scratch: &Scratch) -> (Trace, String) {
    let output = hearthling()
        .arg("replay")
        .arg(recording)
        .arg("--trace")
        .arg(scratch.path("again.jsonl"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    (Trace::read(&scratch.path("again.jsonl")), stderr(&output))
}

/// All of each frame but its time and its step.
pub fn play_of(frames: &[Frame]) -> Vec<String> {
    frames
        .iter()
        .map(|frame| {
            format!("{:?}", (frame.head, &frame.hands, &frame.pets, &frame.items, &frame.events))
        })
        .collect()
}

fn a_recording_plays_the_same_game_with_its_own_rooms_seed_and_tuning(room: &Room) {
    let scratch = Scratch::new();
    let (recording, tuning) =
        (scratch.path("run.jsonl"), scratch.write("tuning.toml", "[movement]\nrun_m_s = 1.3"));
    let rescan =
        scratch.write("rescan.json", ClassicRoom::rectangle(3.0, 3.0).in_unity_axes().to_string());
    let steps = [
        grab("ball"),
        throw(vec3(2.0, 1.0, 1.0)),
        wait(12.0),
        json!({"do": "load_room", "file": rescan}),
        walk(vec2(5.0, 0.0)),
        wait(3.0),
    ];
    let options = [
        "--hands",
        "quest",
        "--seed",
        "7",
        "--tuning",
        tuning.to_str().unwrap(),
        "--record",
        recording.to_str().unwrap(),
    ];
    let live = room.play_changing(json!({ "steps": steps }), &options);
    std::fs::remove_file(rescan).unwrap();
    let (again, _) = replay_unchecked(&recording, &scratch);
    invariants::check_changing(&again);
    assert!(play_of(&again) == play_of(&live));
}

fn a_long_recording_stays_within_its_size_and_each_part_plays_from_its_own_start(room: &Room) {
    let scratch = Scratch::new();
    let (recording, tuning) =
        (scratch.path("run.jsonl"), scratch.write("tuning.toml", "[recording]\nsize_mib = 4"));
    let round = [
        grab("ball"),
        walk(room.start().xz()),
        throw(vec3(1.0, 1.0, 1.0)),
        until_any(&["delivered", "respawned"]),
        wait(6.0),
    ];
    let steps: Vec<Value> = round.into_iter().cycle().take(50).collect();
    let live = room.play_with(
        json!({ "steps": steps }),
        &["--tuning", tuning.to_str().unwrap(), "--record", recording.to_str().unwrap()],
    );
    let parts = [scratch.path("run.jsonl.previous"), recording].map(|file| {
        assert!(file.metadata().unwrap().len() < 8 << 20);
        replay(room, &file, &scratch).0
    });
    // A part's first frame only sets it up.
    let replayed =
        [play_of(parts[0].get(1..).unwrap()), play_of(parts[1].get(1..).unwrap_or_default())]
            .concat();
    assert!(replayed.len() < live.len() && !parts[0].all("released").is_empty());
    let live = play_of(&live[live.len() - replayed.len()..]);
    assert_eq!(live.iter().zip(&replayed).find(|(live, replayed)| live != replayed), None);
}

#[test]
fn the_game_is_the_same_with_a_recording_as_without_and_so_is_its_last_part() {
    let (room, scratch) = (Room::built_in(), Scratch::new());
    let recording = scratch.path("run.jsonl");
    // The reward is for a trick from before the recording starts afresh.
    let tricks = [wait(1.0), sign("sit"), wait(8.0), stroke(3.0), wait(2.0)];
    let friends = [
        menu(&["invite", "invite", "next_dragon", "next_dragon", "send_home", "close"]),
        // Long enough for all three to have paused at once.
        wait(100.0),
        grab("ball"),
        throw(Vec3::X),
        until("delivered"),
    ];
    for (steps, mib, event) in [(&tricks[..], 0.5, "rewarded"), (&friends, 2.0, "delivered")] {
        let tuning = format!("[recording]\nsize_mib = {mib}\n[tricks]\nfirst_try_percent = 100");
        let tuning = scratch.write("tuning.toml", tuning);
        let options = [
            "--hands=quest",
            "--tuning",
            tuning.to_str().unwrap(),
            "--record",
            recording.to_str().unwrap(),
        ];
        let [without, with] =
            [3, 5].map(|count| room.play_with(json!({ "steps": steps }), &options[..count]));
        assert!(play_of(&with) == play_of(&without) && !with.all(event).is_empty());

        let parts = [scratch.path("run.jsonl.previous"), recording.clone()]
            .map(|file| replay(&room, &file, &scratch).0);
        let replayed =
            [&parts[0], &parts[1]].map(|part| play_of(part.get(1..).unwrap_or_default())).concat();
        assert!(parts.iter().any(|part| !part.all(event).is_empty()));
        assert!(play_of(&with).ends_with(&replayed), "{event}");
    }
}

#[test]
fn a_recording_still_starts_afresh_after_the_dragon_has_flown() {
    let scratch = Scratch::new();
    let (recording, tuning) =
        (scratch.path("run.jsonl"), scratch.write("tuning.toml", "[recording]\nsize_mib = 1.5"));
    let options = ["--tuning", tuning.to_str().unwrap(), "--record", recording.to_str().unwrap()];
    let steps = json!({"steps": [{"do": "beckon", "seconds": 1}, wait(30.0)]});
    let live = Room::built_in().play_with(steps, &options);
    assert!(live.iter().any(|frame| frame.pet().support == "air"));
    let (last_part, _) = replay(&Room::built_in(), &recording, &scratch);
    assert!(last_part.len() * 2 < live.len());
    assert!(play_of(&live).ends_with(&play_of(&last_part[1..])));
}

#[test]
fn a_later_part_of_a_version_1_recording_plays_from_its_checkpoint() {
    for text in
        [include_str!("../recordings/1.jsonl"), include_str!("../recordings/1-with-memory.jsonl")]
    {
        let (scratch, header): (_, Value) =
            (Scratch::new(), serde_json::from_str(text.lines().next().unwrap()).unwrap());
        let place: Vec2 = serde_json::from_value(header["checkpoint"]["pet"].clone()).unwrap();
        let (trace, warnings) =
            replay(&Room::built_in(), &scratch.write("1.jsonl", text), &scratch);
        assert_eq!((trace.len(), warnings.as_str()), (text.lines().count(), ""));
        assert!(trace[1].pet().pos.xz().distance(place) < 1e-3);
    }
}

#[test]
fn a_recorded_command_is_obeyed_and_one_for_nobody_is_harmless() {
    let (room, scratch) = (Room::built_in(), Scratch::new());
    let file = scratch.path("run.jsonl");
    room.play_with(json!({"steps": [wait(1.0)]}), &["--record", file.to_str().unwrap()]);
    let commands = r#""commands":[{"send_home":0},{"rename":[9,"x"]},"invite"],"#;
    let mut text = std::fs::read_to_string(file).unwrap();
    let last_step = text.rfind(r#""reserved""#).unwrap();
    text.insert_str(last_step, commands);
    let (trace, _) = replay(&room, &scratch.write("edited.jsonl", text), &scratch);
    assert_eq!((trace.all("joined").len(), trace.end().pets.len()), (1, 2));
}

#[test]
fn a_recording_that_was_cut_off_plays_and_a_damaged_one_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.path("run.jsonl");
    let live = Room::built_in()
        .play_with(json!({"steps": [wait(1.0)]}), &["--record", file.to_str().unwrap()]);
    let text = std::fs::read_to_string(file).unwrap();
    let saved_on_windows = format!("\u{feff}{}", text[..text.len() - 50].replace('\n', "\r\n"));
    let (trace, warnings) =
        replay(&Room::built_in(), &scratch.write("cut.jsonl", saved_on_windows), &scratch);
    assert!(play_of(&trace) == play_of(&live[..live.len() - 1]) && warnings.contains("cut off"));

    for (damaged, message) in [
        (text.replacen("\"head\":\"", "\"head\":\"AAAA", 1), "line 2: a damaged pose"),
        (text.replacen("\"recording\":1", "\"recording\":2", 1), "version 2"),
    ] {
        let output =
            hearthling().arg("replay").arg(scratch.write("bad.jsonl", damaged)).output().unwrap();
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains(message),
            "{}",
            stderr(&output)
        );
    }
}

fn record(script: Value, tuning: &str, scratch: &Scratch) -> Trace {
    let mut game = hearthling();
    game.arg("replay").arg(scratch.write("script.json", script.to_string()));
    game.arg("--tuning").arg(scratch.write("tuning.toml", tuning));
    game.arg("--record").arg(scratch.path("run.jsonl")).arg("--trace").arg(scratch.path("live"));
    assert!(game.status().unwrap().success());
    Trace::read(&scratch.path("live"))
}

#[test]
fn a_recording_ends_where_play_did_however_busy_the_dragons_are() {
    let busy = [grab("ball"), wait(15.0)];
    let calm_then_busy = [&[wait(25.0)][..], &busy].concat();
    for (pets, steps) in
        [(4, &[wait(40.0)][..]), (1, &busy), (1, &calm_then_busy), (1, &[wait(9.0)])]
    {
        let scratch = Scratch::new();
        let script = json!({"pets": pets, "steps": steps});
        let live = record(script, "[recording]\nsize_mib = 0.2", &scratch);
        let (again, warnings) = replay(&Room::built_in(), &scratch.path("run.jsonl"), &scratch);
        assert!(
            again.len() > 1
                && play_of(&live).ends_with(&play_of(&again[1..]))
                && warnings.is_empty()
        );
    }
}

fn a_recording_with_no_calm_moment_still_fits_its_reader() {
    let scratch = Scratch::new();
    let mut game = hearthling();
    game.arg("replay").arg(scratch.script(&[grab("ball"), wait(1900.0), walk(vec2(0.5, 0.5))]));
    assert!(game.arg("--record").arg(scratch.path("run.jsonl")).status().unwrap().success());
    assert!(scratch.path("run.jsonl.previous").metadata().unwrap().len() < 160 << 20);
    let (again, warnings) = replay_unchecked(&scratch.path("run.jsonl"), &scratch);
    assert!(again.end().head.xz() == vec2(0.5, 0.5) && warnings.contains("middle of play"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_minute_of_recording_costs_the_same_in_a_large_home() {
    const CELLS: u32 = 120;
    let corners = (0..(CELLS + 1).pow(2)).map(|index| {
        vec3((index / (CELLS + 1)) as f32, 0.0, (index % (CELLS + 1)) as f32) * 4.0 / CELLS as f32
            - vec3(2.0, 0.0, 2.0)
    });
    let cells = (0..CELLS * CELLS).map(|cell| cell + cell / CELLS);
    let indices =
        cells.flat_map(|at| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| at + step));
    let fine = ClassicRoom::rectangle(4.0, 4.0)
        .mesh(&corners.collect::<Vec<_>>(), &indices.collect::<Vec<_>>());
    let scratch = Scratch::new();
    let (home, recording) = (ClassicRoom::write_home(&[fine], &scratch), scratch.path("run.jsonl"));
    // Each trip out of the room and back bakes it again.
    let trip = [walk(vec2(3.0, 0.0)), wait(1.0), walk(Vec2::ZERO), wait(25.0)];
    let written_mib = |trips: usize| {
        let mut game = hearthling();
        game.arg("replay")
            .arg(scratch.script(&vec![&trip[..]; trips].concat()))
            .arg("--room")
            .arg(&home);
        game.arg("--tuning").arg(scratch.write("tuning.toml", "[recording]\nsize_mib = 1"));
        let counted = std::process::Command::new("sh")
            .args(["-c", r#""$@" && grep wchar /proc/$$/io"#, "sh"])
            .arg(game.get_program())
            .args(game.arg("--record").arg(&recording).get_args())
            .output();
        let line = String::from_utf8(counted.unwrap().stdout).unwrap();
        line.split_whitespace().last().unwrap().parse::<f32>().unwrap() / 1_048_576.0
    };
    let (short, long) = (written_mib(2), written_mib(4));
    assert_within("the MiB of a further minute", long - short, 4.0..=6.5);
    for part in ["run.jsonl.previous", "run.jsonl"] {
        assert!(replay_unchecked(&scratch.path(part), &scratch).0.len() > 1);
    }
}

#[test]
fn no_name_makes_a_recording_a_script_or_a_script_a_recording() {
    for name in ["steps", r#""steps":"#, r#""recording":"#] {
        let (home, scratch) = (Home::new(), Scratch::new());
        home.play(&Room::built_in(), &[menu(&["name"]), type_text(&format!("{name}\n"))], &[]);
        assert_eq!(home.saved()["dragons"][0]["name"], name);
        let file = scratch.path("run.jsonl");
        let live =
            home.play(&Room::built_in(), &[wait(1.0)], &["--record", file.to_str().unwrap()]);
        assert!(play_of(&replay_unchecked(&file, &scratch).0) == play_of(&live));
        let spaced = std::fs::read_to_string(&file).unwrap().replacen("\":", "\" : ", 1);
        assert_eq!(
            replay_unchecked(&scratch.write("spaced", spaced), &scratch).0.len(),
            live.len()
        );
    }
}

#[test]
fn nothing_is_recorded_until_the_menu_switches_that_on_or_after_it_switches_it_off() {
    let (home, room, scratch) = (Home::new(), Room::built_in(), Scratch::new());
    let (file, previous) = (home.file("recording.jsonl"), home.file("recording.jsonl.previous"));
    home.play(&room, &[grab("ball"), throw(Vec3::Y), wait(3.0)], &[]);
    assert!(!file.exists() && !previous.exists());

    let live = home.play(&room, &[wait(5.0), menu(&["record", "close"]), wait(30.0)], &[]);
    let [(first, warnings), (exact, _)] =
        [&previous, &file].map(|part| replay_unchecked(part, &scratch));
    assert!(warnings.contains("middle of play") && play_of(&live).ends_with(&play_of(&exact[1..])));
    // The first press is of Settings.
    let switched_on = live.iter().position(|frame| frame.t == live.all("pressed")[1].t).unwrap();
    assert_eq!(first.len() + exact.len() - 2, live.len() - 1 - switched_on);

    let live = home.play(&room, &[wait(2.0), menu(&["record", "close"]), wait(5.0)], &[]);
    let (again, _) = replay_unchecked(&file, &scratch);
    assert!(play_of(&live).starts_with(&play_of(&again)) && again.end().event("pressed").is_some());
    let kept = std::fs::read(&file).unwrap();
    home.play(&room, &[wait(2.0)], &[]);
    assert!(std::fs::read(&file).unwrap() == kept);
}

long_sweeps!(a_recording_with_no_calm_moment_still_fits_its_reader);
in_every_room!(
    a_recording_plays_the_same_game_with_its_own_rooms_seed_and_tuning,
    a_long_recording_stays_within_its_size_and_each_part_plays_from_its_own_start,
);
